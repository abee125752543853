// Finds the cuts of one file: the record starts that can be recognised without reading what lies before them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "batch/any_family.hpp"
#include "batch/file.hpp"

namespace brood::batch {

// A file's second record, which tells its layout. The first may have a title in it.
struct FileTop {
  // None if that record is very long, or stands far down. The file then has no cuts.
  static std::optional<FileTop> read(const AnyFamily& family, const std::string& name);

  std::string text;
  FrameState state;
  std::uint64_t end = 0;  // Both lie above this offset, and no cut does.
};

// Its buffer also serves the bytes between cuts.
class CutFinder {
 public:
  // One read then usually holds a range of `range_size`, with both its cuts.
  CutFinder(const AnyFamily& family, const File& file, std::uint64_t size, const std::optional<FileTop>& top,
            std::uint64_t range_size)
      : family_(family), file_(file), size_(size), top_(top), read_size_(range_size) {}

  // The bytes from `offset` on: at least `wanted` of them, if the file has so many.
  std::string_view bytes_at(std::uint64_t offset, std::size_t wanted = 1);

  // The first cut that the lines from `offset` on show. The file's two ends are cuts too. It returns none
  // once it is plain that a search from `limit` would find the same cut.
  std::optional<std::uint64_t> cut_after(std::uint64_t offset, std::uint64_t limit = UINT64_MAX);

 private:
  std::uint64_t line_after(std::uint64_t offset);

  const AnyFamily& family_;
  const File& file_;
  std::uint64_t size_;
  const std::optional<FileTop>& top_;
  std::uint64_t read_size_;
  std::uint64_t overhang_ = 256;  // How far a cut has lain past its offset.
  Text buffer_;
  std::uint64_t offset_ = 0;  // Of the buffer.
};

}  // namespace brood::batch
