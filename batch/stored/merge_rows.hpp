// Puts the rows of all shards in the order of the input.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "batch/stored/shard_file.hpp"

namespace brood::batch {

using Write = std::function<void(std::string_view)>;

// Writes the rows up to those of `last_record`. All threads put them together, a piece each.
void write_rows(const StoredShards& shards, std::uint64_t last_record, const Write& write);

}  // namespace brood::batch
