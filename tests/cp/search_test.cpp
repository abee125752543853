// The engine on models large enough for restarts, clause deletion, stealing and limits.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/core/random.hpp"
#include "engine/cp/analysis.hpp"
#include "engine/cp/constraints.hpp"
#include "engine/cp/solve.hpp"
#include "tests/support/clock.hpp"
#include "tests/support/threads.hpp"

namespace brood::cp {
namespace {

using Values = std::vector<Value>;

std::vector<Term> new_ints(Encoder& encoder, int count, Value min, Value max) {
  std::vector<Term> terms(count);
  for (Term& term : terms) term = encoder.new_int(min, max);
  return terms;
}

struct Found {
  std::vector<Values> solutions;  // Of the first variables made.
  Verdict verdict;
};

Found run(const Build& build, const Settings& settings, int shown, int threads = 1) {
  Found found;
  testing::on_threads(threads, [&] {
    found.verdict = solve(build, settings, [&](const Solution& solution) -> Publish {
      return [&] {
        found.solutions.emplace_back(solution.values.begin() + 1, solution.values.begin() + 1 + shown);
        return true;
      };
    });
  });
  return found;
}

Build queens(int size) {
  return [size](Encoder& encoder) {
    const std::vector<Term> rows = new_ints(encoder, size, 1, size);
    for (const int slope : {0, 1, -1}) {
      std::vector<Term> lines = rows;
      for (int column = 0; column < size; ++column) lines[column].offset = slope * column;
      post_all_different(encoder, lines);
    }
    return Goal{.branchings = {{rows}}, .shown = rows};
  };
}

// More pigeons than holes, stated pair by pair, which takes resolution exponentially long to refute.
Goal pigeons(Encoder& encoder) {
  const std::vector<Term> holes = new_ints(encoder, 20, 1, 19);
  for (std::size_t i = 0; i < holes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      post_sum_not_equal(encoder, always, {{2, holes[i]}, {-2, holes[j]}}, 0);
  }
  return {.shown = holes};
}

TEST(Enumeration, FindsEachSolutionOnceAtAnyPaceOnAnyThreads) {
  for (const int threads : {1, 4}) {
    for (const Parameters& pace :
         {Parameters(),
          Parameters{.turn = 500, .learnt_clauses = 20, .restart_conflicts = 2, .enumeration_patience = 0}}) {
      for (const bool free : {false, true}) {
        const Found found =
            run(queens(9), {.enumerate = true, .free_search = free, .parameters = pace}, 9, threads);
        EXPECT_TRUE(found.verdict.complete);
        EXPECT_EQ(found.solutions.size(), 352U);
        EXPECT_EQ(std::set(found.solutions.begin(), found.solutions.end()).size(), 352U);
        EXPECT_TRUE(threads > 1 || free || std::ranges::is_sorted(found.solutions));
      }
    }
  }
}

TEST(Annotations, DecideTheOrderOfValues) {
  const auto order = [](PickValue pick) {
    const Build build = [pick](Encoder& encoder) {
      const Term term = encoder.new_int(1, 10);
      encoder.restrict_to_values(term, {1, 2, 3, 6, 10});
      return Goal{.branchings = {{{term}, PickVariable::input_order, pick}}};
    };
    Values values;
    for (const Values& solution : run(build, {.enumerate = true}, 1).solutions) values.push_back(solution[0]);
    return values;
  };
  EXPECT_EQ(order(PickValue::min), (Values{1, 2, 3, 6, 10}));
  EXPECT_EQ(order(PickValue::split), (Values{1, 2, 3, 6, 10}));
  EXPECT_EQ(order(PickValue::max), (Values{10, 6, 3, 2, 1}));
  EXPECT_EQ(order(PickValue::reverse_split), (Values{10, 6, 3, 2, 1}));
  EXPECT_EQ(order(PickValue::median), (Values{3, 2, 6, 1, 10}));
  EXPECT_EQ(order(PickValue::middle), (Values{6, 3, 2, 1, 10}));
}

TEST(Annotations, DecideTheOrderOfVariables) {
  // The variable chosen last is the one that differs between the first two solutions.
  const auto chosen_last = [](PickVariable pick) {
    const Build build = [pick](Encoder& encoder) {
      return Goal{
          .branchings = {{{encoder.new_int(2, 5), encoder.new_int(1, 9), encoder.new_int(3, 4)}, pick}}};
    };
    const Found found = run(build, {.enumerate = true}, 3);
    return std::ranges::mismatch(found.solutions[0], found.solutions[1]).in1 - found.solutions[0].begin();
  };
  EXPECT_EQ(chosen_last(PickVariable::input_order), 2);
  EXPECT_EQ(chosen_last(PickVariable::first_fail), 1);
  EXPECT_EQ(chosen_last(PickVariable::anti_first_fail), 2);
  EXPECT_EQ(chosen_last(PickVariable::smallest), 2);
}

// The least weighted sum of start times, of jobs with release times on a machine that runs one at a time.
TEST(Portfolio, SchedulesAsWellAsTheBestPermutation) {
  constexpr int jobs = 7;
  Random random(5);
  for (int round = 0; round < 12; ++round) {
    Values release(jobs);
    Values length(jobs);
    Values weight(jobs);
    for (Values* values : {&release, &length, &weight})
      std::ranges::generate(*values, [&] { return random.between(1, 9); });
    std::vector<int> order(jobs);
    std::iota(order.begin(), order.end(), 0);
    Value best = max_value;
    do {
      Value time = 0;
      Value cost = 0;
      for (const int job : order) {
        time = std::max(time, release[job]);
        cost += weight[job] * time;
        time += length[job];
      }
      best = std::min(best, cost);
    } while (std::ranges::next_permutation(order).found);

    const Build build = [&](Encoder& encoder) {
      const Term cost = encoder.new_int(0, 100'000);
      Sum sum{{-1, cost}};
      std::vector<Term> starts;
      std::vector<Term> lengths;
      for (int job = 0; job < jobs; ++job) {
        starts.push_back(encoder.new_int(release[job], 80));
        lengths.push_back(constant(length[job]));
        sum.push_back({weight[job], starts.back()});
      }
      post_sum_equal(encoder, always, sum, 0);
      if (round % 3 == 0)
        post_cumulative(encoder, starts, lengths, std::vector(jobs, constant(2)), constant(3));
      if (round % 3 != 0) post_disjunctive(encoder, starts, lengths, true);
      return Goal{.objective = cost, .branchings = {{starts, PickVariable::smallest}}};
    };
    const Found found =
        run(build, {.free_search = round > 1, .parameters = {.turn = 2000, .learnt_clauses = 50}}, 1,
            round % 2 == 0 ? 1 : 4);
    ASSERT_TRUE(found.verdict.complete);
    EXPECT_EQ(found.solutions.back()[0], best);
    EXPECT_EQ(found.verdict.bound, best);
  }
}

TEST(Portfolio, IsRepeatableOnOneThread) {
  const Settings settings{.free_search = true, .seed = 9, .parameters = {.turn = 100}};
  const Found first = run(queens(25), settings, 25);
  const Found second = run(queens(25), settings, 25);
  ASSERT_EQ(first.solutions.size(), 1U);
  EXPECT_EQ(first.solutions, second.solutions);
  EXPECT_EQ(first.verdict.statistics.nodes, second.verdict.statistics.nodes);
}

TEST(Limits, AStoppedSearchClaimsNothing) {
  for (const int threads : {1, 4}) {
    for (const bool enumerate : {false, true}) {
      std::atomic<int> ticks = 0;
      const Clock clock = [&] { return Duration(++ticks); };
      const Found late =
          run(pigeons, {.enumerate = enumerate, .limits = {{clock, Duration(60), nullptr}}}, 0, threads);
      EXPECT_FALSE(late.verdict.complete);

      MemoryBudget memory(1 << 20);
      EXPECT_FALSE(
          run(pigeons, {.enumerate = enumerate, .limits = {{}, &memory}}, 0, threads).verdict.complete);
      EXPECT_EQ(memory.left(), memory.total());
    }
  }
}

TEST(Limits, StopPropagationThatWouldRunForYears) {
  const Build cycle = [](Encoder& encoder) {
    const std::vector<Term> terms = new_ints(encoder, 2, 0, Value{1} << 55);
    post_sum_at_most(encoder, always, {{2, terms[0]}, {-3, terms[1]}}, -1);
    post_sum_at_most(encoder, always, {{-2, terms[0]}, {3, terms[1]}}, -1);
    return Goal();
  };
  int ticks = 0;
  const Clock clock = [&] { return Duration(++ticks); };
  MemoryBudget memory(4 << 20);
  const Found found = run(cycle, {.limits = {{clock, Duration(100), nullptr}, &memory}}, 0);
  EXPECT_TRUE(found.solutions.empty());
  EXPECT_TRUE(found.verdict.complete || ticks > 100);
}

// Of three guarded precedences around a cycle, all hold together only if their gaps add up to at most zero.
TEST(Precedences, ACycleIsRefutedWithoutGoingRoundIt) {
  for (const Value horizon : {Value{1} << 50, Value{1} << 62}) {
    for (const Value last_gap : {-1, -2}) {
      const Build build = [&](Encoder& encoder) {
        const std::vector<Term> guards = new_ints(encoder, 3, 0, 1);
        const std::vector<Term> times = new_ints(encoder, 3, 0, horizon);
        for (int i = 0; i < 3; ++i)
          post_precedence(encoder, at_least(guards[i], 1), times[i], i < 2 ? 1 : last_gap,
                          times[(i + 1) % 3]);
        return Goal{.shown = guards};
      };
      const Found found = run(build, {.enumerate = true, .parameters = {.enumeration_patience = 0}}, 3);
      EXPECT_TRUE(found.verdict.complete);
      EXPECT_EQ(found.solutions.size(), last_gap == -1 ? 7U : 8U);
    }
  }
}

TEST(Limits, HugeDomainsNeedNoMemory) {
  const Build build = [](Encoder& encoder) {
    const std::vector<Term> terms = new_ints(encoder, 20, 0, Value{1} << 60);
    post_all_different(encoder, terms);
    for (std::size_t i = 1; i < terms.size(); ++i)
      post_precedence(encoder, always, terms[i], Value{1} << 50, terms[i - 1]);
    return Goal{.objective = terms.front()};
  };
  MemoryBudget memory(1 << 20);
  const Found found = run(build, {.limits = {{}, &memory}}, 1);
  ASSERT_TRUE(found.verdict.complete);
  EXPECT_EQ(found.solutions.back()[0], 19 * (Value{1} << 50));
}

TEST(Analysis, LooksAtTheClockWithinOneConflict) {
  Solver solver;
  const Lit cause = {solver.add_variable(0, 1), 1};
  std::vector<Lit> not_all;
  for (int count = 0; count < 1000; ++count) {
    not_all.push_back(~Lit{solver.add_variable(0, 1), 1});
    solver.add_clause(std::array{~cause, ~not_all.back()});
  }
  solver.add_clause(not_all);
  ASSERT_EQ(solver.propagate(), Solver::State::stable);
  solver.decide(cause);
  ASSERT_EQ(solver.propagate(), Solver::State::conflict);
  EXPECT_EQ(Analysis(solver).analyse().lits.size(), 1U);
  const Context context = testing::stopping_after(3);
  EXPECT_THROW(Analysis(solver, context.start().deadline).analyse(), Stopped);
}

TEST(Disjunctive, TakesMoreTasksThanItPairs) {
  for (const Value horizon : {499, 498}) {
    const Build build = [horizon](Encoder& encoder) {
      std::vector<Term> starts{encoder.new_int(0, horizon - 1)};
      for (Value time = 0; time < 498; time += 2) starts.push_back(constant(time));
      post_disjunctive(encoder, starts, std::vector(starts.size(), constant(2)), true);
      return Goal{.shown = starts};
    };
    EXPECT_EQ(run(build, {.enumerate = true}, 1).solutions,
              horizon == 499 ? std::vector<Values>{{498}} : std::vector<Values>());
  }
}

}  // namespace
}  // namespace brood::cp
