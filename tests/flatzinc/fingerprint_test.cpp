// One thread searches the same way on every run, so these counts show whether a change alters the search.
// A change that is meant to alter it updates them, and its commit says why.
#include <gtest/gtest.h>

#include "engine/cp/solve_model.hpp"
#include "tests/flatzinc/random_model.hpp"
#include "tests/flatzinc/sample_models.hpp"
#include "tests/support/threads.hpp"

namespace brood::testing {
namespace {

// Nodes, conflicts, solutions and the last objective.
std::string fingerprint(const std::string& text, bool free_search) {
  const flatzinc::Program program = read_text(text);
  std::uint64_t solutions = 0;
  cp::Verdict verdict;
  on_threads(1, [&] {
    const cp::Settings settings{.enumerate = program.model.objective.sense == model::Sense::satisfy,
                                .free_search = free_search};
    verdict = cp::solve(program.model, settings,
                        {[&](const flatzinc::Assignment&, std::string_view) { return ++solutions > 0; }});
  });
  EXPECT_TRUE(verdict.complete);
  return concat(verdict.statistics.nodes, ' ', verdict.statistics.failures, ' ', solutions, ' ',
                verdict.bound.value_or(0));
}

TEST(Fingerprints, OfClauseLearning) {
  EXPECT_EQ(fingerprint(queens_flatzinc(9), false), "3282 1290 352 0");
  EXPECT_EQ(fingerprint(triples_flatzinc(7), true), "4144 2206 30 0");
  EXPECT_EQ(fingerprint(jobshop_flatzinc(10), true), "11515 716 129 807");
  EXPECT_EQ(fingerprint(project_flatzinc(20), true), "740 402 7 34");
  EXPECT_EQ(fingerprint(project_flatzinc(20), false), "1081 459 8 34");
  EXPECT_EQ(fingerprint(tour_flatzinc(16), true), "1001 350 21 161");
  EXPECT_EQ(fingerprint(assignment_flatzinc(14), true), "912 260 39 132");
  EXPECT_EQ(fingerprint(knapsack_flatzinc(22), true), "1471 872 16 680");
}

}  // namespace
}  // namespace brood::testing
