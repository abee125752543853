// Large neighbourhood search (Shaw, 1998) on the thread's own solver: it assumes most values of the
// incumbent, and searches the rest. That costs next to nothing to set up, and what it learns holds
// everywhere.
#include <algorithm>
#include <vector>

#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class AssumptionLns final : public Subsolver {
 public:
  explicit AssumptionLns(SearchThread& thread) : Subsolver(thread) {
    const Goal& goal = worker_.goal();
    for (const Branching& branching : goal.branchings)
      terms_.insert(terms_.end(), branching.terms.begin(), branching.terms.end());
    if (terms_.empty()) terms_ = goal.decisions;
    std::erase_if(terms_, [&](Term term) {
      return solver_.is_fixed(term) ||
             (goal.objective && variable_of(term.view) == variable_of(goal.objective->view));
    });
  }

  std::string_view name() const override { return "assumption_lns"; }
  double share() const override {
    return thread_.incumbent ? thread_.share_of(thread_.parameters.assumption_lns_share) : 0;
  }

  bool run(std::uint64_t work) override {
    GuidingPath path = enter(thread_.incumbent->solution);
    const Worker::Outcome outcome = thread_.search(path, thread_.guided(), work / 4);
    if (outcome == Worker::Outcome::solution) return true;
    // The next neighbourhood of this shape is larger if this one was exhausted, and otherwise smaller.
    double& freed = freed_share_[shape_];
    freed = std::clamp(outcome == Worker::Outcome::exhausted ? freed * 1.1 : freed / 1.1, 0.01, 0.95);
    return false;
  }

 private:
  // Which variables are freed: any, a run of neighbours in the model, or those with values close together,
  // which in a schedule is a window of time.
  enum Shape { scattered, adjacent, similar, shape_count };

  // Assumes values of `incumbent` one by one, passing over those that are no longer possible. Returns the
  // path of these assumptions, with the worker at its end.
  GuidingPath enter(const Solution& incumbent) {
    Random& random = worker_.random();
    shape_ = static_cast<int>(random.below(shape_count));
    std::vector<Term> kept = terms_;
    if (shape_ != adjacent) random.shuffle(kept);
    if (shape_ == similar) std::ranges::sort(kept, {}, [&](Term term) { return incumbent[term]; });
    const auto freed = static_cast<std::ptrdiff_t>(freed_share_[shape_] * static_cast<double>(kept.size()));
    const auto first = kept.begin() + static_cast<std::ptrdiff_t>(random.below(kept.size() - freed + 1));
    kept.erase(first, first + freed);
    random.shuffle(kept);
    solver_.spend(16 * terms_.size());

    GuidingPath path;
    for (const Term term : kept) {
      const Value value = incumbent[term];
      if (value < solver_.min(term) || value > solver_.max(term)) continue;
      for (const Lit lit : {at_most(term, value), at_least(term, value)}) {
        if (!solver_.is_open(lit)) continue;
        solver_.decide(lit);
        if (worker_.settle()) {
          path.steps.push_back({lit});
        } else {
          worker_.backtrack(path.depth());
          break;
        }
      }
    }
    return path;
  }

  std::vector<Term> terms_;
  std::array<double, shape_count> freed_share_{0.2, 0.2, 0.2};
  int shape_ = 0;
};

}  // namespace

std::unique_ptr<Subsolver> make_assumption_lns(SearchThread& thread) {
  return std::make_unique<AssumptionLns>(thread);
}

}  // namespace brood::cp
