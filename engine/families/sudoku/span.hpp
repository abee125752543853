// Dividing rows into grids where no even gaps do: nothing parts the grids, a row is missing, or a blank line
// is astray.
#pragma once

#include <string_view>
#include <vector>

#include "engine/families/common/spans.hpp"

namespace brood::sudoku {

// The parts' states have the RecordFlags of framing.hpp.
std::vector<Part> divide_rows(const Record& record);

}  // namespace brood::sudoku
