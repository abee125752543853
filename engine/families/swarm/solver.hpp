// Turns a planet into a multiple-choice knapsack: a class for each base, and an item for each useful force.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/families/swarm/planet.hpp"
#include "engine/knapsack/multiple_choice_solver.hpp"

namespace brood::swarm {

// For one thread at a time.
class Solver {
 public:
  // Returns the cells of the dynamic program that were filled.
  std::uint64_t solve(const Planet& planet, const Context& context, Deployment& deployment,
                      knapsack::Method method = knapsack::Method::automatic,
                      std::int64_t stride = knapsack::usual_stride);

 private:
  bool solve_small(const Planet& planet, Kernel kernel, Deployment& deployment);
  // These throw Stopped.
  bool list_single_forces(const Planet& planet, knapsack::Meter& meter);
  void list_forces(const Planet& planet, knapsack::Meter& meter);

  std::unique_ptr<kernels::SmallKnapsack> small_;
  std::vector<std::uint32_t> bases_;  // Beside the classes.
  knapsack::ItemClasses classes_;
  knapsack::MultipleChoiceSolver solver_;
  knapsack::Selection selection_;
};

}  // namespace brood::swarm
