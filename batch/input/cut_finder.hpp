// Finds the cuts of one file (see strips.hpp), through a buffer that also serves the bytes between them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>

#include "batch/any_family.hpp"
#include "batch/file.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {

class CutFinder {
 public:
  // One read then usually holds a range of `range_size`, with both its cuts.
  CutFinder(const AnyFamily& family, std::shared_ptr<const File> file, std::uint64_t range_size)
      : family_(family),
        file_(std::move(file)),
        size_(file_->status().st_size),
        read_size_(std::min<std::uint64_t>(range_size, 256 << 10)) {}

  std::uint64_t size() const { return size_; }

  // The bytes from `offset` on: at least `wanted` of them, if the file has so many.
  std::string_view bytes_at(std::uint64_t offset, std::size_t wanted = 1) {
    if (offset < offset_ || std::min(offset + wanted, size_) > offset_ + buffer_.size()) {
      const std::size_t count =
          std::min(read_size_ + std::max(4 * longest_seen_, wanted) + 256, size_ - offset);
      buffer_.clear();
      offset_ = offset;
      if (file_->read_at(buffer_.extend(count), count, offset) != count)
        throw FatalError("cannot read ", file_->name(), ": it shrank while it was being read");
    }
    return buffer_.view().substr(offset - offset_);
  }

  // The first cut whose three lines start at or after `offset`. The file's two ends are cuts too. It gives
  // up, and returns a later place, once it is past `limit`. Calls without a limit come in ascending order.
  std::uint64_t cut_after(std::uint64_t offset, std::uint64_t limit = UINT64_MAX) {
    if (offset == 0 || offset >= size_) return std::min(offset, size_);
    if (offset <= last_run_) return last_cut_;
    std::uint64_t line = line_after(offset - 1, limit), run = line;
    for (int in_run = 0; line < size_ && line <= limit;) {
      const std::uint64_t next = line_after(line, limit);
      in_run = next - line <= longest_line && stands_alone(bytes_at(line, next - line).substr(0, next - line))
                   ? in_run + 1
                   : 0;
      if (in_run != 0) longest_seen_ = std::max(longest_seen_, next - line);
      if (in_run == 3) break;
      line = next;
      if (in_run == 0) run = next;
    }
    if (line <= limit) last_run_ = line < size_ ? run : size_;
    if (line <= limit) last_cut_ = line;
    return line;
  }

 private:
  static constexpr std::size_t longest_line = 640;  // That may stand alone. A 25x25 sudoku fits.

  // The start of the line after the one that holds `offset`.
  std::uint64_t line_after(std::uint64_t offset, std::uint64_t limit) {
    while (offset < size_ && offset <= limit) {
      const std::string_view bytes = bytes_at(offset);
      if (const std::size_t newline = bytes.find('\n'); newline != bytes.npos) return offset + newline + 1;
      offset += bytes.size();
    }
    return offset;
  }

  // A strip may come first in what the source reads, which would take off a byte-order mark, or turn CR into
  // LF.
  bool stands_alone(std::string_view bytes) const {
    const std::string_view line = take_line(bytes);
    return !line.empty() && static_cast<unsigned char>(line[0]) < 0x80 && line.find('\r') == line.npos &&
           family_.stands_alone(line);
  }

  const AnyFamily& family_;
  std::shared_ptr<const File> file_;
  std::uint64_t size_;
  std::uint64_t read_size_;
  std::size_t longest_seen_ = 0;  // Of the lines that stand alone.
  Text buffer_;
  std::uint64_t offset_ = 0;  // Of the buffer.
  // The last cut found, and the start of its three lines. Many ranges may lie before them.
  std::uint64_t last_cut_ = 0;
  std::uint64_t last_run_ = 0;
};

}  // namespace brood::batch
