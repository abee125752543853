#include "engine/knapsack/dimensions/covers.hpp"

#include <numeric>
#include <tuple>

namespace brood::knapsack {
namespace {

// Kinds of one copy that do not fit together, and that the point takes nearly whole. Empty if there are none.
std::vector<std::uint32_t> find_cover(const PresolvedProblem& presolved, std::size_t row,
                                      std::span<const double> point, Meter& meter) {
  const auto weight = [&](std::uint32_t kind) { return presolved.weights_of(kind)[row]; };
  std::vector<std::uint32_t> order, cover;
  for (const std::uint32_t kind : meter.up_to(presolved.size())) {
    if (presolved.counts[kind] == 1 && point[kind] > 0) order.push_back(kind);
  }
  meter.sort(order, [&](std::uint32_t a, std::uint32_t b) {
    return std::tuple(point[b], weight(b), a) < std::tuple(point[a], weight(a), b);
  });
  std::int64_t excess = -presolved.capacities[row];
  for (auto kind = order.begin(); kind != order.end() && excess <= 0; ++kind)
    excess += weight(cover.emplace_back(*kind));
  if (excess <= 0) return {};
  std::vector<std::uint32_t> minimal;
  for (; !cover.empty(); cover.pop_back()) {
    if (weight(cover.back()) < excess) {
      excess -= weight(cover.back());
    } else {
      minimal.push_back(cover.back());
    }
  }
  return minimal;
}

// Not all of a cover fits. A copy that weighs as much as the cover's h heaviest kinds can stand in for any h
// of them, so it counts h times.
Cut lift(const PresolvedProblem& presolved, std::size_t row, const std::vector<std::uint32_t>& cover,
         Meter& meter) {
  std::vector<std::int64_t> heaviest(cover.size());
  std::ranges::transform(cover, heaviest.begin(),
                         [&](std::uint32_t kind) { return presolved.weights_of(kind)[row]; });
  meter.sort(heaviest, std::greater());
  std::partial_sum(heaviest.begin(), heaviest.end(), heaviest.begin());
  Cut cut = {{}, std::ssize(cover) - 1};
  for (const std::uint32_t kind : meter.up_to(presolved.size()))
    cut.weights.push_back(std::ranges::upper_bound(heaviest, presolved.weights_of(kind)[row]) -
                          heaviest.begin());
  for (const std::uint32_t kind : cover) cut.weights[kind] = 1;
  return cut;
}

}  // namespace

std::optional<Cut> find_cover_cut(const PresolvedProblem& presolved, std::span<const double> point,
                                  Meter& meter) {
  std::optional<Cut> best;
  double most = 0.05;
  for (std::size_t row = 0; row < presolved.dimensions(); ++row) {
    const std::vector<std::uint32_t> cover = find_cover(presolved, row, point, meter);
    if (cover.empty()) continue;
    Cut cut = lift(presolved, row, cover, meter);
    const double excess = std::inner_product(point.begin(), point.end(), cut.weights.begin(),
                                             -static_cast<double>(cut.capacity));
    if (excess <= most) continue;
    most = excess;
    best = std::move(cut);
  }
  return best;
}

}  // namespace brood::knapsack
