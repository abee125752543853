// One thread's solver, and the search loop that every subsolver runs on it.
//
// The loop assumes the steps of a guiding path and decides freely below them. With learning, a conflict
// yields a clause and a jump back, after which the path is assumed again; without, it moves the path on.
// Steps are decisions like any other, so a learnt clause holds under every path, and subsolvers can take
// turns.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/cp/activity.hpp"
#include "engine/cp/analysis.hpp"
#include "engine/cp/annotated.hpp"
#include "engine/cp/guiding_path.hpp"
#include "engine/cp/solve.hpp"

namespace brood::cp {

struct Style {
  bool learn = true;
  bool by_activity = true;                    // With restarts. Otherwise by the annotations.
  const Solution* guide = nullptr;            // The values to try first; otherwise those last held.
  std::uint64_t conflict_limit = UINT64_MAX;  // It pauses once the worker has met this many in all.
  bool contrary = false;                      // Without activity: values are tried from the other end.
};

class Worker {
 public:
  enum class Outcome {
    solution,   // Every variable is fixed.
    exhausted,  // The path holds no more solutions.
    paused,
  };

  // Any call may throw Stopped, once `finished` is set or a limit of `settings` is reached.
  Worker(const Build& build, const Settings& settings, const std::atomic<bool>& finished, int index);

  // Searches for about `work`. Call `restart` before changing to another path.
  Outcome search(GuidingPath& path, const Style& style, std::uint64_t work);

  // Searches from the root, or on from a pause, as if `assumptions` were true. If they cannot all be, the
  // outcome is `exhausted` and `core` holds some of them, perhaps weakened, that already cannot.
  Outcome search_assuming(std::span<const Lit> assumptions, const Style& style, std::uint64_t work,
                          std::vector<Lit>& core);

  // Goes to the root, and lets `add` make further variables and constraints. Other workers do not have them,
  // so they may only define new variables, or follow from the model.
  void extend(const std::function<void(Encoder&)>& add);
  // Whether every worker has the literal's variable.
  bool is_shared(Lit lit) const { return variable_of(lit.view) < shared_variables_; }

  // Goes to the root, and makes `lit` true for good. False if that refutes the solver.
  bool require(Lit lit);
  // Decides `lit` and propagates. If that fails, it is undone.
  bool try_assuming(Lit lit);
  // Assumes each literal that is still possible in its turn, until many have failed. Returns the path of all
  // decisions in force.
  GuidingPath assume_possible(std::span<const Lit> lits);
  // In a conflict: learns clauses and jumps back until there is none. False if the solver is refuted.
  bool recover();
  // What a search by activity would decide next; none if every variable is fixed.
  std::optional<Lit> next_decision() { return choose({}); }

  // Counts work done outside the solver, and keeps to the limits.
  void spend(std::uint64_t work) {
    solver_.spend(work);
    check_limits();
  }
  void count_node() { ++statistics_.nodes; }
  // The memory that subsolvers hold.
  void set_other_bytes(std::size_t bytes) { other_bytes_ = bytes; }

  void backtrack(int level);
  void restart() { backtrack(0); }
  // A restart that the statistics count.
  void start_again() {
    statistics_.restarts += solver_.level() > 0 ? 1 : 0;
    restart();
  }
  // Propagates; false on a conflict.
  bool settle();
  // Adds the free decisions now in force to the path, as open steps.
  void commit(GuidingPath& path) const;
  // Moves the path past the solution just found. False if nothing is left of it.
  bool skip_solution(GuidingPath& path) {
    commit(path);
    return leave(path, path.essential_depth());
  }

  Solution solution() const;
  Solver& solver() { return solver_; }
  const Encoder& encoder() const { return encoder_; }
  const Goal& goal() const { return goal_; }
  Random& random() { return random_; }
  bool has_annotations() const { return !annotated_.empty(); }
  Statistics statistics() const;
  // The levels spanned by all the clauses learnt so far, and their number.
  std::uint64_t total_glue() const { return total_glue_; }
  std::uint64_t learnt_clauses() const { return statistics_.nogoods; }
  std::uint64_t conflicts() const { return statistics_.failures; }

  // Called with each clause learnt.
  std::function<void(const LearntClause&)> on_learnt;

 private:
  void order_variables();
  void check_limits();
  bool leave(GuidingPath& path, int depth);
  void learn();
  void reduce_clauses();
  bool restart_due();
  std::optional<Lit> choose(const Style& style);
  std::optional<Lit> choose_in_order(const Style& style);
  Value preferred(View view, const Style& style) const;

  const Parameters parameters_;
  LimitGuard limits_;
  Solver solver_;
  Encoder encoder_;
  Goal goal_;
  Annotated annotated_;
  Activity activity_;
  Analysis analysis_;
  Random random_;
  bool enumerating_;
  int shared_variables_;
  std::vector<Lit>* core_ = nullptr;  // Where to say why a step of the path was false.

  std::vector<View> order_;      // Every variable, the essential ones first.
  std::vector<bool> essential_;  // By variable: it tells solutions apart.
  Cursor cursor_;

  Statistics statistics_;
  std::uint64_t next_check_ = 0;
  std::uint64_t work_limit_;
  std::size_t other_bytes_ = 0;
  std::size_t clause_limit_;
  std::uint64_t since_restart_ = 0;
  std::uint64_t total_glue_ = 0;
  double recent_glue_ = 0;
  double usual_glue_ = 0;
};

}  // namespace brood::cp
