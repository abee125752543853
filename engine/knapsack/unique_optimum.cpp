#include "engine/knapsack/unique_optimum.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace brood::knapsack {
namespace {

constexpr std::size_t most_small_items = 512;

// A price at which the items of positive reduced cost just fit, to a part in a thousand. It only suggests.
float estimate_price(std::span<const std::int64_t> values, std::span<const std::int64_t> weights,
                     std::int64_t capacity) {
  // Positive floats are in the order of their bits, so halving these halves the logarithm's range.
  std::array<std::int32_t, most_small_items> ratios;
  std::array<float, most_small_items> loads;
  std::int32_t low = INT32_MAX, high = 0;
  const std::size_t size = values.size();
  for (std::size_t item = 0; item < size; ++item) {
    loads[item] = static_cast<float>(weights[item]);
    ratios[item] = std::bit_cast<std::int32_t>(static_cast<float>(values[item]) / loads[item]);
    low = std::min(low, ratios[item]);
    high = std::max(high, ratios[item]);
  }
  while (high - low > 1 << 13) {
    const std::int32_t middle = low + (high - low) / 2;
    float load = 0;
#pragma omp simd reduction(+ : load)
    for (std::size_t item = 0; item < size; ++item)
      load += std::bit_cast<float>(std::bit_cast<std::int32_t>(loads[item]) &
                                   -static_cast<int>(ratios[item] > middle));
    (load > static_cast<float>(capacity) ? low : high) = middle;
  }
  return std::bit_cast<float>(high);
}

// Taking an item that the price leaves out, or leaving out one that it takes.
struct ItemFlip {
  std::int64_t loss;
  std::int64_t room;  // What it adds to the unused capacity.
  std::size_t item;
};

struct FlipSet {
  std::int64_t loss;
  std::int64_t room;
  std::uint64_t members;
};

// Returns the only set of least loss. Its bits are places in `flips`, which this puts in order as it goes.
std::optional<std::uint64_t> find_least_loss(std::span<ItemFlip> flips, std::int64_t room,
                                             std::int64_t price) {
  constexpr std::size_t most_sets = 1024, most_steps = 8192;
  const auto loss_of = [price](const FlipSet& set) {
    return set.room < 0 ? INT64_MAX : set.loss + price * set.room;
  };
  std::array<FlipSet, most_sets> storage[2];
  FlipSet *sets = storage[0].data(), *next = storage[1].data();
  sets[0] = {0, room, 0};
  std::int64_t least = loss_of(sets[0]);
  std::uint64_t best = 0;
  bool tied = false;
  std::size_t count = 1, steps = 0;
  for (std::size_t place = 0, open = flips.size(); place < open && count > 0; ++place) {
    std::size_t kept = place, cheapest = place;
    std::int64_t cheapest_loss = INT64_MAX;
    for (std::size_t other = place; other < open; ++other) {
      const ItemFlip flip = flips[kept] = flips[other];
      cheapest = flip.loss < cheapest_loss ? kept : cheapest;
      cheapest_loss = std::min(cheapest_loss, flip.loss);
      kept += flip.loss <= least ? 1 : 0;
    }
    open = kept;
    if (open == place) break;
    steps += count;
    if (place == 64 || 2 * count > most_sets || steps > most_steps) return std::nullopt;
    std::swap(flips[place], flips[cheapest]);

    // No later flip loses less than this one, so a set that cannot afford this one again is complete.
    const ItemFlip flip = flips[place];
    std::size_t grown = 0;
    for (const FlipSet& set : std::span(sets, count)) {
      const FlipSet larger{set.loss + flip.loss, set.room + flip.room,
                           set.members | std::uint64_t{1} << place};
      if (const std::int64_t loss = loss_of(larger); loss <= least && loss != INT64_MAX) {
        tied = loss == least;
        least = loss;
        best = larger.members;
      }
      next[grown] = set;
      grown += larger.loss <= least ? 1 : 0;
      next[grown] = larger;
      grown += larger.loss + flip.loss <= least ? 1 : 0;
    }
    std::swap(sets, next);
    count = grown;
  }
  return tied ? std::nullopt : std::optional(best);
}

}  // namespace

std::optional<std::int64_t> find_unique_optimum(std::span<const std::int64_t> values,
                                                std::span<const std::int64_t> weights, std::int64_t capacity,
                                                std::vector<std::size_t>& items) {
  const std::size_t size = values.size();
  if (size == 0 || size > most_small_items || weights.size() != size || capacity < 0) return std::nullopt;
  std::uint64_t bits = 0, total_value = 0, total_weight = 0;
  for (std::size_t item = 0; item < size; ++item) {
    const std::uint64_t value = values[item], weight = weights[item];
    bits |= (value - 1) | (weight - 1);
    total_value += value;
    total_weight += weight;
  }
  if (bits >> 40 != 0) return std::nullopt;

  // Losses are in units of 1 / scale. All reduced costs and the price of all weight together stay below 2^62.
  const double real_price =
      total_weight <= std::uint64_t(capacity) ? 0 : estimate_price(values, weights, capacity);
  const double extent =
      std::max(static_cast<double>(total_value), real_price * static_cast<double>(total_weight));
  if (extent >= 0x1p58) return std::nullopt;
  const std::int64_t scale = std::int64_t{1} << (59 - std::bit_width(static_cast<std::uint64_t>(extent)));
  const auto price = static_cast<std::int64_t>(std::ceil(real_price * static_cast<double>(scale)));

  std::array<ItemFlip, most_small_items> flips;
  std::array<bool, most_small_items> taken;
  std::int64_t room = std::min<std::int64_t>(capacity, total_weight);
  for (std::size_t item = 0; item < size; ++item) {
    const std::int64_t reduced_cost = values[item] * scale - weights[item] * price;
    const std::int64_t in = reduced_cost > 0 ? 1 : 0;
    taken[item] = in != 0;
    room -= in * weights[item];
    flips[item] = {std::abs(reduced_cost), (2 * in - 1) * weights[item], item};
  }
  std::optional<std::uint64_t> changes = find_least_loss({flips.data(), size}, room, price);
  if (!changes) return std::nullopt;
  for (; *changes != 0; *changes &= *changes - 1) taken[flips[std::countr_zero(*changes)].item] ^= true;

  items.resize(size);
  std::size_t count = 0;
  std::int64_t value = 0;
  for (std::size_t item = 0; item < size; ++item) {
    items[count] = item;
    count += taken[item] ? 1 : 0;
    value += taken[item] * values[item];
  }
  items.resize(count);
  return value;
}

}  // namespace brood::knapsack
