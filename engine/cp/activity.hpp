// Ranks literals by how recently they took part in conflicts (VSIDS; Moskewicz et al., 2001). Neighbouring
// bounds of a wide variable share one rank, and the one met last stands for them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/cp/buckets.hpp"
#include "engine/cp/trail.hpp"

namespace brood::cp {

class Activity {
 public:
  // `retained` is the share of its score that a literal keeps at each conflict.
  Activity(const Trail& trail, double retained) : trail_(trail), retained_(retained) { grow(); }

  // Call after variables have been added to the trail.
  void grow() { variables_.resize(trail_.variable_count()); }

  void bump(Lit lit);
  // Call after each conflict.
  void decay();

  // The open literal of the highest rank, on a variable and not its negation; none if all met are decided.
  std::optional<Lit> best();

  // Call after the trail has gone back to `level`.
  void backtrack(int level);

  std::size_t bytes() const {
    return variables_.capacity() * sizeof(Variable) + 2 * atoms_.capacity() * sizeof(Atom);
  }

 private:
  struct Atom {
    double score = 0;
    Lit lit = always;
    int place = -1;  // In the heap.
  };
  struct Variable {
    Buckets buckets;
    int first_atom = -1;  // Made at the first bump.
  };

  void insert(int atom);
  void sift_up(int place);
  void pop();

  const Trail& trail_;
  double retained_;
  std::vector<Variable> variables_;
  std::vector<Atom> atoms_;
  std::vector<int> heap_;
  std::vector<std::vector<int>> parked_;  // Atoms out of the heap, by the level that decided them.
  int highest_parked_ = 0;
  double increment_ = 1;
};

}  // namespace brood::cp
