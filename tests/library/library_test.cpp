#include <gtest/gtest.h>

#include <brood/binpack.hpp>
#include <brood/knapsack.hpp>
#include <brood/puzzles.hpp>
#include <brood/robots.hpp>
#include <brood/swarm.hpp>
#include <thread>

#include "tests/support/threads.hpp"

namespace brood {
namespace {

TEST(Library, ABatchKeepsItsOrderAroundBadInstances) {
  std::vector<Blueprint> blueprints;
  for (int round = 0; round < 300; ++round)
    blueprints.insert(blueprints.end(), {{4, 2, 3, 14, 2, 7}, {-1, 2, 3, 14, 2, 7}, {2, 3, 3, 8, 3, 12}});
  testing::on_threads(3, [&] {
    const std::vector<Harvest> harvests = solve(blueprints);
    for (std::size_t first = 0; first < harvests.size(); first += 3) {
      ASSERT_EQ(harvests[first].geodes, 9);
      ASSERT_EQ(harvests[first + 1].message, "a cost must be from 0 to 10000, not -1");
      ASSERT_EQ(harvests[first + 2].geodes, 12);
    }
  });
  EXPECT_EQ(solve(blueprints[0], {.plan = true}).plan.back().robot, Harvest::Robot::geode);
  EXPECT_EQ(solve(blueprints[0], {.minutes = 101}).status, Status::error);
}

TEST(Library, SolvesAPlanet) {
  const Deployment best = solve(Planet{9, {{1, 7}, {3, 10}, {2, 9}}});
  EXPECT_EQ(best.minerals, 16);
  ASSERT_EQ(best.attacks.size(), 2U);
  EXPECT_EQ(best.attacks[1].base, 2U);
  EXPECT_EQ(best.attacks[1].zerg, 6);
  EXPECT_EQ(solve(Planet{9, {{1, -7}}}).status, Status::error);
}

TEST(Library, SolvesAKnapsack) {
  const Packing best = solve(Knapsack{{10}, {7, 4, 9}, {{3, 2, 6}}, {2, 2, 1}});
  EXPECT_EQ(best.value, 22);
  EXPECT_EQ(best.items, (std::vector<std::size_t>{0, 1}));
  EXPECT_EQ(best.counts, (std::vector<std::int64_t>{2, 2}));
  EXPECT_EQ(solve(Knapsack{{10}, {7, 4}, {{3}}}).status, Status::error);
  EXPECT_EQ(solve(Knapsack{{10}, {7, 4, 9}, {{3, 2, 6}}, {}, {-1, 5, -1}}).value, 13);
  EXPECT_EQ(solve(Knapsack{{10}, {7}, {{3}}, {-1}}).status, Status::error);
  EXPECT_EQ(solve(Knapsack{{10}, {INT64_MIN}, {{3}}}).status, Status::error);
  EXPECT_EQ(solve(Knapsack{{10}, {INT64_MAX, INT64_MAX}, {{1, 1}}}).status, Status::error);
}

TEST(Library, KeepsAKnapsacksSideRules) {
  Knapsack cover = {.capacities = {10},
                    .values = {7, 5, 4},
                    .weights = {{9, 6, 4}},
                    .senses = {Knapsack::Sense::at_least},
                    .minimize = true};
  EXPECT_EQ(solve(cover).value, 9);
  cover.exclusions = {{1, 2}};
  EXPECT_EQ(solve(cover).value, 11);
  cover.requirements = {{0, 1}, {0, 2}};
  EXPECT_EQ(solve(cover).status, Status::infeasible);
  EXPECT_TRUE(solve(cover).message.ends_with("item 0 requires item 2; item 1 excludes item 2"));
  cover.requirements = {{0, 3}};
  EXPECT_EQ(solve(cover).status, Status::error);
}

TEST(Library, PacksBins) {
  const BinPlan plan = solve(BinPacking{10, {3, 4}, {4, 2}});
  EXPECT_EQ(plan.bins, 2);
  ASSERT_EQ(plan.patterns.size(), 1U);
  EXPECT_EQ(plan.patterns[0].counts, (std::vector<std::int64_t>{2, 1}));
  EXPECT_EQ(solve(BinPacking{10, {3, 4}, {4, 2}, 1}).bins, 3);
  EXPECT_EQ(solve(BinPacking{10, {3, 11}}).oversize, 1U);
  EXPECT_EQ(solve(BinPacking{10, {3, 4}, {1}}).status, Status::error);
  EXPECT_EQ(solve(BinPacking{10, {-3}}).status, Status::error);
}

TEST(Library, SolvesPuzzles) {
  const auto grids = solve(std::vector<Sudoku>(99, {"12343412214343.."}), {.count = 2});
  EXPECT_EQ(grids.back().cells, "1234341221434321");
  EXPECT_EQ(grids.back().count, 1U);
  EXPECT_EQ(solve(Sudoku{"11.............."}).status, Status::infeasible);
  EXPECT_EQ(solve(Sudoku{"123"}).status, Status::error);
  EXPECT_EQ(solve(Sudoku{""}).status, Status::error);

  EXPECT_EQ(solve(FlowBoard{"R..\nR.."}).status, Status::infeasible);
  EXPECT_EQ(solve(FlowBoard{"R..\nR..", FlowBoard::Rule::touch}).paths.at("R").size(), 6U);
  EXPECT_EQ(solve(FlowBoard{"R..\n..."}).status, Status::error);

  EXPECT_EQ(solve(Alphametic{"send + more = money"}).digits.at("Y"), 2);
  EXPECT_EQ(solve(Alphametic{"A + A = BC", 2}).status, Status::infeasible);
  EXPECT_EQ(solve(Alphametic{"A + (B = C"}).status, Status::error);
}

TEST(Library, RefusesTextWithTwoPuzzles) {
  for (const std::string& message :
       {solve(Alphametic{"A+B=C\nD+E=F"}).message, solve(Alphametic{"+A\n+B\n--\nC\n+A\n+B\n--\nC"}).message,
        solve(Sudoku{".41.....4..3....\n11.............."}).message,
        solve(FlowBoard{"R.R\n\nG.G"}).message}) {
    EXPECT_TRUE(message.starts_with("the text holds more than one")) << message;
  }
  EXPECT_EQ(solve(FlowBoard{"R.R\n\nG.G"}).status, Status::error);
  EXPECT_EQ(solve(FlowBoard{"\n  R.R\n  G.G\n\n"}).status, Status::solved);
  EXPECT_EQ(solve(Alphametic{"\n# note\n SEND\n+MORE\n-----\nMONEY\n\n"}).status, Status::solved);
}

TEST(Library, LimitsAndStopRequestsEndASearch) {
  const Blueprint hard = {5, 7, 9, 38, 8, 39};
  for (const Limits& limits : {Limits{.time = std::chrono::nanoseconds(1)}, Limits{.memory = 1000}}) {
    const Harvest harvest = solve(hard, {.minutes = 100}, limits);
    EXPECT_EQ(harvest.status, Status::limit);
    EXPECT_GE(harvest.bound, 696);
  }
  SudokuSolution endless;
  {
    const std::jthread counting([&](const std::stop_token& stop) {
      endless = solve(Sudoku{std::string(81, '.')}, {.count = UINT64_MAX}, {.stop = stop});
    });
  }
  EXPECT_EQ(endless.status, Status::limit);
}

}  // namespace
}  // namespace brood
