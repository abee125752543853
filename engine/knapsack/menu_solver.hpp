// Solves a multiple-choice knapsack exactly: bounds fix most menus, and a dynamic program decides the rest.
// docs/swarm.md describes the method.
#pragma once

#include <cstddef>

#include "engine/knapsack/menu_core.hpp"
#include "engine/knapsack/sieve.hpp"

namespace brood::knapsack {

// For one thread at a time. It keeps its arrays from one call to the next.
class MenuSolver {
 public:
  // Of those arrays, and of the menus.
  static constexpr std::size_t bytes_for_each_item = 120;

  // A limit leaves the best selection found, with Status::limit.
  void solve(const Menus& menus, Meter& meter, Selection& best, Method method = Method::automatic);

 private:
  void solve_sifted(const Menus& menus, Item all, Meter& meter, Selection& best, Method method);

  Sieve sieve_;
  MenuRelaxation relaxation_;
  MenuCore core_;
  Table table_;
};

}  // namespace brood::knapsack
