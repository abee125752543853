// The fast search for plain boards under the strict rule: a whole diagonal at a time, as bits.
//
// It rests on an observation of Thomas Ahle's (github.com/thomasahle/numberlink). Where a pipe turns, the
// cell inside the turn is beside two cells of that pipe, so it can link to neither. Unless it is an end, it
// must use its other two sides, and so turns the same way. Hence every turn is part of a diagonal run of like
// turns, which stops at an end whose own link points away from it.
//
//          row 0   . . . x        A diagonal's cells take links from the west and the north, and give links
//          row 1   . . x          east and south. With none in, a cell *opens* a turn; with two, it *closes*
//          row 2   . x            one. With one it goes straight on, unless it is in a run of turns from an
//          row 3   x              end on this same diagonal. So the only choices are those runs' lengths.
//
// A label for each cell of the diagonal tells which pipe or loose fragment of pipe it is in. Frontiers that
// lead nowhere are remembered, as a regular board reaches the same one in many ways.
#pragma once

#include <memory>

#include "engine/core/memory.hpp"
#include "engine/families/flow/board.hpp"
#include "engine/search/walk.hpp"

namespace brood::flow {

inline bool can_sweep(const Board& board) { return board.is_plain(); }

// Whether a diagonal, or the labels, need more than the sweep's smallest form.
bool is_large(const Board& board);

// Remembering a dead end costs a few steps, which a short search does not win back.
struct DeadEndPolicy {
  std::uint64_t after_work = 8192;
  std::uint64_t least_diagonals = 8;  // Searched beyond the frontier.
};

class SweepWalk : public search::Walk {
 public:
  // The farthest diagonal that it has come to.
  int reach() const { return reach_; }

 protected:
  int reach_ = 0;
};

// The corner to start from: bit 0 for the right, and bit 1 for the bottom. The board must outlive the walk.
// Null if the budget cannot spare its memory.
std::unique_ptr<SweepWalk> make_sweep(const Board& board, int corner, MemoryBudget* memory,
                                      DeadEndPolicy policy = {});

}  // namespace brood::flow
