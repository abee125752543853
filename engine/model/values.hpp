// Integers, and sets of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/core/text.hpp"

namespace brood::model {

using Value = std::int64_t;
using Wide = Int128;  // Holds any product of two values.

// Domains lie within this, either way, which leaves room to negate any bound. A bound that stands here is
// taken for no bound at all.
inline constexpr Value max_value = std::numeric_limits<Value>::max() - 1;

struct Range {
  Value min;
  Value max;

  constexpr bool operator==(const Range&) const = default;
};

template <class Integer>
constexpr Integer floor_div(Integer top, Integer bottom) {
  const Integer quotient = top / bottom;
  return quotient * bottom != top && (top < 0) != (bottom < 0) ? quotient - 1 : quotient;
}

template <class Integer>
constexpr Integer ceil_div(Integer top, Integer bottom) {
  return -floor_div(-top, bottom);
}

constexpr Wide magnitude(Wide value) { return value < 0 ? -value : value; }

// The steps from `low` up to `high`, which may be more than a Value holds.
constexpr std::uint64_t distance(Value low, Value high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

// Ascending, with gaps between the ranges.
using IntSet = std::vector<Range>;

// `values` may come in any order and with repeats.
IntSet to_ranges(std::vector<Value> values);

IntSet intersection(const IntSet& a, const IntSet& b);

inline bool contains(const IntSet& set, Wide value) {
  const auto range = std::ranges::partition_point(set, [&](Range each) { return each.max < value; });
  return range != set.end() && range->min <= value;
}

}  // namespace brood::model
