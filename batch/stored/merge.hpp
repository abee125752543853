// `brood merge`: the shards of a run, joined.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace brood::batch {

// Writes the bytes of the unsharded run, and returns its exit status. A regular file is replaced in one step.
// Before it writes anything, it throws FatalError for shards that are missing, repeated, unfinished, damaged
// or from different runs.
int merge_shards(const std::vector<std::string>& names, const std::optional<std::string>& output);

}  // namespace brood::batch
