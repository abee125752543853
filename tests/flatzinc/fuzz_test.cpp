// Random models through the whole solver, against enumeration. BROOD_TEST_SCALE=50 runs 100,000 of them.
#include <gtest/gtest.h>

#include "engine/cp/solve_model.hpp"
#include "tests/flatzinc/random_model.hpp"
#include "tests/support/threads.hpp"

namespace brood::testing {
namespace {

void expect_agreement(const flatzinc::Program& program, const Enumerated& expected, cp::Settings settings) {
  std::multiset<std::string> found;
  std::vector<flatzinc::Value> objectives;
  settings.enumerate = program.model.objective.sense == model::Sense::satisfy;
  settings.limits.deadline = patience();
  const cp::Verdict verdict =
      cp::solve(program.model, settings, {[&](const flatzinc::Assignment& assignment, std::string_view) {
                  found.insert(printed(program, assignment));
                  objectives.push_back(assignment.value(program.model.objective));
                  return true;
                }});
  ASSERT_TRUE(verdict.complete);
  ASSERT_EQ(found.empty(), expected.solutions.empty());
  if (settings.enumerate) {
    ASSERT_EQ(found, std::multiset(expected.solutions.begin(), expected.solutions.end()));
  } else if (!found.empty()) {
    const bool minimising = program.model.objective.sense == model::Sense::minimize;
    ASSERT_EQ(objectives.back(), minimising ? expected.least : expected.most);
    ASSERT_EQ(verdict.bound, objectives.back());
    for (std::size_t i = 1; i < objectives.size(); ++i)
      ASSERT_TRUE(minimising ? objectives[i] < objectives[i - 1] : objectives[i] > objectives[i - 1]);
  }
}

TEST(Fuzz, CountsAndOptimaAgreeWithEnumeration) {
  constexpr std::uint64_t batch = 100;
  Random random(7);
  std::uint64_t satisfiable = 0;
  for (std::uint64_t done = 0; done < scaled(2000); done += batch) {
    std::vector<RandomModel> models;
    std::vector<flatzinc::Program> programs;
    std::vector<Enumerated> answers;
    for (std::uint64_t i = 0; i < batch; ++i) {
      models.push_back(random_model(random, {.optimise = i % 2 == 0, .larger = i % 10 < 2}));
      programs.push_back(read_text(models.back().text));
      answers.push_back(enumerate_naively(models.back(), programs.back()));
      satisfiable += answers.back().solutions.empty() ? 0 : 1;
    }
    for (const int threads : {1, 4}) {
      on_threads(threads, [&] {
        for (std::uint64_t i = 0; i < batch && !HasFailure(); ++i) {
          SCOPED_TRACE(concat(threads, " threads\n", models[i].text));
          const cp::Parameters hurried = hurried_parameters(random, random.below(2) == 0);
          try {
            expect_agreement(programs[i], answers[i],
                             {.free_search = random.below(2) == 0,
                              .seed = i,
                              .parameters = random.below(4) == 0 ? cp::Parameters() : hurried});
          } catch (const flatzinc::Error& error) {
            EXPECT_TRUE(models[i].extreme && std::string_view(error.what()).starts_with("integer overflow"))
                << error.what();
          }
        }
      });
    }
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(satisfiable, scaled(2000) / 4);
}

}  // namespace
}  // namespace brood::testing
