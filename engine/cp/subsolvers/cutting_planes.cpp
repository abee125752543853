// Builds the thread's relaxation, solves it at the root, and adds rounds of cuts until they stop raising the
// bound. Whenever a better solution has fixed many columns, it takes them out and cuts again.
#include <cmath>
#include <map>
#include <utility>

#include "engine/cp/cuts/clique.hpp"
#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class CuttingPlanes final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "cutting_planes"; }

  double share() const override {
    if (!thread_.may_read_model() || thread_.parameters.lp_terms == 0) return 0;
    const double full = thread_.share_of(thread_.parameters.cutting_planes_share);
    // Building takes time in proportion to the model, which a model without an objective seldom repays.
    if (!thread_.relaxation) return thread_.may_read_model(thread_.objective ? 2 : 8) ? full / 8 : 0;
    if (thread_.relaxation->is_ready() && seen_ == thread_.incumbent) return 0;
    return full * std::max(thread_.promise(), trust());
  }

  bool run(std::uint64_t work) override {
    const bool renewed = std::exchange(seen_, thread_.incumbent) == nullptr && seen_ != nullptr;
    // A first solution may have given bounds to variables that had none.
    if (!thread_.relaxation || (renewed && thread_.relaxation->linear().left_wide)) {
      thread_.relaxation = std::make_unique<Relaxation>(worker_, thread_.settings);
      long_objective_ =
          std::ranges::count_if(thread_.relaxation->linear().costs, [](Value cost) { return cost != 0; }) > 4;
      begin_rounds();
      return false;
    }
    Relaxation& relaxation = *thread_.relaxation;
    if (!relaxation.tighten_root()) return true;
    if (relaxation.fixed_share() > 0.2) {
      relaxation.shrink();
      begin_rounds();
    }
    const std::uint64_t start = solver_.work();
    bool found = false;
    while (!relaxation.is_ready() && !found && !solver_.refuted() && solver_.work() < start + work)
      found = cut_once(relaxation, work);
    spent_ += solver_.work() - start;
    return found;
  }

  std::size_t bytes() const override { return cliques_ ? cliques_->bytes() : 0; }

 private:
  // Until the root is solved and cut, its bound says little. So it is trusted for a while, the more so if the
  // objective is a long sum, and then less and less.
  double trust() const {
    const Relaxation& relaxation = *thread_.relaxation;
    const LinearModel& linear = relaxation.linear();
    if (cut_) return 0;
    double trust = std::pow(linear.coverage, 4) / (4 + std::pow(static_cast<double>(spent_) / 2e7, 1.5));
    // The bound of a single round trip is weak until its last subtour is cut.
    if (long_objective_ && linear.tours.size() == 1)
      return std::max(trust, 0.15 * linear.coverage * linear.coverage);
    if (!long_objective_) trust /= 12;
    return relaxation.root_values().empty() ? trust : trust / 6;
  }

  static constexpr int most_pauses = 5000;

  void begin_rounds() {
    thread_.relaxation->set_ready(false);
    cliques_.reset();
    objectives_.clear();
  }

  // True if it found a solution.
  bool cut_once(Relaxation& relaxation, std::uint64_t work) {
    const std::uint64_t end = solver_.work() + work;
    const Relaxation::Result result = relaxation.solve(work);
    if (result == Relaxation::Result::refuted) return worker_.require(never);
    if (relaxation.linear().has_objective) {
      relaxation.note_bound(static_cast<double>(relaxation.bound()));
      if (!worker_.require(at_least(*thread_.objective, relaxation.bound()))) return false;
    }
    if (result == Relaxation::Result::unfinished) {
      // Where floating point fails, more time will not help, but branching may.
      if (solver_.work() < end || ++pauses_ > most_pauses) relaxation.set_ready(cut_ = true);
      return false;
    }
    relaxation.keep_root();
    if (!relaxation.tighten_root()) return false;
    objectives_.push_back(relaxation.objective());
    if (separate(relaxation, has_stalled())) return false;
    relaxation.retire_rows(1);
    relaxation.set_ready(cut_ = true);
    return relaxation.fractional().empty() && thread_.complete(relaxation.rounded(), work);
  }

  bool has_stalled() const {
    constexpr std::size_t window = 3;
    const std::size_t rounds = objectives_.size() - 1;
    if (rounds >= thread_.parameters.cut_rounds) return true;
    if (rounds < window) return false;
    const double lately = objectives_.back() - objectives_[rounds - window];
    double scale = objectives_.back() - objectives_.front();
    if (seen_) scale = std::max(scale, 0.2 * (static_cast<double>(seen_->objective) - objectives_.front()));
    return lately <= (0.03 + static_cast<double>(spent_) / 1e9) * scale + 1e-4;
  }

  bool separate(Relaxation& relaxation, bool stalled) {
    const auto uses = [&](int family) { return (thread_.parameters.cut_families & family) != 0; };
    Separation separation(relaxation, worker_);
    if (uses(32) && objectives_.size() <= 5 * thread_.parameters.cut_rounds) separate_subtours(separation);
    // Other cuts are wasted on a point that still has subtours.
    if (!relaxation.fractional().empty() && !separation.has_cuts() && !stalled) {
      for (const auto& [family, find] :
           {std::pair(8, &separate_gomory), std::pair(1, &separate_covers), std::pair(4, &separate_roundings),
            std::pair(16, &separate_zero_half)}) {
        separation.renew_budget();
        if (uses(family)) find(separation);
      }
      separation.renew_budget();
      if (uses(2) && !cliques_) cliques_.emplace(relaxation.linear());
      if (uses(2)) cliques_->separate(separation);
    }
    relaxation.retire_rows(separation.linear.tours.empty() ? 2 : 5);
    const std::vector<Row> cuts = separation.apply(100 + relaxation.active_rows().size() / 10);
    if (thread_.pool.has_company()) trade(separation, cuts);
    return !cuts.empty();
  }

  // Another thread's cut is of use if this one has all of its columns.
  void trade(Separation& separation, const std::vector<Row>& cuts) {
    const std::vector<Column>& columns = separation.linear.columns;
    std::vector<PortableCut> own;
    for (const Row& row : cuts) {
      PortableCut cut{{}, row.upper};
      for (const auto& [column, weight] : row.terms) {
        if (!columns[column].is_auxiliary()) cut.terms.emplace_back(columns[column], weight);
      }
      if (cut.terms.size() == row.terms.size() && row.has_upper) own.push_back(std::move(cut));
    }
    std::map<Column, int> places;
    for (int place = 0; const Column& column : columns) places.emplace(column, place++);
    for (const PortableCut& cut : thread_.pool.trade_cuts(std::move(own), cuts_read_)) {
      LinearSum sum{{}, -cut.upper};
      for (const auto& [column, weight] : cut.terms) {
        if (const auto place = places.find(column); place != places.end())
          sum.parts.push_back({place->second, weight});
      }
      if (sum.parts.size() == cut.terms.size()) separation.offer(std::move(sum));
    }
    separation.apply(100);
  }

  std::shared_ptr<const Pool::Incumbent> seen_;
  std::optional<CliqueSeparator> cliques_;
  std::vector<double> objectives_;  // By round.
  std::uint64_t spent_ = 0;
  std::size_t cuts_read_ = 0;
  int pauses_ = 0;
  bool cut_ = false;  // The first rounds have ended.
  bool long_objective_ = false;
};

}  // namespace

std::unique_ptr<Subsolver> make_cutting_planes(SearchThread& thread) {
  return std::make_unique<CuttingPlanes>(thread);
}

}  // namespace brood::cp
