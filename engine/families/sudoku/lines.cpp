#include "engine/families/sudoku/lines.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/sudoku/read.hpp"

namespace brood::sudoku {
namespace {

constexpr bool is_mark(char c) { return is_digit(c) || c == '.'; }

struct Census {
  int marks = 0;  // Digits and dots.
  int dashes = 0;
  int underscores = 0;
  int others = 0;
  bool has_word = false;  // Two different letters side by side.

  explicit Census(std::string_view line) {
    for (char before = ' '; !line.empty();) {
      const char c = line[0];
      const std::size_t divider = divider_length(line);
      if (divider == 0 && !continues_character(c))
        ++(is_mark(c) ? marks : c == '-' ? dashes : c == '_' ? underscores : others);
      has_word = has_word || (is_letter(c) && is_letter(before) && c != before);
      before = c;
      line.remove_prefix(std::max<std::size_t>(divider, 1));
    }
  }
};

bool resembles_whole_grid(std::string_view field) {
  if (field.size() < 14) return false;
  const Census census(field);
  if (census.marks == 0 && census.others == 0) return census.dashes + census.underscores == 81;
  return field.size() >= 64 || (census.marks > census.others && field.find('|') == std::string_view::npos);
}

// Too long for a 4x4 grid or an id, and mostly cells.
bool resembles_large_grid(std::string_view field) {
  if (field.size() <= 40 || !resembles_whole_grid(field)) return false;
  const Census census(field);
  return census.marks + census.dashes + census.underscores > census.others || field.size() == 81 ||
         field.size() == 256 || field.size() == 625;
}

// As `id,puzzle` or `c1,c2,...,c9`.
bool is_csv_header(std::string_view line, const Census& census) {
  if (line.find_first_of(",;\t") == std::string_view::npos) return false;
  int columns = 0;
  bool numbered = true;
  while (!line.empty()) {
    const std::string_view field = take_field(line);
    if (census.marks == 0 && (starts_with_word(field, "quiz") || starts_with_word(field, "puzzle")))
      return true;
    ++columns;
    numbered = numbered && field.size() >= 2 && is_letter(field[0]) && field.back() == '0' + columns;
  }
  return numbered && columns == 9;
}

// FrameState::phase. A gap is the number of blank lines between two rows.
struct Progress {
  std::uint32_t rows : 4 = 0;
  std::uint32_t gap : 2 = 0;       // Since the last row.
  std::uint32_t row_gap : 2 = 0;   // After the first row.
  std::uint32_t band_gap : 2 = 0;  // After the third.
  std::uint32_t carried : 2 = 0;   // Rows of this grid that stand above its record's first line.
  std::uint32_t gathering : 1 = 0;
  std::uint32_t dash_blanks : 1 = 0;
  std::uint32_t adjoins : 1 = 0;      // Nothing parts this grid from the last row of the one before.
  std::uint32_t after_short : 1 = 0;  // The grid before was taken to end early.
  std::uint32_t unused : 16 = 0;
};

// A short grid may show only some rows into the next, whose record cannot start in the past. So where a grid
// has gaps, FrameState::extra and FrameState::count keep its last three rows, as numbers of nine digits.
constexpr int packed_row_bits = 30;
constexpr std::uint32_t damaged_row = (1U << packed_row_bits) - 1;

void remember_row(FrameState& state, std::string_view line) {
  state.count = (state.count & damaged_row) << packed_row_bits | state.extra;
  state.extra = 0;
  try {
    for (const std::uint8_t digit : read_row(line)) state.extra = 10 * state.extra + digit;
  } catch (const BadRecord&) {
    state.extra = damaged_row;
  }
}

// A grid's gaps are regular, so one that breaks the pattern shows that the grid is short. True if it does,
// and then `at` is that of the next grid.
bool ends_short(Progress& at) {
  if (at.rows == 0) return false;
  if (at.rows == 1 && !(at.adjoins && at.gap != 0)) at.row_gap = at.gap;
  if (at.rows == 3) at.band_gap = std::max<std::uint32_t>(at.gap, at.row_gap);
  const std::uint32_t expected = at.rows % 3 == 0 ? at.band_gap : at.row_gap;
  if (at.gap == expected) return false;
  Progress next{.gathering = 1, .after_short = 1};
  if (at.gap < expected) {
    // The earlier, wider gap was the one that parted two grids.
    const bool whole_band = at.rows == 6 && at.gap >= at.row_gap;
    next.rows = next.carried = whole_band ? 3 : 1;
    next.row_gap = whole_band ? at.row_gap : at.gap;
    next.band_gap = whole_band ? at.gap : 0;
    next.dash_blanks = at.dash_blanks;
  }
  at = next;
  return true;
}

bool pass_row(FrameState& state, Progress& at, std::string_view line) {
  // Rows that run on past nine may mean that the gap above was a stray one. They stay in this record, which
  // is then refused.
  if (at.rows == 9) return false;
  // The row that started such a record was not remembered, as the state had to hold those before it.
  if (at.carried != 0) state.extra = damaged_row;
  at.carried = 0;
  const bool starts = !at.gathering || ends_short(at);
  at.gathering = 1;
  at.gap = 0;
  if (dashes_are_blanks(line)) at.dash_blanks = 1;
  ++at.rows;
  if (at.rows == 9) {
    state = {};
    at = at.after_short ? Progress{.rows = 9} : Progress{.adjoins = 1};
  } else if (!starts && (at.row_gap != 0 || at.band_gap != 0)) {
    remember_row(state, line);
  } else if (at.carried == 0) {
    state = {};
  }
  return starts;
}

}  // namespace

std::size_t divider_length(std::string_view text) {
  if (text.starts_with("\xe2\x94") || text.starts_with("\xe2\x95"))
    return std::min<std::size_t>(3, text.size());
  if (text.starts_with("\u00a0")) return 2;
  return is_space(text[0]) || std::string_view("|+,;=\"[]").find(text[0]) != std::string_view::npos ? 1 : 0;
}

std::string_view take_field(std::string_view& line) {
  const auto ends_field = [](char c) { return c == ':' || c == ',' || c == ';' || is_space(c); };
  std::string_view field = line.substr(0, std::ranges::find_if(line, ends_field) - line.begin());
  line = trim_front(line.substr(std::min(line.size(), field.size() + 1)));
  if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
    field = field.substr(1, field.size() - 2);
  return field;
}

std::string_view grid_field(std::string_view line) {
  std::string_view small;
  for (int column = 0; !line.empty(); ++column) {
    const std::string_view field = take_field(line);
    // A puzzle that is cut short must not give way to the solution beside it.
    if (resembles_large_grid(field) || (field.size() > 20 && std::ranges::all_of(field, is_mark)))
      return field;
    if (small.empty() && column < 2 && resembles_whole_grid(field)) small = field;
  }
  return small;
}

Line kind_of(std::string_view line) {
  if (line.size() >= 64 && std::all_of(line.begin(), line.begin() + 4, is_mark)) return Line::whole_grid;
  if (!grid_field(line).empty()) return Line::whole_grid;

  const Census census(line);
  if (census.others != 0 && is_csv_header(line, census)) return Line::rule;
  if (line == ",,,,,,,," || line == ";;;;;;;;") return Line::row;
  if (census.marks == 0 && !census.has_word) {
    if (census.underscores == 9) return Line::row;
    if (census.dashes == 9 && line.find('+') == std::string_view::npos) return Line::dashes;
    if (census.others == 0 || census.dashes >= 9) return Line::rule;
  }
  const int cells = census.marks + census.dashes + census.underscores;
  // As `xx3x2x6xx`: a row with the wrong sign for a blank.
  const bool row_shaped = cells + census.others >= 8 && cells + census.others <= 10 &&
                          (census.marks != 0 || std::ranges::count(line, 'x', to_lower) == 9);
  if (census.has_word || (census.others != 0 && cells < 5 && !row_shaped)) return Line::text;
  if (census.dashes > 9 && census.marks <= 4 && census.marks == std::ranges::count(line, '.'))
    return Line::rule;
  return census.marks + census.underscores > 20 ? Line::whole_grid : Line::row;
}

bool dashes_are_blanks(std::string_view row) {
  if (row.find('-') == std::string_view::npos) return false;
  const Census census(row);
  return census.marks + census.underscores + census.others < 9;
}

bool starts_grid(FrameState& state, std::string_view line) {
  auto at = std::bit_cast<Progress>(state.phase);
  if (line.empty()) {
    if (at.rows == 9 || !at.gathering) {
      at = {};
    } else if (at.gap < 3) {
      ++at.gap;
    }
    state.phase = std::bit_cast<std::uint32_t>(at);
  }
  if (is_blank_or_comment(line)) return false;
  const Line kind = kind_of(line);
  if (kind == Line::rule || (kind == Line::dashes && !at.dash_blanks)) return false;
  bool starts = true;
  if (kind == Line::whole_grid || kind == Line::text) {
    state = {};
    at = {.gathering = kind == Line::text};
  } else {
    starts = pass_row(state, at, line);
  }
  state.phase = std::bit_cast<std::uint32_t>(at);
  return starts;
}

int restore_rows(const FrameState& state, Grid& grid, bool& dash_blanks) {
  const auto at = std::bit_cast<Progress>(state.phase);
  const int rows = at.carried;
  dash_blanks = rows != 0 && at.dash_blanks;
  const std::array<std::uint64_t, 3> packed = {state.count >> packed_row_bits, state.count & damaged_row,
                                               state.extra};
  for (int row = 0; row < rows; ++row) {
    std::uint64_t digits = packed[3 - rows + row];
    if (digits == damaged_row)
      throw BadRecord(nullptr, "a row of this grid, above this line, cannot be read");
    for (int column = 8; column >= 0; --column, digits /= 10) grid.cells[9 * row + column] = digits % 10;
  }
  return rows;
}

bool is_file_title(std::string_view line, std::string_view rest) {
  if (kind_of(line) != Line::text) return false;
  while (!(line = take_content_line(rest)).empty()) {
    const Line kind = kind_of(line);
    if (kind != Line::rule && kind != Line::dashes) return kind != Line::row;
  }
  return true;
}

}  // namespace brood::sudoku
