#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "engine/core/random.hpp"
#include "kernels/knapsack/small.hpp"

namespace brood::kernels {
namespace {

// The whole table: the most value, then the least weight, then without the last item if possible, and so on.
std::vector<std::int32_t> plain_answer(std::span<const std::uint32_t> items, int capacity) {
  std::vector<std::vector<int>> rows(1, std::vector<int>(capacity + 1));
  for (const std::uint32_t item : items) {
    std::vector<int> row = rows.back();
    for (int cell = weight_of(item); cell <= capacity; ++cell)
      row[cell] = std::max(row[cell], rows.back()[cell - weight_of(item)] + value_of(item));
    rows.push_back(std::move(row));
  }
  auto left = std::ranges::max_element(rows.back()) - rows.back().begin();
  std::vector<std::int32_t> taken;
  for (auto item = static_cast<int>(items.size()); item-- > 0;) {
    if (rows[item + 1][left] == rows[item][left]) continue;
    taken.insert(taken.begin(), item);
    left -= weight_of(items[item]);
  }
  return taken;
}

TEST(SmallKnapsack, EveryKernelGivesTheDefinedAnswer) {
  constexpr std::array tops = {1, 3, 10, 100, 1000, 16'383};
  const auto knapsack = std::make_unique<SmallKnapsack>();
  Random random(1);
  int solved = 0, runs = 0;
  for (int round = 0; round < 6000; ++round) {
    const int heaviest = random.pick(tops), richest = random.pick(tops);
    const std::size_t count = round % 500 == 0 ? SmallKnapsack::most_items : random.below(2 << round % 7);
    const int capacity = random.between(0, std::min(heaviest * 12, round % 20 == 1 ? 16'383 : 400));
    // What follows the items would be worth taking.
    std::vector<std::uint32_t> padded(count + SmallKnapsack::slack, small_item(1, 9999));
    const std::span items(padded.data(), count);
    for (std::uint32_t& item : items) {
      const int weight = random.between(1, heaviest), in_step = weight * richest / heaviest;
      const std::array values = {random.between(0, richest), in_step,
                                 in_step / 2 + random.between(0, richest / 8), richest - random.between(0, 1),
                                 in_step / 2 + richest / 10};
      item = small_item(weight, values[round % values.size()]);
    }
    const std::vector<std::int32_t> right = plain_answer(items, capacity);
    for (const Kernel kernel : available_kernels()) {
      ++runs;
      if (!solve_small(kernel, items, capacity, *knapsack)) continue;
      ++solved;
      ASSERT_EQ(std::vector(knapsack->taken.begin(), knapsack->taken.end()), right)
          << name_of(kernel) << ' ' << round;
    }
  }
  EXPECT_GT(solved, runs * 0.98);
}

TEST(SmallKnapsack, DeclinesWhatItCannotHold) {
  const auto knapsack = std::make_unique<SmallKnapsack>();
  const auto solves = [&](Kernel kernel, std::size_t count, std::uint32_t item, int capacity) {
    const std::vector<std::uint32_t> items(count + SmallKnapsack::slack, item);
    return solve_small(kernel, {items.data(), count}, capacity, *knapsack);
  };
  for (const Kernel kernel : available_kernels()) {
    EXPECT_TRUE(solves(kernel, SmallKnapsack::most_items, small_item(1, 16'383), 16'383));
    EXPECT_EQ(knapsack->taken.size(), SmallKnapsack::most_items);
    EXPECT_FALSE(solves(kernel, SmallKnapsack::most_items + 1, small_item(1, 1), 16'383));
    EXPECT_FALSE(solves(kernel, 1, small_item(1, 1), 16'384));
    EXPECT_FALSE(solves(kernel, 1, small_item(0, 1), 5));
    EXPECT_FALSE(solves(kernel, 2000, small_item(10, 10), 10'005));
  }
}

}  // namespace
}  // namespace brood::kernels
