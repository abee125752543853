#include "engine/families/sudoku/wide_rows.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"

namespace brood::sudoku {
namespace {

// Removes and returns the next run of characters other than dividers.
std::string_view take_run_of_cells(std::string_view& line) {
  while (const std::size_t divider = line.empty() ? 0 : divider_length(line)) line.remove_prefix(divider);
  std::size_t length = 0;
  while (length < line.size() && divider_length(line.substr(length)) == 0) ++length;
  return std::exchange(line, line.substr(length)).substr(0, length);
}

bool is_two_figures(std::string_view word) {
  return word.size() == 2 && word[0] <= '1' && is_digit(word[0]) && is_digit(word[1]);
}

}  // namespace

WideRow::WideRow(std::string_view line) {
  for (const char separator : {',', ';', '\t'}) {
    if (std::ranges::count(line, separator) != 15) continue;
    while (count < 16) add(take_cell_field(line, separator));
    return;
  }
  int words = 0;
  for (std::string_view rest = line; !take_run_of_cells(rest).empty();) ++words;
  for (std::string_view word; !(word = take_run_of_cells(line)).empty();) {
    while (!word.empty()) {
      const std::size_t length =
          words >= 14 && is_two_figures(word) ? 2 : std::max<std::size_t>(character_length(word), 1);
      add(word.substr(0, length));
      word.remove_prefix(length);
    }
  }
}

void WideRow::add(std::string_view cell) {
  int digit = strange;
  if (cell.empty() || cell == "." || cell == "_" || cell == "-" || cross_length(cell) == cell.size()) {
    digit = 0;
  } else if (const auto number = cell.size() <= 2 ? as_number(cell) : std::nullopt; number && *number <= 16) {
    digit = *number == 0 ? zero : static_cast<int>(*number);
    has_numbers = has_numbers || cell.size() == 2;
  } else if (const char c = to_lower(cell[0]); cell.size() == 1 && c >= 'a' && c <= 'g') {
    digit = c - 'a' + 10;
  }
  dashes += cell == "-" ? 1 : 0;
  if (digit == strange && strangers++ == 0) first_stranger = cell;
  if (count < 16) cells[count] = digit;
  ++count;
}

Wide wide_kind_of(std::string_view line, Line kind) {
  if (kind == Line::whole_grid && starts_as_usual_grid(line)) return Wide::none;
  if (line.size() < 14 || line.size() > 160 || kind == Line::statistic) return Wide::none;
  // These two tests spare ordinary grids of other sizes the rest.
  if (kind == Line::whole_grid && line.size() > 16 &&
      std::all_of(line.begin(), line.begin() + 16, [](char c) { return c > ',' && c != '|' && c != ';'; }) &&
      (line.size() > 20 || divider_length(line.substr(16)) != 0 || line[16] == ':'))
    return Wide::none;
  if (kind == Line::row && std::ranges::count_if(line, [](char c) { return c != ' ' && c != '|'; }) < 14)
    return Wide::none;

  if (has_pencil_marks(line)) return Wide::none;
  const WideRow row(line);
  if (row.count == 16 && row.dashes == 16) return Wide::dashes;
  // An empty row of underscores, or of a spreadsheet.
  if (kind == Line::rule && row.count == 16 && std::ranges::count(line, '_') == 16) return Wide::dashes;
  if (kind == Line::rule)
    return row.count == 16 && line.find_first_not_of(",;") == line.npos ? Wide::row : Wide::none;
  if (row.count != 16 || row.strangers != 0) {
    const bool is_nine_with_dividers = kind == Line::row && row.count - row.dashes == 9;
    return row.count >= 14 && row.count <= 18 && row.strangers <= 2 && !is_nine_with_dividers ? Wide::damaged
                                                                                              : Wide::none;
  }
  unsigned seen = 0;
  bool repeats = false;
  for (const int digit : row.cells) {
    repeats = repeats || (digit != 0 && digit != WideRow::zero && (seen >> digit & 1) != 0);
    seen |= 1U << digit;
  }
  constexpr unsigned small_cells = 0b11111 | 1U << WideRow::zero;
  if (kind == Line::whole_grid && (seen & ~small_cells) == 0 && std::ranges::none_of(line, is_space) &&
      line.find_first_of("|,;") == line.npos)
    return repeats ? Wide::small_grid : Wide::either;
  return kind == Line::text && repeats && (seen & 1) == 0 ? Wide::none
                                                          : Wide::row;  // As a label `deadbeefcafebabe`.
}

}  // namespace brood::sudoku
