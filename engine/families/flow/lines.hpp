// The kinds of line in a file of boards, and where each board starts.
#pragma once

#include <string_view>

#include "engine/families/common/framing.hpp"

namespace brood::flow {

inline constexpr std::string_view no_break_space = "\u00a0";

// `#` and a space. A `#` alone is one too, except on a board that is one cell wide.
bool is_comment(std::string_view line);
// How many cells a comment would have as a row with spaces between them; 0 if it could be none.
int cells_in_comment(std::string_view line);
// Text from a web page has no-break spaces, also on its blank lines.
std::string_view skip_spaces(std::string_view text);
inline bool is_blank(std::string_view line) {
  return line.empty() || (line[0] == no_break_space[0] && skip_spaces(line).empty());
}
// Two whole numbers.
bool is_size_line(std::string_view line);
bool could_be_numbers(std::string_view row);
int count_words(std::string_view row);
bool is_wall_or_warp(std::string_view line);

bool starts_board(FrameState& state, std::string_view line);
// Whether the line `0 0` has been read.
bool has_file_ended(const FrameState& state);
// See `is_cut` in the Family concept.
bool is_board_cut(std::string_view line, int& evidence);

// `rest` is the text that follows the line.
bool is_title_of_boards(std::string_view line, std::string_view rest);

}  // namespace brood::flow
