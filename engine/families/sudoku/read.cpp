#include "engine/families/sudoku/read.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/sudoku/framing.hpp"
#include "engine/families/sudoku/lines.hpp"

namespace brood::sudoku {
namespace {

// Nearly every record: 81 digits and dots, then a line end or a field that is ignored.
bool read_plain(std::string_view text, Grid& grid) {
  if (text.size() <= 81 || !(is_space(text[81]) || text[81] == ',' || text[81] == ':')) return false;
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  Bytes strange{};
  for (const int first : {0, 16, 32, 48, 64, 65}) {
    Bytes bytes;
    std::memcpy(&bytes, &text[first], sizeof bytes);
    const Bytes digits = (bytes - '0') & (bytes != '.');
    std::memcpy(&grid.cells[first], &digits, sizeof digits);
    strange |= digits > 9;
  }
  return std::bit_cast<Uint128>(strange) == 0;
}

// Of the character that `text` starts with.
std::uint8_t digit_of(std::string_view text, int side) {
  const char c = to_lower(text[0]);
  // In larger grids 0 is often a digit, so it is no blank there.
  if (c == '.' || c == '_' || c == '-' || (c == '0' && side <= 9)) return 0;
  const int digit = is_digit(c) ? c - '0' : is_lower(c) ? c - 'a' + 10 : 0;
  if (digit >= 1 && digit <= side) return digit;
  throw BadRecord(text.data(), excerpt(text.substr(0, std::max<std::size_t>(character_length(text), 1))),
                  " is no cell of a ", side, 'x', side, " grid: use 1 to ", symbols[side],
                  ", and '.' for a blank");
}

// Calls `take` with the text from each cell on, and returns how many there are.
template <class Take>
int for_each_cell(std::string_view line, bool with_dashes, const Take& take) {
  int count = 0;
  while (!line.empty()) {
    std::size_t length = divider_length(line);
    if (length == 0 && (with_dashes || line[0] != '-')) take(count++, line);
    if (length == 0) length = std::max<std::size_t>(character_length(line), 1);
    line.remove_prefix(length);
  }
  return count;
}

int count_cells(std::string_view line) {
  return for_each_cell(line, true, [](int, std::string_view) {});
}

void read_whole(std::string_view line, Grid& grid) {
  std::string_view rest = line;
  const std::string_view first = take_field(rest);
  std::string_view cells = grid_field(line);
  // Without such a field, it is damaged, or dividers stand between the cells.
  if (cells.empty()) cells = first.size() >= 14 ? first : take_field(rest);
  if (cells.size() < 14) {
    cells = line;
  } else if (cells.data() != first.data()) {
    grid.label = first;
  }
  const int count = count_cells(cells);
  for (grid.box = 2; grid.size() != count; ++grid.box) {
    if (grid.side() == largest_side) {
      throw BadRecord(line.data(), "a grid on one line has 81 cells (or 16, 256 or 625), not ", count);
    }
  }
  for_each_cell(cells, true,
                [&](int cell, std::string_view at) { grid.cells[cell] = digit_of(at, grid.side()); });
}

// A spreadsheet's row: nine fields of one cell at most, where an empty one is a blank.
bool read_fields(std::string_view line, char separator, std::array<std::uint8_t, 9>& row) {
  if (std::ranges::count(line, separator) != 8) return false;
  for (std::uint8_t& cell : row) {
    const std::size_t end = std::min(line.find(separator), line.size());
    std::string_view field = trim(line.substr(0, end));
    line.remove_prefix(std::min(end + 1, line.size()));
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
      field = field.substr(1, field.size() - 2);
    if (field.size() > 1 || (!field.empty() && divider_length(field) != 0)) return false;
    cell = field.empty() ? 0 : digit_of(field, 9);
  }
  return true;
}

void read_rows(std::string_view text, Grid& grid, bool all_dashes = false) {
  const std::string_view whole = text;
  std::string_view label;  // Untrimmed.
  std::string_view last_row;
  const char* repeated_row = nullptr;
  bool passed_dashes = false;
  bool dash_blanks = all_dashes;
  int rows = 0;
  while (!text.empty()) {
    const std::string_view untrimmed = text.substr(0, text.find('\n'));
    const std::string_view line = take_line(text);
    if (is_blank_or_comment(line)) continue;
    const Line kind = kind_of(line);
    if (kind == Line::text) {
      grid.label = line;
      label = untrimmed;
      rows = 0;
    }
    if (kind != Line::row && !(kind == Line::dashes && dash_blanks && rows < 9)) {
      passed_dashes = passed_dashes || kind == Line::dashes;
      continue;
    }
    if (line == std::exchange(last_row, line) && line.find_first_of("123456789") != std::string_view::npos)
      repeated_row = line.data();
    if (rows == 9) throw BadRecord(line.data(), "expected 9 rows, and this is a tenth");
    dash_blanks = dash_blanks || dashes_are_blanks(line);
    std::ranges::copy(read_row(untrimmed), &grid.cells[9 * rows++]);
  }
  if (rows < 9 && passed_dashes && !all_dashes && needs_all_dashes(whole)) {
    read_rows(whole, grid, true);
    return;
  }
  // What passed for a label may be a TSV row with a bad cell, and little else.
  if (rows < 9 && grid.label.size() < 9 && std::ranges::count(label, '\t') == 8) {
    std::array<std::uint8_t, 9> unused{};
    read_fields(label, '\t', unused);
  }
  if (rows == 9 && repeated_row != nullptr && passed_dashes && dash_blanks)
    throw BadRecord(repeated_row,
                    "this row repeats the one above, and with a line of dashes there are ten rows");
  if (rows == 0) {
    throw BadRecord(nullptr, "expected 81 cells or nine rows, not ",
                    excerpt(grid.label.empty() ? trim(whole) : grid.label));
  }
  if (rows != 9) throw BadRecord(nullptr, "the grid is short: expected 9 rows, not ", rows);
}

}  // namespace

std::array<std::uint8_t, 9> read_row(std::string_view line) {
  std::array<std::uint8_t, 9> row{};
  for (const char separator : {',', ';', '\t'}) {
    if (read_fields(line, separator, row)) return row;
  }
  const int count = for_each_cell(line, dashes_are_blanks(line), [&](int column, std::string_view at) {
    if (column < 9) row[column] = digit_of(at, 9);
  });
  if (count != 9) throw BadRecord(line.data(), "expected a row of 9 cells, not ", count);
  return row;
}

void read_grid(std::string_view text, Grid& grid, const FrameState& state) {
  grid.box = 3;
  grid.label = {};
  if (read_plain(text, grid)) return;
  std::string_view rest = text;
  const std::string_view line = take_content_line(rest);
  if (kind_of(line) == Line::whole_grid) {
    read_whole(line, grid);
  } else {
    read_rows(text, grid);
  }
  if (state.phase == unclear_rows) {
    throw BadRecord(nullptr,
                    "this grid or one beside it has too few or too many rows, and nothing shows which: "
                    "part grids by a wider gap than their bands");
  }
}

}  // namespace brood::sudoku
