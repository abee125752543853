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

class Source {
 public:
  // What is left for a worker to read; nothing when the block came from a stream.
  struct Range {
    std::shared_ptr<const File> file;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t file_size = 0;
  };

  // Throws FatalError if a file cannot be read, so that a misspelt name costs no wait.
  Source(std::vector<std::string> names, std::size_t block_size, std::size_t longest_line,
         const std::atomic<bool>& cancelled);

  // Call first. It then reads only these parts of the files, as it would a stream.
  void read_only(Strips& strips) { strips_ = &strips; }

  const std::vector<std::string>& names() const { return names_; }
  // Unknown when an input is a pipe.
  std::optional<std::uint64_t> total_bytes() const { return total_bytes_; }

  // These two are for one thread at a time. A failure is left in the block.
  bool exhausted() const { return next_file_ == names_.size() && !stream_failure_; }
  Range claim(Block& block);

  // For any thread: completes the block.
  void fill(const Range& range, Block& block) const;

 private:
  void open_next();
  void read_stream(Block& block);
  void read_range(const Range& range, Block& block) const;
  std::uint64_t stream_position() const;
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
  std::optional<Stream> stream_;
  std::exception_ptr stream_failure_;
  std::string unframed_;  // Read from the stream after the last block's end.
};

}  // namespace brood::batch
