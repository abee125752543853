// Reading a board: rows of characters or of numbers, then its walls and warps.
#pragma once

#include <string_view>

#include "engine/core/memory.hpp"
#include "engine/families/flow/board.hpp"

namespace brood::flow {

// Throws BadRecord, or std::bad_alloc if the budget cannot hold the cells. Names point into `text`.
void read_board(std::string_view text, MemoryBudget* memory, Board& board);

// Whether the board is in a notation that release 0.1.0 did not read.
bool is_revised_board(std::string_view text);

}  // namespace brood::flow
