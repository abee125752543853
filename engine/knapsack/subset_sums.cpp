#include "engine/knapsack/subset_sums.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/search/branches.hpp"

namespace brood::knapsack {
namespace {

// The greatest sum up to `most`. There is always 0.
std::int64_t greatest_sum(const SumBits& bits, std::int64_t most, Meter& meter) {
  std::int64_t word = most / 64;
  std::uint64_t found = bits[word] & ~std::uint64_t{0} >> (63 - most % 64);
  for (; found == 0; meter.spend()) found = bits[--word];
  return 64 * word + 63 - std::countl_zero(found);
}

// The sums of the two halves that come closest to the capacity together.
std::array<std::int64_t, 2> share_capacity(std::span<const std::int64_t> weights, std::int64_t capacity,
                                           Meter& meter) {
  const std::array halves = {weights.first(weights.size() / 2), weights.subspan(weights.size() / 2)};
  std::array<SumBits, 2> sums;
  std::array<std::uint64_t, 2> work = {};
  const auto fill = [&](std::size_t half) {
    Meter own = meter.fork();
    sums[half] = reachable_sums(halves[half], capacity, own);
    work[half] = own.work();
  };
  if (capacity > 1 << 20) {
    search::for_each_index(2, fill);
  } else {
    fill(0);
    fill(1);
  }
  meter.spend(work[0] + work[1]);

  std::array<std::int64_t, 2> best = {0, 0};
  std::int64_t second = greatest_sum(sums[1], capacity, meter);
  for (const std::int64_t word : meter.up_to(capacity / 64 + 1)) {
    for (std::uint64_t rest = sums[0][word]; rest != 0; rest &= rest - 1) {
      meter.spend();
      const std::int64_t first = 64 * word + std::countr_zero(rest);
      if (first > capacity || best[0] + best[1] == capacity) return best;
      if (first + second > capacity) second = greatest_sum(sums[1], capacity - first, meter);
      if (first + second > best[0] + best[1]) best = {first, second};
    }
  }
  return best;
}

void fill_halves(std::span<const std::int64_t> weights, std::uint32_t first, std::int64_t capacity,
                 Meter& meter, std::vector<std::uint32_t>& places) {
  if (capacity == 0 || weights.empty()) return;
  if (weights.size() == 1) {
    if (weights[0] <= capacity) places.push_back(first);
    return;
  }
  const std::array<std::int64_t, 2> shares = share_capacity(weights, capacity, meter);
  const std::uint32_t half = weights.size() / 2;
  fill_halves(weights.first(half), first, shares[0], meter, places);
  fill_halves(weights.subspan(half), first + half, shares[1], meter, places);
}

}  // namespace

SumBits reachable_sums(std::span<const std::int64_t> weights, std::int64_t capacity, Meter& meter) {
  constexpr std::int64_t words_between_looks = 1 << 14;
  SumBits bits;
  bits.reserve(capacity / 64 + 1);
  while (std::ssize(bits) <= capacity / 64) {
    bits.resize(std::min(std::ssize(bits) + words_between_looks, capacity / 64 + 1));
    meter.spend(words_between_looks / 64);
  }
  bits[0] = 1;
  std::int64_t top = 0;
  for (const std::int64_t weight : weights) {
    if (weight > capacity) continue;
    top = std::min(top + weight, capacity);
    const std::int64_t words = weight / 64, shift = weight % 64;
    for (std::int64_t word = top / 64; word > words;) {
      const std::int64_t stop = std::max(words, word - words_between_looks);
      meter.spend(word - stop);
      for (; word > stop; --word)
        bits[word] |= bits[word - words] << shift | bits[word - words - 1] >> 1 >> (63 - shift);
    }
    bits[words] |= bits[0] << shift;
  }
  return bits;
}

std::vector<std::uint32_t> fullest_subset(std::span<const std::int64_t> weights, std::int64_t capacity,
                                          Meter& meter) {
  Reservation rows(meter.memory());
  hold(rows, capacity / 4 + 16);
  std::vector<std::uint32_t> places;
  fill_halves(weights, 0, capacity, meter, places);
  return places;
}

}  // namespace brood::knapsack
