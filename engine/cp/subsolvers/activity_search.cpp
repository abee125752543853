// Clause learning that branches on the literals of recent conflicts, with restarts and saved phases.
#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class ActivitySearch final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "activity"; }

  double share() const override {
    if (thread_.in_order) return satisfiable_ && satisfiable_beyond_ == thread_.incumbent ? 0 : 1;
    return thread_.share_of(thread_.parameters.activity_share);
  }

  bool run(std::uint64_t work) override {
    // An empty path is exhausted only when the solver is refuted.
    GuidingPath everything;
    if (thread_.in_order) {
      // It may still prove that nothing is left, but a solution of its own would be out of turn.
      satisfiable_ = worker_.search(everything, {}, work) == Worker::Outcome::solution;
      satisfiable_beyond_ = thread_.incumbent;
      return false;
    }
    // Beyond two threads, some stay close to the incumbent while the others follow their own phases.
    const Style style = thread_.index % 4 >= 2 ? thread_.guided() : Style();
    return thread_.activity_glue.measure(worker_, [&] { return thread_.search(everything, style, work); }) ==
           Worker::Outcome::solution;
  }

 private:
  bool satisfiable_ = false;  // Something better than that incumbent exists.
  std::shared_ptr<const Pool::Incumbent> satisfiable_beyond_;
};

}  // namespace

std::unique_ptr<Subsolver> make_activity_search(SearchThread& thread) {
  return std::make_unique<ActivitySearch>(thread);
}

}  // namespace brood::cp
