// The strips that a shard has framed (see strips.hpp), and which of its records and lines each holds.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "batch/input/chunk.hpp"

namespace brood::batch {

// Thread-safe. Records and lines are given as the pipeline counts them.
class StripTable {
 public:
  explicit StripTable(const std::vector<std::string>& names) : names_(names) {}

  // For the framer, in order: a block that starts at `line`, then the chunks that it completes.
  void add(const Block& block, std::uint64_t line);
  void add(std::size_t file, const Chunk& chunk);
  // A line of this file has said that it ends there.
  void note_early_end(std::size_t file);

  // The input's own number for a line of a record. It counts the lines before the strip.
  std::uint64_t line_in_input(std::uint64_t record, std::uint64_t line) const;

  // The chunk's records, after its first, that start a strip.
  std::vector<std::uint64_t> starts_within(const Chunk& chunk) const;

  // When all has been framed.
  std::vector<Strip> strips() const;

 private:
  struct Entry {
    Strip strip;
    std::uint64_t first_line;
    std::uint64_t first_record = 0;
  };

  std::size_t entry_after(std::uint64_t record) const;

  const std::vector<std::string>& names_;
  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  std::size_t numbered_ = 0;  // The entries that know their first record.
  std::uint64_t records_ = 0;

  mutable std::mutex counting_;
  mutable Strip counted_;  // The lines of a file before `end`.
};

}  // namespace brood::batch
