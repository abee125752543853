// A table for a terminal, as the answer to a spreadsheet.
#pragma once

#include <functional>
#include <initializer_list>

#include "engine/core/text.hpp"
#include "engine/sheet/rows.hpp"

namespace brood::sheet {

// digits / 10^places, with all its places, so that the points line up.
std::string in_column(std::int64_t digits, int places);

// A line break or an escape in a user's text would spoil a line of output. They become spaces.
std::string on_one_line(std::string text);

// Passes each line of a table to its argument. All together may not fit in memory.
using Lines = std::function<void(const std::function<void(const Cells&)>&)>;

// Calls `lines` twice. Cells stand to the right, but for those of the columns of words.
void write_table(const Lines& lines, std::initializer_list<std::size_t> columns_of_words, Text& out);

}  // namespace brood::sheet
