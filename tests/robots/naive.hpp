// Plays every choice in every minute. It only merges equal states, drops poorer ones, and ignores stock that
// could never be spent.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/families/robots/state.hpp"

namespace brood::robots {

inline int naive_geodes(const Blueprint& b, const State& start, int minutes) {
  using Amounts = std::array<int, 4>;
  const std::array<Amounts, 5> prices = {{{b.ore_robot_ore, 0, 0, 0},
                                          {b.clay_robot_ore, 0, 0, 0},
                                          {b.obsidian_robot_ore, b.obsidian_robot_clay, 0, 0},
                                          {b.geode_robot_ore, 0, b.geode_robot_obsidian, 0},
                                          {}}};
  Amounts dearest = {};
  for (const Amounts& price : prices)
    std::ranges::transform(price, dearest, dearest.begin(), std::ranges::max);
  const auto covers = [](const Amounts& rich, const Amounts& poor) {
    return std::ranges::equal(rich, poor, std::greater_equal());
  };

  std::map<Amounts, std::vector<Amounts>> layer;  // Stocks, by robots.
  layer[{start.fleet.ore, start.fleet.clay, start.fleet.obsidian, 0}] = {
      {start.stock.ore, start.stock.clay, start.stock.obsidian, start.stock.geodes}};
  for (int left = minutes; left-- > 0;) {
    std::map<Amounts, std::vector<Amounts>> next;
    for (const auto& [robots, stocks] : layer) {
      for (const Amounts& stock : stocks) {
        for (std::size_t kind = 0; kind < prices.size(); ++kind) {
          if (!covers(stock, prices[kind])) continue;
          Amounts new_stock = stock, new_robots = robots;
          if (kind < 3) ++new_robots[kind];
          if (kind == 3) new_stock[3] += left;
          for (int m = 0; m < 3; ++m) {
            new_robots[m] = std::min(new_robots[m], dearest[m]);
            new_stock[m] = std::min(stock[m] + robots[m] - prices[kind][m],
                                    dearest[m] + (dearest[m] - new_robots[m]) * left);
          }
          std::vector<Amounts>& kept = next[new_robots];
          if (std::ranges::any_of(kept, [&](const Amounts& other) { return covers(other, new_stock); }))
            continue;
          std::erase_if(kept, [&](const Amounts& other) { return covers(new_stock, other); });
          kept.push_back(new_stock);
        }
      }
    }
    layer = std::move(next);
  }
  int best = 0;
  for (const auto& [robots, stocks] : layer) {
    for (const Amounts& stock : stocks) best = std::max(best, stock[3]);
  }
  return best;
}

inline Blueprint random_blueprint(Random& random, int least, int most_ore, int most_other) {
  const auto cost = [&](int most) { return static_cast<std::int16_t>(random.between(least, most)); };
  return {
      1, cost(most_ore), cost(most_ore), cost(most_ore), cost(most_other), cost(most_ore), cost(most_other)};
}

}  // namespace brood::robots
