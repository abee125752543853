// Clique cuts: of literals that exclude each other in pairs, at most one is true. Two exclude each other if
// the solver, given one, propagates that the other is false.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/cp/cuts/separation.hpp"

namespace brood::cp {

// It remembers what it has probed, so it lasts only as long as the relaxation keeps its columns.
class CliqueSeparator {
 public:
  explicit CliqueSeparator(const LinearModel& linear);

  // The worker must be at the root.
  void separate(Separation& separation);
  std::size_t bytes() const { return sizeof(int) * stored_ + 96 * excluded_.size(); }

 private:
  // Node 2c says that the 0-1 column c is 1, and node 2c + 1 that it is 0.
  const std::vector<int>& excluded_by(Separation& separation, int node);

  std::vector<Lit> lits_;  // By node.
  std::multimap<View, int> nodes_on_;
  std::vector<std::optional<std::vector<int>>> excluded_;  // By node, ascending.
  std::size_t stored_ = 0;
};

}  // namespace brood::cp
