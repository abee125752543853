// Lets the serial step pass over any number of lines at once, so that it never reads a record's body.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/text/lines.hpp"

namespace brood::batch {

// Lines count from 0. "Content" is every line that is neither blank nor a comment.
class LineIndex {
 public:
  // `text` is whole lines, and is followed by 64 readable bytes with no newline.
  LineIndex(Kernel kernel, std::string_view text);

  std::uint32_t line_count() const { return line_count_; }
  // Where a line starts; the text's size for line_count().
  std::uint32_t offset_of(std::uint32_t line) const;
  // Passes up to `count` lines of content from `line` on, takes them off `count`, and returns the next line.
  std::uint32_t skip_content(std::uint32_t line, std::uint64_t& count) const;

 private:
  void find_ignored_lines(std::string_view text);

  std::unique_ptr<kernels::LineMarks[]> storage_;
  std::span<kernels::LineMarks> marks_;
  std::uint32_t line_count_;
  std::vector<std::uint32_t> ignored_;  // The lines that are not content.
};

}  // namespace brood::batch
