#include "engine/knapsack/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace brood::knapsack {
namespace {

// The bound as a function of the multiplier's size is convex, and this is a point of it.
struct Tangent {
  std::int64_t size;
  Int128 height;
  double slope;
};

}  // namespace

Relaxation relax(std::span<const Bundle> bundles, std::int64_t capacity, CardinalityMultiplier multiplier,
                 Meter& meter) {
  const auto items = std::make_unique_for_overwrite<Item[]>(bundles.size());
  std::size_t size = 0;
  for (const Bundle& bundle : meter.over(bundles)) {
    items[size] = {bundle.weight, multiplier.adjusted_value(bundle)};
    size += items[size].value > 0 ? 1 : 0;
  }
  meter.spend(bundles.size());
  Relaxation result = {multiplier, PriceFinder().find({items.get(), size}, capacity, meter)};
  meter.spend(bundles.size());
  // The sum of the positive reduced costs is the reduced cost of those bundles' sum.
  const Price price = result.price;
  Item taken = {0, 0};
  std::int64_t copies = 0, tied_copies = 0, tied_weight = 0;
  for (const Bundle& bundle : meter.over(bundles)) {
    const std::int64_t value = multiplier.adjusted_value(bundle);
    const Int128 reduced_cost = price.reduced_cost({bundle.weight, value});
    const auto takes = static_cast<std::int64_t>(-reduced_cost >> 127);
    taken = {taken.weight + (bundle.weight & takes), taken.value + (value & takes)};
    copies += bundle.copies & takes;
    if (reduced_cost == 0) {
      tied_copies += bundle.copies;
      tied_weight += bundle.weight;
    }
  }
  result.adjusted_value = Int128{price.value} * capacity + price.reduced_cost(taken);
  capacity -= taken.weight;
  const double share =
      capacity >= tied_weight ? 1 : static_cast<double>(capacity) / static_cast<double>(tied_weight);
  result.copies = static_cast<double>(copies) + share * static_cast<double>(tied_copies);
  return result;
}

std::array<Side, 2> split_by_copies(std::span<const Bundle> bundles, std::int64_t capacity,
                                    std::int64_t target, Meter& meter) {
  constexpr std::int64_t most_adjusted_value = std::int64_t{1} << 59;
  std::int64_t all_value = 0, all_copies = 0, dearest = 1;
  for (const Bundle& bundle : meter.over(bundles)) {
    all_value += bundle.value;
    all_copies += bundle.copies;
    dearest = std::max(dearest, bundle.value / bundle.copies);
  }
  const Relaxation plain = relax(bundles, capacity, {}, meter);
  std::array<Side, 2> sides = {Side{{}, plain.bound()}, Side{{}, plain.bound()}};
  if (bundles.empty() || std::max(all_value, all_copies) > most_adjusted_value / 2) return sides;

  const std::int64_t scale = std::min<std::int64_t>(256, most_adjusted_value / all_value);
  const std::int64_t largest = most_adjusted_value / (all_copies + 1);
  const std::int64_t fewer = std::min(static_cast<std::int64_t>(plain.copies), all_copies);
  for (const int sign : {1, -1}) {
    Side& side = sides[sign > 0 ? 0 : 1];
    const std::int64_t limit = sign > 0 ? fewer : fewer + 1;
    const auto tangent_of = [&](const Relaxation& with_multiplier, std::int64_t size) {
      const Int128 height = with_multiplier.adjusted_value / with_multiplier.price.weight *
                            (scale / with_multiplier.multiplier.scale);
      return Tangent{size, height + Int128{sign} * size * limit,
                     sign * (static_cast<double>(limit) - with_multiplier.copies)};
    };
    Tangent low = tangent_of(plain, 0);
    Int128 lowest = low.height + scale;
    const auto tangent_at = [&](std::int64_t size) {
      const Relaxation with_multiplier = relax(bundles, capacity, {scale, sign * size, limit}, meter);
      const Tangent tangent = tangent_of(with_multiplier, size);
      if (tangent.height < lowest)
        side = {with_multiplier.multiplier, std::min(side.bound, with_multiplier.bound())};
      lowest = std::min(lowest, tangent.height);
      return tangent;
    };
    if (low.slope >= 0) continue;
    Tangent high = tangent_at(std::clamp<std::int64_t>(scale * dearest / 8, 1, largest));
    while (high.slope < 0 && high.size < largest / 8 && side.bound >= target) {
      low = high;
      high = tangent_at(8 * high.size);
    }
    // The lowest point is near where the tangents cross. Every fourth step halves, lest that should crawl.
    for (int step = 1; high.size - low.size > 1 && high.slope > 0 && side.bound >= target; ++step) {
      const auto width = static_cast<double>(high.size - low.size);
      const double crossing =
          (static_cast<double>(low.height - high.height) + high.slope * width) / (high.slope - low.slope);
      // By convexity nothing is below the crossing, so little may be left to gain.
      if (static_cast<double>(lowest - low.height) - low.slope * crossing < static_cast<double>(scale) / 8)
        break;
      const std::int64_t offset = std::llround(step % 4 == 0 ? width / 2 : std::clamp(crossing, 0.0, width));
      const Tangent middle = tangent_at(std::clamp(low.size + offset, low.size + 1, high.size - 1));
      (middle.slope < 0 ? low : high) = middle;
    }
  }
  if (sides[1].bound > sides[0].bound) std::swap(sides[0], sides[1]);
  return sides;
}

}  // namespace brood::knapsack
