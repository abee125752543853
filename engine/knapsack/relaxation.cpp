#include "engine/knapsack/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace brood::knapsack {
namespace {

// The bound as a function of the toll's size is convex, and this is a point of it.
struct Tangent {
  std::int64_t size;
  Int128 height;
  double slope;
};

}  // namespace

Relaxation relax(std::span<const Piece> pieces, std::int64_t capacity, Toll toll, Meter& meter) {
  std::vector<Item> items;
  items.reserve(pieces.size());
  for (const Piece& piece : meter.over(pieces)) {
    if (toll.merit(piece) > 0) items.push_back({piece.weight, toll.merit(piece)});
  }
  meter.spend(pieces.size());
  Relaxation result = {toll, PriceFinder().find(items, capacity, meter)};
  meter.spend(pieces.size());
  result.merit = Int128{result.price.value} * capacity;
  std::int64_t copies = 0, tied_copies = 0, tied_weight = 0;
  for (const Piece& piece : meter.over(pieces)) {
    const Int128 surplus = result.surplus(piece);
    const std::int64_t taken = surplus > 0 ? -1 : 0;
    result.merit += surplus & taken;
    capacity -= piece.weight & taken;
    copies += piece.copies & taken;
    if (surplus == 0) {
      tied_copies += piece.copies;
      tied_weight += piece.weight;
    }
  }
  const double share =
      capacity >= tied_weight ? 1 : static_cast<double>(capacity) / static_cast<double>(tied_weight);
  result.copies = static_cast<double>(copies) + share * static_cast<double>(tied_copies);
  return result;
}

std::array<Side, 2> split_by_copies(std::span<const Piece> pieces, std::int64_t capacity, std::int64_t target,
                                    Meter& meter) {
  constexpr std::int64_t most_merit = std::int64_t{1} << 59;
  std::int64_t all_value = 0, all_copies = 0, dearest = 1;
  for (const Piece& piece : meter.over(pieces)) {
    all_value += piece.value;
    all_copies += piece.copies;
    dearest = std::max(dearest, piece.value / piece.copies);
  }
  const Relaxation plain = relax(pieces, capacity, {}, meter);
  std::array<Side, 2> sides = {Side{{}, plain.bound()}, Side{{}, plain.bound()}};
  if (pieces.empty() || std::max(all_value, all_copies) > most_merit / 2) return sides;

  const std::int64_t scale = std::min<std::int64_t>(256, most_merit / all_value);
  const std::int64_t largest = most_merit / (all_copies + 1);
  const std::int64_t fewer = std::min(static_cast<std::int64_t>(plain.copies), all_copies);
  for (const int sign : {1, -1}) {
    Side& side = sides[sign > 0 ? 0 : 1];
    const std::int64_t limit = sign > 0 ? fewer : fewer + 1;
    const auto tangent_of = [&](const Relaxation& tolled, std::int64_t size) {
      const Int128 height = tolled.merit / tolled.price.weight * (scale / tolled.toll.scale);
      return Tangent{size, height + Int128{sign} * size * limit,
                     sign * (static_cast<double>(limit) - tolled.copies)};
    };
    Tangent low = tangent_of(plain, 0);
    Int128 lowest = low.height + scale;
    const auto tangent_at = [&](std::int64_t size) {
      const Relaxation tolled = relax(pieces, capacity, {scale, sign * size, limit}, meter);
      const Tangent tangent = tangent_of(tolled, size);
      if (tangent.height < lowest) side = {tolled.toll, std::min(side.bound, tolled.bound())};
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
