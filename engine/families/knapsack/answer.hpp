// The family's entry point: the best packing under any rules, and the answers to what-ifs.
#pragma once

#include "engine/families/knapsack/instance.hpp"
#include "engine/families/knapsack/rules/conflict.hpp"

namespace brood::knapsack {

// The best packing that decides an item the other way.
struct Alternative {
  std::uint32_t item;
  bool is_forced_in;
  Packing packing;
};

// The status is `limit` also if the packing is optimal, but a what-if was stopped. Its lists then end early.
struct Answer : Packing {
  Conflict conflict;             // If a spreadsheet or a record with side rules is infeasible.
  std::vector<Packing> best;     // In order, starting with this one.
  std::vector<SweepStep> steps;  // By ascending amount.
  std::vector<Alternative> alternatives;
};

// Returns the steps of work done. Throws BadRecord at a limit of the optimiser.
std::uint64_t find_answer(const Instance& instance, const Context& context, Answer& answer);

}  // namespace brood::knapsack
