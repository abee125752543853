// For the sweep: frontiers from which a whole search found no way to the far corner.
//
// All that the sweep does beyond a diagonal depends only on that diagonal's links and labels. So if other
// choices lead to an equal frontier, they fail in the same way. Frontiers are compared in full.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/memory.hpp"

namespace brood::flow {

// A cache: a new entry may displace an old one, and growing empties it.
class DeadEnds {
 public:
  // A frontier is `key_words` words. It holds nothing if the budget has nothing to spare.
  DeadEnds(std::size_t key_words, MemoryBudget* memory);

  // `links` is a hash of a part of the frontier that is quick to get. False means that it is not here.
  bool may_hold(std::uint64_t links) const {
    return !sieve_.empty() && sieve_[links >> 32 & (sieve_.size() - 1)] != 0;
  }
  bool holds(std::span<const std::uint64_t> key) const;
  void add(std::uint64_t links, std::span<const std::uint64_t> key);

 private:
  std::size_t slot_of(std::span<const std::uint64_t> key) const;
  void grow();

  std::size_t key_words_;
  std::size_t most_bytes_;
  Reservation reservation_;
  std::size_t slots_ = 0;
  std::size_t added_ = 0;            // Since it last grew.
  std::vector<std::uint64_t> keys_;  // No key is all zero.
  std::vector<std::uint8_t> sieve_;
};

constexpr std::uint64_t mix_into(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

}  // namespace brood::flow
