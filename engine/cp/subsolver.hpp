// A technique that takes turns on a thread of the portfolio.
//
// The subsolvers of one thread use the same worker, and so build on each other's clauses. Between threads
// they share only what they put in the pool. None knows of another.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "engine/cp/neighbourhoods.hpp"
#include "engine/cp/pool.hpp"
#include "engine/cp/relaxation/relaxation.hpp"
#include "engine/cp/worker.hpp"

namespace brood::cp {

// The mean glue of the clauses that a kind of search learns. The lower it is, the more they prune.
class MeanGlue {
 public:
  // Runs `search`, and counts what it learns.
  template <class Search>
  auto measure(const Worker& worker, const Search& search) {
    const std::uint64_t glue = worker.total_glue();
    const std::uint64_t clauses = worker.learnt_clauses();
    const auto outcome = search();
    glue_ += static_cast<double>(worker.total_glue() - glue);
    clauses_ += static_cast<double>(worker.learnt_clauses() - clauses);
    return outcome;
  }

  double value() const { return glue_ / clauses_; }

 private:
  double glue_ = 100;
  double clauses_ = 10;
};

// Gives more time to a search for better solutions while it finds them.
class RecentSuccess {
 public:
  // `work` is that of the turn, and `now` the solver's in all.
  void record(bool gained, std::uint64_t work, std::uint64_t now) {
    since_gain_ = gained ? 0 : since_gain_ + static_cast<double>(work);
    now_ = static_cast<double>(now) + 1;
    ever_ = ever_ || gained;
  }

  double boost() const { return ever_ ? 1 + 3 / (1 + 30 * since_gain_ / now_) : 1; }

 private:
  double since_gain_ = 0;
  double now_ = 1;
  bool ever_ = false;
};

// What the subsolvers of one thread have in common.
struct SearchThread {
  Worker& worker;
  Solver& solver;
  Pool& pool;
  const Settings& settings;
  const Parameters& parameters;
  int index;
  bool in_order;  // Solutions must come in the order of the model's annotations.
  std::optional<Term> objective;
  std::shared_ptr<const Pool::Incumbent> incumbent = nullptr;  // As it was when the turn began.
  MeanGlue activity_glue = {};
  MeanGlue annotated_glue = {};
  std::unique_ptr<Relaxation> relaxation = nullptr;  // Null until it is built.
  std::optional<ConstraintGraph> graph = std::nullopt;

  const ConstraintGraph& constraint_graph() {
    if (!graph) worker.spend(8 * graph.emplace(*worker.goal().model).size());
    return *graph;
  }

  // This thread's part of a share. It is 0 where solutions must come in order, which few subsolvers can keep.
  double share_of(const Share& share) const {
    if (in_order) return 0;
    return !pool.has_company() ? share.alone : index % 2 == 0 ? share.even : share.odd;
  }

  // A search by activity that tries the incumbent's values first.
  Style guided() const { return {.guide = incumbent ? &incumbent->solution : nullptr}; }

  // As Worker::search, and gives a solution to the pool.
  Worker::Outcome search(GuidingPath& path, const Style& style, std::uint64_t work) {
    const Worker::Outcome outcome = worker.search(path, style, work);
    if (outcome == Worker::Outcome::solution) pool.offer(worker.solution(), objective);
    return outcome;
  }

  // Assumes what it can of `lits`, below the decisions in force, and looks for a solution there.
  bool complete(std::span<const Lit> lits, std::uint64_t work) {
    GuidingPath path = worker.assume_possible(lits);
    return search(path, guided(), work) == Worker::Outcome::solution;
  }

  // Whether techniques that read the model, and take some time to set up, may run yet.
  bool may_read_model(std::uint64_t head_starts = 1) const {
    const model::Model* model = worker.goal().model;
    return model != nullptr &&
           solver.work() >= parameters.head_start * (1 + head_starts * model->atoms.size() / 10'000);
  }

  // From 0 to 1: how much the relaxation has been seen to pay.
  double promise() const {
    return relaxation->promise(incumbent ? std::optional(incumbent->objective) : std::nullopt);
  }
};

class Subsolver {
 public:
  explicit Subsolver(SearchThread& thread)
      : thread_(thread), worker_(thread.worker), solver_(thread.solver) {}
  Subsolver(const Subsolver&) = delete;
  Subsolver& operator=(const Subsolver&) = delete;
  virtual ~Subsolver() = default;

  virtual std::string_view name() const = 0;

  // Its claim on the thread's time just now; 0 while it has no work.
  virtual double share() const = 0;

  // Whether it goes before others whose turn is just as due.
  virtual bool wins_ties() const { return false; }

  // Runs for about `work`, which it counts on the solver. The worker is at the root with nothing left to
  // propagate, and may be left anywhere. Returns whether it gained, as by a better solution. To say that no
  // better solution is left, it refutes the solver or calls Pool::prove. Throws Stopped.
  virtual bool run(std::uint64_t work) = 0;

  virtual std::size_t bytes() const { return 0; }

 protected:
  SearchThread& thread_;
  Worker& worker_;
  Solver& solver_;
};

}  // namespace brood::cp
