#include "engine/families/binpack/greedy.hpp"

namespace brood::binpack {

Cutting pack_greedily(const Order& order, Demands demands, Meter& meter, int tries, std::int64_t target) {
  Cutting cutting;
  Remaining remaining(demands);
  Int128 spare = tries == 0 ? 0 : order.waste(demands, target);
  Pattern pattern, best;
  for (std::uint32_t largest = 0; (largest = remaining.from(largest)) < order.size();) {
    const Int128 share = spare > 0 && target > cutting.bins ? spare / (target - cutting.bins) : 0;
    std::int64_t room = order.capacity, least_room = INT64_MAX;
    pattern.clear();
    // The fillings come in lexicographic order: each drops the last copy of the one before, and fills up.
    for (std::uint32_t from = largest, tried = 0;; ++tried) {
      while ((from = remaining.from(order.first_fitting(room, from))) < order.size()) {
        meter.spend();
        pattern.push_back({from, std::min(demands[from], room / order.sizes[from])});
        room -= pattern.back().copies * order.sizes[from++];
      }
      if (room < least_room) {
        least_room = room;
        best = pattern;
      }
      if (room <= share || std::cmp_equal(tried, tries)) break;
      if (pattern.size() == 1 && pattern[0].copies == 1) break;
      from = pattern.back().item + 1;
      room += order.sizes[from - 1];
      if (--pattern.back().copies == 0) pattern.pop_back();
      meter.spend();
    }
    const std::int64_t times = most_times(best, demands);
    subtract(best, times, demands);
    spare -= Int128{times} * least_room;
    cutting.add(best, times);
  }
  return cutting;
}

}  // namespace brood::binpack
