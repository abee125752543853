// Cuts the input files into blocks of whole lines.
//
// Of a regular file the serial step only hands out byte ranges. The worker that gets a range reads it, and
// owns the lines that start in it. A line past `longest_line` loses its middle, which Block::dropped counts.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/file.hpp"
#include "batch/input/block.hpp"
#include "batch/input/stream.hpp"

namespace brood::batch {

inline constexpr std::size_t default_block_size = 256 << 10;
inline constexpr std::size_t largest_record = 1 << 30;

class Strips;

// The size of the inputs, if all are regular files and none is an archive.
std::optional<std::uint64_t> plain_bytes(const std::vector<std::string>& names);

class Source {
 public:
  // Throws FatalError if a file cannot be read, so that a misspelt name costs no wait.
  Source(std::vector<std::string> names, std::size_t block_size, std::size_t longest_line,
         const std::atomic<bool>& cancelled);

  // For a shard, before all else. It then hashes what it reads, and given strips it reads only those.
  void read_for_shard(Strips* strips) {
    hashes_ = 0;
    strips_ = strips;
  }
  // When all has been read.
  std::uint64_t hash() const { return *hashes_; }

  const std::vector<std::string>& names() const { return names_; }
  // Unknown when an input is a pipe.
  std::optional<std::uint64_t> total_bytes() const { return total_bytes_; }

  // These two are for one thread at a time. A failure is left in the block.
  bool exhausted() const { return next_file_ == names_.size() && !stream_failure_; }
  Range claim(Block& block);

  // For any thread: completes the block.
  void fill(Range range, Block& block);

 private:
  void open_next();
  void read_stream(Block& block);
  void read_range(const Range& range, Block& block);
  void read_strips(Range range, Block& block);
  std::size_t read_from_stream(char* to, std::size_t size);
  // Asked while the block's last line is not yet whole.
  bool is_too_long(const Block& block) const { return block.bytes().size() > longest_line_ + block_size_; }
  void shorten_streamed_line(Block& block);
  void shorten_last_line(const Range& range, std::uint64_t offset, Block& block) const;

  std::vector<std::string> names_;
  std::size_t block_size_;
  std::size_t longest_line_;
  const std::atomic<bool>& cancelled_;
  std::optional<std::uint64_t> total_bytes_ = 0;

  std::size_t next_file_ = 0;
  Range rest_;  // Of the open file, if any.
  Strips* strips_ = nullptr;
  std::optional<std::atomic<std::uint64_t>> hashes_;  // Their sum, as the ranges are read in any order.
  std::optional<Stream> stream_;
  std::exception_ptr stream_failure_;
  std::string unframed_;  // Read from the stream after the last block's end.
};

}  // namespace brood::batch
