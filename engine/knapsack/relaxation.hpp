// Upper bounds for the 0-1 knapsack: the linear program, with a Lagrangian multiplier on the number of
// copies.
//
// If no solution worth having takes more than K copies, then for any multiplier t >= 0
//     value <= t * K + the sum of (value - t * copies) over its bundles,
// and the same holds with t <= 0 if none takes fewer. The linear program over these *adjusted values* is much
// tighter where value follows weight (Martello and Toth, 1997). Everything is exact: doubles only guide the
// search for a multiplier, and any multiplier is sound.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/knapsack/meter.hpp"
#include "engine/knapsack/price.hpp"

namespace brood::knapsack {

// An item of the 0-1 knapsack: some copies of one kind, taken together or not at all. All is positive, and
// each sums to less than 2^63.
struct Bundle {
  std::int64_t weight;
  std::int64_t value;
  std::int64_t copies;
  std::uint32_t id;
};

// The default is no multiplier. With one, adjusted values and their sums stay within 2^62.
struct CardinalityMultiplier {
  // Values are multiplied by it, so that a multiplier can be a fraction of their unit.
  std::int64_t scale = 1;
  std::int64_t each = 0;
  std::int64_t copies = 0;  // K.

  std::int64_t adjusted_value(const Bundle& bundle) const {
    return scale * bundle.value - each * bundle.copies;
  }
  // A solution of this value has at least this much adjusted value.
  std::int64_t adjusted_value_needed(std::int64_t value) const { return scale * value - each * copies; }
};

struct Relaxation {
  CardinalityMultiplier multiplier;
  Price price;                // Of weight, in adjusted value.
  Int128 adjusted_value = 0;  // The most there can be, times price.weight.
  double copies = 0;

  Int128 reduced_cost(const Bundle& bundle) const {
    return price.reduced_cost({bundle.weight, multiplier.adjusted_value(bundle)});
  }
  // What a solution of this value may lose in all, by taking negative reduced costs and leaving positive
  // ones.
  Int128 gap(std::int64_t value) const {
    return adjusted_value - Int128{multiplier.adjusted_value_needed(value)} * price.weight;
  }
  // No solution within the multiplier's limit on copies has more value.
  std::int64_t bound() const {
    return static_cast<std::int64_t>(
        (adjusted_value / price.weight + Int128{multiplier.each} * multiplier.copies) / multiplier.scale);
  }
};

Relaxation relax(std::span<const Bundle> bundles, std::int64_t capacity, CardinalityMultiplier multiplier,
                 Meter& meter);

// The solutions within a multiplier's limit on copies.
struct Side {
  CardinalityMultiplier multiplier;
  std::int64_t bound;
};

// The plain relaxation takes a fractional number of copies, and every solution takes more or fewer. Returns
// those two sides, the higher bound first. A side's multiplier is the best, or one that puts `target` out of
// reach.
std::array<Side, 2> split_by_copies(std::span<const Bundle> bundles, std::int64_t capacity,
                                    std::int64_t target, Meter& meter);

}  // namespace brood::knapsack
