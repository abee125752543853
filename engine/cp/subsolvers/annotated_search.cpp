// Search in the model's own order: that of its annotations, or else of its variables. It comes with and
// without learning. The two advance one tree, whose branches the threads share through the pool.
#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

// 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman, 1993), from index 1.
std::uint64_t luby_term(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

// The conflicts of a run, counted from 1.
std::uint64_t run_length(const model::Restarts& restarts, std::uint64_t run) {
  using enum model::Restarts::Sequence;
  const auto count = static_cast<double>(restarts.sequence == luby ? luby_term(run) : run);
  const double factor = restarts.sequence == constant    ? 1
                        : restarts.sequence == geometric ? std::pow(restarts.base, count - 1)
                                                         : count;
  return static_cast<std::uint64_t>(std::max(1.0, std::min(1e18, restarts.scale * factor)));
}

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
    const model::Model* model = worker_.goal().model;
    if (learn_ && model != nullptr && model->restarts.sequence != model::Restarts::Sequence::none)
      return run_with_restarts(model->restarts, work);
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
  // Each run has a tree of its own, which the pool does not share.
  bool run_with_restarts(const model::Restarts& restarts, std::uint64_t work) {
    const std::uint64_t end = solver_.work() + work;
    Worker::Outcome outcome = Worker::Outcome::paused;
    while (outcome == Worker::Outcome::paused && solver_.work() < end) {
      if (conflicts_left_ == 0) {
        conflicts_left_ = run_length(restarts, ++runs_);
        run_ = {};
        worker_.start_again();
      }
      const std::uint64_t before = worker_.conflicts();
      const Style style{.by_activity = false, .conflict_limit = before + conflicts_left_};
      outcome = thread_.annotated_glue.measure(
          worker_, [&] { return thread_.search(run_, style, end - std::min(end, solver_.work())); });
      conflicts_left_ -= std::min(conflicts_left_, worker_.conflicts() - before);
      if (outcome != Worker::Outcome::exhausted) worker_.commit(run_);
    }
    if (outcome == Worker::Outcome::exhausted) thread_.pool.prove();
    return outcome == Worker::Outcome::solution;
  }

  bool learn_;
  GuidingPath run_;
  std::uint64_t runs_ = 0;
  std::uint64_t conflicts_left_ = 0;
};

}  // namespace

std::unique_ptr<Subsolver> make_annotated_search(SearchThread& thread) {
  return std::make_unique<AnnotatedSearch>(thread, true);
}

std::unique_ptr<Subsolver> make_plain_search(SearchThread& thread) {
  return std::make_unique<AnnotatedSearch>(thread, false);
}

}  // namespace brood::cp
