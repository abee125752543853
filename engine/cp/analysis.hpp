// Turns a conflict into a clause that rules it out: resolution back to the first unique implication point
// (Zhang et al., 2001), then removal of the literals that the others imply (Sörensson and Biere, 2009). Of
// each bound it keeps only as much as the conflict needed.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/deadline.hpp"
#include "engine/cp/solver.hpp"

namespace brood::cp {

struct LearntClause {
  std::vector<Lit> lits;      // Empty if the root itself fails. The first literal is the one to assert.
  std::vector<Lit> involved;  // Every literal met on the way, for the branching heuristic.
  int level = 0;              // Where the clause asserts; its second literal is of this level.
  int glue = 0;               // The levels that it spans.
};

class Analysis {
 public:
  explicit Analysis(Solver& solver, const Deadline& deadline = {}) : solver_(solver), deadline_(deadline) {}

  // Call in a conflict. The clause lasts until the next call. Throws Stopped.
  const LearntClause& analyse();

  // Decisions that together make the true literal `lit` true, each weakened to what is needed of it.
  std::vector<Lit> decisions_behind(Lit lit);

 private:
  void prepare();
  void unmark();
  void explain(int event, Lit lit);
  enum class Mark : std::uint8_t { none, needed, implied, not_implied };

  void need(Lit lit);
  int resolve(int level);
  void minimise(int pivot);
  bool is_implied(int event, Lit lit, int depth);
  Lit needed_lit(int event) const { return {solver_.events()[event].view, needed_[event]}; }

  Solver& solver_;
  Deadline deadline_;
  std::size_t unclocked_ = 0;
  LearntClause learnt_;
  std::vector<Lit> causes_;
  std::vector<Mark> marks_;    // By event.
  std::vector<Value> needed_;  // By event: the bound needed of it.
  std::vector<int> marked_;
  std::vector<int> kept_;          // The events of the clause, but for the pivot.
  std::vector<int> kept_of_view_;  // The event that stands for the view in the clause, or -1.
  std::vector<std::uint64_t> level_stamps_;
  std::uint64_t stamp_ = 0;
  int conflict_level_ = 0;
  int unresolved_ = 0;
};

}  // namespace brood::cp
