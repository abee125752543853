#include "engine/knapsack/unique_optimum.hpp"

#include <gtest/gtest.h>

#include "engine/core/random.hpp"
#include "engine/knapsack/solve.hpp"

namespace brood::knapsack {
namespace {

TEST(UniqueOptimum, IsTheOnlyBestSubsetOrIsNotGiven) {
  Random random(1);
  int answered = 0, tied = 0;
  for (int round = 0; round < 6000; ++round) {
    const std::array<std::int64_t, 4> ranges = {3, 30, 1000, std::int64_t{1} << 40};
    const std::int64_t most_value = random.pick(ranges), most_weight = random.pick(ranges);
    std::vector<std::int64_t> values(random.between(1, 9)), weights(values.size());
    for (std::int64_t& value : values) value = random.between<std::int64_t>(1, most_value);
    for (std::int64_t& weight : weights) weight = random.between<std::int64_t>(1, most_weight);
    const std::int64_t capacity =
        round % 50 == 0 ? INT64_MAX : random.between<std::int64_t>(0, 3 * most_weight);

    std::int64_t best = -1;
    std::vector<std::vector<std::size_t>> best_subsets;
    for (unsigned mask = 0; mask < 1U << values.size(); ++mask) {
      std::int64_t value = 0, weight = 0;
      std::vector<std::size_t> subset;
      for (std::size_t item = 0; item < values.size(); ++item) {
        if ((mask >> item & 1) == 0) continue;
        value += values[item];
        weight += weights[item];
        subset.push_back(item);
      }
      if (weight > capacity || value < best) continue;
      if (std::exchange(best, value) < value) best_subsets.clear();
      best_subsets.push_back(subset);
    }
    std::vector<std::size_t> items;
    const std::optional<std::int64_t> optimum = find_unique_optimum(values, weights, capacity, items);
    tied += best_subsets.size() > 1 ? 1 : 0;
    if (!optimum) continue;
    ++answered;
    ASSERT_EQ(optimum, best) << round;
    ASSERT_EQ(best_subsets, std::vector<std::vector<std::size_t>>{items}) << round;
  }
  EXPECT_GT(answered, 5000);
  EXPECT_GT(tied, 100);
}

TEST(UniqueOptimum, AgreesWithTheFullSolverOrGivesUp) {
  Random random(2);
  int answered = 0;
  for (int round = 0; round < 400; ++round) {
    Problem problem;
    problem.weights.resize(1);
    for (int items = random.between(20, 520); items > 0; --items) {
      const std::int64_t weight = problem.weights[0].emplace_back(random.between(1, 10'000));
      problem.values.push_back(round % 4 == 0 ? weight + random.between(1, 50) : random.between(1, 10'000));
    }
    problem.capacities = {random.between<std::int64_t>(0, 5000 * std::ssize(problem.values))};
    std::vector<std::size_t> items;
    const auto optimum =
        find_unique_optimum(problem.values, problem.weights[0], problem.capacities[0], items);
    if (!optimum) continue;
    ++answered;
    Packing packing;
    solve(problem, {}, packing);
    ASSERT_EQ(optimum, packing.value);
    ASSERT_TRUE(std::ranges::equal(items, packing.items));
  }
  EXPECT_GT(answered, 150);
  EXPECT_LT(answered, 400);
}

}  // namespace
}  // namespace brood::knapsack
