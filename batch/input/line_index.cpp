#include "batch/input/line_index.hpp"

#include <algorithm>
#include <bit>

#include "engine/core/scan.hpp"

namespace brood::batch {

LineIndex::LineIndex(Kernel kernel, std::string_view text)
    : storage_(std::make_unique_for_overwrite<kernels::LineMarks[]>(text.size() / 64 + 1)),
      marks_(storage_.get(), text.size() / 64 + 1) {
  const bool doubtful = kernels::mark_lines(kernel, text.data(), marks_);
  line_count_ = marks_.back().newlines_before + std::popcount(marks_.back().newlines);
  if (doubtful) find_ignored_lines(text);
}

void LineIndex::find_ignored_lines(std::string_view text) {
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    if (marks_[word].doubtful == 0) continue;
    const bool starts_line = word == 0 || text[word * 64 - 1] == '\n';
    std::uint32_t line = marks_[word].newlines_before + (starts_line ? 0 : 1);
    for (std::uint64_t starts = marks_[word].newlines << 1 | (starts_line ? 1 : 0); starts != 0; ++line) {
      std::size_t first = word * 64 + std::countr_zero(starts);
      starts &= starts - 1;
      if (first == text.size()) break;
      while (text[first] != '\n' && is_space(text[first])) ++first;
      if (text[first] == '\n' || text[first] == '#') ignored_.push_back(line);
    }
  }
}

std::uint32_t LineIndex::offset_of(std::uint32_t line) const {
  if (line == 0) return 0;
  // Look for the newline before the line. Lines of one length put the guess within a few marks of it.
  const std::uint32_t wanted = line - 1;
  std::size_t low = std::uint64_t{wanted} * marks_.size() / line_count_;
  std::size_t high = low + 1;
  for (std::size_t step = 8; marks_[low].newlines_before > wanted; step *= 4) {
    high = low;
    low -= std::min(low, step);
  }
  for (std::size_t step = 8; high < marks_.size() && marks_[high].newlines_before <= wanted; step *= 4) {
    low = high;
    high = std::min(high + step, marks_.size());
  }
  for (std::size_t size = high - low; size > 1; size -= size / 2) {
    low += marks_[low + size / 2].newlines_before <= wanted ? size / 2 : 0;
  }
  std::uint64_t newlines = marks_[low].newlines;
  for (std::uint32_t before = marks_[low].newlines_before; before < wanted; ++before)
    newlines &= newlines - 1;
  return low * 64 + std::countr_zero(newlines) + 1;
}

std::uint32_t LineIndex::skip_content(std::uint32_t line, std::uint64_t& count) const {
  const std::uint32_t content_before = line - (std::ranges::lower_bound(ignored_, line) - ignored_.begin());
  const std::uint32_t content_left = line_count_ - ignored_.size() - content_before;
  if (count > content_left) {
    count -= content_left;
    return line_count_;
  }
  const std::uint32_t content = content_before + count;
  count = 0;
  // The ignored line at place i has ignored_[i] - i lines of content before it.
  const auto passed = std::ranges::partition_point(ignored_, [&](const std::uint32_t& ignored) {
    return ignored - (&ignored - ignored_.data()) < content;
  });
  return content + (passed - ignored_.begin());
}

}  // namespace brood::batch
