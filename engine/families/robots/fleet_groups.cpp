#include "engine/families/robots/fleet_groups.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace brood::robots {

// A counting sort, with the groups numbered as they are met.
kernels::StockColumns FleetGroups::sort_by_fleet(std::span<const State> states) {
  slots_.assign(std::bit_ceil(2 * states.size() + 2), {});
  const int shift = 64 - std::countr_zero(slots_.size());
  groups_.resize(states.size());
  ends_.clear();
  for (std::size_t place = 0; place < states.size(); ++place) {
    const std::uint32_t key = key_of(states[place].fleet);
    std::size_t slot = key * 0x9e3779b97f4a7c15 >> shift;
    while (slots_[slot].key != key && slots_[slot].key != 0) slot = (slot + 1) & (slots_.size() - 1);
    if (slots_[slot].key == 0) {
      slots_[slot] = {key, static_cast<std::uint32_t>(ends_.size())};
      ends_.push_back(0);
    }
    ++ends_[groups_[place] = slots_[slot].group];
  }
  std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
  constexpr std::size_t margin = kernels::dominance_margin;
  // An odd number of cache lines, so that the columns do not share sets.
  const std::size_t pitch = ((states.size() + 2 * margin) / 64 * 2 + 3) * 32;
  if (columns_.size() < 5 * pitch) columns_.resize(5 * pitch);
  places_.resize(states.size());
  Word* const first = columns_.data() + margin;
  for (std::uint32_t place = 0; place < states.size(); ++place) {
    const std::uint32_t group = groups_[place], sorted = ends_[group]++;
    const Stock stock = states[place].stock;
    first[sorted] = stock.ore;
    first[pitch + sorted] = stock.clay;
    first[2 * pitch + sorted] = stock.obsidian;
    first[3 * pitch + sorted] = stock.geodes;
    first[4 * pitch + sorted] = static_cast<Word>(2 * group);
    places_[sorted] = place;
  }
  std::fill_n(first + 4 * pitch - margin, margin, 1);
  std::fill_n(first + 4 * pitch + states.size(), margin, 1);
  return {{first, first + pitch, first + 2 * pitch, first + 3 * pitch}, first + 4 * pitch, states.size()};
}

// Of a group too large for all its states to have met, compares those that are left.
void FleetGroups::mark_in_large_group(std::span<const State> states, std::uint32_t begin, std::uint32_t end,
                                      Kernel kernel) {
  stocks_.clear();
  tags_.clear();
  for (std::uint32_t sorted = begin; sorted < end; ++sorted) {
    const std::uint64_t bit = std::uint64_t{1} << sorted % 64;
    if ((marks_[sorted / 64] & bit) != 0) continue;
    marks_[sorted / 64] |= bit;
    stocks_.push_back(states[places_[sorted]].stock);
    tags_.push_back(sorted);
  }
  const auto unmark = [&](std::uint32_t sorted) { marks_[sorted / 64] ^= std::uint64_t{1} << sorted % 64; };
  if (skyline_.find(stocks_, [&](std::size_t place) { unmark(tags_[place]); })) return;
  scratch_.resize(tags_.size() + kernels::dominance_slack);
  // Once in each direction, as the kernel looks only at earlier states.
  for (int pass = 0; pass < 2; ++pass) {
    tags_.resize(
        kernels::drop_dominated(kernel, stocks_.data(), tags_.data(), tags_.size(), scratch_.data()));
    stocks_.resize(tags_.size());
    std::ranges::reverse(stocks_);
    std::ranges::reverse(tags_);
  }
  for (const std::uint32_t sorted : tags_) unmark(sorted);
}

std::span<const std::uint32_t> FleetGroups::undominated(std::span<const State> states, Kernel kernel) {
  marks_.assign(states.size() / 64 + 1, 0);
  kernels::mark_dominated(kernel, sort_by_fleet(states), marks_.data());
  for (std::uint32_t begin = 0; const std::uint32_t end : ends_) {
    if (end - begin > kernels::dominance_reach + 1) mark_in_large_group(states, begin, end, kernel);
    begin = end;
  }
  std::size_t remaining = 0;
  for (std::size_t sorted = 0; sorted < states.size(); ++sorted) {
    places_[remaining] = places_[sorted];
    remaining += ~marks_[sorted / 64] >> sorted % 64 & 1;
  }
  return {places_.data(), remaining};
}

}  // namespace brood::robots
