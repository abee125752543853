// Reading alphametics: equations on one line, or a sum stacked over a rule of dashes.
#pragma once

#include <string_view>

#include "engine/families/alphametic/puzzle.hpp"
#include "engine/families/common/framing.hpp"

namespace brood::alphametic {

// Throws BadRecord.
void read_puzzle(std::string_view text, int base, Puzzle& puzzle, const FrameState& state = {});

// Whether release 0.1.0 read the record differently.
bool is_revised_puzzle(const Record& record, int base);

}  // namespace brood::alphametic
