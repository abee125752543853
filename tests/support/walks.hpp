// Driving a puzzle's search in tests.
#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/cp/parameters.hpp"
#include "engine/search/walk.hpp"

namespace brood::testing {

// Clauses are deleted, and the search restarts, at every chance.
inline constexpr cp::Parameters hurried{.learnt_clauses = 1, .restart_conflicts = 1, .restart_margin = 0};

// Every solution, in order. With `splitting`, a branch is given away at every chance, and walked afterwards.
inline std::vector<search::Solution> solutions_of(std::unique_ptr<search::Walk> first,
                                                  bool splitting = false) {
  std::vector<search::Solution> solutions;
  std::vector<std::unique_ptr<search::Walk>> waiting;
  if (first) waiting.push_back(std::move(first));
  while (!waiting.empty()) {
    const std::unique_ptr<search::Walk> walk = std::move(waiting.back());
    waiting.pop_back();
    for (search::Walk::Step step{}; (step = walk->advance()) != search::Walk::Step::finished;) {
      if (step == search::Walk::Step::solution) walk->save(solutions.emplace_back());
      if (auto branch = splitting ? walk->split() : nullptr) waiting.push_back(std::move(branch));
    }
  }
  return solutions;
}

inline std::vector<search::Solution> sorted(std::vector<search::Solution> solutions) {
  // Comparing the vectors themselves draws a false warning from GCC 12.
  std::ranges::sort(solutions, {}, [](const search::Solution& bytes) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  });
  return solutions;
}

}  // namespace brood::testing
