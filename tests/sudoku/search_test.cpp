// The searches against plain backtracking, on random grids.
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/core/random.hpp"
#include "engine/families/sudoku/cell_walk.hpp"
#include "engine/families/sudoku/encoding.hpp"
#include "engine/families/sudoku/lane_walk.hpp"
#include "engine/families/sudoku/solve.hpp"
#include "tests/support/threads.hpp"
#include "tests/support/walks.hpp"

namespace brood::sudoku {
namespace {

// The digits that the other cells of its row, column and box hold, as bits.
std::uint32_t digits_around(const Grid& grid, int cell) {
  const int side = grid.side();
  const int row = cell / side;
  const int column = cell % side;
  std::uint32_t digits = 0;
  for (int step = 0; step < side; ++step) {
    const int in_box =
        (row - row % grid.box + step / grid.box) * side + column - column % grid.box + step % grid.box;
    for (const int peer : {row * side + step, step * side + column, in_box}) {
      if (peer != cell) digits |= 1U << grid.cells[peer];
    }
  }
  return digits;
}

void backtrack(Grid& grid, int cell, std::vector<search::Solution>& solutions) {
  while (cell < grid.size() && grid.cells[cell] != 0) ++cell;
  if (cell == grid.size()) {
    solutions.emplace_back(grid.cells.begin(), grid.cells.begin() + grid.size());
    return;
  }
  const std::uint32_t taken = digits_around(grid, cell);
  for (int digit = 1; digit <= grid.side(); ++digit) {
    grid.cells[cell] = digit;
    if ((taken >> digit & 1) == 0) backtrack(grid, cell + 1, solutions);
  }
  grid.cells[cell] = 0;
}

std::vector<search::Solution> naive_solutions(Grid grid) {
  std::vector<search::Solution> solutions;
  for (int cell = 0; cell < grid.size(); ++cell) {
    if (grid.cells[cell] != 0 && (digits_around(grid, cell) >> grid.cells[cell] & 1) != 0) return solutions;
  }
  backtrack(grid, 0, solutions);
  return solutions;
}

// A full grid with cells blanked, and now and then one spoilt.
Grid draw_grid(Random& random, int box, int blanks) {
  Grid grid;
  grid.box = box;
  for (int cell = 0; cell < grid.size(); ++cell) {
    const int row = cell / grid.side();
    grid.cells[cell] = (row * box + row / box + cell) % grid.side() + 1;
  }
  if (box == 3) {
    Grid seed;
    for (int digit = 1; digit <= 9; ++digit) seed.cells[random.below(81)] = digit;
    search::Tally tally;
    search::count_solutions(*make_cell_walk(seed), 1, {}, tally);
    std::ranges::copy(tally.solution, grid.cells.begin());
  }
  for (int blank = 0; blank < blanks; ++blank) grid.cells[random.below(grid.size())] = 0;
  if (random.below(3) == 0) grid.cells[random.below(grid.size())] = random.between(1, grid.side());
  return grid;
}

TEST(SudokuSearch, EverySizeAgreesWithBacktracking) {
  Random random(1);
  for (const auto& [box, blanks, rounds] :
       {std::array{2, 25, 200}, {3, 75, 100}, {4, 130, 20}, {5, 200, 6}}) {
    for (int round = 0; round < rounds; ++round) {
      const Grid grid = draw_grid(random, box, blanks);
      const auto right = naive_solutions(grid);
      const auto found = testing::solutions_of(make_cell_walk(grid));
      ASSERT_EQ(testing::sorted(found), right);
      ASSERT_EQ(testing::solutions_of(make_cell_walk(grid), true), found);

      const search::Tally learnt =
          count_by_learning(GridEncoding(grid), 20, 1 << 30, {}, testing::hurried).tally;
      ASSERT_EQ(learnt.count, std::min<std::size_t>(right.size(), 20));
      ASSERT_TRUE(right.empty() ? learnt.status == Status::infeasible
                                : std::ranges::count(right, learnt.solution) == 1);
    }
  }
}

// Sparse grids have conflicts between their solutions, and so delete clauses while they count.
TEST(SudokuSearch, DeletingLearntClausesRepeatsNoSolution) {
  Random random(3);
  int several = 0;
  for (int round = 0; round < 150; ++round) {
    const Grid grid = draw_grid(random, 3, random.between(70, 95));
    search::Tally right;
    search::count_solutions(*make_cell_walk(grid), 60, {}, right);
    several += right.count > 5 && right.count < 60 ? 1 : 0;
    ASSERT_EQ(count_by_learning(GridEncoding(grid), 60, 1 << 30, {}, testing::hurried).tally.count,
              right.count);
  }
  EXPECT_GT(several, 15);
}

TEST(SudokuSearch, LanesAgreeWithBacktrackingOnEveryKernel) {
  Random random(2);
  std::vector<Grid> grids;
  std::vector<std::vector<search::Solution>> in_order;
  for (int round = 0; round < 300; ++round) {
    const Grid& grid = grids.emplace_back(draw_grid(random, 3, random.between(40, 80)));
    in_order.push_back(testing::solutions_of(make_lane_walk(grid, Kernel::scalar, Order::whole)));
    ASSERT_EQ(testing::sorted(in_order.back()), naive_solutions(grid));
  }
  for (const Kernel kernel : available_kernels()) {
    Context context;
    context.kernel = kernel;
    std::vector<search::Tally> tallies(grids.size());
    Solver().count(grids, 50, context, tallies);
    for (std::size_t index = 0; index < grids.size(); ++index) {
      const auto& right = in_order[index];
      ASSERT_EQ(tallies[index].status, right.empty() ? Status::infeasible : Status::solved);
      ASSERT_EQ(tallies[index].count, std::min<std::size_t>(right.size(), 50));
      ASSERT_EQ(tallies[index].solution, right.empty() ? search::Solution() : right.front());
      if (index % 4 != 0) continue;
      ASSERT_EQ(testing::solutions_of(make_lane_walk(grids[index], kernel, Order::whole), true), right);
      ASSERT_EQ(
          testing::sorted(testing::solutions_of(make_lane_walk(grids[index], kernel, Order::first_only))),
          testing::sorted(right));
    }
  }
}

// Exchanging the first two cells of a solution spoils only two columns. Spare places for those digits get
// them past the filter of columns, and are then removed by that of triads, so one pass fills the grid.
TEST(SudokuSearch, AFullLaneIsSolvedOnlyIfItsColumnsHold) {
  const auto lanes = std::make_unique<Lanes>();
  for (const bool spoilt : {false, true}) {
    Node node{};
    for (int cell = 0; cell < 81; ++cell) {
      const int row = cell / 9, column = cell % 9;
      const int digit = spoilt && cell < 2 ? 1 - cell : (row * 3 + row / 3 + column) % 9;
      std::uint32_t& cells = node.words[3 * digit + row / 3];
      cells |= 1U << (row % 3 * 10 + column);
      if (digit < 2 && column < 3) cells |= 7U << (row + 1) % 3 * 10 | 7U << (row + 2) % 3 * 10;
    }
    for (const Kernel kernel : available_kernels()) {
      for (int lane = 0; lane < lane_count(kernel); ++lane) {
        lanes->busy = 0;
        lanes->start(lane, node);
        const LaneEvents events = run_lanes(kernel, *lanes, 1);
        EXPECT_EQ(events.solved, spoilt ? 0 : 1U << lane) << name_of(kernel);
        EXPECT_EQ(events.ended, spoilt ? 1U << lane : 0) << name_of(kernel);
      }
    }
  }
}

TEST(SudokuSearch, AHardGridIsCountedAlikeOnAnyThreads) {
  // Four rows leave millions of solutions.
  Grid grid;
  for (int cell = 0; cell < 36; ++cell) grid.cells[cell] = (cell / 9 * 3 + cell / 27 + cell) % 9 + 1;
  std::array<search::Tally, 2> tallies;
  for (const int index : {0, 1}) {
    testing::on_threads(1 + 2 * index,
                        [&] { Solver().count({&grid, 1}, 150'000, {}, {&tallies[index], 1}); });
    EXPECT_EQ(tallies[index].count, 150'000);
  }
  EXPECT_EQ(tallies[0].solution, tallies[1].solution);
}

}  // namespace
}  // namespace brood::sudoku
