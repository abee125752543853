// Every method against enumeration or a plain table, on seeded problems.
#include <gtest/gtest.h>

#include <numeric>

#include "engine/core/allowance.hpp"
#include "engine/families/knapsack/family.hpp"
#include "engine/knapsack/core/partials.hpp"
#include "engine/knapsack/subset_sums.hpp"
#include "engine/knapsack/zero_one_solver.hpp"
#include "tests/support/clock.hpp"
#include "tests/support/threads.hpp"

namespace brood::knapsack {
namespace {

using Kind = Generator::Kind;

// Tries every number of copies of the items from `item` on.
std::optional<std::int64_t> enumerate(const Problem& problem, std::size_t item,
                                      std::vector<std::int64_t> room, std::vector<int> given) {
  if (item == problem.size())
    return problem.exactly_one && std::ranges::count(given, 0) != 0 ? std::nullopt
                                                                    : std::optional<std::int64_t>(0);
  std::optional<std::int64_t> best;
  for (std::int64_t copies = 0; copies <= problem.count(item) && std::ranges::min(room) >= 0; ++copies) {
    const auto rest =
        copies < problem.minimum(item) ? std::nullopt : enumerate(problem, item + 1, room, given);
    if (rest) best = std::max(best, std::optional(*rest + copies * problem.values[item]));
    for (std::size_t row = 0; row < room.size(); ++row) room[row] -= problem.weights[row][item];
    if (problem.group(item) != no_group && ++given[problem.group(item)] > 1) break;
  }
  return best;
}

std::int64_t best_by_table(const Problem& problem) {
  std::vector<std::int64_t> best(problem.capacities[0] + 1);
  for (std::size_t item = 0; item < problem.size(); ++item) {
    const std::int64_t weight = problem.weights[0][item], top = problem.capacities[0];
    const auto take = [&](std::int64_t room) {
      best[room] = std::max(best[room], best[room - weight] + problem.values[item]);
    };
    for (std::int64_t room = weight; problem.count(item) == any_number && room <= top; ++room) take(room);
    for (std::int64_t copy = 0; problem.count(item) != any_number && copy < problem.count(item); ++copy) {
      for (std::int64_t room = top; room >= weight; --room) take(room);
    }
  }
  return best.back();
}

// Solves, and has the family's checker add up the result.
Packing solve_and_check(const Problem& problem, const Context& context = {},
                        std::int64_t stride = usual_stride, std::uint64_t first_states = usual_first_states) {
  Packing packing;
  solve(problem, context, packing, stride, first_states);
  Instance instance;
  instance.problem = problem;
  instance.weight_places.resize(problem.dimensions());
  Text row;
  Fields fields(Format::jsonl, {}, row);
  fields.text("status", name_of(packing.status));
  write_packing(instance, packing, fields);
  fields.end_row();
  EXPECT_NO_THROW(check_packing(instance, Json::parse(row.view()))) << row.view();
  return packing;
}

Problem draw_small(Random& random) {
  const auto size = random.between(0, 9);
  const bool counts = random.below(2) == 0, groups = random.below(2) == 0, forced = random.below(4) == 0;
  const std::int64_t huge = (INT64_MAX - 1) / std::max(size, 1) / (counts ? 3 : 1);
  const std::int64_t top = random.pick(std::array<std::int64_t, 4>{4, 60, 1'000'000, huge});
  const std::int64_t least = random.below(3) == 0 ? top - top / 50 : 0;
  const std::uint64_t style = random.below(4);
  Problem problem;
  problem.weights.resize(random.pick(std::array{1, 1, 2, 4}));
  problem.group_count = groups ? random.between(1, 3) : 0;
  problem.exactly_one = random.below(2) == 0;
  for (int item = 0; item < size; ++item) {
    for (auto& row : problem.weights) row.push_back(random.between(least, top));
    const std::int64_t near = std::max<std::int64_t>(problem.weights[0].back() - random.between(0, 2), 0);
    problem.values.push_back(style < 2 ? near : random.between(style == 2 ? -top / 3 : least, top));
    if (counts) problem.counts.push_back(random.between(0, 3));
    if (forced)
      problem.minimums.push_back(random.below(5) == 0 ? random.between<std::int64_t>(0, problem.count(item))
                                                      : 0);
    if (groups) problem.groups.push_back(random.below(4) == 0 ? no_group : random.below(problem.group_count));
  }
  for (const auto& row : problem.weights)
    problem.capacities.push_back(
        random.between<std::int64_t>(0, std::reduce(row.begin(), row.end()) * (counts ? 2 : 1)));
  return problem;
}

Problem draw_class(Kind kind, std::int64_t items, std::int64_t range, Random& random) {
  return Generator{kind, items, range, 3}.draw(random);
}

std::vector<Bundle> bundles_of(const Problem& problem) {
  std::vector<Bundle> bundles;
  bundles.reserve(problem.size());
  for (std::uint32_t item = 0; item < problem.size(); ++item)
    bundles.push_back({problem.weights[0][item], problem.values[item], 1, item});
  return bundles;
}

struct Unlimited {
  Context context;
  Meter meter{context, {}};
};

TEST(Knapsack, EveryVariantAgreesWithEnumeration) {
  Random random(1);
  int infeasible = 0;
  for (int trial = 0; trial < 12'000; ++trial) {
    const Problem problem = draw_small(random);
    const auto best = enumerate(problem, 0, problem.capacities, std::vector<int>(problem.group_count));
    const Packing packing = solve_and_check(problem);
    ASSERT_EQ(packing.status, best ? Status::optimal : Status::infeasible) << trial;
    ASSERT_EQ(best ? packing.value : 0, best.value_or(0)) << trial;
    infeasible += best ? 0 : 1;
  }
  EXPECT_GT(infeasible, 100);
}

TEST(Knapsack, SeveralDimensionsAgreeWithEnumeration) {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    Problem problem = draw_class(Kind::dimensions, 14, 100, random);
    if (trial % 2 == 0) {
      for (std::size_t item = 0; item < problem.size(); ++item) problem.groups.push_back(item / 2);
      problem.group_count = 7;
      problem.exactly_one = trial % 4 == 0;
    }
    const auto best = enumerate(problem, 0, problem.capacities, std::vector<int>(problem.group_count));
    const Packing packing = solve_and_check(problem);
    ASSERT_EQ(packing.found ? std::optional(packing.value) : std::nullopt, best) << trial;
  }
}

TEST(Knapsack, ManyCopiesAgreeWithATable) {
  Random random(3);
  for (int trial = 0; trial < 500; ++trial) {
    Problem problem = draw_class(static_cast<Kind>(trial % 6), random.between(1, 8), 12, random);
    problem.capacities[0] = random.between(0, 1500);
    for (std::size_t item = 0; item < problem.size(); ++item)
      problem.counts.push_back(random.below(3) == 0 ? any_number : random.between(1, 60));
    ASSERT_EQ(solve_and_check(problem).value, best_by_table(problem)) << trial;
  }
}

// Without a bound to prune by, both forms hold the best value at every weight, and can say how it is made.
TEST(ExpandingCore, TheWindowAgreesWithTheList) {
  Random random(12);
  const Prospect all = {1 << 20, -(1 << 20), {1, 0, 0}, {0, 1, 0}};
  for (int trial = 0; trial < 60; ++trial) {
    PartialList list, start;
    std::optional<PartialWindow> window;
    std::vector<Item> flips;
    for (std::uint32_t item = 0; item < 12; ++item) {
      const Entry flip = {random.between(1, 90), random.between(1, 90), item};
      const int sign = random.below(2) == 0 ? 1 : -1;
      flips.push_back({sign * flip.weight, sign * flip.value});
      if (item == trial % 6U) window.emplace(start = list, random.pick(available_kernels()));
      list.branch(flip, sign, all);
      if (window) window->branch(flip, sign, all);
    }
    for (std::int64_t weight = list.list()[0].weight; weight < 1100; ++weight) {
      ASSERT_EQ(window->value_within(weight), list.value_within(weight)) << trial;
      std::vector<std::uint32_t> items;
      window->trace(weight, items);
      Item sum = {0, 0};
      for (const std::uint32_t item : items)
        sum = {sum.weight + flips[item].weight, sum.value + flips[item].value};
      ASSERT_TRUE(sum.weight <= weight && sum.value == list.value_within(weight)) << trial;
    }
  }
}

// It gives up at once, midway, or never. Some items are spoilt, so that values are near a line but not on it.
TEST(ExpandingCore, EveryClassAgreesWithATable) {
  Random random(11);
  for (int trial = 0; trial < 1300; ++trial) {
    const auto kind = static_cast<Kind>(trial % 13);
    Problem problem = draw_class(kind, random.between(2, 130),
                                 kind == Kind::similar ? 2
                                 : trial % 2 == 0      ? 100
                                                       : 400,
                                 random);
    problem.capacities[0] = random.between<std::int64_t>(1, 2 * problem.capacities[0] + 1);
    for (int spoilt = random.between(-2, 3); spoilt > 0; --spoilt)
      problem.values[random.below(problem.size())] += random.between(-6, 6);
    const std::int64_t best = best_by_table(problem);
    for (const std::uint64_t states : {0, 10, 1'000'000}) {
      const Packing packing = solve_and_check(problem, {}, usual_stride, states);
      ASSERT_EQ(packing.status, Status::optimal) << trial;
      ASSERT_EQ(packing.value, best) << trial << ' ' << states;
    }
  }
}

// The smallest budgets bring in multipliers, dominance, bonuses, thinning and tables. Scaled by a large
// number, with noise that cannot change the best choice's worth, the same problems leave only the sweeps.
TEST(ZeroOneSolver, EveryClassAgreesWithATable) {
  Random random(4);
  for (int trial = 0; trial < 2800; ++trial) {
    const auto kind = static_cast<Kind>(trial % 14);
    Problem problem = draw_class(kind, random.between(2, 40),
                                 kind == Kind::jooken || kind == Kind::similar ? 3 : 100, random);
    problem.capacities[0] = random.between<std::int64_t>(1, 2 * problem.capacities[0] + 1);
    const std::int64_t best = best_by_table(problem), scale = trial % 3 == 0 ? std::int64_t{1} << 46 : 1;
    std::vector<Bundle> bundles = bundles_of(problem);
    for (Bundle& bundle : bundles) {
      bundle.weight = scale * bundle.weight + random.between<std::int64_t>(0, scale / 64);
      bundle.value = scale * bundle.value + random.between<std::int64_t>(0, scale / 64);
      bundle.copies = trial % 5 == 0 ? random.between(1, 4) : 1;
    }
    Unlimited run;
    const std::int64_t capacity = scale * (problem.capacities[0] + 1) - 1;
    const Selection found = ZeroOneSolver(bundles, capacity, run.meter, 1).solve(scale == 1 ? 100 : 6);
    Item sum = {0, 0};
    for (const std::uint32_t id : found.items)
      sum = {sum.weight + bundles[id].weight, sum.value + bundles[id].value};
    ASSERT_LE(sum.weight, capacity) << trial;
    ASSERT_EQ(sum.value, found.value) << trial;
    ASSERT_GE(found.bound / scale, best) << trial;
    ASSERT_TRUE(found.status == Status::optimal ? found.value / scale == best : scale != 1) << trial;
  }
}

// With no incumbent and no fixing, so that the record of flips grows long and is collected.
TEST(Sweep, EachOrderAloneFindsTheBest) {
  Random random(5);
  for (int trial = 0; trial < 130; ++trial) {
    const auto kind = static_cast<Kind>(trial % 13);
    const Problem problem = draw_class(kind, 120, kind == Kind::similar ? 2 : 100, random);
    const std::int64_t capacity = problem.capacities[0], best = best_by_table(problem);
    for (const Order order : {Order::nearest, Order::heaviest}) {
      Unlimited run;
      std::vector<Bundle> bundles = bundles_of(problem);
      const auto [higher, lower] = split_by_copies(bundles, capacity, best, run.meter);
      ASSERT_GE(higher.bound, best) << trial;
      const CardinalityMultiplier multiplier =
          trial % 2 == 0 || lower.bound >= best ? CardinalityMultiplier() : higher.multiplier;
      const Relaxation relaxation = relax(bundles, capacity, multiplier, run.meter);
      sort_by_adjusted_value(bundles, multiplier, run.meter);
      Sweep sweep(bundles, capacity, relaxation, {0, 1, INT64_MAX}, run.meter);
      ASSERT_TRUE(sweep.run({order}));
      Item sum = {0, 0};
      const std::vector<std::uint32_t> places = sweep.found().value();
      for (const std::uint32_t place : places)
        sum = {sum.weight + bundles[place].weight, sum.value + bundles[place].value};
      ASSERT_LE(sum.weight, capacity) << trial;
      ASSERT_EQ(sum.value, best) << trial;
    }
  }
}

TEST(SubsetSums, AgreeWithATable) {
  Random random(6);
  for (int trial = 0; trial < 500; ++trial) {
    const Problem problem = draw_class(Kind::subset, random.between(1, 12), 700, random);
    Unlimited run;
    std::int64_t sum = 0;
    for (const std::uint32_t place : fullest_subset(problem.weights[0], problem.capacities[0], run.meter))
      sum += problem.weights[0][place];
    ASSERT_EQ(sum, best_by_table(problem)) << trial;
  }
}

TEST(Knapsack, ThreadsChangeNothing) {
  Random random(7);
  for (const Problem& problem :
       {draw_class(Kind::subset, 22, 100'000'000, random), draw_class(Kind::dimensions, 70, 1000, random),
        draw_class(Kind::jooken, 150, 100'000, random)}) {
    Packing one, many;
    testing::on_threads(1, [&] { one = solve_and_check(problem); });
    testing::on_threads(3, [&] { many = solve_and_check(problem); });
    EXPECT_EQ(one.status, Status::optimal);
    EXPECT_EQ(one.items, many.items);
  }
}

TEST(Knapsack, ALimitLeavesASolutionAndATrueBound) {
  Random random(8);
  for (const Problem& problem :
       {draw_class(Kind::subset, 22, 100'000'000, random), draw_class(Kind::dimensions, 70, 1000, random)}) {
    const std::int64_t best = solve_and_check(problem).value;
    MemoryBudget budget(20'000);
    Context cramped;
    cramped.memory = &budget;
    for (const Context& context : {testing::stopping_after(1), testing::stopping_after(3), cramped}) {
      const Packing packing = solve_and_check(problem, context);
      EXPECT_EQ(packing.status, Status::limit);
      EXPECT_TRUE(packing.found);
      EXPECT_GE(packing.bound, best);
    }
    EXPECT_EQ(budget.left(), budget.total());
  }
}

// With a stride of 1, every step of every pass is followed by a look at the clock.
void expect_true_wherever_stopped(const Problem& problem, int looks_apart) {
  constexpr std::uint64_t first_states = 2;
  const Packing whole = solve_and_check(problem, {}, usual_stride, first_states);
  for (int looks = 1; !::testing::Test::HasFailure(); looks += looks_apart) {
    const Packing packing = solve_and_check(problem, testing::stopping_after(looks), 1, first_states);
    if (packing.status != Status::limit) {
      ASSERT_EQ(packing.status, whole.status) << looks;
      ASSERT_TRUE(!whole.found || (packing.items == whole.items && packing.counts == whole.counts)) << looks;
      return;
    }
    ASSERT_TRUE(whole.found ? packing.bound >= whole.value : !packing.found) << looks;
    ASSERT_TRUE(packing.found || !whole.found || problem.exactly_one) << looks;  // A greedy one, at least.
  }
}

TEST(Knapsack, AStopAtAnyLookLeavesATrueResult) {
  Random random(9);
  for (int trial = 0; trial < 80; ++trial) expect_true_wherever_stopped(draw_small(random), 1);
  for (int kind = 0; kind <= static_cast<int>(Kind::dimensions); ++kind) {
    SCOPED_TRACE(kind);
    expect_true_wherever_stopped(draw_class(static_cast<Kind>(kind), 12, 1000, random), 41);
  }
}

// The smallest budgets bring in every method.
TEST(ZeroOneSolver, AStopAtAnyLookLeavesATrueResult) {
  Random random(10);
  for (int trial = 0; trial < 14; ++trial) {
    const auto kind = static_cast<Kind>(trial % 14);
    const Problem problem =
        draw_class(kind, 12, kind == Kind::jooken || kind == Kind::similar ? 3 : 100, random);
    const std::vector<Bundle> bundles = bundles_of(problem);
    const std::int64_t best = best_by_table(problem);
    Selection found;
    found.status = Status::limit;
    for (int looks = static_cast<int>(bundles.size()); found.status == Status::limit;
         looks += 1 + looks / 500) {
      const Context context = testing::stopping_after(looks);
      Meter meter(context, context.start(), 1);
      found = ZeroOneSolver(bundles, problem.capacities[0], meter, 1).solve();
      Item sum = {0, 0};
      for (const std::uint32_t id : found.items)
        sum = {sum.weight + bundles[id].weight, sum.value + bundles[id].value};
      ASSERT_LE(sum.weight, problem.capacities[0]) << trial << ' ' << looks;
      ASSERT_EQ(sum.value, found.value) << trial << ' ' << looks;
      ASSERT_GE(found.bound, best) << trial << ' ' << looks;
    }
    ASSERT_EQ(found.value, best) << trial;
  }
}

TEST(Allowance, ARecordStopsInTimeToFreeItsTables) {
  MemoryBudget budget(std::size_t{1} << 32);
  Context context = testing::stopping_after(100'000'000);
  context.memory = &budget;
  const Allowance allowance(context), other(context);
  {
    Reservation tables(allowance.limits().memory);
    ASSERT_TRUE(tables.resize(std::size_t{1} << 29));
    EXPECT_FALSE(allowance.limits().deadline.passed());
    ASSERT_TRUE(tables.resize(std::size_t{1} << 31));
    EXPECT_EQ(budget.left(), budget.total() / 2);
    EXPECT_FALSE(tables.resize(budget.total() + 1));
  }
  EXPECT_EQ(budget.left(), budget.total());
  EXPECT_TRUE(allowance.limits().deadline.passed());
  EXPECT_FALSE(other.limits().deadline.passed());
}

}  // namespace
}  // namespace brood::knapsack
