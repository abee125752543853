// How much the relaxation's objective has risen, for each unit that branching moved a variable one way
// (Bénichou et al., 1971). A branch is known by its literal's view, so all columns of a variable share them.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/cp/literal.hpp"

namespace brood::cp {

class PseudoCosts {
 public:
  explicit PseudoCosts(int variables) : means_(2 * static_cast<std::size_t>(variables)) {}

  void record(View view, double rise) {
    for (Mean* mean : {&means_[view], &overall_})
      mean->value += (std::max(rise, 0.0) - mean->value) / ++mean->count;
  }

  double estimate(View view) const { return means_[view].count > 0 ? means_[view].value : overall_.value; }
  int trials(View view) const { return std::min(means_[view].count, means_[opposite(view)].count); }

  // The product rule (Achterberg, 2007).
  double score(double down, double up) const {
    const double least = 1e-6 * overall_.value + 1e-12;
    return std::max(down, least) * std::max(up, least);
  }

 private:
  struct Mean {
    double value = 0;
    int count = 0;
  };

  std::vector<Mean> means_;
  Mean overall_;
};

}  // namespace brood::cp
