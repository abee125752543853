// Each method for several dimensions against enumeration, on seeded problems.
#include <gtest/gtest.h>

#include <numeric>

#include "engine/knapsack/dimensions/covers.hpp"
#include "engine/knapsack/dimensions/grid.hpp"
#include "engine/knapsack/dimensions/halves.hpp"
#include "engine/knapsack/dimensions/search.hpp"
#include "engine/knapsack/dimensions/tabu.hpp"
#include "tests/support/clock.hpp"
#include "tests/support/threads.hpp"

namespace brood::knapsack {
namespace {

using Copies = std::vector<std::int64_t>;

// Values are independent of the weights, near their sum, or equal to it.
PresolvedProblem draw_dimensions(Random& random, int bundles, std::int64_t least, std::int64_t most,
                                 int dimensions) {
  PresolvedProblem problem;
  const std::int64_t noise = random.pick(std::array<std::int64_t, 3>{0, most / 10, most});
  const bool has_counts = random.below(3) == 0;
  problem.capacities.resize(dimensions);
  for (; bundles > 0; bundles -= static_cast<int>(std::bit_width<std::uint64_t>(problem.counts.back()))) {
    problem.counts.push_back(has_counts ? random.between(1, 6) : 1);
    problem.values.push_back(random.between<std::int64_t>(0, noise));
    for (std::int64_t& capacity : problem.capacities) {
      const std::int64_t weight = problem.weights.emplace_back(random.between(least, most));
      capacity += weight * problem.counts.back();
      if (noise != most) problem.values.back() += weight;
    }
    problem.values.back() = std::max<std::int64_t>(problem.values.back(), 1);
    problem.positive_value += problem.values.back() * problem.counts.back();
  }
  for (std::int64_t& capacity : problem.capacities)
    capacity = std::max(most, capacity / 10 * random.between(2, 7));
  return problem;
}

PresolvedProblem draw_dimensions(Random& random) {
  const std::int64_t most = random.pick(std::array<std::int64_t, 4>{5, 40, 1000, std::int64_t{1} << 50});
  return draw_dimensions(random, random.between(1, 13), random.below(2) == 0 ? 1 : most - most / 5, most,
                         random.pick(std::array{2, 2, 3, 6, 13}));
}

// Calls visit(copies, value) for every packing.
template <class Visit>
void for_each_packing(const PresolvedProblem& problem, const Visit& visit, Copies copies = {},
                      Copies room = {}, std::int64_t value = 0) {
  const std::size_t kind = copies.size();
  if (kind == problem.size()) return visit(copies, value);
  if (kind == 0) room = problem.capacities;
  for (copies.push_back(0); copies[kind] <= problem.counts[kind] && std::ranges::min(room) >= 0;
       ++copies[kind]) {
    for_each_packing(problem, visit, copies, room, value + copies[kind] * problem.values[kind]);
    for (std::size_t row = 0; row < room.size(); ++row) room[row] -= problem.weights_of(kind)[row];
  }
}

std::int64_t best_of_all(const PresolvedProblem& problem) {
  std::int64_t best = 0;
  for_each_packing(problem, [&](const Copies&, std::int64_t value) { best = std::max(best, value); });
  return best;
}

// Or -1 if it breaks a rule.
std::int64_t worth_of(const PresolvedProblem& problem, const Copies& copies) {
  Copies room = problem.capacities;
  for (std::size_t kind = 0; kind < copies.size(); ++kind) {
    if (copies[kind] < 0 || copies[kind] > problem.counts[kind]) return -1;
    for (std::size_t row = 0; row < room.size(); ++row)
      room[row] -= copies[kind] * problem.weights_of(kind)[row];
  }
  if (std::ranges::min(room) < 0) return -1;
  return std::inner_product(copies.begin(), copies.end(), problem.values.begin(), std::int64_t{0});
}

Solution solve_with(const PresolvedProblem& problem, const Effort& effort, const Context& context = {}) {
  Meter meter(context, context.start());
  Solution solution = {true, {}, problem.positive_value};
  EXPECT_EQ(solve_dimensions(problem, meter, solution, effort), Status::optimal);
  EXPECT_EQ(worth_of(problem, solution.copies), solution.bound);
  return solution;
}

// With the least effort, every node is handed back as a region, and cuts and local searches take their turns.
TEST(Dimensions, TheRoundsAgreeWithEnumeration) {
  Random random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    const PresolvedProblem problem = draw_dimensions(random);
    const std::int64_t best = best_of_all(problem);
    for (const Effort& effort : {Effort{}, Effort{1, 3, false}, Effort{1, 3, true}})
      ASSERT_EQ(solve_with(problem, effort).bound, best) << trial;
  }
}

// With no heuristic to hide a wrong pruning.
TEST(Dimensions, EachExactMethodAloneAgreesWithEnumeration) {
  Random random(2);
  const Context context;
  int grids = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const PresolvedProblem problem = draw_dimensions(random);
    const std::int64_t best = best_of_all(problem);
    Meter meter(context, {});
    const std::optional<Program> program = Program::of(problem, {}, meter);
    ASSERT_TRUE(program) << trial;
    Incumbent tree = {trial % 2 == 0 ? 0 : best - 1, {}}, halves, grid;
    std::vector<Region> rest;
    descend(*program, program->everything(), UINT32_MAX, meter, tree, rest);
    ASSERT_EQ(worth_of(problem, tree.copies), best) << trial;
    meet_in_the_middle(problem, program->everything(), meter, halves);
    ASSERT_EQ(worth_of(problem, halves.copies), best) << trial;
    if (grid_work(problem).value_or(UINT64_MAX) > 20'000) continue;
    fill_grid(problem, meter, grid);
    ASSERT_EQ(worth_of(problem, grid.copies), best) << trial;
    ++grids;
  }
  EXPECT_GT(grids, 200);
}

TEST(Dimensions, CoverCutsKeepEveryPacking) {
  Random random(3);
  const Context context;
  int cuts = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const PresolvedProblem problem = draw_dimensions(random);
    Meter meter(context, {});
    const std::optional<Cut> cut =
        find_cover_cut(problem, ask_program(*Program::of(problem, {}, meter), meter).point, meter);
    if (!cut) continue;
    ++cuts;
    for_each_packing(problem, [&](const Copies& copies, std::int64_t) {
      ASSERT_LE(std::inner_product(copies.begin(), copies.end(), cut->weights.begin(), std::int64_t{0}),
                cut->capacity);
    });
  }
  EXPECT_GT(cuts, 100);
}

TEST(Dimensions, TabuSearchMostlyFindsTheBest) {
  Random random(4);
  const Context context;
  int found = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const PresolvedProblem problem = draw_dimensions(random, 18, 1, 1000, 5);
    const Solution best = solve_with(problem, {});
    Meter meter(context, {});
    const Advice advice = ask_program(*Program::of(problem, {}, meter), meter,
                                      std::reduce(best.copies.begin(), best.copies.end()));
    Incumbent incumbent;
    search_by_tabu(problem, advice, 5000, random, meter, incumbent);
    ASSERT_EQ(worth_of(problem, incumbent.copies), incumbent.value);
    found += incumbent.value == best.bound ? 1 : 0;
  }
  EXPECT_GE(found, 30);
}

TEST(Dimensions, ThreadsAndKernelsChangeNothing) {
  Random random(5);
  for (int trial = 0; trial < 6; ++trial) {
    const PresolvedProblem problem = draw_dimensions(random, 26, 1, 1000, trial % 2 == 0 ? 2 : 7);
    const Solution first = solve_with(problem, {50});
    for (const Kernel kernel : available_kernels()) {
      Context context;
      context.kernel = kernel;
      testing::on_threads(
          3, [&] { EXPECT_EQ(solve_with(problem, {50}, context).copies, first.copies) << trial; });
    }
  }
}

TEST(Dimensions, AStopAtAnyLookLeavesATrueResult) {
  Random random(6);
  for (int trial = 0; trial < 40; ++trial) {
    const PresolvedProblem problem = draw_dimensions(random);
    const std::int64_t best = best_of_all(problem);
    for (int looks = 1, finished = 0; finished == 0; looks += 1 + looks / 30) {
      const Context context = testing::stopping_after(looks);
      Meter meter(context, context.start(), 1);
      Solution solution = {true, {}, problem.positive_value};
      try {
        finished = solve_dimensions(problem, meter, solution, {1, 3}) == Status::optimal ? 1 : 0;
      } catch (const Stopped&) {
        ASSERT_GE(worth_of(problem, solution.copies), 0) << trial << ' ' << looks;
      }
      ASSERT_GE(solution.bound, best) << trial << ' ' << looks;
    }
  }
}

}  // namespace
}  // namespace brood::knapsack
