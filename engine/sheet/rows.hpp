// The rows and cells of a CSV file (RFC 4180), and the columns of its header.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace brood::sheet {

inline constexpr std::string_view cell_separators = ",;\t|";

// Without quotes, and without the spaces around them.
using Cells = std::vector<std::string>;

// Takes a row off the text; a quoted cell may span lines. False if a quote is never closed.
bool take_row(std::string_view& text, char separator, Cells& cells);

std::size_t count_filled(const Cells& cells);

// The columns with this name, in any letter case; failing that, those with a unit after it, as "Weight (kg)".
std::vector<std::size_t> columns_named(const Cells& header, std::string_view name);

}  // namespace brood::sheet
