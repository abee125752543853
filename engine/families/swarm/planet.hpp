// The swarm problem: a planet, and the deployment that answers it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/core/status.hpp"
#include "kernels/knapsack/small.hpp"

namespace brood::swarm {

inline constexpr std::uint64_t most_bases = 1'000'000;
inline constexpr std::uint64_t most_zerg = 1'000'000'000;
inline constexpr std::uint64_t most_strength = 1'000'000'000;
inline constexpr std::uint64_t most_minerals = 1'000'000'000'000;
inline constexpr std::int64_t most_small = 9999;  // Of the strengths and minerals of a small planet.

struct Planet {
  std::int64_t zerg = 0;
  std::size_t bases = 0;
  // Each base's strength, then its minerals. It may be longer, as the reader wants room to spare.
  std::vector<std::uint64_t> numbers;
  // In their place if none is above most_small: each base as an item of a small knapsack, with its
  // strength for the weight, and room to spare.
  bool is_small = false;
  std::vector<std::uint32_t> items = {};

  std::int64_t strength(std::size_t base) const {
    return is_small ? kernels::weight_of(items[base]) : static_cast<std::int64_t>(numbers[2 * base]);
  }
  std::int64_t minerals(std::size_t base) const {
    return is_small ? kernels::value_of(items[base]) : static_cast<std::int64_t>(numbers[2 * base + 1]);
  }
};

struct Attack {
  std::uint32_t base;  // From 0.
  std::int64_t zerg;

  bool operator==(const Attack&) const = default;
};

struct Deployment {
  Status status = Status::optimal;
  std::int64_t zerg = 0;
  std::int64_t minerals = 0;
  std::int64_t bound = 0;       // No deployment wins more.
  std::vector<Attack> attacks;  // By ascending base.
};

}  // namespace brood::swarm
