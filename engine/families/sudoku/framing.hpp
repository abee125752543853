// Finding where each grid starts.
//
// Nine rows, or sixteen, with wider gaps around them than between them are plainly a grid. Any other rows are
// framed as an ambiguous span, which span.hpp divides.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "engine/families/common/framing.hpp"

namespace brood::sudoku {

// What stands between two rows. A blank line makes it wider than any rules or comments do.
class Gap {
 public:
  static constexpr std::uint32_t widest = 15;

  explicit Gap(std::uint32_t width = 0) : width_(width) {}
  void add(std::string_view line) {
    if (line.empty() && width_ < 9) width_ += 3;
    if (!line.empty() && width_ % 3 != 2) ++width_;
  }
  void add(Gap other) {
    width_ = std::min(width_ / 3 + other.width_ / 3, 3U) * 3 + std::min(width_ % 3 + other.width_ % 3, 2U);
  }
  std::uint32_t width() const { return width_; }

 private:
  std::uint32_t width_;
};

// FrameState::extra of a record, above the bits that only the framing uses.
enum RecordFlags : std::uint32_t {
  unclear_rows = 1 << 16,  // Its rows can be parted from their neighbours' in several ways.
  borrows_rows = 1 << 17,  // It adjoins a damaged grid, and its rows make no proper puzzle.
  doubled_row = 1 << 18,
  of_wide_span = 1 << 19,
  sixteen_rows = 1 << 20,
  ruled_by_dashes =
      1 << 21,        // Its lines of dashes are rules, and FrameState::count has a bit for each empty row.
  revised = 1 << 22,  // Release 0.1.0 framed it differently.
};

bool starts_grid(FrameState& state, std::string_view line);
// See `is_cut` in the Family concept. `sample` is the text of the file's second record.
bool is_grid_cut(std::string_view sample, std::string_view line, int& evidence);
bool follows_doubtful_rows(const FrameState& state);
bool follows_longest_span(const FrameState& state);
// Whether the record is a file's first, and starts with nine dashes.
bool starts_with_top_dashes(const FrameState& state);

// `rest` is the text that follows the line. A line above rows is their label, and no title of the file.
bool is_file_title(std::string_view line, std::string_view rest);

}  // namespace brood::sudoku
