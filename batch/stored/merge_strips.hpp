// Merging shards of format 2, each of which has read only its own strips of the input.
#pragma once

#include "batch/output/writer.hpp"
#include "batch/stored/shard_file.hpp"

namespace brood::batch {

// Throws FatalError unless the shards' strips fit together, and are all of one version of the input. If the
// shards saw different times of change, that takes reading the input.
void expect_one_input(const StoredShards& shards);

// Writes the rows in input order, with the input's own indices and lines.
void write_strips(const StoredShards& shards, Writer& writer);

}  // namespace brood::batch
