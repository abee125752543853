#include "engine/search/branches.hpp"

#include <gtest/gtest.h>

#include <array>
#include <numeric>

#include "engine/core/errors.hpp"
#include "tests/support/threads.hpp"

namespace brood::search {
namespace {

TEST(Branches, IndicesAreTakenInOrderFromTheirOwnBuffers) {
  for (const int threads : {1, 4}) {
    for (const std::size_t count : {0, 1, 1000}) {
      std::array<std::size_t, 5> buffers = {};
      std::vector<std::size_t> taken, all(count);
      std::iota(all.begin(), all.end(), 0);
      testing::on_threads(threads, [&] {
        for_each_in_order(
            count, buffers.size(), [&](std::size_t index) { buffers[index % buffers.size()] = index; },
            [&](std::size_t index) { taken.push_back(buffers[index % buffers.size()]); });
      });
      EXPECT_EQ(taken, all);
    }
  }
}

TEST(Branches, AStopReachesTheCaller) {
  const auto stop = [](std::size_t index) {
    if (index == 50) throw Stopped();
  };
  testing::on_threads(3, [&] { EXPECT_THROW(for_each_in_order(100, 4, [](std::size_t) {}, stop), Stopped); });
}

}  // namespace
}  // namespace brood::search
