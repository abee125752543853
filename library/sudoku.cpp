#include <brood/puzzles.hpp>

#include "engine/families/common/lone_record.hpp"
#include "engine/families/sudoku/family.hpp"
#include "library/batch_call.hpp"

namespace brood {

void library::solve(const Batch<Sudoku, SudokuSolution>& batch, const PuzzleOptions& options,
                    const Limits& limits) {
  const auto check = [&](const Sudoku& given) {
    expect_count(options.count);
    const LoneRecord record(sudoku::Family(), given.cells);
    sudoku::Grid grid;
    sudoku::read_grid(record.text(), grid, record.state());
    grid.label = {};  // It may point into the record.
    return grid;
  };
  const auto solve_all = [&](std::span<const sudoku::Grid> grids, std::span<search::Tally> found,
                             sudoku::Solver& solver,
                             const Context& context) { solver.count(grids, options.count, context, found); };
  const auto convert = [](const sudoku::Grid& grid, const search::Tally& found, SudokuSolution& result) {
    result.status = found.status;
    result.count = found.count;
    result.cells.resize(found.solution.size());
    sudoku::spell_cells(grid, found.solution, result.cells.data());
  };
  solve_in_lanes<search::Tally, sudoku::Solver>(batch, sudoku::Family::batch_size, limits, check, solve_all,
                                                convert);
}

std::vector<SudokuSolution> solve(std::span<const Sudoku> sudokus, const PuzzleOptions& options,
                                  const Limits& limits) {
  return library::solve_span<SudokuSolution>(sudokus, options, limits);
}

SudokuSolution solve(const Sudoku& sudoku, const PuzzleOptions& options, const Limits& limits) {
  return std::move(solve(std::span(&sudoku, 1), options, limits)[0]);
}

}  // namespace brood
