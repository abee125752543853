// Core-guided search (Gange, Berg, Demirović and Stuckey, 2020). It assumes that the heavy terms of the
// objective are all at their least. A core is a set of them that cannot be. Their sum then gets a variable,
// whose least is one higher, and which takes over the weight that they have in common.
//
// That rewriting keeps the objective's value, so the weighted least values always add up to a bound.
#include <map>
#include <utility>

#include "engine/cp/constraints.hpp"
#include "engine/cp/loader/layout.hpp"
#include "engine/cp/subsolvers/subsolvers.hpp"
#include "engine/model/linear.hpp"

namespace brood::cp {
namespace {

class CoreGuided final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "core"; }
  double share() const override {
    if (!thread_.objective || !thread_.may_read_model() || (started_ && terms_.empty())) return 0;
    const double full = thread_.share_of(thread_.parameters.core_share);
    if (!started_) return full / 4;
    const Wide bound = least_objective();
    if (bound < solver_.root_min(thread_.objective->view) + thread_.objective->offset) return full / 40;
    // It gets more time the more of the gap it has closed.
    const double closed = thread_.incumbent
                              ? static_cast<double>(bound - first_bound_) /
                                    static_cast<double>(thread_.incumbent->objective - first_bound_ + 1)
                              : 0.2;
    return full * std::clamp(closed, 0.1, 1.0);
  }

  bool run(std::uint64_t work) override {
    const std::uint64_t end = solver_.work() + work;
    if (!std::exchange(started_, true)) read_objective();
    while (!terms_.empty() && harden() && solver_.work() < end) {
      std::vector<Lit> assumptions;
      for (const Weighted& term : terms_) {
        if (term.weight >= stratum_ && !term.waiting)
          assumptions.push_back(at_most({term.view}, solver_.min(term.view)));
      }
      std::vector<Lit> core;
      const Worker::Outcome outcome = worker_.search_assuming(assumptions, {}, end - solver_.work(), core);
      if (outcome == Worker::Outcome::solution) {
        thread_.pool.offer(worker_.solution(), thread_.objective);
        widen();
        return true;
      }
      if (outcome == Worker::Outcome::paused || solver_.refuted()) break;
      shorten(core);
      if (!solver_.refuted()) rewrite(core);
    }
    return false;
  }

 private:
  struct Weighted {
    View view;
    Value weight;          // Positive.
    bool waiting = false;  // New sums are assumed only once the others have no core left.
  };
  static constexpr Value widest = Value{1} << 50;

  void read_objective() {
    const model::LinearForm objective = model::expand_objective(*worker_.goal().model);
    constant_ = -objective.bound;
    std::map<View, Wide> weights;
    worker_.extend([&](Encoder& encoder) {
      for (const auto& [weight, atom] : objective.terms) {
        const Layout::Source source = worker_.goal().layout->source(atom);
        const Term term = source.step == 0 ? source.term : encoder.as_int(source.lit);
        const Wide factor = source.step == 0 ? weight : weight * source.step;
        constant_ += factor * term.offset + (source.step == 0 ? 0 : Wide{weight} * source.term.offset);
        weights[term.view & ~1] += (term.view & 1) == 0 ? factor : -factor;
      }
    });
    Wide extent = 0;
    for (const auto& [view, weight] : weights) {
      extent += magnitude(weight) * (1 + magnitude(solver_.min(view)) + magnitude(solver_.max(view)));
      if (extent > widest) break;
      if (weight != 0)
        terms_.push_back({weight > 0 ? view : opposite(view), static_cast<Value>(magnitude(weight))});
    }
    if (extent > widest || terms_.size() < 2) return terms_.clear();
    std::ranges::stable_sort(terms_, std::greater(), &Weighted::weight);
    stratum_ = (terms_.front().weight + 1) / 2;
    first_bound_ = least_objective();
  }

  Wide least_objective() const {
    Wide sum = constant_;
    for (const Weighted& term : terms_) sum += Wide{term.weight} * solver_.root_min(term.view);
    return sum;
  }

  // No term can rise by more than the gap. False if the solver is refuted.
  bool harden() {
    worker_.restart();
    const Wide bound = least_objective();
    const Wide gap = solver_.max(*thread_.objective) - bound;
    for (const Weighted& term : terms_) {
      if (gap >= 0 && Wide{term.weight} * (solver_.max(term.view) - solver_.min(term.view)) > gap)
        solver_.add_clause(std::array{at_most({term.view}, solver_.min(term.view) + gap / term.weight)});
    }
    worker_.spend(50 + 8 * terms_.size());
    return worker_.require(at_least(*thread_.objective, bound));
  }

  void widen() {
    Value next = 0;
    bool woken = false;
    for (Weighted& term : terms_) {
      woken = (std::exchange(term.waiting, false) && term.weight >= stratum_) || woken;
      if (term.weight < stratum_) next = std::max(next, term.weight);
    }
    if (!woken) stratum_ = (next + 1) / 2;
  }

  // Leaves out each literal in turn, for as long as a few conflicts still refute the rest.
  void shorten(std::vector<Lit>& core) {
    constexpr std::uint64_t conflicts_a_try = 10;
    const std::uint64_t end = solver_.work() + thread_.parameters.turn;
    std::vector<Lit> needed;
    std::vector<Lit> smaller;
    while (!core.empty() && needed.size() + core.size() > 1 && solver_.work() < end && !solver_.refuted()) {
      const Lit dropped = core.back();
      core.pop_back();
      std::vector<Lit> rest = needed;
      rest.insert(rest.end(), core.begin(), core.end());
      worker_.restart();
      const Worker::Outcome outcome = worker_.search_assuming(
          rest, {.conflict_limit = worker_.conflicts() + conflicts_a_try}, thread_.parameters.turn, smaller);
      if (outcome == Worker::Outcome::solution) thread_.pool.offer(worker_.solution(), thread_.objective);
      if (outcome != Worker::Outcome::exhausted) {
        needed.push_back(dropped);
        continue;
      }
      std::erase_if(core, [&](Lit lit) {
        return std::ranges::none_of(smaller, [&](Lit kept) { return kept.view == lit.view; });
      });
      worker_.spend(core.size() * smaller.size() / 4);
    }
    core.insert(core.end(), needed.begin(), needed.end());
  }

  void rewrite(std::vector<Lit>& core) {
    worker_.restart();
    for (Lit& lit : core) lit = ~lit;
    solver_.add_clause(core);
    // A literal that the root has since decided leaves the core satisfied, or smaller.
    if (std::ranges::any_of(core, [&](Lit lit) { return solver_.is_true(lit); }) || solver_.refuted())
      return static_cast<void>(worker_.settle());
    std::map<View, Value> raised;
    for (const Lit lit : core) {
      if (!solver_.is_false(lit)) raised.emplace(View{lit.view}, Value{lit.bound});
    }
    Sum sum;
    Value common = max_value;
    Value step = max_value;
    Wide least = 0;
    Wide most = 0;
    for (const auto& [view, weight, waiting] : terms_) {
      const auto place = raised.find(view);
      if (place == raised.end()) continue;
      sum.push_back({1, {view}});
      common = std::min(common, weight);
      step = std::min(step, place->second - solver_.min(view));
      least += solver_.min(view);
      most += solver_.max(view);
    }
    for (Weighted& term : terms_) term.weight -= raised.contains(term.view) ? common : 0;
    std::erase_if(terms_, [](const Weighted& term) { return term.weight == 0; });
    worker_.extend([&](Encoder& encoder) {
      const Term total = encoder.new_int(least + step, most);
      constant_ += Wide{common} * total.offset;
      terms_.push_back({total.view, common, true});
      sum.push_back({-1, total});
      post_sum_equal(encoder, always, sum, 0);
    });
    worker_.settle();
  }

  std::vector<Weighted> terms_;
  Wide constant_ = 0;
  Wide first_bound_ = 0;
  Value stratum_ = 1;  // Lighter terms are not assumed yet.
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Subsolver> make_core_guided(SearchThread& thread) {
  return std::make_unique<CoreGuided>(thread);
}

}  // namespace brood::cp
