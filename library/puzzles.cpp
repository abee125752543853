#include <array>
#include <brood/puzzles.hpp>

#include "engine/core/scan.hpp"
#include "engine/families/alphametic/family.hpp"
#include "engine/families/flow/family.hpp"
#include "engine/families/sudoku/family.hpp"
#include "library/through_family.hpp"

namespace brood {
namespace {

std::string_view checked_text(std::string_view text, const PuzzleOptions& options) {
  if (options.count == 0) throw BadRecord(nullptr, "the count must be 1 or more");
  if (trim(text).empty()) throw BadRecord(nullptr, "the puzzle is empty");
  return text;  // A first row's indentation, or its empty TSV fields, may matter.
}

}  // namespace

std::vector<SudokuSolution> solve(std::span<const Sudoku> sudokus, const PuzzleOptions& options,
                                  const Limits& limits) {
  return library::solve_through<sudoku::Family, SudokuSolution>(
      sudokus, options.count, limits,
      [&](const sudoku::Family&, const Sudoku& given) { return checked_text(given.cells, options); },
      [](const sudoku::Family& family, const sudoku::Grid& grid, const search::Tally& found,
         SudokuSolution& result) {
        result.count = found.count;
        if (found.solution.empty()) return;
        Text line;
        family.write_solution(grid, found, line);
        std::string_view words = line.view();
        result.cells = take_word(words);
      });
}

std::vector<FlowSolution> solve(std::span<const FlowBoard> boards, const PuzzleOptions& options,
                                const Limits& limits) {
  static_assert(flow::Family::batch_size == 1);
  const auto set_up = [&](flow::Family& family, const FlowBoard& board) {
    constexpr std::array<std::string_view, 3> rules = {"strict", "touch", "sparse"};
    library::expect_within(static_cast<int>(board.rule), 0, rules.size() - 1, "the rule");
    library::set_option(family, "--rule", rules[static_cast<int>(board.rule)]);
    return checked_text(board.rows, options);
  };
  return library::solve_through<flow::Family, FlowSolution>(
      boards, options.count, limits, set_up,
      [](const flow::Family& family, const flow::Board& board, const search::Tally& found,
         FlowSolution& result) {
        result.count = found.count;
        const Json fields = library::fields_of(family, board, found);
        if (!fields.has("paths")) return;
        for (const Json& path : fields["paths"].items()) {
          for (const Json& cell : path.items()) {
            result.paths[path.key()].push_back(
                {static_cast<int>(cell.items()[0].integer()), static_cast<int>(cell.items()[1].integer())});
          }
        }
      });
}

std::vector<AlphameticSolution> solve(std::span<const Alphametic> alphametics, const PuzzleOptions& options,
                                      const Limits& limits) {
  static_assert(alphametic::Family::batch_size == 1);
  const auto set_up = [&](alphametic::Family& family, const Alphametic& given) {
    library::expect_within(given.base, 2, alphametic::largest_base, "the base");
    library::set_option(family, "--base", concat(given.base));
    return checked_text(given.equation, options);
  };
  return library::solve_through<alphametic::Family, AlphameticSolution>(
      alphametics, options.count, limits, set_up,
      [](const alphametic::Family& family, const auto& puzzle, const search::Tally& found,
         AlphameticSolution& result) {
        result.count = found.count;
        const Json fields = library::fields_of(family, puzzle, found);
        if (!fields.has("digits")) return;
        for (const Json& digit : fields["digits"].items())
          result.digits[digit.key()] = static_cast<int>(digit.integer());
      });
}

SudokuSolution solve(const Sudoku& sudoku, const PuzzleOptions& options, const Limits& limits) {
  return std::move(solve(std::span(&sudoku, 1), options, limits)[0]);
}

FlowSolution solve(const FlowBoard& board, const PuzzleOptions& options, const Limits& limits) {
  return std::move(solve(std::span(&board, 1), options, limits)[0]);
}

AlphameticSolution solve(const Alphametic& alphametic, const PuzzleOptions& options, const Limits& limits) {
  return std::move(solve(std::span(&alphametic, 1), options, limits)[0]);
}

}  // namespace brood
