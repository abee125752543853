#include "engine/families/flow/lines.hpp"

#include <algorithm>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"
#include "engine/families/flow/pzpr.hpp"

namespace brood::flow {
namespace {

// On a board two cells wide, a row of numbers looks like a size line: FrameState::count is how many such rows
// are still to come. Below a size line that ends in 2, and so may be ROWS COLUMNS of such a board, `extra` is
// its first number.
enum Phase : std::uint32_t {
  file_start,
  below_size,
  in_rows,
  between_boards,
  file_ended,
  below_comment,
  in_pzpr_file
};

bool is_number(std::string_view word) { return !word.empty() && std::ranges::all_of(word, is_digit); }

// One that is too large reads as the largest.
std::uint32_t take_number(std::string_view& line) {
  return as_number<std::uint32_t>(take_word(line)).value_or(~0U);
}

// Comments such as `# 1` and `# - - - -` are common, and could hardly be a board's first row.
bool resembles_first_row(std::string_view comment) {
  if (cells_in_comment(comment) < 3 && comment != "# .") return false;
  const auto fits = [&](char c) {
    return is_space(c) || c == '.' || c == '#' || c == '+' || (c & 0x80) != 0 ||
           std::ranges::count(comment, c) <= 2;
  };
  return comment.find_first_not_of("# \t") != std::string_view::npos && std::ranges::all_of(comment, fits);
}

}  // namespace

std::string_view skip_spaces(std::string_view text) {
  while ((text = trim_front(text)).starts_with(no_break_space)) text.remove_prefix(no_break_space.size());
  return text;
}

bool is_comment(std::string_view line) {
  return line.starts_with('#') &&
         (line.size() == 1 || is_space(line[1]) || line.substr(1).starts_with(no_break_space));
}

int cells_in_comment(std::string_view line) {
  int cells = 0;
  for (std::string_view word; !(word = take_word(line)).empty(); ++cells) {
    if (character_length(word) != word.size()) return 0;
  }
  return cells;
}

bool is_size_line(std::string_view line) {
  return !line.empty() && is_digit(line[0]) && is_number(take_word(line)) && is_number(take_word(line)) &&
         line.empty();
}

bool could_be_numbers(std::string_view row) {
  return row.find_first_not_of("0123456789-.#+ \t") == std::string_view::npos;
}

int count_words(std::string_view row) {
  int words = 0;
  while (!take_word(row).empty()) ++words;
  return words;
}

bool is_wall_or_warp(std::string_view line) {
  return line.size() > 4 && is_space(line[4]) &&
         (starts_with_word(line, "wall") || starts_with_word(line, "warp"));
}

bool starts_board(FrameState& state, std::string_view line) {
  if (state.phase == file_ended) return false;
  if (is_comment(line)) {
    // The reader must see it, to tell whether it is as wide as the board.
    const bool starts =
        (state.phase == file_start || state.phase == between_boards) && resembles_first_row(line);
    if (starts) state.phase = below_comment;
    return starts;
  }
  if (is_blank(line)) {
    if (state.phase == in_rows || state.phase == in_pzpr_file) state = {.phase = between_boards};
    return false;
  }
  if (const bool is_file = starts_pzpr_file(line); is_file || is_pzpr_address(line)) {
    const bool started = state.phase == below_comment;
    state = {.phase = is_file ? in_pzpr_file : between_boards};
    return !started;
  }
  if (state.phase == in_pzpr_file) return false;
  if (const std::uint32_t rows = std::exchange(state.extra, 0);
      rows != 0 && could_be_numbers(line) && count_words(line) == 2 && line != "0 0")
    state.count = rows;
  if (state.count == 0 && is_size_line(line)) {
    const bool started = state.phase == below_comment;
    const std::uint32_t width = take_number(line);
    const std::uint32_t height = take_number(line);
    state = {.count = width == 2 ? height : 0,
             .phase = width == 0 && height == 0 ? file_ended : below_size,
             .extra = height == 2 ? width : 0};
    return !started && state.phase != file_ended;
  }
  // Even after a blank line, a wall belongs to the board above: solving that without it would mislead.
  if (state.phase == between_boards && is_wall_or_warp(line)) return false;
  const bool starts = state.phase == file_start || state.phase == between_boards;
  state.phase = in_rows;
  if (state.count != 0) state.count = count_words(line) == 2 ? state.count - 1 : 0;
  return starts;
}

bool has_file_ended(const FrameState& state) { return state.phase == file_ended; }

// In any state, a blank line after a row leaves the machine between boards, with nothing counted.
bool is_board_cut(std::string_view line, int& evidence) {
  enum Evidence { none, after_row, after_gap };
  if (evidence == after_gap) {
    FrameState state = {.phase = between_boards};
    if (starts_board(state, line)) return true;
    if (has_file_ended(state)) evidence = none;
  } else if (is_blank(line)) {
    if (evidence == after_row) evidence = after_gap;
  } else if (!is_comment(line) && !is_wall_or_warp(line)) {
    evidence = is_size_line(line)                                 ? none
               : is_pzpr_address(line) && !starts_pzpr_file(line) ? after_gap
                                                                  : after_row;
  }
  return false;
}

bool is_title_of_boards(std::string_view line, std::string_view rest) {
  if (is_size_line(line) || is_wall_or_warp(line) || starts_pzpr_file(line) || is_pzpr_address(line))
    return false;
  if (4 * std::ranges::count(line, '.') >= std::ssize(line)) return false;
  if (std::ranges::all_of(line, [&](char c) { return c == '.' || std::ranges::count(line, c) == 2; }))
    return false;

  std::string_view words = line;
  const std::string_view first = take_word(words);
  if (!words.empty()) return first.size() > 1 && std::ranges::any_of(line, is_letter);
  // A single word is a title if it stands apart, or is spelt as a word and is not as wide as the row below.
  if (rest.empty() || line.find('.') != std::string_view::npos) return false;
  const std::string_view next = take_line(rest);
  return next.empty() || is_size_line(next) ||
         (line.size() > 3 && next.size() != line.size() && std::ranges::all_of(line.substr(1, 3), is_lower));
}

}  // namespace brood::flow
