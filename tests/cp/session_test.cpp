#include "engine/cp/session.hpp"

#include <gtest/gtest.h>

#include <optional>

#include "engine/core/random.hpp"
#include "engine/model/builder.hpp"
#include "engine/model/checker.hpp"

namespace brood::cp {
namespace {

// The least cost of a solution under the assumptions, by trying every assignment.
std::optional<Value> cheapest_by_enumeration(const model::Model& model, Assumptions assumptions) {
  const model::Model whole = with_assumptions(model, assumptions);
  model::Assignment assignment{std::vector<Value>(model.variables.size()), {}};
  std::optional<Value> least;
  for (int variable = 0; variable < model.variable_count();) {
    if (!model::find_violation(whole, assignment)) {
      const Value cost =
          assignment.value(model.objective) * (model.objective.sense == model::Sense::maximize ? -1 : 1);
      least = std::min(cost, least.value_or(cost));
    }
    for (variable = 0; variable < model.variable_count(); ++variable) {
      if (++assignment.values[variable] <= model.domain(variable).back().max) break;
      assignment.values[variable] = 0;
    }
  }
  return least;
}

// With the shortest turns, the incremental solver often runs out of work, and the portfolio takes over.
TEST(Session, AgreesWithEnumerationAsAModelChangesWhoeverFinishes) {
  int infeasible = 0, feasible = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Settings settings{.free_search = true};
    settings.parameters.turn = std::array{1, 30, 200'000}[seed % 3];
    settings.parameters.learnt_clauses = 2;
    settings.parameters.restart_conflicts = 1;
    model::Model model;
    model::Builder builder(model);
    const auto any_atom = [&] {
      return model.atom_of(static_cast<int>(random.below(model.variables.size())));
    };
    const auto any_sum = [&] {
      std::vector<model::Addend> terms(4);
      for (model::Addend& term : terms) term = {static_cast<Value>(random.below(9)) - 4, any_atom()};
      return terms;
    };
    for (int variable = 0; variable < 3; ++variable) builder.add_integer(0, 3);
    Session session;
    for (int step = 0; step < 10; ++step) {
      if (step % 2 == 0) step == 4 ? builder.add_integer(0, 2) : builder.add_boolean();
      builder.add_linear(any_sum(), step % 2 == 0 ? model::Relation::at_most : model::Relation::not_equal, 3);
      if (step % 3 == 1) builder.set_objective(static_cast<model::Sense>(random.below(3)), any_sum());
      if (!model.optimises()) model.objective = {};
      std::vector<model::Hint> assumptions(random.below(4));
      for (model::Hint& assumption : assumptions)
        assumption = {any_atom(), static_cast<Value>(random.below(2))};

      std::optional<Value> cost;
      const int sign = model.objective.sense == model::Sense::maximize ? -1 : 1;
      const Verdict verdict =
          session.solve(model, assumptions, settings, {[&](const model::Assignment& found, auto) {
                          for (const auto& [atom, value] : assumptions) EXPECT_EQ(found.value(atom), value);
                          EXPECT_LT(sign * found.value(model.objective), cost.value_or(INT64_MAX));
                          cost = sign * found.value(model.objective);
                          return true;
                        }});
      ASSERT_EQ(cost, cheapest_by_enumeration(model, assumptions)) << seed << ' ' << step;
      ASSERT_TRUE(verdict.complete || (cost && !model.optimises()));
      ++(cost ? feasible : infeasible);
      if (cost) continue;
      std::vector<model::Hint> core;
      for (const int place : session.core()) core.push_back(assumptions.at(place));
      ASSERT_EQ(cheapest_by_enumeration(model, core), std::nullopt) << seed << ' ' << step;
    }
  }
  EXPECT_GT(std::min(feasible, infeasible), 100);
}

}  // namespace
}  // namespace brood::cp
