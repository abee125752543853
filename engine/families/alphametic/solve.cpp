#include "engine/families/alphametic/solve.hpp"

#include "engine/families/alphametic/letter_walk.hpp"
#include "engine/families/alphametic/linear.hpp"
#include "engine/families/alphametic/sum_walk.hpp"

namespace brood::alphametic {

std::unique_ptr<search::Walk> make_walk(const Puzzle& puzzle, MemoryBudget* memory) {
  if (puzzle.letter_count() > puzzle.base) return nullptr;
  if (puzzle.equations.size() == 1) {
    const auto linear = as_linear(puzzle, puzzle.equations[0]);
    const auto weights = linear ? as_weights(*linear, puzzle.base) : std::nullopt;
    if (weights) return make_sum_walk(puzzle, *weights, memory);
  }
  return make_letter_walk(puzzle);
}

std::uint64_t count(const Puzzle& puzzle, std::uint64_t limit, const Context& context, search::Tally& tally) {
  tally.reset(Status::infeasible);
  const SearchLimits limits = context.start();
  const auto walk = make_walk(puzzle, limits.memory);
  return walk ? search::count_solutions(*walk, limit, limits.deadline, tally) : 0;
}

std::uint64_t list(const Puzzle& puzzle, std::uint64_t limit, const Context& context, search::Tally& tally,
                   const search::Emit& emit) {
  tally.reset(Status::infeasible);
  const SearchLimits limits = context.start();
  const auto walk = make_walk(puzzle, limits.memory);
  return walk ? search::list_solutions(*walk, limit, limits.deadline, tally, emit) : 0;
}

}  // namespace brood::alphametic
