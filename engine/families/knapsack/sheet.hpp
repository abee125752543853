// Reads a spreadsheet's CSV as it was saved. Nothing is guessed: what could be read two ways is refused.
#pragma once

#include <string_view>

#include "engine/families/knapsack/draft.hpp"
#include "engine/families/knapsack/header.hpp"

namespace brood::knapsack {

// Throws BadRecord.
void read_sheet(std::string_view text, Draft& draft, Instance& instance);

}  // namespace brood::knapsack
