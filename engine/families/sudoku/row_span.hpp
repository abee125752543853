// The rows of an ambiguous span, with the evidence for where its grids start: gaps, and the givens.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/families/sudoku/wide_rows.hpp"

namespace brood::sudoku {

// Which lines of dashes, each as long as a row, are empty rows.
enum class Dashes {
  below_dash_blanks,  // Those below a row of their grid that has dashes for blanks.
  all,
};

class RowSpan {
 public:
  struct Row {
    std::string_view text;  // Untrimmed.
    std::uint32_t gap;      // Above it.
    Line kind;
    Wide wide;
    std::optional<std::array<std::uint8_t, 16>> digits = {};
  };

  // A grid has `box` bands of `box` rows.
  RowSpan(std::string_view text, int box, Dashes dashes);

  int box() const { return box_; }
  int side() const { return box_ * box_; }
  int size() const { return static_cast<int>(rows_.size()); }
  const Row& operator[](int row) const { return rows_[row]; }
  const char* start_of(int row) const { return rows_[row].text.data(); }
  std::string_view text_of(int first, int end) const {
    return {start_of(first), start_of(end - 1) + rows_[end - 1].text.size()};
  }
  std::uint32_t gap(int row) const;
  std::uint32_t widest_gap_within(int first, int end) const;

  // These three take the first row of a grid.
  // Whether it has one gap between bands, and one that is no wider within them.
  bool is_even(int first) const;
  // In a column or a box. A clash within a row is there however the rows are divided.
  bool clashes(int first) { return clashes(first, 0); }
  // Whether one of its rows has givens, and is the same as the row above or below.
  bool repeats_a_row(int first) const;

  // Whether each line of nine dashes can be a row: its grid has dashes for blanks, and it is not all that
  // parts two grids.
  bool dashes_fit() const;
  // Where dashes are blanks and a third of the grids, or all, also have a rule of nine dashes between their
  // bands, removes the rules, and returns true. The span must have been read with Dashes::all.
  bool remove_band_rules(bool only_if_all);

 private:
  const std::array<std::uint8_t, 16>& digits(int row);
  bool clashes(int first, int rows_between_bands);

  int box_;
  std::vector<Row> rows_;
};

}  // namespace brood::sudoku
