// Puts the rows of all shards in the order of the input.
#pragma once

#include <cstdint>

#include "batch/output/writer.hpp"
#include "batch/stored/shard_file.hpp"

namespace brood::batch {

// Writes the rows up to those of `last_record`. All threads put them together, a piece each.
void write_rows(const StoredShards& shards, std::uint64_t last_record, Writer& writer);

}  // namespace brood::batch
