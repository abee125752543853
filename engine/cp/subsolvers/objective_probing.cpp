// Search under a guess that the objective is at most some value. The guesses take turns: a stride below the
// incumbent, and a stride above the bound. A stride doubles while its guesses are settled its way, and else
// shrinks.
#include <algorithm>

#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class ObjectiveProbing final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "objective_probing"; }
  double share() const override {
    return thread_.incumbent ? thread_.share_of(thread_.parameters.objective_probing_share) : 0;
  }

  bool run(std::uint64_t work) override {
    const Term objective = *thread_.objective;
    const std::uint64_t gap = distance(solver_.min(objective), solver_.max(objective));
    std::uint64_t& stride = from_below_ ? stride_up_ : stride_down_;
    stride = std::clamp<std::uint64_t>(stride, 1, gap / 2 + 1);
    const Wide guess = from_below_ ? Wide{solver_.min(objective)} + stride - 1
                                   : Wide{solver_.max(objective)} - std::min(stride, gap);
    const Lit lit = at_most(objective, guess);
    GuidingPath path{{{lit}}};
    const Worker::Outcome outcome = thread_.search(path, thread_.guided(), work);
    if (outcome == Worker::Outcome::exhausted) {
      worker_.restart();
      solver_.add_clause(std::array{~lit});
    }
    if (outcome == (from_below_ ? Worker::Outcome::exhausted : Worker::Outcome::solution)) {
      stride = std::min(stride, gap / 4 + 1) * 2;
    } else {
      stride /= 2;
      from_below_ = !from_below_;
    }
    return outcome == Worker::Outcome::solution;
  }

 private:
  bool from_below_ = false;
  std::uint64_t stride_up_ = 1;
  std::uint64_t stride_down_ = 1;
};

}  // namespace

std::unique_ptr<Subsolver> make_objective_probing(SearchThread& thread) {
  return std::make_unique<ObjectiveProbing>(thread);
}

}  // namespace brood::cp
