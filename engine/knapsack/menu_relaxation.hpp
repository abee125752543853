// The linear program of a multiple-choice knapsack: its bound, a first selection, and the menus that the gap
// between the two leaves in doubt.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/knapsack/menus.hpp"
#include "engine/knapsack/price.hpp"

namespace brood::knapsack {

// In place of an item: a menu gives none.
inline constexpr std::uint32_t nothing = UINT32_MAX;

// A menu in which some other choice than the relaxation's may be part of the answer.
struct Doubt {
  std::int64_t loss;  // No other choice loses less.
  std::uint32_t menu;
  float rate;  // The least loss for a unit of weight moved; set when a core is chosen.
};

// It keeps its arrays from one problem to the next. A call with a meter may throw Stopped.
class MenuRelaxation {
 public:
  // `all` is the sum of the menus' heaviest items, which must not fit.
  void relax(const Menus& menus, Item all, Meter& meter);
  // A first solution. The better it is, the more menus the bound settles.
  void fill_greedily(const Menus& menus, Meter& meter, Selection& best);
  // Drops the doubts that `best` settles. The test is strict, so every selection of the best value survives
  // it, and the tie-break with them.
  void settle_doubts(const Selection& best, Meter& meter);

  Price price() const { return price_; }
  std::int64_t bound() const { return static_cast<std::int64_t>(bound_ / price_.weight); }
  // Scaled, as the price's surpluses are.
  Int128 gap_above(const Selection& selection) const {
    return bound_ - Int128{selection.value} * price_.weight;
  }
  // A choice of best surplus from each menu.
  const Selection& selection() const { return relaxed_; }
  std::uint32_t chosen(std::uint32_t menu) const { return chosen_[menu]; }
  // By ascending menu.
  const std::vector<Doubt>& doubts() const { return doubts_; }

 private:
  template <class Wide>
  Wide choose_by_surplus(const Menus& menus, Meter& meter);
  void collect_relaxed(const Menus& menus, Meter& meter);

  PriceFinder finder_;
  Price price_;
  Int128 bound_ = 0;  // Scaled.
  Selection relaxed_;
  std::vector<std::uint32_t> chosen_;  // The same by menu, or `nothing`.
  std::vector<std::int64_t> losses_;
  std::vector<Doubt> doubts_;
};

}  // namespace brood::knapsack
