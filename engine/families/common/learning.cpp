#include "engine/families/common/learning.hpp"

#include <atomic>

#include "engine/cp/worker.hpp"

namespace brood {
namespace {

constexpr std::uint64_t solver_work_in_a_unit = 16;
constexpr std::uint64_t solver_work_in_a_turn = 100'000;

// Counts the solution that the worker holds if it has no flaw, and rules it out either way.
void take_solution(const Encoding& encoding, const std::vector<cp::Lit>& facts, cp::Worker& worker,
                   search::Tally& tally) {
  std::vector<bool> truths(facts.size());
  for (std::size_t fact = 0; fact < facts.size(); ++fact) truths[fact] = worker.solver().is_true(facts[fact]);
  std::vector<std::vector<int>> forbidden = encoding.flaws(truths);
  if (forbidden.empty()) {
    if (tally.count++ == 0) encoding.write(truths, tally.solution);
    std::vector<int>& whole = forbidden.emplace_back();
    for (int fact = 0; fact < std::ssize(facts); ++fact) {
      if (truths[fact]) whole.push_back(fact);
    }
  }
  worker.restart();
  for (const std::vector<int>& together : forbidden) {
    std::vector<cp::Lit> clause;
    clause.reserve(together.size());
    for (const int fact : together) clause.push_back(~facts[fact]);
    worker.solver().add_clause(clause);
  }
  worker.solver().spend(4 * facts.size());
}

}  // namespace

Learnt count_by_learning(const Encoding& encoding, std::uint64_t limit, std::uint64_t budget,
                         const SearchLimits& limits, const cp::Parameters& parameters) {
  Learnt learnt;
  std::vector<cp::Lit> facts;
  const cp::Build build = [&](cp::Encoder& encoder) {
    facts = encoding.build(encoder);
    return cp::Goal();
  };
  const cp::Settings settings{.limits = limits, .parameters = parameters};
  const std::atomic<bool> never_finished = false;
  try {
    cp::Worker worker(build, settings, never_finished, 0);
    cp::GuidingPath whole_tree;
    while (learnt.work < budget && learnt.tally.count < most_solutions_by_learning) {
      const cp::Worker::Outcome outcome = worker.search(whole_tree, {}, solver_work_in_a_turn);
      if (outcome == cp::Worker::Outcome::solution) take_solution(encoding, facts, worker, learnt.tally);
      learnt.work = worker.solver().work() / solver_work_in_a_unit;
      if (outcome == cp::Worker::Outcome::exhausted || worker.solver().refuted() ||
          learnt.tally.count == limit) {
        learnt.tally.conclude();
        break;
      }
    }
  } catch (const Stopped&) {
    learnt.stopped = true;
  }
  return learnt;
}

}  // namespace brood
