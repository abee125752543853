// Reading alphametics: equations on one line, or a sum stacked over a rule of dashes.
#pragma once

#include <string_view>

#include "engine/families/alphametic/puzzle.hpp"
#include "engine/families/common/framing.hpp"

namespace brood::alphametic {

// Throws BadRecord.
void read_puzzle(std::string_view text, int base, Puzzle& puzzle, const FrameState& state = {});

}  // namespace brood::alphametic
