// Solving a puzzle, by the search that suits it.
#pragma once

#include <memory>

#include "engine/core/context.hpp"
#include "engine/families/alphametic/puzzle.hpp"
#include "engine/search/walk.hpp"

namespace brood::alphametic {

// These count or list the solutions up to `limit`, and return the work done.
std::uint64_t count(const Puzzle& puzzle, std::uint64_t limit, const Context& context, search::Tally& tally);
std::uint64_t list(const Puzzle& puzzle, std::uint64_t limit, const Context& context, search::Tally& tally,
                   const search::Emit& emit);

// Null if the puzzle has more letters than digits, and so no solution. The puzzle must outlive the walk.
std::unique_ptr<search::Walk> make_walk(const Puzzle& puzzle, MemoryBudget* memory);

}  // namespace brood::alphametic
