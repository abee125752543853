// Which records belong to one part of a run that is spread over machines.
#pragma once

#include <cstdint>

#include "engine/core/random.hpp"

namespace brood::batch {

// Each round of `count` records in a row gives one to each shard, so hard records that stand together are
// spread evenly. The order turns by a hash from round to round, so records that repeat with a period are
// spread too. Stored shards and checkpoints depend on this rule.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  // This shard's first record at or after `record`.
  std::uint64_t next_from(std::uint64_t record) const {
    if (count == 1) return record;
    const std::uint64_t round = record / count;
    const std::uint64_t own = member_of(round);
    return own >= record ? own : member_of(round + 1);
  }

 private:
  std::uint64_t member_of(std::uint64_t round) const {
    return round * count + (index + Random(round).below(count)) % count;
  }
};

}  // namespace brood::batch
