// No row of the relaxation, and no cut, may exclude a solution. A whole search could hide such a fault, by
// finding the optimum before it.
#include <gtest/gtest.h>

#include "engine/cp/cuts/clique.hpp"
#include "engine/cp/loader/load.hpp"
#include "engine/cp/solve_model.hpp"
#include "tests/flatzinc/random_model.hpp"

namespace brood::testing {
namespace {

class Relaxed {
 public:
  explicit Relaxed(const model::Model& model)
      : model_(model),
        worker_(
            [&](cp::Encoder& encoder) {
              cp::Loaded loaded = cp::load(model, encoder);
              layout_ = std::move(loaded.layout);
              loaded.goal.model = &model;
              loaded.goal.layout = &layout_;
              return loaded.goal;
            },
            settings_, finished_, 0) {
    if (worker_.settle()) relaxation_.emplace(worker_, settings_);
  }

  // Adds a few rounds of one family's cuts, and returns how many.
  std::size_t cut(std::size_t family) {
    constexpr std::array separators{cp::separate_covers, cp::separate_roundings, cp::separate_gomory,
                                    cp::separate_zero_half, cp::separate_subtours};
    std::size_t cuts = 0;
    for (int round = 0;
         round < 3 && relaxation_ && relaxation_->solve(1'000'000) == cp::Relaxation::Result::optimal;
         ++round) {
      cp::Separation separation(*relaxation_, worker_);
      separation.renew_budget();
      if (family < separators.size()) separators[family](separation);
      if (family == separators.size()) cp::CliqueSeparator(separation.linear).separate(separation);
      cuts += separation.apply(100).size();
    }
    return cuts;
  }

  void expect_admits(const model::Assignment& solution) {
    if (!relaxation_) FAIL();
    std::vector<cp::Lit> lits;
    for (int variable = 0; variable < model_.variable_count(); ++variable)
      layout_.fix(variable, solution, lits);
    worker_.restart();
    for (const cp::Lit lit : lits) ASSERT_TRUE(worker_.try_assuming(lit));
    ASSERT_NE(relaxation_->solve(1'000'000), cp::Relaxation::Result::refuted);
    const model::Value objective = solution.value(model_.objective);
    ASSERT_LE(relaxation_->bound(),
              model_.objective.sense == model::Sense::maximize ? -objective : objective);
  }

 private:
  const model::Model& model_;
  cp::Settings settings_{.parameters = {.lp_row_patience = 1'000'000}};
  std::atomic<bool> finished_ = false;
  cp::Layout layout_;
  cp::Worker worker_;
  std::optional<cp::Relaxation> relaxation_;
};

TEST(Relaxation, OfEachConstraintAdmitsItsSolutions) {
  Random random(21);
  for (const flatzinc::Builtin& builtin : flatzinc::builtins()) {
    for (std::uint64_t round = 0; round < scaled(30); ++round) {
      const RandomModel written = random_model(random, {.builtin = &builtin, .optimise = true});
      if (written.extreme) continue;
      SCOPED_TRACE(written.text);
      const model::Model model = read_text(written.text).model;
      model::Model plain = model;
      plain.objective = {};
      std::vector<model::Assignment> solutions;
      cp::solve(plain, {.enumerate = true}, {[&](const model::Assignment& found, std::string_view) {
                  solutions.push_back(found);
                  return solutions.size() < 200;
                }});
      Relaxed relaxed(model);
      for (const model::Assignment& solution : solutions)
        ASSERT_NO_FATAL_FAILURE(relaxed.expect_admits(solution));
    }
  }
}

TEST(Relaxation, EachFamilyOfCutsFindsSomeAndAdmitsEverySolution) {
  Random random(22);
  std::array<std::size_t, 6> cuts{};
  for (std::uint64_t round = 0; round < scaled(600); ++round) {
    const model::Model model = random_program(random, round % 8 == 0);
    std::optional<std::vector<model::Assignment>> solutions;
    for (std::size_t family = 0; family < cuts.size(); ++family) {
      SCOPED_TRACE(concat("round ", round, ", family ", family));
      Relaxed relaxed(model);
      const std::size_t found = relaxed.cut(family);
      cuts[family] += found;
      if (found == 0) continue;
      if (!solutions) solutions = all_solutions(model);
      for (const model::Assignment& solution : *solutions)
        ASSERT_NO_FATAL_FAILURE(relaxed.expect_admits(solution));
    }
  }
  for (const std::size_t count : cuts) EXPECT_GT(count, 10U);
}

}  // namespace
}  // namespace brood::testing
