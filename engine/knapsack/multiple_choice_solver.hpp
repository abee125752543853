// Solves a multiple-choice knapsack exactly: bounds fix most classes, and a dynamic program decides the rest.
// docs/swarm.md describes the method.
#pragma once

#include <cstddef>

#include "engine/knapsack/multiple_choice_core.hpp"
#include "engine/knapsack/prefilter.hpp"

namespace brood::knapsack {

// For one thread at a time. It keeps its arrays from one call to the next.
class MultipleChoiceSolver {
 public:
  // Of those arrays, and of the classes.
  static constexpr std::size_t bytes_for_each_item = 120;

  // A limit leaves the best selection found, with Status::limit.
  void solve(const ItemClasses& classes, Meter& meter, Selection& best, Method method = Method::automatic);

 private:
  void solve_filtered(const ItemClasses& classes, Item all, Meter& meter, Selection& best, Method method);

  Prefilter prefilter_;
  MultipleChoiceRelaxation relaxation_;
  MultipleChoiceCore core_;
  Table table_;
};

}  // namespace brood::knapsack
