#include "engine/knapsack/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace brood::knapsack {

// Doubles are quick to sort by, and off by under 2^-51. Only runs that they cannot tell apart are sorted
// exactly.
void sort_by_adjusted_value(std::vector<Bundle>& bundles, const CardinalityMultiplier& multiplier,
                            Meter& meter) {
  std::vector<std::pair<double, std::uint32_t>> rates;
  rates.reserve(bundles.size());
  for (const std::uint32_t place : meter.up_to(bundles.size()))
    rates.emplace_back(static_cast<double>(multiplier.adjusted_value(bundles[place])) /
                           static_cast<double>(bundles[place].weight),
                       place);
  meter.sort(rates, [](const auto& a, const auto& b) { return a.first > b.first; });
  const auto before = [multiplier](const Bundle& a, const Bundle& b) {
    Int128 lead =
        Price{multiplier.adjusted_value(b), b.weight}.reduced_cost({a.weight, multiplier.adjusted_value(a)});
    if (lead == 0) lead = Price{b.value, b.weight}.reduced_cost({a.weight, a.value});
    // Equal buys are shuffled: a mix of weights fills a gap sooner than a run of like ones.
    constexpr std::uint32_t odd = 0x9e3779b1;
    return lead != 0 ? lead > 0 : a.id * odd < b.id * odd;
  };
  std::vector<Bundle> sorted;
  sorted.reserve(bundles.size());
  for (std::size_t rank = 0, first = 0; rank < rates.size(); ++rank) {
    meter.spend();
    const auto [rate, place] = rates[rank];
    sorted.push_back(bundles[place]);
    if (rank + 1 < rates.size() && rate - rates[rank + 1].first <= 0x1p-48 * std::abs(rate)) continue;
    std::span<Bundle> run = std::span(sorted).subspan(std::exchange(first, rank + 1));
    if (run.size() > 1) meter.sort(run, before);
  }
  bundles = std::move(sorted);
}

Sweep::Sweep(std::span<const Bundle> sorted, std::int64_t capacity, const Relaxation& relaxation,
             Wanted wanted, Meter& meter)
    : bundles_(sorted), capacity_(capacity), relaxation_(relaxation), wanted_(wanted), meter_(meter) {
  State greedy = {};
  drops_.reserve(sorted.size());
  for (const Bundle& bundle : sorted) {
    meter.spend();
    const std::int64_t adjusted_value = relaxation.multiplier.adjusted_value(bundle);
    if (adjusted_value <= 0 || bundle.weight > capacity - greedy.weight) break;
    greedy = {greedy.weight + bundle.weight, greedy.value + bundle.value,
              greedy.adjusted_value + adjusted_value, 0, 0};
    drops_.push_back(
        {-bundle.weight, -bundle.value, -adjusted_value, static_cast<std::uint32_t>(greedy_size_++)});
  }
  adds_.reserve(sorted.size() - greedy_size_);
  for (std::uint32_t place = sorted.size(); place-- > greedy_size_;) {
    meter.spend();
    adds_.push_back({sorted[place].weight, sorted[place].value,
                     relaxation.multiplier.adjusted_value(sorted[place]), place});
  }
  states_.emplace(greedy, meter);
}

bool Sweep::run(const Plan& plan) {
  while (true) {
    if (const State* best = states_->best_within(capacity_)) note(*best, nullptr);
    const std::size_t size = states_->size(), remaining = adds_.size() + drops_.size();
    if (plan.order == Order::nearest && size >= 4 &&
        (size >= next_pairing_size_ || work_ >= next_pairing_work_)) {
      pair_with_remaining();
      next_pairing_size_ = 8 * size;
      next_pairing_work_ = work_ + work_ / 8 + 64 * remaining;
    }
    if (at_most_) return true;
    if (size == 0 || remaining == 0) return !thinned_;
    // A list well past its peak is likely to die out.
    longest_ = std::max(longest_, size);
    if (work_ > plan.most_work * (!thinned_ && 3 * size < 2 * longest_ ? 8 : 1)) return false;

    const Flip flip = take_flip(plan.order);
    const Int128 reduced_cost = relaxation_.reduced_cost(bundles_[flip.place]);
    // The rule of fix_by_loss, with the gap as it is now.
    if ((flip.weight > 0 ? -reduced_cost : reduced_cost) > relaxation_.gap(wanted_.least)) continue;
    draw_segments(flip);
    const std::int64_t needed = relaxation_.multiplier.adjusted_value_needed(wanted_.least);
    states_->branch(flip, segments_, needed);
    work_ += size + segments_.size();
    if (states_->size() > plan.width) {
      states_->thin(plan.width / 2 + 1, segments_, needed);
      thinned_ = true;
    }
  }
}

std::optional<std::vector<std::uint32_t>> Sweep::found() const {
  if (!best_flips_) return std::nullopt;
  std::vector<bool> flipped(bundles_.size());
  for (const std::uint32_t place : *best_flips_) flipped[place] = true;
  std::vector<std::uint32_t> places;
  places.reserve(greedy_size_ + best_flips_->size());
  for (std::uint32_t place = 0; place < bundles_.size(); ++place) {
    if ((place < greedy_size_) != flipped[place]) places.push_back(place);
  }
  return places;
}

// The state fits, with the extra flip if there is one.
void Sweep::note(const State& state, const Flip* extra) {
  const std::int64_t value = state.value + (extra != nullptr ? extra->value : 0);
  if (value < wanted_.least || at_most_) return;
  best_flips_ = states_->flips_of(state);
  if (extra != nullptr) best_flips_->push_back(extra->place);
  at_most_ = value > wanted_.most - wanted_.step;
  if (!at_most_) wanted_.least = value + wanted_.step;
}

// Tries each remaining flip with the state that suits it best. This often meets the bound long before the
// states alone would (Martello, Pisinger and Toth, 1999).
void Sweep::pair_with_remaining() {
  for (const std::vector<Flip>* flips : {&adds_, &drops_}) {
    for (auto flip = flips->rbegin(); flip != flips->rend() && !at_most_; ++flip) {
      meter_.spend();
      const auto room =
          static_cast<std::int64_t>(std::min<Int128>(Int128{capacity_} - flip->weight, INT64_MAX));
      if (const State* state = states_->best_within(room)) note(*state, &*flip);
    }
  }
}

Flip Sweep::take_flip(Order order) {
  const auto take = [](std::vector<Flip>& flips, std::vector<Flip>::iterator place) {
    const Flip flip = *place;
    flips.erase(place);
    return flip;
  };
  meter_.spend();
  if (order == Order::nearest) {
    const bool add = drops_.empty() || (!adds_.empty() && (adds_.size() + drops_.size()) % 2 == 0);
    return add ? take(adds_, adds_.end() - 1) : take(drops_, drops_.end() - 1);
  }
  if (lightest_first_.empty()) {
    lightest_first_.reserve(bundles_.size());
    for (const std::uint32_t place : meter_.up_to(bundles_.size()))
      lightest_first_.emplace_back(bundles_[place].weight, place);
    meter_.sort(lightest_first_, std::less());
  }
  const std::uint32_t place = lightest_first_.back().second;
  lightest_first_.pop_back();
  // Closing the gap in the array is the cost.
  meter_.spend(lightest_first_.size() / 16);
  work_ += lightest_first_.size() / 16;
  return place < greedy_size_
             ? take(drops_, std::ranges::lower_bound(drops_, place, {}, &Flip::place))
             : take(adds_, std::ranges::lower_bound(adds_, place, std::greater(), &Flip::place));
}

// Every remaining drop is a better buy than every remaining add. So the linear program fills a state's room
// with the best adds, or sheds its excess with the worst drops. Only the weights that this step can reach are
// drawn.
void Sweep::draw_segments(const Flip& flip) {
  const std::int64_t lightest = states_->lightest().weight + std::min<std::int64_t>(flip.weight, 0);
  const std::int64_t heaviest = states_->heaviest().weight + std::max<std::int64_t>(flip.weight, 0);
  segments_.clear();
  std::int64_t weight = capacity_, gain = 0;
  for (auto add = adds_.rbegin(); add != adds_.rend() && add->adjusted_value > 0 && weight >= lightest;
       ++add) {
    segments_.push_back({weight, weight, gain, {add->weight, add->adjusted_value}});
    weight -= add->weight;
    gain += add->adjusted_value;
  }
  if (weight >= lightest || segments_.empty()) segments_.push_back({weight, weight, gain, {1, 0}});
  std::ranges::reverse(segments_);

  weight = capacity_;
  gain = 0;
  for (auto drop = drops_.rbegin(); drop != drops_.rend() && weight < heaviest; ++drop) {
    const std::int64_t last = weight + std::min(-drop->weight, heaviest - weight);
    segments_.push_back({last, weight, gain, {-drop->weight, -drop->adjusted_value}});
    weight = last;
    gain += drop->adjusted_value;
  }
  meter_.spend(segments_.size());
}

}  // namespace brood::knapsack
