// The structures that threads share, on std::thread, where ThreadSanitizer sees every synchronisation.
#include <gtest/gtest.h>

#include <thread>

#include "batch/output/writer.hpp"
#include "engine/core/memory.hpp"
#include "engine/core/pool.hpp"
#include "engine/search/incumbent.hpp"
#include "tests/support/program.hpp"

namespace brood::batch {
namespace {

void on_four_threads(const std::function<void(int)>& body) {
  std::array<std::jthread, 4> threads;
  for (int rank = 0; std::jthread & thread : threads) thread = std::jthread(body, rank++);
}

TEST(Sharing, ABudgetIsNeverOverdrawn) {
  MemoryBudget budget(100);
  std::atomic<int> held = 0;
  on_four_threads([&](int) {
    for (int round = 0; round < 5000; ++round) {
      Reservation share(&budget);
      if (!share.resize(40)) continue;
      EXPECT_LE(++held, 2);
      --held;
    }
  });
  EXPECT_EQ(budget.left(), 100U);
}

TEST(Sharing, AnAccountDrawsOnlyWhatPassesItsFreeBytes) {
  MemoryBudget budget(100);
  MemoryBudget account = MemoryBudget::within(&budget, 50);
  {
    Reservation share(&account);
    EXPECT_TRUE(share.resize(50));
    EXPECT_EQ(budget.left(), 100U);
    EXPECT_FALSE(share.resize(151));
    EXPECT_TRUE(share.resize(150));
    EXPECT_EQ(budget.left(), 0U);
  }
  on_four_threads([&](int rank) {
    for (int round = 0; round < 5000; ++round) std::ignore = Reservation(&account).resize(30 + 10 * rank);
  });
  EXPECT_EQ(budget.left(), 100U);
  EXPECT_EQ(account.peak(), 150U);
}

TEST(Sharing, ALeaseHasOneUser) {
  Pool<int> pool;
  search::Incumbent<int> most(0);
  on_four_threads([&](int rank) {
    for (int round = 0; round < 5000; ++round) {
      const auto lease = pool.lease();
      *lease = rank;
      most.offer(4 * round + rank);
      EXPECT_EQ(*lease, rank);
    }
  });
  EXPECT_EQ(most.get(), 19'999);
}

TEST(Sharing, AThreadLeasesWhatItUsedLast) {
  Pool<int> pool;
  *pool.lease() = 1;
  std::jthread([&] {
    EXPECT_EQ(std::exchange(*pool.lease(), 2), 0);
    EXPECT_EQ(*pool.lease(), 2);
  }).join();
  EXPECT_EQ(*pool.lease(), 1);
}

TEST(Sharing, AFlushedPositionIsInTheFile) {
  const testing::Folder folder;
  const File file = File::open_to_write(folder.path("out"));
  Console console;
  Writer writer(file, console, true, {}, Hasher());
  on_four_threads([&](int rank) {
    for (std::uint64_t round = 0; round < (rank == 0 ? 5000 : 50); ++round) {
      if (rank == 0) {
        Output output;
        output.end = round + 1;
        output.results << "row\n";
        writer.write(output);
      } else {
        const Position position = writer.flush();
        EXPECT_EQ(position.bytes, 4 * position.records);
        EXPECT_GE(testing::read_file(file.name()).size(), position.bytes);
      }
    }
  });
}

}  // namespace
}  // namespace brood::batch
