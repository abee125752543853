// One harness for every constraint: its solutions are those of the naive definition, and under random pruning
// each explanation, each conflict and each learnt clause holds in all of them.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "engine/cp/loader/load.hpp"
#include "engine/cp/worker.hpp"
#include "tests/flatzinc/random_model.hpp"

namespace brood::testing {
namespace {

using cp::Lit;
using cp::Solution;

class Harness {
 public:
  Harness(const RandomModel& model, Random& random)
      : model_(model), program_(read_text(model.text)), random_(random) {}

  // Returns the number of explanations checked.
  std::uint64_t run() {
    collect_solutions();
    if (solutions_.size() > 200) {
      random_.shuffle(solutions_);
      solutions_.resize(200);
    }
    cp::Worker worker = make_worker();
    for (int dive = 0; dive < 12 && !::testing::Test::HasFailure() && worker.settle(); ++dive) {
      prune_at_random(worker);
      worker.restart();
    }
    return checked_;
  }

 private:
  cp::Worker make_worker() {
    const auto build = [&](cp::Encoder& encoder) {
      cp::Loaded loaded = cp::load(program_.model, encoder);
      layout_ = loaded.layout;
      return loaded.goal;
    };
    return {build, {.enumerate = true, .limits = {patience()}}, unfinished_, 0};
  }

  void collect_solutions() {
    cp::Worker worker = make_worker();
    std::set<std::string> found;
    flatzinc::Assignment assignment;
    cp::GuidingPath path;
    while (worker.search(path, {false, false}, std::uint64_t{1} << 40) == cp::Worker::Outcome::solution) {
      solutions_.push_back(worker.solution());
      layout_.read(solutions_.back(), assignment);
      ASSERT_TRUE(found.insert(printed(program_, assignment)).second) << "a solution came twice";
      if (!worker.skip_solution(path)) break;
    }
    ASSERT_EQ(found, enumerate_naively(model_, program_).solutions);
  }

  void expect_implies(const std::vector<Lit>& causes, Lit effect) {
    ++checked_;
    for (const Solution& solution : solutions_)
      ASSERT_TRUE(solution[effect] ||
                  !std::ranges::all_of(causes, [&](Lit cause) { return solution[cause]; }));
  }

  void check_event(cp::Solver& solver, int index) {
    const cp::Event event = solver.events()[index];
    // Analysis may ask for any part of what the event gained.
    for (const cp::Value bound : {event.after, random_.between(event.before + 1, event.after)}) {
      std::vector<Lit> causes;
      solver.explain(index, {event.view, bound}, causes);
      for (const Lit cause : causes) ASSERT_TRUE(solver.is_true(cause) && solver.event_of(cause) < index);
      expect_implies(causes, {event.view, bound});
    }
  }

  void check_conflict(cp::Solver& solver) {
    std::vector<Lit> causes;
    solver.explain_conflict(causes);
    for (const Lit cause : causes) ASSERT_TRUE(solver.is_true(cause));
    expect_implies(causes, cp::never);
    cp::Analysis analysis(solver);
    causes.clear();
    for (const Lit lit : analysis.analyse().lits) causes.push_back(~lit);
    expect_implies(causes, cp::never);
  }

  void prune_at_random(cp::Worker& worker) {
    cp::Solver& solver = worker.solver();
    for (bool consistent = true; consistent;) {
      std::vector<cp::View> open;
      for (cp::View view = 0; view < 2 * solver.variable_count(); ++view) {
        if (!solver.is_fixed(view)) open.push_back(view);
      }
      if (open.empty()) return;
      const int first = static_cast<int>(solver.events().size());
      // Several at once, so that propagators also meet conflicts that they would have prevented.
      for (int left = random_.between(1, 3); left > 0; --left) {
        const cp::View view = random_.pick(open);
        if (!solver.is_fixed(view))
          solver.decide({view, random_.between(solver.min(view) + 1, solver.max(view))});
      }
      consistent = worker.settle();
      for (int index = first; index < static_cast<int>(solver.events().size()); ++index) {
        if (solver.events()[index].reason.source != cp::Reason::decision) check_event(solver, index);
      }
    }
    if (!::testing::Test::HasFailure()) check_conflict(solver);
  }

  const RandomModel& model_;
  flatzinc::Program program_;
  Random& random_;
  std::atomic<bool> unfinished_ = false;
  cp::Layout layout_;
  std::vector<Solution> solutions_;
  std::uint64_t checked_ = 0;
};

TEST(Propagators, AgreeWithTheirDefinitionsAndExplainTruly) {
  Random random(3);
  std::uint64_t explanations = 0;
  for (const flatzinc::Builtin& builtin : flatzinc::builtins()) {
    // Globals have the most cases to reach.
    const std::uint64_t rounds = scaled(builtin.kind >= flatzinc::Kind::all_different ? 150 : 40);
    std::uint64_t refused = 0;
    for (std::uint64_t round = 0; round < rounds; ++round) {
      const RandomModel model = random_model(random, {.builtin = &builtin});
      try {
        explanations += Harness(model, random).run();
      } catch (const flatzinc::Error& error) {
        EXPECT_TRUE(model.extreme && std::string_view(error.what()).starts_with("integer overflow"))
            << error.what();
        ++refused;
      } catch (const Stopped&) {
        ADD_FAILURE() << "no end";
      }
      ASSERT_FALSE(HasFailure()) << model.text;
    }
    EXPECT_LT(refused, rounds / 4) << builtin.name;
  }
  EXPECT_GT(explanations, 100'000U);
}

}  // namespace
}  // namespace brood::testing
