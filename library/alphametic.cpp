#include <brood/puzzles.hpp>

#include "engine/families/alphametic/family.hpp"
#include "engine/families/alphametic/solve.hpp"
#include "engine/families/common/lone_record.hpp"
#include "library/batch_call.hpp"

namespace brood {

void library::solve(const Batch<Alphametic, AlphameticSolution>& batch, const PuzzleOptions& options,
                    const Limits& limits) {
  solve_each(
      batch, limits,
      [&](const Alphametic& given, AlphameticSolution& result, auto& /*workspace*/, const Context& context) {
        expect_within(given.base, 2, alphametic::largest_base, "the base");
        expect_count(options.count);
        const LoneRecord record(alphametic::Family(), given.equation);
        alphametic::Puzzle puzzle;
        alphametic::read_puzzle(record.text(), given.base, puzzle, record.state());
        search::Tally found;
        alphametic::count(puzzle, options.count, context, found);
        result.status = found.status;
        result.count = found.count;
        if (found.solution.empty()) return;
        for (int letter = 0; letter < puzzle.letter_count(); ++letter)
          result.digits[alphametic::spell(puzzle.letters[letter])] = found.solution[letter];
      });
}

std::vector<AlphameticSolution> solve(std::span<const Alphametic> alphametics, const PuzzleOptions& options,
                                      const Limits& limits) {
  return library::solve_span<AlphameticSolution>(alphametics, options, limits);
}

AlphameticSolution solve(const Alphametic& alphametic, const PuzzleOptions& options, const Limits& limits) {
  return std::move(solve(std::span(&alphametic, 1), options, limits)[0]);
}

}  // namespace brood
