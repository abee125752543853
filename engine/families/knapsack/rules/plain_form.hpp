// Many side rules are a plain knapsack in disguise, and keep its fast methods.
//
// Minimising is maximising the negated values, and "at least" is "at most" of the negated weights. If an
// item's weights are then all negative, all its copies are packed, and the knapsack chooses those to take out
// again. "Exactly" is "at most", with a reward for each unit of weight that outweighs all values: the best
// packing is then full if any is.
#pragma once

#include "engine/core/text.hpp"
#include "engine/families/knapsack/rules/ranges.hpp"

namespace brood::knapsack {

class PlainForm {
 public:
  // Nothing if the rules have none. The arguments must outlive it.
  static std::optional<PlainForm> of(const Problem& problem, const Rules& rules, const Ranges& ranges);

  // Nothing if a capacity of it would be negative, as there is no packing then.
  const std::optional<Problem>& plain() const { return plain_; }
  // The answer to the original problem. `loosest` is a bound for it.
  Packing translate(const Packing& answer, std::int64_t loosest) const;

 private:
  PlainForm(const Problem& problem, const Rules& rules, const Ranges& ranges)
      : problem_(problem), rules_(rules), ranges_(ranges) {}

  bool orient(int sign_of_equations);
  void add_rows();
  bool add_values();
  // The copies of an item when the plain knapsack takes none.
  std::int64_t origin(std::size_t item) const {
    return turns_[item] < 0 ? ranges_.high[item] : ranges_.low[item];
  }

  const Problem& problem_;
  const Rules& rules_;
  const Ranges& ranges_;
  std::vector<std::pair<std::size_t, int>> rows_;  // The dimensions that can bind, each with its sign.
  std::vector<int>
      turns_;  // What a copy in the plain knapsack adds to the item's: 1, -1, or 0 if it is fixed.
  std::optional<Problem> plain_;
  std::optional<Int128> gain_offset_;  // A packing's gain less its plain value, where that is constant.
};

}  // namespace brood::knapsack
