#include "engine/families/knapsack/rules/linear.hpp"

namespace brood::knapsack {

bool is_linear(ItemPair exclusion, const Ranges& ranges) {
  return exclusion.first == exclusion.second ||
         (ranges.high[exclusion.first] <= 1 && ranges.high[exclusion.second] <= 1);
}

void for_each_linear_rule(const Problem& problem, const Rules& rules, const Ranges& ranges,
                          const std::function<void(const LinearRule&)>& visit) {
  const auto add = [&](LinearRule rule) {
    std::erase_if(rule.terms,
                  [&](const auto& term) { return term.second == 0 || ranges.high[term.first] == 0; });
    visit(rule);
  };
  for (std::size_t row = 0; row < problem.dimensions(); ++row) {
    LinearRule rule = {{}, rules.sense(row), problem.capacities[row]};
    for (std::uint32_t item = 0; item < problem.size(); ++item)
      rule.terms.emplace_back(item, problem.weights[row][item]);
    add(std::move(rule));
  }
  std::vector<LinearRule> groups(problem.group_count,
                                 {{}, problem.exactly_one ? Sense::exactly : Sense::at_most, 1});
  for (std::uint32_t item = 0; item < problem.size(); ++item) {
    if (problem.group(item) != no_group) groups[problem.group(item)].terms.emplace_back(item, 1);
  }
  for (LinearRule& group : groups) add(std::move(group));
  for (const auto& [item, needed] : rules.requirements) {
    if (item != needed) add({{{item, 1}, {needed, -ranges.high[item]}}, Sense::at_most, 0});
  }
  for (const auto& [one, other] : rules.exclusions) {
    if (one == other) {
      add({{{one, 1}}, Sense::at_most, 0});
    } else if (is_linear({one, other}, ranges)) {
      add({{{one, 1}, {other, 1}}, Sense::at_most, 1});
    }
  }
}

}  // namespace brood::knapsack
