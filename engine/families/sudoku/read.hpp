// Reading a sudoku: on one line, or as nine or sixteen rows.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/families/common/framing.hpp"
#include "engine/families/sudoku/grid.hpp"

namespace brood::sudoku {

// Throws BadRecord.
void read_grid(std::string_view text, Grid& grid, const FrameState& state = {});

// Whether release 0.1.0 read the record differently. Labels count only `with_label`.
bool is_revised_grid(const Record& record, bool with_label);

// One of nine rows, with any tabs around it. Throws BadRecord.
std::array<std::uint8_t, 9> read_row(std::string_view line);

}  // namespace brood::sudoku
