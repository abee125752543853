// Finds the undominated among thousands of stocks in about the time that sorting them takes. Comparing them
// in pairs is quadratic, and one large fleet would then be half of a layer's work, on one thread.
//
// Stocks are taken in descending order of geodes, then obsidian, ore and clay, so whatever dominates a stock
// comes before it. A table holds, for each amount of ore and clay, the most obsidian of the stocks so far
// that have at least those amounts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/families/robots/state.hpp"

namespace brood::robots {

class Skyline {
 public:
  // Calls keep(place) for each stock that no other dominates, and for the first of equal ones. It does
  // nothing, and returns false, if the stocks are few or their ore and clay vary too widely.
  template <class Keep>
  bool find(std::span<const Stock> stocks, const Keep& keep) {
    if (stocks.size() < fewest || stocks.size() > place_mask) return false;
    Stock least = stocks[0], most = stocks[0];
    for (const Stock stock : stocks) {
      least = {std::min(least.ore, stock.ore), std::min(least.clay, stock.clay), 0, 0};
      most = {std::max(most.ore, stock.ore), std::max(most.clay, stock.clay), 0, 0};
    }
    const std::size_t width = most.clay - least.clay + 1, cells = (most.ore - least.ore + 1) * width;
    if (cells > cell_mask) return false;

    keys_.resize(stocks.size());
    for (std::size_t place = 0; place < stocks.size(); ++place) {
      const Stock stock = stocks[place];
      const std::uint64_t cell = (stock.ore - least.ore) * width + stock.clay - least.clay;
      // No amount reaches 2^15.
      keys_[place] = (std::uint64_t{stock.geodes} << 31 | std::uint64_t{stock.obsidian} << 16 | cell)
                         << place_bits |
                     (place_mask - place);
    }
    std::ranges::sort(keys_, std::greater());

    beaten_below_.assign(cells, 0);
    for (const std::uint64_t key : keys_) {
      const std::size_t cell = key >> place_bits & cell_mask, place = place_mask - (key & place_mask);
      const auto level = static_cast<Word>(stocks[place].obsidian + 1);
      if (beaten_below_[cell] >= level) continue;
      keep(place);
      // The table never falls towards less ore or less clay, so each walk ends at the first cell high enough.
      const std::size_t clay = cell % width;
      for (std::size_t rows = cell / width + 1; rows > 0 && beaten_below_[(rows - 1) * width + clay] < level;
           --rows) {
        Word* const row = &beaten_below_[(rows - 1) * width];
        for (std::size_t end = clay + 1; end > 0 && row[end - 1] < level; --end) row[end - 1] = level;
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t fewest = 512;
  static constexpr int place_bits = 18;
  static constexpr std::uint64_t place_mask = (1 << place_bits) - 1, cell_mask = (1 << 16) - 1;

  std::vector<std::uint64_t> keys_;
  std::vector<Word> beaten_below_;  // One more than the most obsidian, by ore and clay.
};

}  // namespace brood::robots
