#include "engine/knapsack/core/expanding_core.hpp"

#include <memory>
#include <numeric>

#include "engine/knapsack/core/partials.hpp"
#include "engine/knapsack/price.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t most_core_items = 1 << 20, bytes_for_each_item = 32;
constexpr std::size_t cells_in_a_partial = 48, free_cells = 1 << 14, most_window_bytes = 8 << 20;

class ExpandingCore {
 public:
  // The entries weigh more than the capacity together.
  ExpandingCore(std::span<Entry> entries, std::int64_t weight, std::int64_t capacity, Meter& meter)
      : meter_(meter),
        reservation_(meter.memory()),
        all_(entries),
        capacity_(capacity),
        runs_(entries, weight, capacity, meter) {
    for (const Entry& entry : runs_.greedy()) greedy_value_ += entry.value;
    for (auto entry = all_.begin(); entry != all_.end() && value_step_ != 1; ++entry)
      value_step_ = std::gcd(value_step_, entry->value);
    bound_ = runs_.room() * runs_.break_item().value / runs_.break_item().weight / value_step_ * value_step_;
    runs_.want(value_step_);
  }

  // True if it proved its best packing optimal.
  bool search(std::uint64_t most_states) {
    for (bool adds = true; best_ < bound_ && (window_ ? window_->size() : list_.list().size()) != 0;
         adds = !adds) {
      const Entry* const entry = runs_.nearest(adds);
      if (entry == nullptr && runs_.nearest(!adds) == nullptr) break;
      if (entry == nullptr) continue;
      const Entry flip = *entry;
      runs_.remove_nearest(adds);
      if (runs_.is_fixed(flip)) continue;
      if (!afford(flip, most_states)) return false;
      window_ ? step(*window_, flip, adds) : step(list_, flip, adds);
    }
    return true;
  }

  // Adds to what the items outside the entries give.
  void report(bool is_proven, FirstTry& result) const {
    for (const Entry& entry : runs_.greedy()) result.best[entry.item] = 1;
    if (!is_proven) {
      result.verdicts.resize(result.best.size());
      std::ranges::transform(result.best, result.verdicts.begin(),
                             [](auto best) { return FirstTry::Verdict{best}; });
      for (const Entry& entry : all_)
        result.verdicts[entry.item] = runs_.is_fixed(entry) ? result.verdicts[entry.item] : FirstTry::open;
    }
    for (const std::uint32_t item : best_flips_) result.best[item] ^= 1;
    result.bound = result.value + greedy_value_ + (is_proven ? best_ : bound_);
    result.value += greedy_value_ + best_;
  }

 private:
  // Chooses the cheaper form for the next step, and counts its work. A narrow window costs less than the
  // later methods would spend on the same item, so it is free. False if it is time to give up.
  bool afford(Entry flip, std::uint64_t most_states) {
    const std::span<const PartialList::Partial> list = list_.list();
    flipped_value_ += flip.value;
    const bool fits_cells = flipped_value_ < 1 << 30;
    const std::size_t cells =
        flip.weight + (window_ ? window_->size() : list.back().weight - list.front().weight);
    if (!window_ && fits_cells && list.size() >= 32 && cells < cells_in_a_partial * list.size())
      window_.emplace(list_, meter_.context().kernel);
    const std::size_t states = window_ ? cells / cells_in_a_partial : list.size();
    meter_.spend(states + 4);
    work_ += !window_ ? states + 4 : (cells - std::min(cells, free_cells)) / cells_in_a_partial / 2;
    // The later methods cost more on a larger problem, but near a line their multiplier is the better way.
    if (!is_near_line_) most_states += std::min<std::size_t>(all_.size(), 16 * most_states);
    if (!window_) return work_ <= most_states;
    hold_if_large(reservation_, 2 * (window_->bytes() + 8 * cells));
    return work_ <= most_states && fits_cells && window_->bytes() < most_window_bytes;
  }

  template <class Partials>
  void step(Partials& partials, Entry flip, bool adds) {
    const Entry *const add = runs_.nearest(true), *const drop = runs_.nearest(false);
    partials.branch(flip, adds ? 1 : -1,
                    {runs_.room(), best_ + value_step_, add != nullptr ? *add : Entry{1, 0, 0},
                     drop != nullptr ? *drop : Entry{0, 1, 0}});
    offer(partials, nullptr, 0);
    ++steps_;
    const std::size_t progress = window_ ? 16 * steps_ : list_.list().size();
    if (progress < next_pairing_) return;
    if (next_pairing_ == first_pairing) is_bound_close_ = bound_by_copies();
    pair_with_remaining(partials, (is_bound_close_ ? 256 : window_ ? 16 : 2) * progress);
    next_pairing_ = 4 * progress;
  }

  // The partial solution that is best with this extra flip, if any.
  template <class Partials>
  void offer(const Partials& partials, const Entry* extra, int sign) {
    const std::int64_t weight = runs_.room() - (extra != nullptr ? sign * extra->weight : 0);
    const std::int64_t value = partials.value_within(weight) + (extra != nullptr ? sign * extra->value : 0);
    if (value <= best_) return;
    runs_.want((best_ = value) + value_step_);
    best_flips_.clear();
    partials.trace(weight, best_flips_);
    if (extra != nullptr) best_flips_.push_back(extra->item);
  }

  // This often meets the bound long before the steps alone would.
  template <class Partials>
  void pair_with_remaining(const Partials& partials, std::size_t most_tries) {
    for (const bool adds : {true, false}) {
      std::size_t tries = 0;
      for (auto run = runs_.remaining(adds).rbegin(); run != runs_.remaining(adds).rend(); ++run) {
        for (const Entry* entry = run->first; entry != run->end && tries < most_tries && best_ < bound_;
             ++entry, ++tries)
          offer(partials, entry, adds ? 1 : -1);
      }
    }
  }

  // Where value is near a straight line in weight, a bound on the number of items tightens the bound on value
  // (Martello and Toth, 1997). With that line as price and multiplier, an item adds only what it lies above
  // it. Returns whether that lowered the bound.
  bool bound_by_copies() {
    const Entry pivot = runs_.break_item();
    const auto distance = [&](Entry entry) { return std::abs(entry.weight - pivot.weight); };
    const Entry far = std::ranges::max({all_.front(), all_[all_.size() / 4], all_.back()}, {}, distance);
    const std::int64_t run = distance(far),
                       rise = far.weight > pivot.weight ? far.value - pivot.value : pivot.value - far.value;
    const std::int64_t intercept = run * pivot.value - rise * pivot.weight;
    if (run == 0 || rise < 0 || intercept == 0) return false;
    const auto above = [&](Entry entry) { return run * entry.value - rise * entry.weight - intercept; };
    // A few entries show whether the pass is worth making.
    Int128 excess = 0;
    for (std::size_t place = 0; place < 8; ++place) excess += std::abs(above(all_[all_.size() * place / 8]));
    is_near_line_ = 2 * excess < std::abs(intercept);
    if (excess / 16 * all_.size() > Int128{run} * (bound_ - best_)) return false;
    excess = 0;
    std::int64_t lighter = 0, dearer = 0;
    for (const Entry entry : all_) {
      excess += std::max<std::int64_t>(above(entry), 0);
      lighter += std::max(pivot.weight - entry.weight, 0);
      dearer += std::max(entry.value - pivot.value, 0);
    }
    meter_.spend(all_.size() / 4);
    // Each item weighs as much as the break item, but for what it is lighter; so no more than these fit. And
    // each is worth as much, but for what it is dearer; so no fewer than these beat the best.
    const Int128 copies =
        intercept > 0 ? (Int128{capacity_} + lighter) / pivot.weight
                      : std::max<std::int64_t>(greedy_value_ + best_ - dearer + pivot.value, 0) / pivot.value;
    const Int128 bound = (Int128{rise} * capacity_ + intercept * copies + excess) / run - greedy_value_;
    if (bound >= bound_) return false;
    bound_ = static_cast<std::int64_t>(std::max<Int128>(bound, best_)) / value_step_ * value_step_;
    return true;
  }

  static constexpr std::size_t first_pairing = 16;

  Meter& meter_;
  Reservation reservation_;
  std::span<const Entry> all_;
  std::int64_t capacity_;
  Runs runs_;
  PartialList list_;
  std::optional<PartialWindow> window_;  // Once there is one, the list stays as it is.
  std::int64_t greedy_value_ = 0, flipped_value_ = 0;
  std::int64_t best_ = 0, bound_ = 0;  // Above the greedy value.
  std::int64_t value_step_ = 0;        // Every value is a multiple of it.
  std::vector<std::uint32_t> best_flips_;
  std::uint64_t work_ = 0;
  std::size_t steps_ = 0, next_pairing_ = first_pairing;
  bool is_near_line_ = false, is_bound_close_ = false;
};

}  // namespace

std::optional<FirstTry> try_expanding_core(const Problem& problem, Meter& meter, std::uint64_t most_states) {
  const std::size_t size = problem.size();
  if (problem.dimensions() != 1 || !problem.counts.empty() || !problem.minimums.empty() ||
      problem.group_count != 0 || size > most_core_items)
    return std::nullopt;
  Reservation arrays(meter.memory());
  hold_if_large(arrays, size * bytes_for_each_item);
  const auto entries = std::make_unique_for_overwrite<Entry[]>(size);
  FirstTry result;
  result.best.resize(size);
  const std::int64_t capacity = problem.capacities[0], *const weights = problem.weights[0].data(),
                     *const values = problem.values.data();
  Entry* end = entries.get();
  std::int64_t all_weight = 0, all_value = 0, all_bits = 0;
  for (std::uint32_t item = 0; item < size; ++item) {
    const std::int64_t weight = weights[item], value = values[item];
    if (value <= 0 || weight > capacity) continue;
    if (weight == 0) {
      result.best[item] = 1;
      result.value += value;
      continue;
    }
    *end++ = {static_cast<std::int32_t>(weight), static_cast<std::int32_t>(value), item};
    all_weight += weight;
    all_value += value;
    all_bits |= weight | value;
  }
  meter.spend(size / 4);
  // No product is of more than a total and one item's number.
  if (all_bits >= 1 << 30 || all_weight <= capacity || !is_small({std::max(all_weight, all_value), all_bits}))
    return std::nullopt;
  ExpandingCore core({entries.get(), end}, all_weight, capacity, meter);
  core.report(core.search(most_states), result);
  return result;
}

}  // namespace brood::knapsack
