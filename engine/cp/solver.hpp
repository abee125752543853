// One worker's propagation engine: lazy clause generation (Ohrimenko, Stuckey and Codish, 2009) on a trail of
// bounds. Variables and constraints are added at the root: at the start, or after any restart.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/cp/clauses.hpp"
#include "engine/cp/propagator.hpp"
#include "engine/cp/trail.hpp"

namespace brood::cp {

class Solver : public Trail {
 public:
  enum class State {
    stable,
    conflict,
    busy,  // Not done yet: look at the limits, and call again.
  };

  // While `condition` holds, `to` is at least the edge's own view plus `gap`. The commonest constraint of
  // scheduling, and so run without a call; `source` explains it.
  struct Edge {
    Value gap;
    Lit condition;
    View to;
    int source;
  };
  // The `index` of an edge's reason, when it falsified its condition. Otherwise that is 0.
  static constexpr int edge_condition = 1;

  Solver() { add_variable(0, 0); }

  View add_variable(Value min, Value max);
  // At the root. A clause that is given a glue may be deleted.
  void add_clause(std::span<const Lit> lits, int glue = Clauses::permanent);
  void add_at_most_one(std::span<const Lit> lits);
  int add_propagator(std::unique_ptr<Propagator> propagator, Cost cost, std::size_t bytes);
  void add_edge(View from, const Edge& edge);

  // Runs the propagator whenever the lower bound of `view` rises.
  void wake_on(View view, int propagator);

  // Keeps slack(propagator) lower by `weight` for each step that `view` rises, and runs the propagator only
  // while its slack is below its `reach`. Call both from the propagator's first run.
  void count_on(View view, int propagator, Value weight);
  void set_slack(int propagator, Value slack, Value reach) { slacks_[propagator] = {slack, reach}; }
  Value slack(int propagator) const { return slacks_[propagator].left; }

  State propagate();
  void backtrack(int level);

  // No solution is left at all.
  bool refuted() const { return refuted_; }

  // Appends true literals that imply `lit`, which event `event` made true.
  void explain(int event, Lit lit, std::vector<Lit>& causes) {
    explain(events_[event].reason, event, lit, causes);
  }
  // After a conflict: appends true literals that cannot all hold. Returns the reason that failed.
  Reason explain_conflict(std::vector<Lit>& causes);

  // For assertions, when nothing is left to propagate: the events lead to the bounds, and every clause is
  // watched as it should be. It reads the whole solver.
  bool invariants_hold() const;

  Clauses& clauses() { return clauses_; }

  // Time as the solver counts it, the same on every run; a unit is a few nanoseconds.
  std::uint64_t work() const { return work_ + clauses_.work(); }
  void spend(std::size_t work) const { work_ += work; }
  std::uint64_t propagations() const { return propagations_; }
  std::size_t propagator_count() const { return propagators_.size(); }
  std::size_t bytes() const;

 private:
  struct Counter {
    Value weight;
    int propagator;
  };
  struct Listeners {
    std::vector<Counter> counters;
    std::vector<int> wakes;
    std::vector<Edge> edges;
  };
  struct Slack {
    Value left = 0;
    Value reach = 0;
  };
  struct Queue {
    std::vector<int> waiting;
    std::size_t next = 0;
  };
  struct Schedule {
    Cost cost;
    bool queued;
  };

  Listeners& listeners(View view);
  void enqueue(int propagator);
  int dequeue();
  bool announce(View view, Value before, Value after);
  bool follow_edges(View from, const std::vector<Edge>& edges);
  bool rule_out_cycle();
  void forget_root_events();
  void explain(const Reason& reason, int when, Lit lit, std::vector<Lit>& causes);

  Clauses clauses_;
  std::vector<std::unique_ptr<Listeners>> listeners_;  // By view; null for most Booleans.
  std::vector<std::unique_ptr<Propagator>> propagators_;
  std::vector<Slack> slacks_;
  std::vector<Schedule> schedules_;
  std::array<Queue, 2> queues_;  // By cost.
  std::size_t announced_ = 0;    // The events that their listeners have heard of.
  std::vector<Lit> scratch_;
  bool refuted_ = false;
  mutable std::uint64_t work_ = 0;
  std::uint64_t propagations_ = 0;
  std::size_t constraint_bytes_ = 0;
};

}  // namespace brood::cp
