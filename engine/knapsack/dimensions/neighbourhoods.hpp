// The linear program's advice, and regions around a point for a local search: most kinds keep the point's
// copies, and those that the program is least sure of are open.
#pragma once

#include "engine/core/random.hpp"
#include "engine/knapsack/dimensions/descent.hpp"

namespace brood::knapsack {

// What the linear program of the whole problem says.
struct Advice {
  std::vector<double> point, reduced_costs;  // Of each kind.
  std::vector<double> prices;  // Of about the heaviest weight of each row, all times one factor.
  double objective = 0;
  std::int64_t bound = -1;
};

// For any number of copies, or for the one given. The bound is negative if no solution has that number.
Advice ask_program(const Program& program, Meter& meter, std::optional<std::int64_t> copies = std::nullopt);

// The advised point rounded down, and filled up by descending reduced cost.
std::vector<std::int64_t> round_advice(const PresolvedProblem& presolved, const Advice& advice, Meter& meter);

// Its open kinds make at most so many bundles. Among reduced costs well below `indifference`, chance chooses.
Region draw_neighbourhood(const Program& program, const Advice& advice,
                          const std::vector<std::int64_t>& centre, double indifference, std::size_t bundles,
                          Random& random, Meter& meter);

}  // namespace brood::knapsack
