#include "engine/families/binpack/branch_and_price.hpp"

#include <cmath>

#include "engine/families/binpack/greedy.hpp"
#include "engine/families/binpack/master.hpp"
#include "engine/families/binpack/pricing.hpp"
#include "engine/families/binpack/shortlist.hpp"

namespace brood::binpack {
namespace {

constexpr double nearly_whole = 1e-4;

class Search {
 public:
  Search(const Order& order, const Tuning& tuning, Meter& meter, Progress& progress)
      : order_(order),
        tuning_(tuning),
        meter_(meter),
        progress_(progress),
        master_(order.size(), meter),
        pricing_(meter, tuning.first_table_cells),
        reservation_(meter.memory()) {
    for (const RepeatedPattern& known : progress.best.patterns) master_.add(known.pattern);
  }

  void run() {
    for (std::int64_t discrepancies = 0; !progress_.is_closed();) {
      Subproblem root(order_, progress_.bound);
      // With a limit on waste, the bound holds only for packings of this many bins.
      const bool limits_waste = root.most_waste() < order_.capacity;
      if (const std::int64_t bound = relax(master_, root); bound > root.bins()) {
        progress_.bound = limits_waste ? root.bins() + 1 : bound;
        continue;
      }
      // The shortlist costs another root, which a first dive should not have to wait for.
      if (discrepancies == 0 && next_asking_ != 0) next_asking_ = std::max(next_asking_, 8 * meter_.work());
      cut_bulk(root, discrepancies);
      const bool is_whole = bulk_.bins == 0;
      if (descend(root, discrepancies) && is_whole) {
        ++progress_.bound;
        discrepancies = 0;
      } else {
        discrepancies += 1 + discrepancies / 2;
      }
    }
  }

 private:
  struct Step {
    Pattern pattern;
    std::size_t exclusions;
    std::int64_t discrepancies_left;
  };

  // Generates columns until it is clear whether the linear program fits the subproblem's bins. Returns a
  // bound on the bins.
  std::int64_t relax(Master& master, const Subproblem& subproblem, bool to_optimum = false) {
    if (subproblem.most_waste() < 0) return subproblem.bins() + 1;
    master.restrict_to(subproblem);
    double last = HUGE_VAL;
    // Rounding errors may keep offering columns that change nothing.
    for (int stalls = 0; stalls < 50;) {
      master.solve();
      const double objective = master.objective();
      if (!to_optimum && objective <= static_cast<double>(subproblem.bins()) + 1e-7) break;
      stalls = objective < last - 1e-10 ? 0 : stalls + 1;
      last = std::min(last, objective);
      Pricing::Result priced = pricing_.price(subproblem, master.prices());
      if (priced.bound > subproblem.bins()) return priced.bound;
      if (priced.patterns.empty()) break;
      for (Pattern& pattern : priced.patterns) master.add(std::move(pattern));
    }
    return 0;
  }

  // With a program of its own, so that the descent goes on from where it was.
  void make_shortlist() {
    constexpr std::size_t most_patterns = 20'000;
    const Subproblem root(order_, shortlist_bins_ = progress_.bound);
    Master master(order_.size(), meter_);
    for (const RepeatedPattern& known : progress_.best.patterns) master.add(known.pattern);
    relax(master, root, true);
    shortlist_ = pricing_.shortlist(root, master.prices(), most_patterns);
  }

  // The optimiser gets about as much time as the search has had. True if that changed the progress.
  bool ask_optimiser() {
    if (shortlist_bins_ != progress_.bound) make_shortlist();
    next_asking_ = 4 * meter_.work();
    if (!shortlist_) return false;
    Decision decision =
        decide_by_shortlist(order_, progress_.bound, *shortlist_, next_asking_ + 100'000, meter_);
    if (decision.cutting) {
      progress_.offer(std::move(*decision.cutting));
    } else if (decision.is_made) {
      ++progress_.bound;
    }
    return decision.is_made;
  }

  // Cuts the bins that the program uses often, but for a margin that grows from one descent to the next.
  void cut_bulk(Subproblem& subproblem, std::int64_t margin) {
    bulk_ = {};
    for (const auto& [pattern, times] : master_.uses()) {
      const std::int64_t cut = std::min({static_cast<std::int64_t>(times) - 1 - margin,
                                         most_times(*pattern, subproblem.demands()), subproblem.bins()});
      if (cut <= 0) continue;
      subproblem.cut(*pattern, cut);
      bulk_.add(*pattern, cut);
    }
  }

  // Completes the bins on the path: with the program's solution rounded down, if wanted, and then greedily.
  void complete(const Subproblem& subproblem, bool rounding) {
    Cutting rest;
    Demands demands = subproblem.demands();
    for (const auto& [pattern, times] : rounding ? master_.uses() : std::vector<Master::Use>()) {
      const std::int64_t cut =
          std::min(static_cast<std::int64_t>(times + nearly_whole), most_times(*pattern, demands));
      if (cut == 0) continue;
      subtract(*pattern, cut, demands);
      rest.add(*pattern, cut);
    }
    rest.add(pack_greedily(order_, std::move(demands), meter_, 20, subproblem.bins() - rest.bins));
    if (bulk_.bins + std::ssize(path_) + rest.bins >= progress_.best.bins) return;
    rest.add(bulk_);
    for (const Step& step : path_) rest.add(step.pattern, 1);
    progress_.offer(std::move(rest));
  }

  // The pattern to branch on. Nothing if the subproblem has no packing, or the gap is closed.
  std::optional<Pattern> visit(const Subproblem& subproblem) {
    if (std::ranges::max(subproblem.demands()) == 0) {
      complete(subproblem, false);
      return std::nullopt;
    }
    if (relax(master_, subproblem) > subproblem.bins()) return std::nullopt;
    if (tuning_.shortcuts) complete(subproblem, true);
    if (progress_.is_closed()) return std::nullopt;
    const Pattern* chosen = nullptr;
    double best = -1;
    for (const auto& [pattern, times] : master_.uses()) {
      const double score = times - std::floor(times + nearly_whole);
      if (score <= best) continue;
      best = score;
      chosen = pattern;
    }
    return chosen != nullptr ? topped_up(*chosen, subproblem) : pricing_.any_pattern(subproblem);
  }

  // With whatever smaller items still fit. It dominates the pattern, so excluding it excludes both.
  Pattern topped_up(const Pattern& pattern, const Subproblem& subproblem) const {
    Pattern full;
    std::int64_t room = order_.capacity - order_.load(pattern);
    auto next = pattern.begin();
    for (std::uint32_t item = pattern[0].item; item < order_.size(); ++item) {
      const std::int64_t had = next != pattern.end() && next->item == item ? next++->copies : 0;
      const std::int64_t more = std::min(subproblem.demands()[item] - had, room / order_.sizes[item]);
      room -= more * order_.sizes[item];
      if (had + more > 0) full.push_back({item, had + more});
    }
    return full;
  }

  // True if it proved that the subproblem has no packing. Excluding a pattern is no discrepancy if its own
  // node ruled it out.
  bool descend(Subproblem& subproblem, std::int64_t discrepancies_left) {
    path_.clear();
    bool is_proof = true;
    while (true) {
      if (meter_.work() >= next_asking_ && ask_optimiser()) return false;
      if (std::optional<Pattern> pattern = visit(subproblem)) {
        knapsack::hold(reservation_, (path_.size() + subproblem.exclusions()) * 2 *
                                         (sizeof(Step) + pattern->size() * sizeof(Part)));
        subproblem.cut(*pattern, 1);
        path_.push_back({std::move(*pattern), subproblem.exclusions(), discrepancies_left});
        continue;
      }
      if (progress_.is_closed()) return false;
      for (bool is_leaf = !path_.empty() && subproblem.exclusions() == path_.back().exclusions;;
           is_leaf = false) {
        if (path_.empty()) return is_proof;
        const Step step = std::move(path_.back());
        path_.pop_back();
        subproblem.cut(step.pattern, -1);
        subproblem.keep_exclusions(step.exclusions);
        discrepancies_left = step.discrepancies_left - (is_leaf ? 0 : 1);
        if (discrepancies_left >= 0) {
          subproblem.exclude(step.pattern);
          break;
        }
        is_proof = false;
      }
    }
  }

  const Order& order_;
  const Tuning& tuning_;
  Meter& meter_;
  Progress& progress_;
  Master master_;
  Pricing pricing_;
  Reservation reservation_;
  Cutting bulk_;
  std::vector<Step> path_;
  std::optional<std::vector<Pattern>> shortlist_;
  std::int64_t shortlist_bins_ = -1;
  std::uint64_t next_asking_ = tuning_.work_before_optimiser;
};

}  // namespace

void branch_and_price(const Order& order, const Tuning& tuning, Meter& meter, Progress& progress) {
  if (order.size() > most_sizes_to_search) throw Stopped();
  Search(order, tuning, meter, progress).run();
}

}  // namespace brood::binpack
