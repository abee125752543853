// What is summed over the records of a chunk, a shard or a run.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>

#include "engine/core/json.hpp"
#include "engine/core/status.hpp"
#include "engine/core/text.hpp"
#include "engine/families/common/family.hpp"

namespace brood::batch {

struct Tally {
  static constexpr std::uint64_t never = std::numeric_limits<std::int64_t>::max();

  std::array<std::uint64_t, status_names.size()> by_status = {};
  Uint128 sum = 0;  // Of the terms of a Fold.
  Uint128 product = 1;
  std::uint64_t stopped_at = never;  // The bad record at which --fail-fast stopped.
  // In a shard: release 0.1.0 read some record of the input differently, whichever shard that is in.
  bool revised = false;
  bool from_first_release = false;  // It was stored by 0.1.0, which did not write `revised`.

  std::uint64_t& operator[](Status status) { return by_status[static_cast<int>(status)]; }
  std::uint64_t operator[](Status status) const { return by_status[static_cast<int>(status)]; }
  std::uint64_t records() const;
  void add(const Tally& other);

  int exit_status() const { return (*this)[Status::error] != 0 ? 1 : (*this)[Status::limit] != 0 ? 3 : 0; }

  // The line that a fold prints. Empty, with the reason told to the user, if a record spoilt the figure.
  std::string figure(Fold::Kind kind) const;

  // As stored in checkpoints and shards.
  void write(Text& json) const;
  static Tally read(const Json& json);
};

}  // namespace brood::batch
