// What the threads of a portfolio share: the best solution, the objective's bound, short clauses, cuts, the
// tree of branch and bound, and the branches of the search in the model's own order. Thread-safe.
//
// A worker only ever seeks solutions better than the incumbent, so whatever it learns holds of all of those,
// and that is all that any other worker seeks.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/cp/guiding_path.hpp"
#include "engine/cp/relaxation/linear_model.hpp"
#include "engine/cp/relaxation/tree.hpp"
#include "engine/cp/solve.hpp"

namespace brood::cp {

class Pool {
 public:
  struct Incumbent {
    Solution solution;
    Value objective;
  };

  Pool(const Report& report, const Settings& settings)
      : report_(report), settings_(settings), tree_(settings.parameters.open_nodes) {}

  // Each worker calls this when it starts, which in a busy arena only the first may ever do.
  void join() { ++workers_; }
  bool has_company() const { return workers_.load(std::memory_order_relaxed) > 1; }

  // Reports the solution if it is the best so far. Without an objective, that ends the search.
  void offer(Solution solution, std::optional<Term> objective);
  std::shared_ptr<const Incumbent> incumbent() const;

  // Any solution better than the incumbent has at least this objective. Returns the best such bound.
  Value raise_bound(Value bound);

  // Gives `own` clauses, and takes those that other workers have given since `read`, which it moves on.
  std::vector<std::vector<Lit>> trade(int worker, std::vector<std::vector<Lit>>& own, std::uint64_t& read);

  // As `trade`, for cuts.
  std::vector<PortableCut> trade_cuts(std::vector<PortableCut> own, std::size_t& read);

  Tree& tree() { return tree_; }

  // A part of the ordered search's tree, if one is free. Some of it is left for any other workers.
  std::optional<GuidingPath> take_branch();
  // Gives back what is left of a branch. True if nothing is left of the whole tree.
  bool return_branch(std::optional<GuidingPath> rest);

  // Nothing better than the incumbent exists.
  void prove();
  void stop() { finished_ = true; }
  void note_overflow();
  const std::atomic<bool>& finished() const { return finished_; }

  void add(const Statistics& statistics);
  Verdict verdict() const;

 private:
  struct Batch {
    int worker;
    std::vector<std::vector<Lit>> clauses;
  };

  void announce_progress();

  const Report& report_;
  const Settings& settings_;
  std::mutex publishing_;  // Keeps solutions in order. Only a thread that has one to publish waits for it.
  mutable std::mutex mutex_;
  std::atomic<bool> finished_ = false;
  std::atomic<int> workers_ = 0;
  Verdict verdict_;
  std::shared_ptr<const Incumbent> incumbent_;
  std::mutex trading_;
  std::deque<std::shared_ptr<const Batch>> batches_;
  std::uint64_t batches_dropped_ = 0;
  std::mutex trading_cuts_;
  std::vector<PortableCut> cuts_;
  Tree tree_;
  std::vector<GuidingPath> branches_{GuidingPath()};
  int branches_taken_ = 0;
};

}  // namespace brood::cp
