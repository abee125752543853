#include <gtest/gtest.h>

#include <condition_variable>
#include <mutex>
#include <set>

#include "batch/output/console.hpp"
#include "tests/batch/toy.hpp"

namespace brood::batch {
namespace {

struct ToyFile {
  std::string text, results, messages;

  ToyFile(Random& random, const std::string& path) {
    const std::array<std::string, 5> ignored = {"\n", "# r3\n", "  \r\n", " \t# x\n",
                                                std::string(90, ' ') + '\n'};
    const std::array<std::string, 6> bodies = {"r1\n",    "r2\n", "r0\n",
                                               " r4\r\n", "!\n",  std::string(150, 'x') + '\n'};
    if (random.below(2) == 0) text = "\xef\xbb\xbf\ntitle\n";
    for (std::uint64_t records = random.between(1, 60); records > 0; --records) {
      const std::size_t start = text.size();
      const std::uint64_t lines = random.below(10);
      const bool bad = lines > 0 && random.below(10) == 0;
      text += concat('r', lines, '\n');
      for (std::uint64_t line = 1; line <= lines; ++line) {
        while (random.below(5) == 0) text += random.pick(ignored);
        if (bad && line == lines)
          messages += concat(path, ':', std::ranges::count(text, '\n') + 1, ": it is bad\n");
        text += bad && line == lines ? "bad\n" : random.pick(bodies);
      }
      if (random.below(4) == 0) text += random.pick(ignored);
      results += bad ? "error\n" : concat('[', text.substr(start), ']');
    }
    if (!text.ends_with("\n\n") && random.below(2) == 0) text.pop_back();
  }
};

TEST(Pipeline, FindsTheSameRecordsWhereverBlocksEnd) {
  const testing::Folder folder;
  const std::string path = folder.path("input");
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const ToyFile file(random, path);
    folder.write("input", file.text);
    ToyRun run;
    run.block_size = random.pick(std::array{1, 2, 7, 64, 300, 1 << 16});
    run.plan.threads = random.pick(std::array{1, 2, 5});
    run.plan.chunk_bytes = random.pick(std::array{0, 1, 200});
    run.plan.window_bytes = random.pick(std::array{0, 1 << 20});
    run.settings.kernel = random.pick(available_kernels());
    if (round % 2 == 0) {
      run.run<Framing::guessable>(path);
    } else {
      run.run<Framing::counted>(path);
    }
    ASSERT_EQ(run.results, file.results) << round;
    ASSERT_EQ(run.messages, file.messages) << round;
  }
}

std::string numbered_records(int count) {
  Text text;
  for (int record = 0; record < count; ++record) text << "r0 " << record << '\n';
  return std::string(text.view());
}

TEST(Pipeline, ASlowRecordHoldsUpNoOther) {
  const testing::Folder folder;
  std::mutex mutex;
  std::condition_variable changed;
  int solved = 0;
  // The first record ends only when all the others have.
  on_solve = [&](std::string_view record) {
    std::unique_lock lock(mutex);
    if (record == "r0 0\n") {
      EXPECT_TRUE(changed.wait_for(lock, std::chrono::seconds(100), [&] { return solved == 2999; }));
    }
    ++solved;
    changed.notify_all();
  };
  ToyRun run;
  run.plan.threads = 2;
  run.block_size = 4096;
  run.run(folder.write("input", numbered_records(3000)));
  on_solve = nullptr;
  EXPECT_TRUE(run.results.starts_with("[r0 0\n][r0 1\n]"));
}

TEST(Pipeline, KeepsItsOrderWhenWorkersPreferTheirOwnNode) {
  const testing::Folder folder;
  const std::string path = folder.write("input", numbered_records(30'000));
  ToyRun alone;
  alone.run(path);
  for (const int threads : {1, 2, 5}) {
    ToyRun run;
    run.plan.threads = threads;
    run.block_size = 2000;
    // Workers move from node to node, so some chunks are near to none of them.
    run.plan.node = [] {
      static std::atomic<unsigned> calls = 0;
      return calls++ / 2 % 7;
    };
    run.run(path);
    EXPECT_TRUE(run.results == alone.results) << threads;
  }
}

TEST(Pipeline, SolvesNoRecordThatAnEarlierRunHad) {
  const testing::Folder folder;
  std::string solved;
  on_solve = [&](std::string_view record) { solved += record[3]; };
  ToyRun run;
  run.block_size = 12;
  run.plan.written = 2;
  auto held = std::make_shared<Output>();
  held->begin = 4;
  held->end = 7;
  held->results << "held";
  run.plan.finished = {held};
  run.run(folder.write("input", numbered_records(8)));
  on_solve = nullptr;
  EXPECT_EQ(solved, "237");
  EXPECT_EQ(run.results, "[r0 2\n][r0 3\n]held[r0 7\n]");
}

TEST(Pipeline, PassesOverARecordThatMemoryCannotHold) {
  const testing::Folder folder;
  ToyRun run;
  run.longest_record = 200;
  run.run(
      folder.write("input", concat("r1\n", std::string(300, 'x'), "\n\n", std::string(99, '#'), "\nr0\n")));
  EXPECT_EQ(run.results, "limit\n[r0\n]");
  EXPECT_TRUE(testing::contains(run.messages, ":1: a record of 405 bytes needs a --memory-limit"));
}

TEST(Shards, ShareOutEveryRunAndPeriodOfRecords) {
  for (const std::uint64_t count : {1, 2, 7, 64}) {
    std::multiset<std::uint64_t> all;
    for (std::uint64_t index = 0; index < count; ++index) {
      const Shard shard = {index, count};
      std::uint64_t own = 0, periodic = 0;
      for (std::uint64_t record = shard.next_from(0); record < 2000 * count;
           record = shard.next_from(record + 1), ++own) {
        all.insert(record);
        periodic += record % count == 0 ? 1 : 0;
      }
      EXPECT_EQ(own, 2000U);
      EXPECT_LT(periodic, 2 * 2000 / count + 1);
    }
    EXPECT_EQ(std::set(all.begin(), all.end()).size(), 2000 * count);
  }
}

TEST(ChunkSizer, AimsAtItsTargetTime) {
  ChunkSizer sizer;
  for (int chunk = 0; chunk < 30; ++chunk)
    sizer.measure(sizer.records(), sizer.records() * std::chrono::microseconds(1));
  EXPECT_NEAR(sizer.records(), ChunkSizer::target / std::chrono::microseconds(1), 2);
  sizer.measure(1, std::chrono::seconds(60));
  EXPECT_EQ(sizer.records(), 1U);
}

TEST(Console, TheBarShowsRateAndTimeLeft) {
  const auto elapsed = std::chrono::seconds(10);
  EXPECT_EQ(progress_line({0, 0}, {5000, 0.1}, elapsed, 48),
            "[#.........] 10%  5000 records  500/s  1:30 left");
  EXPECT_EQ(progress_line({}, {50, std::nullopt}, elapsed, 79), "50 records  5.0/s  0:10");
}

}  // namespace
}  // namespace brood::batch
