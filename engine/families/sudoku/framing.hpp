// Finding where each grid starts.
//
// Nine rows with wider gaps around them than between them are plainly a grid. Any other rows are framed as a
// span, which span.hpp divides.
#pragma once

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
  std::uint32_t width() const { return width_; }

 private:
  std::uint32_t width_;
};

// FrameState::phase of a record whose rows can be parted from their neighbours' in several ways.
inline constexpr std::uint32_t unclear_rows = ~0U;

bool starts_grid(FrameState& state, std::string_view line);
bool follows_doubtful_rows(const FrameState& state);
bool follows_longest_span(const FrameState& state);
// Whether the record is a file's first, and starts with nine dashes.
bool starts_with_top_dashes(const FrameState& state);

// `rest` is the text that follows the line. A line above rows is their label, and no title of the file.
bool is_file_title(std::string_view line, std::string_view rest);

}  // namespace brood::sudoku
