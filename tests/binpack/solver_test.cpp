// The bounds and the search against a table over all sub-multisets, on seeded problems.
#include <gtest/gtest.h>

#include "engine/families/binpack/family.hpp"
#include "engine/families/binpack/solve.hpp"
#include "tests/support/clock.hpp"

namespace brood::binpack {
namespace {

// For each choice of copies: the fewest bins that hold them in some order, and then the least in the last.
std::int64_t fewest_by_table(const Problem& problem) {
  std::vector<std::size_t> strides = {1};
  for (const std::int64_t count : problem.counts) strides.push_back(strides.back() * (count + 1));
  std::vector<std::pair<std::int64_t, std::int64_t>> best(strides.back(), {INT64_MAX, 0});
  best[0] = {0, 0};
  for (std::size_t state = 1; state < best.size(); ++state) {
    for (std::size_t item = 0; item < problem.weights.size(); ++item) {
      if (state % strides[item + 1] < strides[item]) continue;
      const auto [bins, load] = best[state - strides[item]];
      const std::int64_t weight = problem.weights[item], joined = load + problem.kerf + weight;
      const bool joins = bins != 0 && joined <= problem.capacity;
      best[state] = std::min(best[state], joins ? std::pair(bins, joined) : std::pair(bins + 1, weight));
    }
  }
  return best.back().first;
}

// Solves, and has the family's checker add up the result.
Plan solve_and_check(const Problem& problem, const Tuning& tuning = {}, const Context& context = {},
                     std::int64_t stride = knapsack::usual_stride) {
  Plan plan;
  solve(problem, context, plan, tuning, stride);
  Text row;
  Fields fields(Format::jsonl, {}, row);
  fields.text("status", name_of(plan.status));
  write_plan({}, plan, fields);
  fields.end_row();
  EXPECT_NO_THROW(check_plan(problem, Json::parse(row.view()))) << row.view();
  return plan;
}

Problem draw_small(Random& random) {
  Problem problem;
  problem.capacity = random.pick(std::array<std::int64_t, 5>{12, 40, 150, 100'000, std::int64_t{1} << 56});
  problem.kerf = random.below(4) == 0 ? random.between<std::int64_t>(0, problem.capacity / 12) : 0;
  const std::int64_t least = random.below(4) == 0 ? 0 : problem.capacity / random.between(4, 7);
  const std::int64_t most = random.below(4) == 0 ? problem.capacity : problem.capacity / 2;
  const int most_count = random.pick(std::array{1, 3, 9});
  for (std::int64_t states = 1; states < 400 && problem.weights.size() < 12;
       states *= problem.counts.back() + 1) {
    problem.weights.push_back(random.between(least, most));
    problem.counts.push_back(random.below(12) == 0 ? 0 : random.between(1, most_count));
  }
  return problem;
}

TEST(BinPacking, AgreesWithATable) {
  Random random(1);
  for (int trial = 0; trial < 4000; ++trial) {
    const Problem problem = draw_small(random);
    const std::int64_t fewest = fewest_by_table(problem);
    for (const Tuning& tuning : {Tuning{}, Tuning{false}, Tuning{false, 16}, Tuning{false, 16, 0}}) {
      const Plan plan = solve_and_check(problem, tuning);
      ASSERT_EQ(plan.status, Status::optimal) << trial;
      ASSERT_EQ(plan.bins, fewest) << trial;
    }
  }
}

// The linear program of each fits two bins, and a packing needs three. Scaled, and with more copies, they
// stay near that edge, where only branching decides.
TEST(BinPacking, BranchesWhereTheLinearProgramIsNotEnough) {
  Random random(2);
  for (int trial = 0; trial < 600; ++trial) {
    Problem problem =
        trial % 2 == 0 ? Problem{30, 0, {15, 10, 6}, {1, 2, 4}} : Problem{132, 0, {44, 33, 12}, {2, 3, 6}};
    const std::int64_t scale = random.between(1, 40);
    problem.capacity = problem.capacity * scale + random.between<std::int64_t>(0, scale - 1);
    for (std::size_t item = 0; item < 3; ++item) {
      problem.weights[item] *= scale;
      problem.counts[item] += random.between(0, 2) * (problem.capacity / problem.weights[item]);
    }
    problem.weights.push_back(random.between(problem.capacity / 3, problem.capacity));
    problem.counts.push_back(random.between(0, 2));
    for (const Tuning& tuning : {Tuning{}, Tuning{false, 16}, Tuning{false, 1000, 0}})
      ASSERT_EQ(solve_and_check(problem, tuning).bins, fewest_by_table(problem)) << trial;
  }
}

TEST(BinPacking, FindsPlantedTripletsOnEveryKernel) {
  Random random(3);
  for (int trial = 0; trial < 10; ++trial) {
    const Problem problem = Generator{Generator::Kind::triplets, 60, 1000}.draw(random);
    const Plan first = solve_and_check(problem);
    ASSERT_EQ(first.bins, 20);
    for (const Kernel kernel : available_kernels()) {
      Context context;
      context.kernel = kernel;
      ASSERT_EQ(solve_and_check(problem, {}, context).bins, 20);
    }
  }
}

TEST(BinPacking, CountsCostNoTime) {
  const Plan plan = solve_and_check({2400, 0, {800, 1150, 450}, {600'000'000, 200'000'000, 200'000'000}});
  EXPECT_EQ(plan.status, Status::optimal);
  // A bin holds 1150 + 800 + 450, or three of 800.
  EXPECT_EQ(plan.bins, 200'000'000 + 133'333'334);
}

// Its linear program needs just 349 bins. Cutting one bin at a time does not finish it.
TEST(BinPacking, ProvesAnOrderOfManyCopiesThatNeedsABinMore) {
  const Plan plan = solve_and_check(
      {1000,
       0,
       {320, 391, 378, 417, 380, 112, 174, 486, 478, 307, 485, 497, 70, 412, 119, 62, 416, 70, 343, 453},
       {96, 98, 31, 55, 75, 80, 62, 34, 92, 63, 84, 15, 67, 21, 17, 90, 28, 50, 23, 45}});
  EXPECT_EQ(plan.status, Status::optimal);
  EXPECT_EQ(plan.bins, 350);
}

TEST(BinPacking, AStopAtAnyLookLeavesATrueResult) {
  Random random(4);
  int stopped = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Problem problem = draw_small(random);
    const std::int64_t fewest = fewest_by_table(problem);
    for (int looks = 1;; looks += 1 + looks / 20, ++stopped) {
      const Plan plan = solve_and_check(problem, {trial % 2 == 0, 16, trial % 3 == 0 ? 0 : UINT64_MAX},
                                        testing::stopping_after(looks), 1);
      ASSERT_LE(plan.bound, fewest) << trial << ' ' << looks;
      if (plan.status == Status::limit) continue;
      ASSERT_EQ(plan.bins, fewest) << trial << ' ' << looks;
      break;
    }
  }
  EXPECT_GT(stopped, 1000);
}

TEST(BinPacking, ASmallBudgetStopsItWithAPacking) {
  Random random(5);
  MemoryBudget budget(20'000);
  Context cramped;
  cramped.memory = &budget;
  const Plan plan =
      solve_and_check(Generator{Generator::Kind::triplets, 120, 1000}.draw(random), {}, cramped);
  EXPECT_EQ(plan.status, Status::limit);
  EXPECT_TRUE(plan.found);
  EXPECT_EQ(plan.bound, 40);
  EXPECT_EQ(budget.left(), budget.total());
}

}  // namespace
}  // namespace brood::binpack
