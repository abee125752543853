// Random integer programs against enumeration: with each subsolver, family of cuts and presolve rule alone,
// and with all of them together. BROOD_TEST_SCALE=50 runs 100,000 of them.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "engine/cp/conflict.hpp"
#include "engine/cp/solve_model.hpp"
#include "engine/model/checker.hpp"
#include "tests/support/random_program.hpp"
#include "tests/support/threads.hpp"

namespace brood::testing {
namespace {

using model::Assignment;
using model::Model;
using model::Value;

struct Solved {
  std::vector<Assignment> solutions;
  cp::Verdict verdict;
};

Solved solve_all(const Model& model, cp::Settings settings) {
  Solved solved;
  settings.limits.deadline = patience();
  solved.verdict = cp::solve(model, settings, {[&](const Assignment& found, std::string_view) {
                               solved.solutions.push_back(found);
                               return true;
                             }});
  return solved;
}

std::optional<Value> best_of(const Model& model, const std::vector<Assignment>& solutions) {
  std::optional<Value> best;
  for (const Assignment& solution : solutions) {
    const Value value = solution.value(model.objective);
    if (!best || (model.objective.sense == model::Sense::maximize ? value > best : value < best))
      best = value;
  }
  return best;
}

TEST(Optimisation, EveryTechniqueAgreesWithEnumeration) {
  Random random(11);
  std::map<std::string_view, std::uint64_t> work;
  std::uint64_t feasible = 0;
  for (std::uint64_t round = 0; round < scaled(2000); ++round) {
    const Model model = random_program(random, round % 8 == 0);
    const std::vector<Assignment> all = all_solutions(model);
    feasible += all.empty() ? 0 : 1;
    for (std::uint64_t mix = 0; mix < 4; ++mix) {
      SCOPED_TRACE(concat("round ", round, ", mix ", mix));
      Solved solved;
      on_threads(round % 16 == 1 && mix == 0 ? 3 : 1, [&] {
        solved = solve_all(
            model, {.free_search = true, .seed = round, .parameters = hurried_parameters(random, mix > 0)});
      });
      Text turns;
      for (const cp::SubsolverStatistics& each : solved.verdict.statistics.subsolvers) {
        work[each.name] += each.work;
        if (each.work > 0) turns << each.name << ' ' << each.work << ' ';
      }
      ASSERT_EQ(solved.verdict.complete, model.optimises() || all.empty()) << turns.view();
      ASSERT_EQ(best_of(model, solved.solutions), best_of(model, all)) << turns.view();
    }
  }
  EXPECT_GT(feasible, scaled(2000) / 2);
  for (const auto& [name, spent] : work) EXPECT_GT(spent, 0) << name;
}

TEST(Optimisation, PresolveKeepsEverySolutionOfAnEnumeration) {
  Random random(12);
  for (std::uint64_t round = 0; round < scaled(400); ++round) {
    Model model = random_program(random, round % 8 == 0);
    model.objective = {};
    model::Builder builder(model);
    std::vector<int> shown;
    for (int variable = 0; variable < model.variable_count(); ++variable) {
      if (random.below(4) > 0) builder.show(builder.add_atom(model.atom_of(shown.emplace_back(variable))));
    }
    const auto views = [&](const std::vector<Assignment>& solutions) {
      std::multiset<std::vector<Value>> seen;
      for (const Assignment& solution : solutions) {
        std::vector<Value> values;
        values.reserve(shown.size());
        for (const int variable : shown) values.push_back(solution.values[variable]);
        seen.insert(values);
      }
      return seen;
    };
    const std::multiset expected = views(all_solutions(model));
    Solved solved;
    on_threads(1, [&] { solved = solve_all(model, {.enumerate = true}); });
    const std::set distinct(expected.begin(), expected.end());
    ASSERT_EQ(views(solved.solutions), std::multiset(distinct.begin(), distinct.end())) << round;
  }
}

TEST(Optimisation, TieBreakersGiveTheLexicographicOptimum) {
  Random random(13);
  for (std::uint64_t round = 0; round < scaled(100); ++round) {
    Model model = random_program(random, false);
    model::Builder builder(model);
    builder.set_objective(model::Sense::minimize, {{1, model.atom_of(0)}, {1, model.atom_of(1)}});
    builder.add_tie_breaker(model::Sense::maximize, {{1, model.atom_of(2)}, {-1, model.atom_of(0)}});
    builder.add_tie_breaker(model::Sense::minimize, {{1, model.atom_of(3)}});
    const auto key = [&](const Assignment& each) {
      return std::array{each.value(model.objective), -each.value(model.tie_breakers[0]),
                        each.value(model.tie_breakers[1])};
    };
    const std::vector<Assignment> all = all_solutions(model);
    const Solved solved = solve_all(model, {});
    ASSERT_TRUE(solved.verdict.complete);
    ASSERT_EQ(solved.solutions.empty(), all.empty());
    if (all.empty()) continue;
    EXPECT_EQ(key(solved.solutions.back()), key(std::ranges::min(all, {}, key))) << round;
    EXPECT_TRUE(std::ranges::is_sorted(solved.solutions, std::greater(), key));
  }
}

TEST(Optimisation, AStopAtTheGapIsWithinItAndClaimsNoOptimum) {
  Random random(14);
  int stops = 0;
  for (std::uint64_t round = 0; round < scaled(200); ++round) {
    const Model model = random_program(random, false);
    const Solved solved =
        solve_all(model, {.free_search = true, .parameters = hurried_parameters(random, false), .gap = 0.3});
    if (!solved.verdict.within_gap) continue;
    ++stops;
    const cp::Progress last{best_of(model, solved.solutions), solved.verdict.bound};
    EXPECT_FALSE(solved.verdict.complete);
    EXPECT_LE(last.gap().value_or(1), 0.3);
    const Value optimum = best_of(model, all_solutions(model)).value_or(0);
    EXPECT_LE((optimum - last.objective.value_or(0)) * (optimum - last.bound.value_or(0)), 0) << round;
  }
  EXPECT_GT(stops, 10);
}

TEST(Optimisation, AConflictIsInfeasibleAndMinimal) {
  Random random(15);
  int conflicts = 0;
  for (std::uint64_t round = 0; round < scaled(200); ++round) {
    const Model model = random_program(random, false);
    if (!all_solutions(model).empty()) continue;
    ++conflicts;
    std::vector<std::vector<int>> groups;
    groups.reserve(model.constraints.size());
    for (int index = 0; index < std::ssize(model.constraints); ++index) groups.push_back({index});
    const cp::Conflict conflict = cp::minimal_conflict(model, groups, {});
    EXPECT_TRUE(conflict.minimal);
    for (int spared = -1; spared < std::ssize(conflict.groups); ++spared) {
      Model part = model;
      part.constraints.clear();
      for (int place = 0; place < std::ssize(conflict.groups); ++place) {
        if (place != spared) part.constraints.push_back(model.constraints[conflict.groups[place]]);
      }
      std::vector<bool> used(part.variables.size());
      for (const model::Constraint& each : part.constraints)
        part.for_each_variable(each, [&](model::Atom atom) { used[atom.variable] = true; });
      for (std::size_t variable = 0; variable < used.size(); ++variable) {
        if (!used[variable]) part.variables[variable].domain = model::Builder(part).add_range(0, 0);
      }
      EXPECT_EQ(all_solutions(part).empty(), spared < 0) << round;
    }
  }
  EXPECT_GT(conflicts, 10);
}

}  // namespace
}  // namespace brood::testing
