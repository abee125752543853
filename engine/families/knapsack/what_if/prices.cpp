#include "engine/families/knapsack/what_if/prices.hpp"

#include <cmath>

#include "engine/families/knapsack/rules/linear.hpp"
#include "engine/lp/simplex.hpp"

namespace brood::knapsack {
namespace {

// For each linear rule. `sizes` gets a number that neither the rule's sum nor its amount exceeds in size.
std::vector<double> suggest_prices(const Problem& problem, const Rules& rules, const Ranges& ranges,
                                   Kernel kernel, const SearchLimits& limits, std::vector<double>& sizes) {
  LimitGuard guard(limits);
  std::vector<double> costs(problem.size());
  for (std::size_t item = 0; item < costs.size(); ++item)
    costs[item] = -static_cast<double>(rules.direction() * problem.values[item]);
  lp::Simplex simplex(std::move(costs), kernel);
  for (int item = 0; item < simplex.columns(); ++item)
    simplex.set_bounds(item, static_cast<double>(ranges.low[item]), static_cast<double>(ranges.high[item]));
  std::vector<int> rows;  // The rule of each.
  for_each_linear_rule(problem, rules, ranges, [&](const LinearRule& rule) {
    const auto amount = static_cast<double>(rule.amount);
    double size = std::abs(amount) + 1;
    std::vector<lp::Entry> entries;
    for (const auto& [item, weight] : rule.terms) {
      entries.push_back({static_cast<int>(item), static_cast<double>(weight)});
      size += std::abs(static_cast<double>(weight)) * static_cast<double>(ranges.high[item]);
    }
    if (!entries.empty()) {
      simplex.add_row(entries, rule.sense == Sense::at_most ? -size : amount,
                      rule.sense == Sense::at_least ? size : amount);
      rows.push_back(static_cast<int>(sizes.size()));
    }
    sizes.push_back(size);
  });
  constexpr int most_turns = 200;
  for (int turn = 0; turn < most_turns; ++turn) {
    guard.check(simplex.bytes());
    if (simplex.solve({.work = 1'000'000}) != lp::Status::paused) break;
  }
  std::vector<lp::Entry> duals;
  simplex.duals(duals);
  std::vector<double> prices(sizes.size());
  for (const auto& [row, dual] : duals) prices[rows[row]] = -dual;
  return prices;
}

}  // namespace

RulePrices price_rules(const Problem& problem, const Rules& rules, const Ranges& ranges, Kernel kernel,
                       const SearchLimits& limits) {
  std::vector<double> sizes;
  std::vector<double> prices = suggest_prices(problem, rules, ranges, kernel, limits, sizes);
  double size = 0x1p64;  // No sum that a bound needs is larger.
  for (std::size_t rule = 0; rule < prices.size(); ++rule) size += std::abs(prices[rule]) * sizes[rule];
  if (!(size < 0x1p120)) {
    std::ranges::fill(prices, 0);
    size = 0x1p64;
  }
  RulePrices priced;
  priced.shift = 120 - std::ilogb(size);
  for (const std::int64_t value : problem.values)
    priced.reduced_gains.push_back(rules.direction() * value * (Int128{1} << priced.shift));
  auto next = prices.begin();
  for_each_linear_rule(problem, rules, ranges, [&](const LinearRule& rule) {
    const auto price = static_cast<Int128>(std::ldexp(*next++, priced.shift));
    if (rule.sense == (price > 0 ? Sense::at_least : Sense::at_most)) return;  // It bounds the other side.
    priced.base += price * rule.amount;
    for (const auto& [item, weight] : rule.terms) priced.reduced_gains[item] -= price * weight;
  });
  return priced;
}

}  // namespace brood::knapsack
