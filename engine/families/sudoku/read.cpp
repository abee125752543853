#include "engine/families/sudoku/read.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/sudoku/framing.hpp"
#include "engine/families/sudoku/row_span.hpp"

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
  if (c == '.' || c == '_' || c == '-' || (c == '0' && side <= 9) || cross_length(text) != 0) return 0;
  const int digit = is_digit(c) ? c - '0' : is_lower(c) ? c - 'a' + 10 : 0;
  if (digit >= 1 && digit <= side) return digit;
  throw BadRecord(text.data(), excerpt(text.substr(0, std::max<std::size_t>(character_length(text), 1))),
                  " is no cell of a ", side, 'x', side, " grid: use 1 to ", usual_symbols[side],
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

[[noreturn]] void refuse_pencil_marks(std::string_view line) {
  throw BadRecord(
      line.data(),
      "pencil marks (lists of candidates) are not read: keep the givens, and write '.' in the other cells");
}

// Whether the zeros of a 16x16 grid are digits: there is no G, and they are not its blanks.
bool is_hexadecimal(std::ptrdiff_t zeros, bool has_g, bool has_blank) {
  return zeros != 0 && !has_g && (has_blank || zeros <= 16);
}

// Turns the cells 0 to F into the digits 1 to 16.
void count_from_zero(Grid& grid) {
  for (std::uint8_t& cell : std::span(grid.cells).first(grid.size()))
    cell = cell == WideRow::zero ? 1 : cell == 0 ? 0 : cell + 1;
}

// `before` is what stands before the cells. In a CSV row the label is the whole first field.
std::string label_in(std::string_view before) {
  std::string label;
  if (before.starts_with('"') && before.find('"', 1) != std::string_view::npos) {
    for (std::size_t at = 1; at < before.size(); ++at) {
      const bool quote = before[at] == '"';
      at += quote ? 1 : 0;
      if (quote && !before.substr(at).starts_with('"')) break;
      label += before[at];
    }
    return label;
  }
  const std::size_t last = before.find_last_not_of("\" ");
  const char separator = last == before.npos ? ' ' : before[last];
  if (std::string_view(",;\t:").find(separator) == std::string_view::npos) return label = take_field(before);
  return label = trim(before.substr(0, before.find(separator)));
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
    grid.label = label_in(line.substr(0, cells.data() - line.data()));
  }
  const int count = count_cells(cells);
  if (count == 9 * 81) refuse_pencil_marks(line);
  for (grid.box = 2; grid.size() != count; ++grid.box) {
    if (grid.side() == largest_side) {
      throw BadRecord(line.data(), "a grid on one line has 81 cells (or 16, 256 or 625), not ", count);
    }
  }
  grid.hexadecimal =
      grid.box == 4 && is_hexadecimal(std::ranges::count(cells, '0'), cells.find_first_of("Gg") != cells.npos,
                                      cells.find_first_of("._-xX\xb7") != cells.npos);
  for_each_cell(cells, true, [&](int cell, std::string_view at) {
    grid.cells[cell] = grid.hexadecimal && at[0] == '0' ? WideRow::zero : digit_of(at, grid.side());
  });
  if (grid.hexadecimal) count_from_zero(grid);
}

// A spreadsheet's row: nine fields of one cell at most, where an empty one is a blank.
bool read_fields(std::string_view line, char separator, std::array<std::uint8_t, 9>& row) {
  if (std::ranges::count(line, separator) != 8) return false;
  for (std::uint8_t& cell : row) {
    const std::string_view field = take_cell_field(line, separator);
    if (!field.empty() &&
        (field.size() > std::max<std::size_t>(cross_length(field), 1) || divider_length(field) != 0))
      return false;
    cell = field.empty() ? 0 : digit_of(field, 9);
  }
  return true;
}

void read_sixteen_rows(std::string_view text, Grid& grid) {
  const RowSpan rows(text, 4, Dashes::below_dash_blanks);
  if (rows.size() != 16) throw BadRecord(nullptr, "a 16x16 grid has 16 rows, not ", rows.size());
  std::string_view above = text.substr(0, rows.start_of(0) - text.data());
  grid.label = take_content_line(above);
  grid.box = 4;
  bool has_numbers = false;
  for (int index = 0; index < 16; ++index) {
    const WideRow row(rows[index].text);
    if (row.count != 16) throw BadRecord(rows.start_of(index), "expected a row of 16 cells, not ", row.count);
    if (row.strangers != 0) {
      throw BadRecord(rows.start_of(index), excerpt(row.first_stranger),
                      " is no cell of a 16x16 grid: use 1 to G or 0 to F, and '.' for a blank");
    }
    has_numbers = has_numbers || row.has_numbers;
    std::ranges::copy(row.cells, &grid.cells[16 * index]);
  }
  const auto cells = std::span(grid.cells).first(grid.size());
  const auto count = [&](int cell) { return std::ranges::count(cells, cell); };
  // Among numbers up to 16, a 0 is a blank.
  const bool zero_is_blank = has_numbers && count(0) == 0;
  grid.hexadecimal = !zero_is_blank && is_hexadecimal(count(WideRow::zero), count(16) != 0, count(0) != 0);
  if (count(WideRow::zero) != 0 && !zero_is_blank && !grid.hexadecimal)
    throw BadRecord(
        nullptr,
        "'0' may be a digit or a blank in this 16x16 grid: use 1 to G or 0 to F, and '.' for a blank");
  if (grid.hexadecimal) count_from_zero(grid);
  std::ranges::replace(cells, WideRow::zero, 0);
}

void read_rows(std::string_view text, Grid& grid, const FrameState& state, bool all_dashes = false) {
  const bool ruled = (state.extra & ruled_by_dashes) != 0;
  const std::string_view whole = text;
  std::string_view label;  // Untrimmed.
  std::string_view last_row;
  const char* repeated_row = nullptr;
  bool passed_dashes = false;
  bool dash_blanks = all_dashes;
  int rows = 0;
  const auto add_empty_rows = [&] {
    for (; ruled && (state.count >> rows & 1) != 0; ++rows) std::fill_n(&grid.cells[9 * rows], 9, 0);
  };
  while (!text.empty()) {
    const std::string_view untrimmed = text.substr(0, text.find('\n'));
    const std::string_view line = take_line(text);
    if (is_blank_or_comment(line)) continue;
    const Line kind = kind_of(line);
    if (kind == Line::statistic) break;
    if (kind == Line::dashes && ruled) continue;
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
    add_empty_rows();
    if (rows >= 9) throw BadRecord(line.data(), "expected 9 rows, and this is a tenth");
    dash_blanks = dash_blanks || dashes_are_blanks(line);
    std::ranges::copy(read_row(untrimmed), &grid.cells[9 * rows++]);
  }
  add_empty_rows();
  if (rows < 9 && passed_dashes && !all_dashes && needs_all_dashes(whole)) {
    read_rows(whole, grid, state, true);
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
                    excerpt(grid.label.empty() ? trim(whole) : std::string_view(grid.label)));
  }
  if (rows != 9) throw BadRecord(nullptr, "the grid is short: expected 9 rows, not ", rows);
}

}  // namespace

std::array<std::uint8_t, 9> read_row(std::string_view line) {
  std::array<std::uint8_t, 9> row{};
  for (const char separator : {',', ';', '\t'}) {
    if (read_fields(line, separator, row)) return row;
  }
  if (line.find_first_of(":({") != line.npos && has_pencil_marks(line)) refuse_pencil_marks(line);
  const int count = for_each_cell(line, dashes_are_blanks(line), [&](int column, std::string_view at) {
    if (column < 9) row[column] = digit_of(at, 9);
  });
  if (count != 9 && has_pencil_marks(line)) refuse_pencil_marks(line);
  if (count != 9) throw BadRecord(line.data(), "expected a row of 9 cells, not ", count);
  return row;
}

void read_grid(std::string_view text, Grid& grid, const FrameState& state) {
  grid.box = 3;
  grid.hexadecimal = false;
  grid.label.clear();
  if (read_plain(text, grid)) return;
  std::string_view rest = text;
  const std::string_view line = take_content_line(rest);
  if ((state.extra & sixteen_rows) != 0) {
    read_sixteen_rows(text, grid);
  } else if (kind_of(line) == Line::whole_grid) {
    read_whole(line, grid);
  } else {
    read_rows(text, grid, state);
  }
  if ((state.extra & doubled_row) != 0) {
    throw BadRecord(
        nullptr, "a row of this grid is repeated, so a neighbour may have one of its rows: remove the copy");
  }
  if ((state.extra & (unclear_rows | borrows_rows)) != 0) {
    throw BadRecord(nullptr,
                    "this grid or one beside it has too few or too many rows, and nothing shows which: "
                    "part grids by a wider gap than their bands");
  }
}

bool is_revised_grid(const Record& record, bool with_label) {
  if ((record.state.extra & revised) != 0) return true;
  Grid grid;
  std::string_view rest = record.text;
  const std::string_view first = take_content_line(rest);
  const bool plain = read_plain(record.text, grid);
  if (!plain && is_revised_line(first)) return true;
  for (std::string_view line; !(line = take_content_line(rest)).empty();) {
    if (is_revised_line(line)) return true;
  }
  if (plain) return false;
  const bool whole = kind_of(first) == Line::whole_grid;
  const auto has_cross = [](std::string_view text) {
    return text.find_first_of("xX") != text.npos || text.find("\u00b7") != text.npos;
  };
  if (!whole && !has_cross(record.text)) return false;
  try {
    read_grid(record.text, grid, record.state);
  } catch (const BadRecord&) {
    return false;
  }
  if (!whole)
    return has_cross(grid.label.empty()
                         ? record.text
                         : record.text.substr(first.data() + first.size() - record.text.data()));
  std::string_view fields = first;
  const bool label_was_cut = !grid.label.empty() && grid.label != take_field(fields);
  const std::string_view cells = grid_field(first);
  return grid.hexadecimal || has_cross(cells.empty() ? first : cells) ||
         (label_was_cut && (with_label || grid.box == 2));
}

}  // namespace brood::sudoku
