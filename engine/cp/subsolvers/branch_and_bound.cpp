// Branch and bound on the relaxation. It takes the open node of least bound from the pool's tree, and goes
// depth first below it while the bound stays near the least. It branches by pseudo-costs, which trial solves
// set until they are reliable (Achterberg, Koch and Martin, 2005).
//
// A node is dropped only when the solver fails on its literals, or a certificate bounds it past the
// incumbent.
#include <cmath>
#include <utility>

#include "engine/cp/cuts/separation.hpp"
#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class BranchAndBound final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "branch_and_bound"; }
  double share() const override {
    if (!thread_.relaxation || !thread_.relaxation->is_ready()) return 0;
    // Whole points that are no solutions show that the relaxation misses what matters.
    const double faithful = (nodes_ + 100) / (nodes_ + 100 + 30 * misled_);
    return thread_.share_of(thread_.parameters.branch_and_bound_share) * thread_.promise() * faithful *
           pace();
  }

  bool run(std::uint64_t work) override {
    Tree& tree = thread_.pool.tree();
    start_ = solver_.work();
    const std::uint64_t end = start_ + work;
    found_ = false;
    if (!relaxation().tighten_root()) return true;
    while (solver_.work() < end && !found_ && !solver_.refuted()) {
      std::optional<Node> node = tree.take(limit());
      if (!node) break;
      const Value bound = node->bound;
      open_.push_back(std::move(*node));
      plunge(end + 2 * work);
      tree.give_back(bound, open_);
    }
    spent_ += solver_.work() - start_;
    if (const double estimate = tree.best_estimate(); std::abs(estimate) < 1e299) last_estimate_ = estimate;
    if (solver_.work() == start_) solver_.spend(work);
    const std::optional<Value> bound = tree.bound();
    if (!bound) return !worker_.require(never);
    if (thread_.objective && *bound > -max_value) {
      relaxation().note_bound(static_cast<double>(*bound));
      worker_.require(at_least(*thread_.objective, *bound));
    }
    return found_;
  }

  std::size_t bytes() const override { return thread_.index == 0 ? thread_.pool.tree().bytes() : 0; }

 private:
  struct Split {
    Lit up;
    double fraction = 0;  // Of the column's value; 0 if the split is not on one.
    double score = 0;
    int column = -1;
  };

  Relaxation& relaxation() const { return *thread_.relaxation; }
  Value limit() const {
    return thread_.objective ? solver_.root_max(thread_.objective->view) + thread_.objective->offset
                             : max_value;
  }
  std::uint64_t spent() const { return spent_ + solver_.work() - start_; }

  // After a while, the share of the root's gap that the tree has closed shows whether it will ever end.
  double pace() const {
    if (!thread_.incumbent || !first_estimate_) return 1;
    const double gap = static_cast<double>(thread_.incumbent->objective) - *first_estimate_;
    const double closed =
        std::clamp((last_estimate_ - *first_estimate_) / std::max(gap - relaxation().step(), 1e-3), 0.0, 1.0);
    return std::min(1.0, 0.02 + 3 * closed * closed + 1 / (1 + static_cast<double>(spent_) / 4e7));
  }

  void plunge(std::uint64_t end) {
    const double best = std::min(thread_.pool.tree().best_estimate(), 1e299);
    const double deepest = thread_.incumbent ? best + 0.35 * (static_cast<double>(limit()) - best) : 1e300;
    do {
      Node node = std::move(open_.back());
      open_.pop_back();
      if (node.bound <= limit() && enter(node) && bound(node)) branch(node);
    } while (!open_.empty() && open_.back().estimate <= deepest && solver_.work() < end && !found_ &&
             !solver_.refuted());
  }

  // Makes the node's literals the solver's decisions. False if they fail.
  bool enter(const Node& node) {
    lits_.clear();
    for (const Branch* branch = node.branch.get(); branch != nullptr; branch = branch->parent.get())
      lits_.push_back(branch->lit);
    std::ranges::reverse(lits_);
    int level = 0;
    while (level < solver_.level() && level < std::ssize(lits_) &&
           solver_.decision(level + 1) == lits_[level])
      ++level;
    worker_.backtrack(level);
    worker_.spend(100 + 4 * lits_.size());
    for (const Lit lit : std::span(lits_).subspan(level)) {
      if (solver_.is_false(lit)) return false;
      solver_.decide(lit);
      if (!worker_.settle()) return leave_conflict();
    }
    return !solver_.refuted();
  }

  // Learning is worth a small share of the time, as reasons from the relaxation are long. Returns false.
  bool leave_conflict() {
    const std::uint64_t before = solver_.work();
    if (solver_.level() == 0 || 16 * learning_ <= spent()) {
      worker_.recover();
    } else {
      worker_.backtrack(solver_.level() - 1);
    }
    learning_ += solver_.work() - before;
    return false;
  }

  // Solves the node's relaxation. False if the node is closed.
  bool bound(Node& node) {
    constexpr int most_solves = 4;
    Relaxation& lp = relaxation();
    ++nodes_;
    worker_.count_node();
    for (int solves = 1;; ++solves) {
      const Relaxation::Result result = lp.solve(20 * thread_.parameters.turn);
      if (const double step = std::exchange(node.step, 0); step > 0)
        lp.pseudo_costs().record(
            node.branch->lit.view,
            (std::min(lp.objective(), static_cast<double>(limit()) + 1) - node.estimate) / step);
      if (result == Relaxation::Result::refuted)
        return 16 * learning_ <= spent() && explain_refutation() && leave_conflict();
      node.bound = std::max(node.bound, lp.bound());
      node.estimate = lp.objective();
      if (!first_estimate_) first_estimate_ = last_estimate_ = node.estimate;
      if (!lp.fix_by_reduced_costs()) return leave_conflict();
      if (result == Relaxation::Result::unfinished || solves == most_solves ||
          !(lp.is_outdated() || cut_subtours()))
        return true;
    }
  }

  bool explain_refutation() {
    const std::uint64_t before = solver_.work();
    const bool raised = relaxation().raise_conflict(thread_.parameters.lp_reason_size);
    learning_ += solver_.work() - before;
    return raised;
  }

  bool cut_subtours() {
    if (relaxation().linear().tours.empty() || (thread_.parameters.cut_families & 32) == 0) return false;
    Separation separation(relaxation(), worker_);
    separate_subtours(separation);
    return !separation.apply(20).empty();
  }

  void branch(Node& node) {
    std::optional<Split> split = choose_split(node);
    if (!split) {
      if (!relaxation().is_outdated()) {
        found_ = thread_.complete(relaxation().rounded(), thread_.parameters.turn / 10);
        misled_ += found_ ? 0 : 1;
        if (found_) return open_.push_back(std::move(node));
        if (!enter(node)) return;
      }
      const std::optional<Lit> lit = worker_.next_decision();
      found_ = !lit;
      if (found_) return thread_.pool.offer(worker_.solution(), thread_.objective);
      split = Split{*lit};
    }
    const double fraction = split->fraction;
    Node down{std::make_shared<Branch>(node.branch, ~split->up), node.bound, node.estimate, fraction};
    Node up{std::make_shared<Branch>(node.branch, split->up), node.bound, node.estimate,
            fraction > 0 ? 1 - fraction : 0};
    if (fraction > 0 && fraction < 0.3) std::swap(down, up);
    open_.push_back(std::move(down));
    open_.push_back(std::move(up));
  }

  std::optional<Split> choose_split(const Node& node) {
    constexpr int lookahead = 6;
    Relaxation& lp = relaxation();
    PseudoCosts& costs = lp.pseudo_costs();
    splits_.clear();
    for (const int column : lp.fractional()) {
      const double below = std::floor(lp.values()[column]);
      const double fraction = lp.values()[column] - below;
      const Lit up = lp.linear().columns[column].at_least(static_cast<Value>(below) + 1);
      if (!solver_.is_open(up)) continue;
      const double score =
          costs.score(fraction * costs.estimate(opposite(up.view)), (1 - fraction) * costs.estimate(up.view));
      splits_.push_back({up, fraction, score * (1 + fraction * (1 - fraction)), column});
    }
    if (splits_.empty()) return std::nullopt;
    worker_.spend(20 * splits_.size());
    std::ranges::stable_sort(splits_, std::greater(), &Split::score);
    Split best = splits_.front();
    best.score = -1;
    int fruitless = 0;
    for (Split& split : splits_) {
      const bool has_time = 2 * trials_ < spent() + 20 * thread_.parameters.turn;
      if (has_time && lp.linear().has_objective &&
          costs.trials(split.up.view) < static_cast<int>(thread_.parameters.reliability))
        try_split(node, split);
      fruitless = split.score > best.score ? 0 : fruitless + 1;
      if (fruitless == 0) best = split;
      if (fruitless > lookahead || std::isinf(best.score)) break;
    }
    return best;
  }

  void try_split(const Node& node, Split& split) {
    Relaxation& lp = relaxation();
    const std::uint64_t before = solver_.work();
    const Range range = lp.bounds()[split.column];
    const auto below = static_cast<Value>(lp.values()[split.column]);
    const double down = lp.try_bounds(split.column, {range.min, below}) - node.estimate;
    const double up = lp.try_bounds(split.column, {below + 1, range.max}) - node.estimate;
    const double most = thread_.incumbent ? static_cast<double>(limit()) + 1 - node.estimate : 0;
    if (std::isfinite(down) || most > 0)
      lp.pseudo_costs().record(opposite(split.up.view), (std::isfinite(down) ? down : most) / split.fraction);
    if (std::isfinite(up) || most > 0)
      lp.pseudo_costs().record(split.up.view, (std::isfinite(up) ? up : most) / (1 - split.fraction));
    split.score = lp.pseudo_costs().score(down, up);
    trials_ += solver_.work() - before;
  }

  std::vector<Node> open_;  // Below the node that was taken, the deepest last.
  std::vector<Lit> lits_;
  std::vector<Split> splits_;
  bool found_ = false;
  double nodes_ = 0;
  double misled_ = 0;
  std::optional<double> first_estimate_;
  double last_estimate_ = 0;
  // These are work.
  std::uint64_t start_ = 0;
  std::uint64_t spent_ = 0;
  std::uint64_t learning_ = 0;
  std::uint64_t trials_ = 0;
};

}  // namespace

std::unique_ptr<Subsolver> make_branch_and_bound(SearchThread& thread) {
  return std::make_unique<BranchAndBound>(thread);
}

}  // namespace brood::cp
