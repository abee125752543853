#include "engine/families/knapsack/rules/optimiser.hpp"

#include <array>

#include "engine/cp/solve_model.hpp"
#include "engine/families/knapsack/rules/linear.hpp"
#include "engine/model/builder.hpp"
#include "engine/search/arena.hpp"

namespace brood::knapsack {
namespace {

// The first variables are the items' copies.
model::Model model_of(const Problem& problem, const Rules& rules, const Ranges& ranges, LimitGuard& guard) {
  using model::Addend;
  using model::Relation;
  model::Model model;
  model::Builder builder(model);
  std::vector<Addend> objective;
  for (std::size_t item = 0; item < problem.size(); ++item) {
    const model::Atom copies = builder.add_integer(ranges.low[item], ranges.high[item]);
    if (problem.values[item] != 0 && ranges.high[item] != 0)
      objective.push_back({problem.values[item], copies});
    if (item % 4096 == 0) guard.check(model.bytes());
  }
  if (!objective.empty())
    builder.set_objective(rules.minimize ? model::Sense::minimize : model::Sense::maximize,
                          std::move(objective));
  for_each_linear_rule(problem, rules, ranges, [&](const LinearRule& rule) {
    std::vector<Addend> terms;
    terms.reserve(rule.terms.size());
    for (const auto& [item, weight] : rule.terms)
      terms.push_back({weight, model.atom_of(static_cast<int>(item))});
    const Relation relation = rule.sense == Sense::exactly    ? Relation::equal
                              : rule.sense == Sense::at_least ? Relation::at_least
                                                              : Relation::at_most;
    // No sum reaches the edge of 64 bits, and `find_ranges` has refused amounts that no sum can meet.
    builder.add_linear(terms, relation, std::clamp(rule.amount, -model::max_value, model::max_value));
    guard.check(model.bytes());
  });
  for (const auto& [one, other] : rules.exclusions) {
    if (is_linear({one, other}, ranges)) continue;
    const model::Atom takes_one = builder.add_integer(0, 1);
    const std::int64_t most_of_other = ranges.high[other];
    builder.add_linear(
        std::array{Addend{1, model.atom_of(static_cast<int>(one))}, Addend{-ranges.high[one], takes_one}},
        Relation::at_most, 0);
    builder.add_linear(
        std::array{Addend{1, model.atom_of(static_cast<int>(other))}, Addend{most_of_other, takes_one}},
        Relation::at_most, most_of_other);
  }
  return model;
}

}  // namespace

Packing optimise(const Problem& problem, const Rules& rules, const Ranges& ranges, std::int64_t loosest,
                 const Context& context, std::uint64_t& work) {
  cp::Settings settings;
  settings.free_search = true;
  settings.limits = context.start();
  Packing packing;
  cp::Verdict verdict;
  try {
    LimitGuard guard(settings.limits);
    const model::Model model = model_of(problem, rules, ranges, guard);
    const auto keep = [&](const model::Assignment& found, std::string_view) {
      packing = packing_of(problem, found.values);
      return model.optimises();
    };
    search::on_one_thread([&] { verdict = cp::solve(model, settings, {keep}); });
    verdict.complete |= packing.found && !model.optimises();
  } catch (const Stopped&) {
    verdict.complete = false;
  } catch (const model::Error& error) {
    throw BadRecord(nullptr, error.what());
  }
  work += verdict.statistics.propagations;
  packing.status = !verdict.complete ? Status::limit : packing.found ? Status::optimal : Status::infeasible;
  if (verdict.complete) return packing;
  const std::int64_t bound = verdict.bound.value_or(loosest);
  packing.bound = rules.minimize ? std::max(bound, loosest) : std::min(bound, loosest);
  return packing;
}

}  // namespace brood::knapsack
