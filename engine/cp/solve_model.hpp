// Solves a model: presolves it, loads it into each thread's solver, searches, and checks what is found.
#pragma once

#include <functional>
#include <string_view>

#include "engine/cp/solve.hpp"
#include "engine/model/model.hpp"

namespace brood::cp {

// It hears only of solutions that the checker has passed.
struct Listener {
  // As `Publish`, with the text that `format` made.
  std::function<bool(const model::Assignment&, std::string_view)> publish;
  // Optional. It may run on several threads at once, and for solutions that are never published.
  std::function<void(const model::Assignment&, Text&)> format = nullptr;
};

// The verdict's bound is in the model's own sense, and so an upper one when it maximises; so is the
// progress. With tie-breakers, both are those of the first objective. Throws model::Error
// at a limit of the solver, overflow among them.
Verdict solve(const model::Model& model, const Settings& settings, const Listener& listener);

// For a search inside another, which checks what it takes over. It hears of each better solution.
Verdict solve_unchecked(model::Model model, const Settings& settings,
                        const std::function<void(const model::Assignment&)>& hear);

}  // namespace brood::cp
