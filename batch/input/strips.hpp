// A shard's own part of a large input, found without reading the rest.
//
// The files are divided into ranges of bytes, which are dealt out to the shards as `Shard` deals out records.
// Each end of a range moves on to the next *cut*: the start of the third of three lines in a row that the
// family says stand alone. What lies between two cuts is a *strip*. Framing is in the same state at every
// cut, so a shard's strips, read end to end, are a file that holds the same records as they do in the input.
// The rest of the pipeline sees only that file, and so counts its records and lines. `merge` numbers them
// again.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "batch/any_family.hpp"
#include "batch/file.hpp"
#include "batch/stored/hash.hpp"

namespace brood::batch {

struct Strip {
  std::uint64_t file = 0;  // Its place among the inputs.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint64_t lines = 0;
  std::uint64_t records = 0;
};

class CutFinder;

class Strips {
 public:
  // The bytes in a range, if the files are large, regular and have cuts throughout. Every shard gets the
  // same.
  static std::optional<std::uint64_t> range_size(const AnyFamily& family,
                                                 const std::vector<std::string>& names, std::uint64_t shards);

  Strips(const AnyFamily& family, std::vector<std::string> names, Shard shard, std::uint64_t range_size);
  ~Strips();

  // For the source, one thread at a time: starts the next file, and reads its strips. 0 is its end.
  void open(std::shared_ptr<const File> file);
  std::size_t read_some(char* to, std::size_t size);
  std::uint64_t position() const;

  // For the framer: hears of every chunk, in order.
  void note(std::size_t file, const Chunk& chunk);

  // For any thread: the input's own number for a line of a record. It counts the lines before the strip.
  std::uint64_t line_in_input(std::uint64_t record, std::uint64_t line) const;

  // For any thread: the first record of the next strip, or if that is not framed yet, the largest number.
  std::uint64_t end_of_strip(std::uint64_t record) const;

  // When all has been read: the strips that are not empty, and the hash of their bytes.
  std::vector<Strip> table() const;
  std::string hash() const { return hasher_.digest(); }

 private:
  struct Entry {
    Strip strip;
    std::uint64_t first_line;  // As the pipeline counts.
    std::uint64_t first_record = 0;
  };

  bool next_strip();
  std::size_t entry_after(std::uint64_t record) const;

  const AnyFamily& family_;
  std::vector<std::string> names_;
  Shard shard_;
  std::uint64_t range_size_;

  std::unique_ptr<CutFinder> finder_;
  std::uint64_t files_opened_ = 0;
  std::uint64_t first_range_ = 0;  // Of the open file; ranges are numbered across files.
  std::uint64_t end_range_ = 0;
  std::uint64_t next_range_ = 0;
  std::uint64_t line_ = 1;
  Strip rest_;  // What is left to read of the last strip.
  Hasher hasher_;

  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  std::size_t numbered_ = 0;  // The entries that know their first record.
  std::uint64_t records_ = 0;

  mutable std::mutex counting_;
  mutable Strip counted_;  // The lines of a file before `end`.
};

}  // namespace brood::batch
