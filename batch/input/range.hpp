// Parts of a regular file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "batch/file.hpp"

namespace brood::batch {

// What is left for a worker to read; nothing when the block came from a stream.
struct Range {
  struct Offsets {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    bool empty() const { return begin >= end; }
  };

  std::shared_ptr<const File> file;
  std::size_t place = 0;  // Of the file among the inputs.
  std::uint64_t file_size = 0;
  Offsets bytes = {};  // First the lines that start here,
  Offsets dealt = {};  // and then a shard's own strips of these.
  bool ends_file = false;
};

// The bytes between two cuts; see strips.hpp.
struct Strip {
  std::uint64_t file = 0;  // Its place among the inputs.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint64_t lines = 0;
  std::uint64_t records = 0;
  bool ends_early = false;  // One of its lines ends the file, so later strips count for nothing.
};

}  // namespace brood::batch
