// Rounds one column of the relaxation at a time, with propagation and a new solve after each (Berthold,
// "Primal heuristics for mixed integer programs", 2006). Where that fails, search completes the last point.
#include <cmath>

#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class Diving final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "diving"; }
  double share() const override {
    if (!thread_.relaxation || thread_.relaxation->root_values().empty()) return 0;
    // Without a solution, nothing shows yet how good the bound is.
    const double promise =
        thread_.incumbent || !thread_.objective ? thread_.promise() : 2 * thread_.promise();
    return thread_.share_of(thread_.parameters.diving_share) * promise * (0.5 + 4 / (1 + fruitless_));
  }

  bool run(std::uint64_t work) override {
    Relaxation& lp = *thread_.relaxation;
    const std::uint64_t end = solver_.work() + 10 * work + solver_.work() / 10;
    const auto rule = static_cast<Rule>(dives_++ % rule_count);
    std::vector<Lit> last_point;
    for (int retreats = 0; solver_.work() < end;) {
      const Relaxation::Result result = lp.solve(end - solver_.work());
      if (result == Relaxation::Result::unfinished) break;
      if (result == Relaxation::Result::refuted || !lp.fix_by_reduced_costs()) {
        if (solver_.level() == 0) return !worker_.require(never);
        const Lit wrong = solver_.decision(solver_.level());
        worker_.backtrack(solver_.level() - 1);
        if (++retreats > 2 || !worker_.try_assuming(~wrong)) break;
        continue;
      }
      retreats = 0;
      last_point = lp.rounded();
      const std::optional<Lit> lit = choose(rule);
      if (!lit && !lp.is_outdated()) break;
      if (lit && !worker_.try_assuming(*lit) && !worker_.try_assuming(~*lit)) break;
    }
    const bool found = thread_.complete(last_point, work / 4);
    fruitless_ = found ? 0 : fruitless_ + 1;
    return found;
  }

 private:
  enum Rule { upwards, nearest, by_pseudo_costs, to_incumbent, rule_count };

  std::optional<Lit> choose(Rule rule) {
    Relaxation& lp = *thread_.relaxation;
    std::optional<Lit> best;
    double least = 0;
    for (const int index : lp.fractional()) {
      const Column& column = lp.linear().columns[index];
      const double value = lp.values()[index];
      const double fraction = value - std::floor(value);
      const Lit up = column.at_least(static_cast<Value>(value) + 1);
      if (!solver_.is_open(up)) continue;
      bool rises = rule == upwards || fraction > 0.5;
      if (rule == to_incumbent && thread_.incumbent) rises = thread_.incumbent->solution[up];
      double penalty = rises ? 1 - fraction : fraction;
      if (rule == by_pseudo_costs) {
        const double down_cost = 1e-6 + fraction * lp.pseudo_costs().estimate(opposite(up.view));
        const double up_cost = 1e-6 + (1 - fraction) * lp.pseudo_costs().estimate(up.view);
        rises = fraction > 0.7 || (fraction > 0.3 && up_cost < down_cost);
        penalty = rises ? up_cost / down_cost : down_cost / up_cost;
      }
      // Rounding a 0-1 column decides more, and rounding down decides little. Noise varies the dives.
      penalty = (penalty + (rises ? 0.01 : 0.2)) * (column.width > 1 ? 3 : 1) *
                static_cast<double>(100 + worker_.random().below(dives_ > rule_count ? 60 : 1));
      if (!best || penalty < least) {
        best = rises ? up : ~up;
        least = penalty;
      }
    }
    worker_.spend(10 * lp.fractional().size());
    return best;
  }

  std::uint64_t dives_ = 0;
  double fruitless_ = 0;
};

}  // namespace

std::unique_ptr<Subsolver> make_diving(SearchThread& thread) { return std::make_unique<Diving>(thread); }

}  // namespace brood::cp
