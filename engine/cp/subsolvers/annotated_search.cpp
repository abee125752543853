// Search in the model's own order: that of its annotations, or else of its variables. It comes with and
// without learning. The two advance one tree, whose branches the threads share through the pool.
#include <algorithm>
#include <utility>

#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class AnnotatedSearch final : public Subsolver {
 public:
  AnnotatedSearch(SearchThread& thread, bool learn) : Subsolver(thread), learn_(learn) {}

  std::string_view name() const override { return learn_ ? "annotated" : "plain"; }

  double share() const override {
    if (!learn_) return thread_.share_of(thread_.parameters.plain_share);
    if (thread_.in_order) return 1;
    // The order that learns clauses of lower glue is likelier to finish first.
    const double ratio = thread_.activity_glue.value() / thread_.annotated_glue.value();
    return thread_.share_of(thread_.parameters.annotated_share) * std::clamp(ratio * ratio / 2, 0.3, 6.0);
  }

  // The model's own order is likeliest to reach a first solution at once.
  bool wins_ties() const override { return learn_ && worker_.has_annotations() && thread_.index == 0; }

  bool run(std::uint64_t work) override {
    std::optional<GuidingPath> path = thread_.pool.take_branch();
    if (!path) {
      solver_.spend(work);
      return false;
    }
    path->shorten();
    const Worker::Outcome outcome = thread_.annotated_glue.measure(
        worker_, [&] { return thread_.search(*path, {.learn = learn_, .by_activity = false}, work); });
    if (outcome == Worker::Outcome::exhausted) {
      path.reset();
    } else {
      worker_.commit(*path);
    }
    if (thread_.pool.return_branch(std::move(path))) thread_.pool.prove();
    return outcome == Worker::Outcome::solution;
  }

 private:
  bool learn_;
};

}  // namespace

std::unique_ptr<Subsolver> make_annotated_search(SearchThread& thread) {
  return std::make_unique<AnnotatedSearch>(thread, true);
}

std::unique_ptr<Subsolver> make_plain_search(SearchThread& thread) {
  return std::make_unique<AnnotatedSearch>(thread, false);
}

}  // namespace brood::cp
