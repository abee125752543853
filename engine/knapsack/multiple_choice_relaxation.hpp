// The linear program of a multiple-choice knapsack: its bound, a first selection, and the classes that the
// gap between the two leaves free.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/knapsack/multiple_choice.hpp"
#include "engine/knapsack/price.hpp"

namespace brood::knapsack {

// In place of an item: a class gives none.
inline constexpr std::uint32_t nothing = UINT32_MAX;

// A class in which some other choice than the relaxation's may be part of the answer.
struct FreeClass {
  std::int64_t loss;  // No other choice loses less.
  std::uint32_t item_class;
  float rate;  // The least loss for a unit of weight moved; set when a core is chosen.
};

// It keeps its arrays from one problem to the next. A call with a meter may throw Stopped.
class MultipleChoiceRelaxation {
 public:
  // `all` is the sum of the classes' heaviest items, which must not fit.
  void relax(const ItemClasses& classes, Item all, Meter& meter);
  // A first solution. The better it is, the more classes the bound settles.
  void fill_greedily(const ItemClasses& classes, Meter& meter, Selection& best);
  // Drops the free classes that `best` settles. The test is strict, so every selection of the best value
  // survives it, and the tie-break with them.
  void fix_classes(const Selection& best, Meter& meter);

  Price price() const { return price_; }
  std::int64_t bound() const { return static_cast<std::int64_t>(bound_ / price_.weight); }
  // Scaled, as the price's reduced costs are.
  Int128 gap_above(const Selection& selection) const {
    return bound_ - Int128{selection.value} * price_.weight;
  }
  // A choice of best reduced cost from each class.
  const Selection& selection() const { return relaxed_; }
  std::uint32_t chosen(std::uint32_t item_class) const { return chosen_[item_class]; }
  // By ascending class.
  const std::vector<FreeClass>& free_classes() const { return free_classes_; }

 private:
  template <class Wide>
  Wide choose_by_reduced_cost(const ItemClasses& classes, Meter& meter);
  void collect_relaxed(const ItemClasses& classes, Meter& meter);

  PriceFinder finder_;
  Price price_;
  Int128 bound_ = 0;  // Scaled.
  Selection relaxed_;
  std::vector<std::uint32_t> chosen_;  // The same by class, or `nothing`.
  std::vector<std::int64_t> losses_;
  std::vector<FreeClass> free_classes_;
};

}  // namespace brood::knapsack
