// A quick answer for a search that was stopped before it had a good one. It takes a few passes over the
// items, and no memory but for those that it takes, so it also serves where the search's arrays did not fit.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/knapsack/problem.hpp"

namespace brood::knapsack {

// Whether a stopped search is so far from its bound that a greedy answer may be better than its own.
constexpr bool greed_may_help(std::int64_t value, std::int64_t bound) { return value < bound - bound / 100; }

// What all the copies of an item are worth, and the share of the capacity that they take.
struct Offer {
  double value;
  double share;
};

// Pairs of an item and how much of it is taken, by ascending item.
using Taken = std::vector<std::pair<std::uint32_t, std::int64_t>>;

// Calls take(item), which returns how much of it was taken, for each item of positive value: first for those
// whose value for their share is clearly above the break item's, then for those near it, then for the rest.
// A histogram of the ratios stands in for sorting. Floating point only orders; `take` decides what fits.
template <class OfferOf, class Take>
Taken take_greedily(std::size_t items, const OfferOf& offer_of, const Take& take) {
  constexpr int dropped_bits = 18;  // Of a float, which leaves 32 classes to each power of two.
  const auto class_of = [](Offer offer) {
    const double ratio = std::min(offer.value / std::max(offer.share, 1e-30), 1e38);
    return std::bit_cast<std::uint32_t>(static_cast<float>(ratio)) >> dropped_bits;
  };
  std::vector<double> shares(1 << (31 - dropped_bits));
  for (std::uint32_t item = 0; item < items; ++item) {
    if (const Offer offer = offer_of(item); offer.value > 0) shares[class_of(offer)] += offer.share;
  }
  auto critical = static_cast<std::uint32_t>(shares.size() - 1);
  double sum = shares[critical];
  while (sum <= 1 && critical > 0) sum += shares[--critical];

  Taken taken;
  for (const auto side :
       {std::strong_ordering::greater, std::strong_ordering::equal, std::strong_ordering::less}) {
    const auto earlier = std::ssize(taken);
    for (std::uint32_t item = 0; item < items; ++item) {
      const Offer offer = offer_of(item);
      if (offer.value <= 0 || (class_of(offer) <=> critical) != side) continue;
      if (const std::int64_t amount = take(item); amount != 0) taken.emplace_back(item, amount);
    }
    std::inplace_merge(taken.begin(), taken.begin() + earlier, taken.end());
  }
  return taken;
}

// Replaces the packing's items by a greedy choice, if that keeps every rule and is better.
void improve_greedily(const Problem& problem, Packing& packing);

}  // namespace brood::knapsack
