// What a worker offers between restarts: permanent clauses, new variables and constraints, and assumptions.
#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "engine/core/random.hpp"
#include "engine/cp/constraints.hpp"
#include "engine/cp/pool.hpp"
#include "engine/cp/worker.hpp"

namespace brood::cp {
namespace {

// Random clauses of three literals, on the variables from 1.
struct Formula {
  static constexpr int size = 12;

  Formula(Random& random, int count) : clauses(count) {
    for (std::vector<Lit>& clause : clauses) clause = {draw(random), draw(random), draw(random)};
  }

  static Lit draw(Random& random) {
    const Lit lit{2 * random.between(1, size), 1};
    return random.below(2) == 0 ? lit : ~lit;
  }

  std::vector<Solution> solutions() const {
    std::vector<Solution> all;
    for (int bits = 0; bits < 1 << size; ++bits) {
      Solution solution{{0}};
      for (int bit = 0; bit < size; ++bit) solution.values.push_back(bits >> bit & 1);
      const auto holds = [&](const auto& lits) {
        return std::ranges::any_of(lits, [&](Lit lit) { return solution[lit]; });
      };
      if (std::ranges::all_of(clauses, holds)) all.push_back(solution);
    }
    return all;
  }

  Worker worker() const {
    static const std::atomic<bool> unfinished = false;
    const Build build = [&](Encoder& encoder) {
      for (int i = 0; i < size; ++i) encoder.new_bool();
      for (const std::vector<Lit>& clause : clauses) encoder.clause(clause);
      return Goal();
    };
    return {build,
            {.parameters = {.learnt_clauses = 1, .restart_conflicts = 1, .restart_margin = 0}},
            unfinished,
            0};
  }

  std::vector<std::vector<Lit>> clauses;
};

constexpr std::uint64_t to_the_end = std::uint64_t{1} << 40;

TEST(Incremental, BlockedSolutionsStayBlockedWhenClausesAreDeleted) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const Formula formula(random, random.between(25, 45));
    Worker worker = formula.worker();
    std::set<std::vector<Value>> found;
    for (GuidingPath path; worker.search(path, {}, to_the_end) == Worker::Outcome::solution;) {
      const Solution solution = worker.solution();
      ASSERT_TRUE(found.insert(solution.values).second);
      std::vector<Lit> another;
      for (int variable = 1; variable <= Formula::size; ++variable) {
        const Lit lit{2 * variable, 1};
        another.push_back(solution[lit] ? ~lit : lit);
      }
      worker.extend([&](Encoder& encoder) { encoder.clause(another); });
    }
    EXPECT_EQ(found.size(), formula.solutions().size());
  }
}

TEST(Incremental, AFailedCoreIsPartOfTheAssumptionsAndHasNoSolution) {
  Random random(2);
  int shortened = 0;
  for (int round = 0; round < 40; ++round) {
    const Formula formula(random, random.between(25, 45));
    const std::vector<Solution> solutions = formula.solutions();
    const auto possible = [&](const std::vector<Lit>& lits) {
      return std::ranges::any_of(solutions, [&](const Solution& solution) {
        return std::ranges::all_of(lits, [&](Lit lit) { return solution[lit]; });
      });
    };
    Worker worker = formula.worker();
    for (int call = 0; call < 20; ++call) {
      std::vector<Lit> assumptions(random.between(1, 7));
      std::vector<Lit> core;
      for (Lit& lit : assumptions) lit = Formula::draw(random);
      worker.restart();
      const bool solved =
          worker.search_assuming(assumptions, {}, to_the_end, core) == Worker::Outcome::solution;
      ASSERT_EQ(solved, possible(assumptions));
      if (solved) continue;
      ASSERT_FALSE(possible(core));
      for (const Lit lit : core) ASSERT_NE(std::ranges::find(assumptions, lit), assumptions.end());
      shortened += core.size() < assumptions.size() ? 1 : 0;
    }
  }
  EXPECT_GT(shortened, 100);
}

TEST(Incremental, ASumAddedAfterASearchBoundsTheNext) {
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    const Formula formula(random, 30);
    Value fewest = max_value;
    for (const Solution& solution : formula.solutions())
      fewest = std::min<Value>(fewest, std::ranges::count(solution.values, 1));
    Worker worker = formula.worker();
    Value best = max_value;
    for (GuidingPath path; worker.search(path, {}, to_the_end) == Worker::Outcome::solution;) {
      best = std::ranges::count(worker.solution().values, 1);
      worker.extend([&](Encoder& encoder) {
        Sum sum{{-1, encoder.new_int(0, best - 1)}};
        for (int variable = 1; variable <= Formula::size; ++variable) sum.push_back({1, {2 * variable}});
        post_sum_equal(encoder, always, sum, 0);
      });
    }
    EXPECT_EQ(best, fewest);
  }
}

// On plain threads, which ThreadSanitizer can follow.
TEST(Sharing, ThePoolPublishesOnlyImprovementsAndLosesNoClause) {
  constexpr int threads = 4;
  constexpr int rounds = 300;
  std::vector<Value> published;
  const Report report = [&](const Solution& solution) -> Publish {
    return [&] {
      published.push_back(solution.values[1]);
      return true;
    };
  };
  const cp::Settings unlimited;
  cp::Pool pool(report, unlimited);
  std::vector<std::size_t> received(threads);
  std::vector<std::uint64_t> read(threads);
  const auto trade = [&](int index, std::vector<std::vector<Lit>> own) {
    received[index] += pool.trade(index, own, read[index]).size();
  };
  {
    std::vector<std::jthread> running;
    running.reserve(threads);
    for (int index = 0; index < threads; ++index) {
      running.emplace_back([&, index] {
        pool.join();
        for (int round = rounds; round-- > 0;) {
          pool.offer({{0, threads * round + index}}, Term{2});
          pool.raise_bound(-round);
          trade(index, {{always}});
          if (std::optional<GuidingPath> branch = pool.take_branch()) pool.return_branch(std::move(branch));
        }
      });
    }
  }
  EXPECT_EQ(std::ranges::adjacent_find(published, std::less_equal()), published.end());
  EXPECT_EQ(published.back(), 0);
  EXPECT_EQ(pool.verdict().bound, 0);
  for (int index = 0; index < threads; ++index) {
    trade(index, {});
    EXPECT_EQ(received[index], (threads - 1) * rounds);
  }
}

TEST(Sharing, AThreadThatChecksASolutionHoldsUpNoOther) {
  Pool* shared = nullptr;
  const Report report = [&](const Solution& solution) -> Publish {
    if (solution.values[1] == 9) std::jthread([&] { shared->offer({{0, 5}}, Term{2}); }).join();
    return [] { return true; };
  };
  const cp::Settings unlimited;
  cp::Pool pool(report, unlimited);
  shared = &pool;
  pool.offer({{0, 9}}, Term{2});
  EXPECT_EQ(pool.incumbent()->objective, 5);
}

TEST(Parameters, AreSetByNameWithinTheirRanges) {
  Parameters parameters;
  for (const char* setting : {"turn=1e3", "activity_decay=0.9", "plain_share=2", "activity_share=1,2,3"})
    parameters.set(setting);
  EXPECT_EQ(parameters.turn, 1000U);
  EXPECT_EQ(parameters.activity_decay, 0.9);
  EXPECT_EQ(parameters.plain_share.odd, 2);
  EXPECT_NE(parameters.describe().find("activity_share=1,2,3\n"), std::string::npos);
  for (const char* setting :
       {"turn", "turn=0", "turn=1.5", "turn=nan", "turn=5x", "plain_share=1,2", "tern=1"})
    EXPECT_THROW(parameters.set(setting), FatalError) << setting;
}

}  // namespace
}  // namespace brood::cp
