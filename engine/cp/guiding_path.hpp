// A position in a depth-first search, which stands for all that is left of its tree: the subtree below the
// last step, and the other side of every step that is still open. Paths split into disjoint paths, and mean
// the same in every worker, so threads can share a tree without repeating a solution.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "engine/cp/literal.hpp"

namespace brood::cp {

struct Step {
  Lit lit;
  bool open = false;       // Its negation is still to be searched.
  bool auxiliary = false;  // The steps before it settle all that tells solutions apart.
};

struct GuidingPath {
  std::vector<Step> steps;

  int depth() const { return static_cast<int>(steps.size()); }

  // Leaves the subtree below the first `depth` steps for the next one. False if there is none.
  bool leave(int depth) {
    steps.resize(depth);
    while (!steps.empty() && !steps.back().open) steps.pop_back();
    if (steps.empty()) return false;
    steps.back() = {~steps.back().lit, false, steps.back().auxiliary};
    return true;
  }

  // Drops each closed step that one soon after it implies, as x >= 2 does x >= 1. Trying a variable's values
  // in turn leaves a step for each, and every restart would take them all again.
  void shorten() {
    constexpr std::size_t reach = 16;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Step step = steps[i];
      const std::size_t end = std::min(steps.size(), i + reach);
      bool implied = false;
      // Not past an open step, whose other side still needs this one.
      for (std::size_t later = i + 1; !step.open && !implied && later < end && !steps[later].open; ++later)
        implied = steps[later].lit.view == step.lit.view && steps[later].lit.bound >= step.lit.bound;
      if (!implied) steps[kept++] = step;
    }
    steps.resize(kept);
  }

  int essential_depth() const {
    return static_cast<int>(std::ranges::find_if(steps, &Step::auxiliary) - steps.begin());
  }

  // Gives away the shallowest open branch, which is likely the largest.
  std::optional<GuidingPath> split() {
    const auto end = steps.begin() + essential_depth();
    const auto step = std::find_if(steps.begin(), end, [](const Step& each) { return each.open; });
    if (step == end) return std::nullopt;
    step->open = false;
    GuidingPath other{{steps.begin(), step + 1}};
    other.steps.back().lit = ~step->lit;
    return other;
  }
};

}  // namespace brood::cp
