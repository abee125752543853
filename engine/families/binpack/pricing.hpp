// Finds the patterns that the master's prices favour, and proves a bound from those prices.
//
// The prices are scaled to whole numbers. If no allowed pattern is then worth more than V, and all the
// demands together are worth D, every packing has at least D / V bins (Farley, 1990). That holds for any
// prices.
//
// V comes from a depth-first search, which a knapsack table bounds. The table's weights are divided by some
// unit and rounded down, which only raises its values. The unit shrinks while the search costs more than the
// table.
#pragma once

#include <span>

#include "engine/families/binpack/subproblem.hpp"

namespace brood::binpack {

// Any call may throw Stopped.
class Pricing {
 public:
  struct Result {
    std::vector<Pattern> patterns;  // Allowed ones that are worth more than a bin.
    std::int64_t bound = 0;         // On the bins of any packing that uses only allowed patterns.
  };

  // The table starts with about so many cells.
  Pricing(Meter& meter, std::size_t first_cells);

  Result price(const Subproblem& subproblem, std::span<const double> prices);
  // Every allowed pattern that a packing of the subproblem's bins can have; nothing if there are more than
  // `most`. Its bins fall short of V by B * V - D together, so none falls short by more.
  std::optional<std::vector<Pattern>> shortlist(const Subproblem& subproblem, std::span<const double> prices,
                                                std::size_t most);
  // Nothing only if no pattern is allowed that has the largest item left.
  std::optional<Pattern> any_pattern(const Subproblem& subproblem);

 private:
  template <class Cell>
  class Round;

  Meter& meter_;
  Reservation reservation_;
  std::size_t cells_;
  std::vector<std::int32_t> narrow_table_;
  std::vector<std::int64_t> wide_table_;
};

}  // namespace brood::binpack
