#include "engine/families/alphametic/family.hpp"

#include "engine/families/alphametic/solve.hpp"

namespace brood::alphametic {
namespace {

void write_equations(const Puzzle& puzzle, const search::Solution& digits, Text& out) {
  char* next = out.extend(puzzle.shape.size());
  for (const char byte : puzzle.shape) {
    const int letter = Puzzle::letter_of(byte);
    *next++ = letter < 0 ? byte : digit_symbols[digits[letter]];
  }
}

}  // namespace

void Family::declare(OptionTable& options) {
  options.number("--base", "the base that words are read in (default 10)", base_, 2, largest_base);
}

std::uint64_t Family::solve(std::span<const Puzzle> puzzles, std::span<Result> results,
                            Workspace& /*workspace*/, const Context& context) const {
  return count(puzzles.front(), quota_.to_count(), context, results.front());
}

std::uint64_t Family::enumerate(const Puzzle& puzzle, Result& result, Workspace& /*workspace*/,
                                const Context& context, const search::Emit& emit) const {
  return list(puzzle, quota_.to_list(), context, result, emit);
}

void Family::write(const Puzzle& puzzle, const Result& result, Text& out) const {
  write_tally(result, quota_, out, [&] { write_equations(puzzle, result.solution, out); });
}

void Family::write_solution(const Puzzle& puzzle, const Result& result, Text& out) const {
  write_equations(puzzle, result.solution, out);
  out << '\n';
}

void Family::write(const Puzzle& puzzle, const Result& result, Fields& fields) const {
  if (result.solution.empty()) return;
  fields.nested(
      "digits",
      [&](Text& out) {
        for (int letter = 0; letter < puzzle.letter_count(); ++letter) {
          out << (letter == 0 ? '{' : ',');
          write_json_string(out, spell(puzzle.letters[letter]));
          out << ':' << int{result.solution[letter]};
        }
        out << '}';
      },
      [&](Text& out) { write_equations(puzzle, result.solution, out); });
}

}  // namespace brood::alphametic
