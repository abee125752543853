// The rows of a 16x16 grid that is written on sixteen lines. Some of them are also 4x4 grids on one line.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/families/sudoku/lines.hpp"

namespace brood::sudoku {

enum class Wide {
  none,
  row,
  either,      // Valid as a row, and as a 4x4 grid.
  small_grid,  // A 4x4 grid. As a row it would repeat a digit.
  damaged,     // Nearly a row.
  dashes,      // Sixteen, or underscores: an empty row where they are blanks, and otherwise a rule.
};

struct WideRow {
  // Cells other than blanks and digits from 1 to 16.
  static constexpr std::uint8_t zero = 17;
  static constexpr std::uint8_t strange = 18;

  // Cells are characters, or else sixteen numbers or spreadsheet fields. Keep any tabs around the line.
  explicit WideRow(std::string_view line);

  std::array<std::uint8_t, 16> cells{};
  int count = 0;
  int dashes = 0;
  int strangers = 0;
  std::string_view first_stranger;
  bool has_numbers = false;  // Of two figures.

 private:
  void add(std::string_view cell);
};

// `kind` is the line's as a part of a 9x9 grid.
Wide wide_kind_of(std::string_view line, Line kind);

inline bool has_dash_blanks(std::string_view wide_row) {
  return wide_row.find_first_of("-_") != wide_row.npos;
}

// Whether the line can be the first of sixteen rows.
constexpr bool opens_wide_rows(Wide wide, Line kind) {
  return wide == Wide::row || wide == Wide::either || (wide == Wide::damaged && kind != Line::text);
}

}  // namespace brood::sudoku
