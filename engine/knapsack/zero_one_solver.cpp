#include "engine/knapsack/zero_one_solver.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "engine/knapsack/subset_sums.hpp"
#include "engine/knapsack/table.hpp"

namespace brood::knapsack {
namespace {

template <class Measure>
std::int64_t common_divisor(std::span<const Bundle> bundles, const Measure& measure, Meter& meter) {
  std::int64_t divisor = 0;
  for (const Bundle& bundle : meter.over(bundles)) {
    divisor = std::gcd(divisor, std::invoke(measure, bundle));
    if (divisor == 1) break;
  }
  return std::max<std::int64_t>(divisor, 1);
}

}  // namespace

ZeroOneSolver::ZeroOneSolver(std::vector<Bundle> bundles, std::int64_t capacity, Meter& meter,
                             std::uint64_t first_budget)
    : meter_(meter), first_budget_(first_budget), open_(std::move(bundles)), capacity_(capacity) {
  for (const Bundle& bundle : meter.over(open_)) best_.bound += bundle.value;
}

Selection ZeroOneSolver::solve(int most_rounds, int first_round) {
  try {
    fill_greedily();
    tighten();
    std::uint64_t budget = first_budget_ << 2 * first_round;
    for (int round = first_round; round < most_rounds && !settled(); ++round) {
      play_round(round, budget);
      budget = std::min(4 * budget, std::uint64_t{1} << 54);
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the best solution and its bound stand
  }
  best_.status = settled() ? Status::optimal : Status::limit;
  return std::move(best_);
}

void ZeroOneSolver::play_round(int round, std::uint64_t budget) {
  if (round == 1 || (round > 1 && (best_.value > strengthened_at_ || owes_dominance_))) strengthen(round);
  if (round == 1 && !settled()) bound_by_bonuses();
  if (settled()) return;
  if (round > 0 && dense_work() <= static_cast<double>(budget)) return solve_densely();
  if (guide_) search_for_better(fruitless_guides_, budget, &ZeroOneSolver::follow_guide);
  if (round > 1 && !settled()) search_for_better(fruitless_thinnings_, budget, &ZeroOneSolver::search_thinly);
  // While solutions still improve, a long proof is likely to be thrown away.
  if (round > 2 && fruitless_thinnings_ == 0) budget /= 4;
  // The order that is far behind gets less. Under a multiplier, though, the nearest tends to catch up.
  const auto& [nearest, heaviest] = proofs_;
  if (nearest && heaviest) nearest_lags_ = nearest->work_ahead() > 2 * heaviest->work_ahead();
  if (relaxation_.multiplier.each != 0) nearest_lags_ = false;
  if (!settled()) prove({Order::nearest, nearest_lags_ ? budget / 4 : budget});
  if (round > 1 && !settled()) prove({Order::heaviest, nearest_lags_ ? 2 * budget : budget});
}

// A search that proves nothing gets less, the longer it has found nothing.
void ZeroOneSolver::search_for_better(int& fruitless, std::uint64_t budget,
                                      void (ZeroOneSolver::*search)(std::uint64_t)) {
  const std::int64_t before = best_.value;
  (this->*search)(budget >> std::clamp(fruitless - 1, 0, 4));
  fruitless = best_.value > before ? 0 : fruitless + 1;
}

// In the open bundles' own value. Only while not settled.
Wanted ZeroOneSolver::wanted() const {
  const std::int64_t to_beat = best_.value - taken_value_;
  return {to_beat < 0 ? 0 : to_beat - to_beat % value_step_ + value_step_, value_step_,
          best_.bound - taken_value_};
}

// The taken bundles with these open ones.
void ZeroOneSolver::offer(std::span<const Bundle> open, const std::vector<std::uint32_t>& places) {
  std::int64_t value = taken_value_;
  for (const std::uint32_t place : places) value += open[place].value;
  if (value <= best_.value) return;
  best_.value = value;
  best_.items.clear();
  best_.items.reserve(taken_.size() + places.size());
  best_.items.assign(taken_.begin(), taken_.end());
  for (const std::uint32_t place : places) best_.items.push_back(open[place].id);
}

// No better solution gets more than this from the open bundles. Negative if there is none.
void ZeroOneSolver::lower_bound_to(std::int64_t open_value) {
  open_value = std::min(open_value, best_.bound - taken_value_);
  best_.bound = open_value < 0 ? best_.value
                               : std::max(best_.value, taken_value_ + open_value - open_value % value_step_);
}

void ZeroOneSolver::apply(const std::vector<Fixing>& fixings) {
  std::size_t kept = 0;
  taken_.reserve(taken_.size() + open_.size());
  for (const std::uint32_t place : meter_.up_to(open_.size())) {
    const Bundle bundle = open_[place];
    if (fixings[place] == Fixing::open) open_[kept++] = bundle;
    if (fixings[place] != Fixing::taken) continue;
    taken_.push_back(bundle.id);
    taken_value_ += bundle.value;
    capacity_ -= bundle.weight;
    relaxation_.multiplier.copies -= bundle.copies;
    if (guide_) guide_->copies -= bundle.copies;
  }
  meter_.spend(open_.size());
  open_.resize(kept);
  if (capacity_ < 0) lower_bound_to(-1);
}

// The bundles of positive reduced cost, those of none while they fit, and the dearest other that does.
void ZeroOneSolver::fill_greedily() {
  relaxation_ = relax(open_, capacity_, {}, meter_);
  std::vector<std::uint32_t> places, others;
  places.reserve(open_.size());
  others.reserve(open_.size());
  std::int64_t room = capacity_;
  for (const std::uint32_t place : meter_.up_to(open_.size())) {
    const bool pays = relaxation_.reduced_cost(open_[place]) > 0;
    (pays ? places : others).push_back(place);
    room -= pays ? open_[place].weight : 0;
  }
  const std::uint32_t* filler = nullptr;
  for (const std::uint32_t& place : meter_.over(others)) {
    if (open_[place].weight > room || relaxation_.reduced_cost(open_[place]) != 0) continue;
    places.push_back(place);
    room -= open_[place].weight;
  }
  for (const std::uint32_t& place : meter_.over(others)) {
    if (open_[place].weight > room || relaxation_.reduced_cost(open_[place]) == 0) continue;
    if (filler == nullptr || open_[place].value > open_[*filler].value) filler = &place;
  }
  if (filler != nullptr) places.push_back(*filler);
  offer(open_, places);
  lower_bound_to(relaxation_.bound());
  if (!settled()) apply(fix_by_loss(open_, capacity_, relaxation_, relaxation_.gap(wanted().least), meter_));
}

// Bounds and fixes until little changes. Sums of the open bundles are multiples of their common divisors, so
// the capacity and the bound are rounded down to those. Unless settled, it leaves relaxation_ up to date.
void ZeroOneSolver::tighten() {
  for (bool again = true; !settled();) {
    weight_step_ = common_divisor(open_, &Bundle::weight, meter_);
    value_step_ = common_divisor(open_, &Bundle::value, meter_);
    capacity_ -= capacity_ % weight_step_;
    relaxation_ = relax(open_, capacity_, relaxation_.multiplier, meter_);
    lower_bound_to(relaxation_.bound());
    if (settled() || !again) return;
    const std::size_t before = open_.size();
    apply(fix_by_loss(open_, capacity_, relaxation_, relaxation_.gap(wanted().least), meter_));
    if (open_.size() == before) return;
    again = open_.size() < before - before / 4;
  }
}

// Once one side is out of reach, the other's limit on copies holds for all better solutions, and its
// multiplier may prune. Until then that multiplier only guides a search, which may put the lower side out of
// reach.
void ZeroOneSolver::impose_multiplier() {
  const auto [higher, lower] = split_by_copies(open_, capacity_, wanted().least, meter_);
  lower_bound_to(higher.bound);
  guide_.reset();
  if (settled() || higher.multiplier.each == 0) return;
  if (lower.bound >= wanted().least) {
    guide_ = higher.multiplier;
  } else if (relaxation_.multiplier.each == 0 || higher.bound < relaxation_.bound()) {
    // Otherwise that of an earlier round still holds, and is no worse.
    relaxation_.multiplier = higher.multiplier;
  }
}

// The bounds that cost too much for an easy problem.
void ZeroOneSolver::strengthen(int round) {
  forget_proofs();
  sorted_ = false;
  strengthened_at_ = best_.value;
  impose_multiplier();
  tighten();
  // Under a multiplier the next search mostly ends it, in less time than dominance takes.
  owes_dominance_ = round == 1 && (guide_ || relaxation_.multiplier.each != 0);
  if (settled() || owes_dominance_) return;
  apply(fix_by_dominance(open_, capacity_, relaxation_, relaxation_.gap(wanted().least), meter_));
  tighten();
}

// A solution's value is its weight plus its bundles' *bonuses*, value - weight. So it is at most the capacity
// plus the most bonus that fits. That is another knapsack, and an easy one if the bonuses are small multiples
// of one number; then its answer is a whole multiple, where the linear program's is not.
void ZeroOneSolver::bound_by_bonuses() {
  constexpr std::int64_t most_multiple = 16;
  const auto bonus = [](const Bundle& bundle) {
    return std::max<std::int64_t>(bundle.value - bundle.weight, 0);
  };
  const std::int64_t unit = common_divisor(open_, bonus, meter_);
  std::vector<Bundle> bonuses;
  bonuses.reserve(open_.size());
  for (const Bundle& bundle : meter_.over(open_)) {
    if (bonus(bundle) / unit / bundle.copies > most_multiple) return;
    if (bonus(bundle) != 0)
      bonuses.push_back({bundle.weight, bonus(bundle) / unit, bundle.copies, bundle.id});
  }
  // One round cannot come here again.
  const Int128 most = Int128{ZeroOneSolver(std::move(bonuses), capacity_, meter_).solve(1).bound} * unit;
  lower_bound_to(static_cast<std::int64_t>(std::min<Int128>(most + capacity_, INT64_MAX)));
}

void ZeroOneSolver::forget_proofs() {
  for (std::optional<Sweep>& proof : proofs_) proof.reset();
}

// Runs a sweep over these bundles, and uses what it finds. Only `trusted` sweeps have a multiplier that
// holds.
void ZeroOneSolver::advance(Sweep& sweep, std::span<const Bundle> bundles, const Plan& plan, bool trusted) {
  const std::int64_t before = best_.value;
  const auto keep_found = [&] {
    if (const auto places = sweep.found()) offer(bundles, *places);
  };
  try {
    const bool proven = sweep.run(plan);
    keep_found();
    if (proven && trusted) lower_bound_to(-1);
  } catch (const Stopped&) {
    keep_found();
    throw;
  }
  if (best_.value == before) return;
  forget_proofs();
  tighten();
}

void ZeroOneSolver::follow_guide(std::uint64_t budget) {
  std::vector<Bundle> bundles;
  meter_.copy(open_, bundles);
  const Relaxation relaxation = relax(bundles, capacity_, *guide_, meter_);
  sort_by_adjusted_value(bundles, *guide_, meter_);
  Sweep sweep(bundles, capacity_, relaxation, wanted(), meter_);
  advance(sweep, bundles, {Order::nearest, budget / 4 + 8 * bundles.size()}, false);
}

void ZeroOneSolver::search_thinly(std::uint64_t budget) {
  if (!std::exchange(sorted_, true)) sort_by_adjusted_value(open_, relaxation_.multiplier, meter_);
  Sweep sweep(open_, capacity_, relaxation_, wanted(), meter_);
  advance(sweep, open_, {Order::heaviest, 2 * budget, budget / (open_.size() + 1) + 2}, true);
}

// Goes on from where the last round paused, unless a better solution has changed the open bundles since.
void ZeroOneSolver::prove(const Plan& plan) {
  if (!std::exchange(sorted_, true)) sort_by_adjusted_value(open_, relaxation_.multiplier, meter_);
  std::optional<Sweep>& proof = proofs_[static_cast<int>(plan.order)];
  if (!proof) proof.emplace(open_, capacity_, relaxation_, wanted(), meter_);
  advance(*proof, open_, plan, true);
}

bool ZeroOneSolver::all_tie() const {
  for (const Bundle& bundle : meter_.over(open_)) {
    if (Price{open_[0].value, open_[0].weight}.reduced_cost({bundle.weight, bundle.value}) != 0) return false;
  }
  return true;
}

// What a table would cost, in the time of one state of a sweep.
double ZeroOneSolver::dense_work() const {
  const bool bits = all_tie();
  const std::int64_t width = capacity_ / weight_step_;
  if (width > (bits ? std::int64_t{1} << 32 : 1 << 24)) return HUGE_VAL;
  const double cells_in_a_state = bits                                                      ? 256
                                  : (best_.bound - taken_value_) / value_step_ <= INT32_MAX ? 64
                                                                                            : 32;
  return static_cast<double>(open_.size()) * static_cast<double>(width) / cells_in_a_state;
}

void ZeroOneSolver::solve_densely() {
  forget_proofs();
  meter_.erase_if(open_, [&](const Bundle& bundle) { return bundle.weight > capacity_; });
  if (all_tie()) {
    std::vector<std::int64_t> weights;
    weights.reserve(open_.size());
    for (const Bundle& bundle : meter_.over(open_)) weights.push_back(bundle.weight / weight_step_);
    offer(open_, fullest_subset(weights, capacity_ / weight_step_, meter_));
  } else {
    ItemClasses classes;
    classes.capacity = capacity_ / weight_step_;
    classes.reserve(open_.size(), open_.size());
    for (const Bundle& bundle : meter_.over(open_)) {
      classes.items.push_back({bundle.weight / weight_step_, bundle.value / value_step_});
      classes.close_class();
    }
    // The cells must hold any solution's value, also one that a multiplier rules out.
    const Ceiling ceiling = {relax(open_, capacity_, {}, meter_).bound() / value_step_, 0};
    Selection selection;
    if (!Table().solve(classes, ceiling, meter_, selection)) throw Stopped();
    offer(open_, selection.items);
  }
  lower_bound_to(-1);
}

}  // namespace brood::knapsack
