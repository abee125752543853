// A shard's own part of a large input, found without reading the rest.
//
// The files are divided into ranges of bytes, which are dealt out to the shards as `Shard` deals out records.
// Each end of a range moves on to the next *cut*, and what lies between two cuts is a *strip*. A record
// starts at every cut as it would at the top of the file, so a shard's strips, read end to end, are a file
// that holds the same records as they do in the input. The rest of the pipeline sees only that file, and so
// counts its records and lines. `merge` numbers them again.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/any_family.hpp"
#include "batch/input/cuts.hpp"
#include "batch/stored/shard.hpp"

namespace brood::batch {

class Strips {
 public:
  // The bytes in a range, if the files have cuts throughout, and enough for every shard. Each gets the same.
  static std::optional<std::uint64_t> range_size(const AnyFamily& family,
                                                 const std::vector<std::string>& names, std::uint64_t shards);

  Strips(const AnyFamily& family, const std::vector<std::string>& names, Shard shard,
         std::uint64_t range_size);

  // How many bytes of a file hold about `own` bytes of this shard's.
  std::uint64_t bytes_for(std::uint64_t own) const {
    return std::max<std::uint64_t>(own / range_size_, 1) * range_size_ * shard_.count;
  }

  // One thread at a time, before any strip of the file is read.
  void open(std::size_t file, std::uint64_t size);

  // For any thread: lists in the block the strips of the ranges that start in `range.dealt`, which it uses
  // up, and appends their bytes. It stops at a strip that is too long to hold, and leaves that in
  // `range.bytes`. Returns the sum of their hashes.
  std::uint64_t read(Range& range, Block& block) const;

 private:
  struct Input {
    std::uint64_t first_range = 0;  // Ranges are numbered across files.
    std::optional<FileTop> top;
  };

  const AnyFamily& family_;
  const std::vector<std::string>& names_;
  Shard shard_;
  std::uint64_t range_size_;
  std::vector<Input> inputs_;
  std::uint64_t ranges_ = 0;
};

// Reads a strip's bytes a piece at a time. Sets its lines, and returns its hash.
std::uint64_t measure_strip(const File& file, Strip& strip);

}  // namespace brood::batch
