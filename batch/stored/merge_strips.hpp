// How the strips of all shards make up the input; see batch/input/strips.hpp.
#pragma once

#include <cstdint>
#include <functional>

#include "batch/stored/shard_file.hpp"

namespace brood::batch {

struct StripPlace {
  std::size_t shard;
  std::size_t place;  // Among that shard's strips.
  bool counts;        // It does not follow a line that ends its file.
  // What turns the shard's numbers for its records and lines into the input's.
  std::uint64_t records_shift;
  std::uint64_t lines_shift;
};

// In the order of the input.
void for_each_strip(const StoredShards& shards, const std::function<void(const StripPlace&)>& visit);

// Throws FatalError unless the shards, which are of format 2, all read the same input.
void expect_one_input(const StoredShards& shards);

}  // namespace brood::batch
