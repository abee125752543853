// A shard as it is stored, and the merging of shards.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/file.hpp"
#include "batch/shard.hpp"
#include "batch/stored.hpp"
#include "batch/tally.hpp"

namespace brood::batch {

// What stands before a shard's rows.
struct ShardHead {
  Shard shard;
  Identity identity;
  std::string header;  // Of the merged output.
  Fold::Kind fold = Fold::Kind::none;

  std::string text() const;
};

// What follows the rows, before the seal.
std::string shard_tail(const Tally& tally);

// The tally of a finished shard; nothing for any other file. Throws FatalError if its head is another.
std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head);

// The N of the shard in this file, finished or not; nothing for any other file.
std::optional<std::uint64_t> stored_shard_count(const std::string& name);

// Writes the bytes of the unsharded run, and returns its exit status. A regular file is replaced in one step.
// Before it writes anything, it throws FatalError for shards that are missing, repeated, unfinished, damaged
// or from different runs.
int merge_shards(const std::vector<std::string>& names, const std::optional<std::string>& output);

}  // namespace brood::batch
