#include "engine/families/robots/solver.hpp"

#include <gtest/gtest.h>

#include "engine/families/robots/family.hpp"
#include "tests/robots/naive.hpp"
#include "tests/support/clock.hpp"
#include "tests/support/threads.hpp"

namespace brood::robots {
namespace {

std::vector<Harvest> solve_all(const std::vector<Blueprint>& blueprints, const SolveOptions& options,
                               const Context& context = {}) {
  std::vector<Harvest> harvests(blueprints.size());
  std::make_unique<Solver>()->solve(blueprints, harvests, options, context);
  return harvests;
}

void expect_plan_holds(const Blueprint& blueprint, int minutes, const Harvest& harvest) {
  Family family;
  OptionTable table;
  family.declare(table);
  table.options().back().set("");  // --plan
  Text row;
  Fields fields(Format::jsonl, {}, row);
  fields.text("status", name_of(harvest.status));
  family.write(blueprint, harvest, fields);
  fields.end_row();
  EXPECT_EQ(check_harvest(blueprint, minutes, Json::parse(row.view())), Checked::solution);
}

void expect_naive_answers(const std::vector<Blueprint>& blueprints, int minutes) {
  std::vector<int> right;
  right.reserve(blueprints.size());
  for (const Blueprint& blueprint : blueprints)
    right.push_back(naive_geodes(blueprint, first_state(), minutes));
  for (const Kernel kernel : available_kernels()) {
    Context context;
    context.kernel = kernel;
    for (const SolveOptions& options :
         {SolveOptions{.minutes = minutes}, SolveOptions{.minutes = minutes, .allow_bytes = false},
          SolveOptions{.minutes = minutes, .widest_layer = 0, .part_size = 3},
          SolveOptions{.minutes = minutes, .widest_layer = 12},
          SolveOptions{.minutes = minutes, .plan = true}}) {
      const std::vector<Harvest> harvests = solve_all(blueprints, options, context);
      for (std::size_t place = 0; place < blueprints.size(); ++place) {
        Text text;
        write_blueprint(blueprints[place], text);
        ASSERT_EQ(harvests[place].geodes, right[place])
            << name_of(kernel) << ' ' << minutes << ' ' << text.view();
        ASSERT_EQ(harvests[place].status, Status::optimal);
        if (options.plan) expect_plan_holds(blueprints[place], minutes, harvests[place]);
      }
    }
  }
}

TEST(RobotSolver, AgreesWithTheNaiveSolver) {
  struct Range {
    int minutes, count, least, most_ore, most_other;
  };
  Random random(1);
  for (const Range range : {Range{0, 5, 0, 2, 2},
                            {1, 5, 0, 1, 1},
                            {2, 30, 0, 1, 1},
                            {9, 300, 0, 2, 3},
                            {15, 200, 0, 4, 6},
                            {22, 40, 1, 6, 20},
                            {30, 20, 1, 3, 4}}) {
    std::vector<Blueprint> blueprints(range.count);
    for (Blueprint& blueprint : blueprints)
      blueprint = random_blueprint(random, range.least, range.most_ore, range.most_other);
    expect_naive_answers(blueprints, range.minutes);
  }
}

TEST(RobotSolver, AgreesAtTheLimits) {
  expect_naive_answers({{1, 0, 0, 0, 0, 0, 0},
                        {1, 1, 1, 1, 1, 1, 1},
                        {1, most_cost, 30, 20, 70, 15, 20},
                        {1, most_cost, most_cost, 0, 0, 2, 3},
                        {1, most_cost, most_cost, most_cost, most_cost, most_cost, most_cost}},
                       most_minutes);
  // Either side of where bytes stop.
  expect_naive_answers({{1, 1, 1, 1, 63, 1, 1}, {1, 1, 1, 1, 64, 1, 1}}, 18);
  expect_naive_answers({{1, 8, 1, 1, 1, 1, 1}, {1, 9, 1, 1, 1, 1, 1}}, 35);
}

TEST(RobotSolver, BytesAgreeWithWordsWhereTheyOverflow) {
  Random random(2);
  for (const int minutes : {26, 33, 44}) {
    std::vector<Blueprint> blueprints(minutes == 44 ? 30 : 300);
    for (Blueprint& blueprint : blueprints) blueprint = random_blueprint(random, 1, 5, random.between(2, 63));
    const std::vector<Harvest> bytes = solve_all(blueprints, {.minutes = minutes});
    const std::vector<Harvest> words = solve_all(blueprints, {.minutes = minutes, .allow_bytes = false});
    for (std::size_t place = 0; place < blueprints.size(); ++place)
      ASSERT_EQ(bytes[place].geodes, words[place].geodes) << minutes << ' ' << place;
  }
}

TEST(RobotSolver, PlansDependOnNeitherThreadsNorKernel) {
  const std::vector<Blueprint> blueprints = {{1, 4, 2, 3, 14, 2, 7}, {2, 5, 7, 9, 38, 8, 39}};
  const SolveOptions options = {.minutes = 72, .plan = true, .part_size = 16};
  std::vector<Harvest> alone;
  testing::on_threads(1, [&] { alone = solve_all(blueprints, options); });
  for (const Kernel kernel : available_kernels()) {
    Context context;
    context.kernel = kernel;
    testing::on_threads(4, [&] {
      const std::vector<Harvest> together = solve_all(blueprints, options, context);
      for (std::size_t place = 0; place < blueprints.size(); ++place)
        EXPECT_EQ(together[place].plan, alone[place].plan);
    });
  }
}

TEST(RobotSolver, ACancelledBatchTakesOneStateOfEachBlueprint) {
  const std::atomic<bool> cancelled = true;
  Context context;
  context.cancelled = &cancelled;
  const std::vector<Blueprint> blueprints(50, {1, 9, 11, 13, 38, 12, 39});
  std::vector<Harvest> harvests(blueprints.size());
  EXPECT_EQ(std::make_unique<Solver>()->solve(blueprints, harvests, {.minutes = 100}, context),
            blueprints.size());
  for (const Harvest& harvest : harvests) EXPECT_EQ(harvest.status, Status::limit);
}

TEST(RobotSolver, AStoppedSearchHasAPlayAndATrueBound) {
  const Blueprint blueprint = {1, 5, 7, 9, 38, 8, 39};
  const SolveOptions options = {.minutes = 76, .plan = true, .part_size = 64};
  const int best = solve_all({blueprint}, options)[0].geodes;
  MemoryBudget none(0);
  std::vector<Context> contexts = {
      testing::stopping_after(0), testing::stopping_after(9), testing::stopping_after(40), {}};
  contexts.back().memory = &none;
  for (const Context& context : contexts) {
    const Harvest harvest = solve_all({blueprint}, options, context)[0];
    EXPECT_EQ(harvest.status, Status::limit);
    EXPECT_LE(harvest.geodes, best);
    EXPECT_GE(harvest.bound, best);
    expect_plan_holds(blueprint, options.minutes, harvest);
  }
}

}  // namespace
}  // namespace brood::robots
