#include "engine/knapsack/expanding_core.hpp"

#include <array>
#include <memory>
#include <span>

#include "engine/knapsack/price.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t most_core_items = 1 << 20, bytes_for_each_item = 32;

struct Entry {
  std::int32_t weight, value;
  std::uint32_t item;

  // Positive if this is the better buy.
  std::int64_t lead_over(Entry other) const {
    return std::int64_t{value} * other.weight - std::int64_t{other.value} * weight;
  }
};

struct Run {
  Entry *first, *end;
  bool is_sorted;

  std::ptrdiff_t size() const { return end - first; }
};

// The better buys, the equal ones and the worse, with the weights of the first two.
struct Thirds {
  Entry *equal, *worse;
  std::int64_t better_weight, equal_weight;
};

// Of seven entries at even distances, the one at this rank from the best.
Entry pivot_of(Run run, int rank) {
  if (run.size() < 48) return run.first[run.size() / 2];
  std::array<Entry, 7> sample;
  for (std::ptrdiff_t place = 0; place < 7; ++place)
    sample[place] = run.first[run.size() * (2 * place + 1) / 14];
  for (const Entry entry : sample) {
    int better = 0, no_worse = 0;
    for (const Entry other : sample) {
      better += other.lead_over(entry) > 0 ? 1 : 0;
      no_worse += other.lead_over(entry) >= 0 ? 1 : 0;
    }
    if (better <= rank && rank < no_worse) return entry;
  }
  return sample[0];
}

// Moves the entries whose lead over the pivot is above `least` to the front, without a branch.
Entry* move_to_front(Entry* first, Entry* end, Entry pivot, std::int64_t least, std::int64_t& weight,
                     std::int64_t& ties) {
  Entry* front = first;
  std::int64_t moved = 0, equal = 0;
  for (; first != end; ++first) {
    const Entry entry = *first;
    const std::int64_t lead = entry.lead_over(pivot), moves = (least - lead) >> 63;
    *first = *front;
    *front = entry;
    front -= moves;
    moved += entry.weight & moves;
    equal += lead == 0 ? 1 : 0;
  }
  weight = moved;
  ties = equal;
  return front;
}

// A pivot with few equals stays among the worse, which saves a pass, unless nothing would then have moved.
Thirds partition(Run run, Entry pivot) {
  Thirds thirds = {};
  std::int64_t ties = 0;
  thirds.worse = thirds.equal = move_to_front(run.first, run.end, pivot, 0, thirds.better_weight, ties);
  if (8 * ties > run.size() || thirds.equal == run.first)
    thirds.worse = move_to_front(thirds.equal, run.end, pivot, -1, thirds.equal_weight, ties);
  return thirds;
}

void sort_short(Run run) {
  for (Entry* next = run.first; next != run.end; ++next) {
    const Entry entry = *next;
    Entry* place = next;
    for (; place != run.first && entry.lead_over(place[-1]) > 0; --place) *place = place[-1];
    *place = entry;
  }
}

class ExpandingCore {
 public:
  // The entries weigh more than the capacity together.
  ExpandingCore(Run entries, std::int64_t weight, std::int64_t capacity, Meter& meter)
      : meter_(meter), all_(entries) {
    drops_.reserve(32);
    adds_.reserve(32);
    find_break(entries, weight, capacity);
    greedy_weight_ = capacity - room_;
  }

  // True if it proved its best packing optimal.
  bool search(std::uint64_t most_states) {
    states_ = {{0, 0, 0}};
    nodes_ = {{0, 0}};
    constexpr std::size_t first_pairing = 16;
    std::size_t next_pairing = first_pairing;
    bool is_bound_close = false;
    for (bool adds = true; best_ < bound_ && !states_.empty(); adds = !adds) {
      const Entry* const entry = nearest(adds);
      if (entry == nullptr && nearest(!adds) == nullptr) break;
      if (entry == nullptr) continue;
      if (work_ > most_states) return false;
      const Entry flip = *entry;
      if (adds) ++adds_.back().first;
      if (!adds) --drops_.back().end;
      if (!is_fixed(flip)) branch(flip, adds ? 1 : -1);
      if (states_.size() < next_pairing) continue;
      if (next_pairing == first_pairing) is_bound_close = bound_by_copies();
      pair_with_remaining((is_bound_close ? 256 : 2) * std::ssize(states_));
      next_pairing = 4 * states_.size();
    }
    return true;
  }

  // Adds to what the items outside the entries give.
  void report(bool is_proven, FirstTry& result) const {
    for (const Entry* entry = all_.first; entry != break_; ++entry) result.best[entry->item] = 1;
    if (!is_proven) {
      result.verdicts.resize(result.best.size());
      std::ranges::transform(result.best, result.verdicts.begin(),
                             [](auto best) { return FirstTry::Verdict{best}; });
      for (const Entry& entry : std::span(all_.first, all_.end))
        result.verdicts[entry.item] = is_fixed(entry) ? result.verdicts[entry.item] : FirstTry::open;
    }
    for (std::uint32_t node = best_node_; node != 0; node = nodes_[node].parent)
      result.best[nodes_[node].item] ^= 1;
    result.bound = result.value + greedy_value_ + (is_proven ? best_ : bound_);
    result.value += greedy_value_ + best_;
  }

 private:
  static constexpr std::ptrdiff_t short_run = 10;

  // Weights and values count from the greedy packing, which has every entry before the break.
  struct Partial {
    std::int64_t weight, value;
    std::uint32_t node;
  };
  struct Node {
    std::uint32_t parent, item;
  };

  void find_break(Run run, std::int64_t weight, std::int64_t capacity) {
    while (!run.is_sorted && run.size() > short_run) {
      meter_.spend(run.size() / 4);
      const auto rank = static_cast<int>(7 * (capacity + 1) / (weight + 1));
      const Thirds thirds = partition(run, pivot_of(run, rank < 3 ? rank + 1 : rank > 3 ? rank - 1 : rank));
      if (thirds.better_weight > capacity) {
        adds_.push_back({thirds.worse, run.end, false});
        adds_.push_back({thirds.equal, thirds.worse, true});
        run.end = thirds.equal;
        weight = thirds.better_weight;
        continue;
      }
      drops_.push_back({run.first, thirds.equal, false});
      capacity -= thirds.better_weight;
      if (thirds.equal_weight > capacity) {
        adds_.push_back({thirds.worse, run.end, false});
        run = {thirds.equal, thirds.worse, true};
      } else {
        drops_.push_back({thirds.equal, thirds.worse, true});
        run.first = thirds.worse;
        capacity -= thirds.equal_weight;
        weight -= thirds.better_weight + thirds.equal_weight;
      }
    }
    if (!run.is_sorted) sort_short(run);
    for (break_ = run.first; break_->weight <= capacity; ++break_) capacity -= break_->weight;
    drops_.push_back({run.first, break_, true});
    adds_.push_back({break_, run.end, true});
    for (const Entry* entry = all_.first; entry != break_; ++entry) greedy_value_ += entry->value;
    price_ = *break_;
    room_ = capacity;
    bound_ = room_ * price_.value / price_.weight;
  }

  // Going against its reduced cost would lose more than the gap to a better packing.
  bool is_fixed(Entry entry) const {
    return std::abs(entry.lead_over(price_)) > room_ * price_.value - (best_ + 1) * price_.weight;
  }

  // The best buy that remains to be added, or the worst that remains to be dropped; or null. A run is sorted
  // only as far as that needs, and only its entries that are not fixed.
  const Entry* nearest(bool adds) {
    std::vector<Run>& runs = adds ? adds_ : drops_;
    while (!runs.empty() && (runs.back().size() == 0 || !runs.back().is_sorted)) {
      Run run = runs.back();
      runs.pop_back();
      meter_.spend(run.size() / 4);
      Entry* const open_end =
          std::partition(run.first, run.end, [&](Entry entry) { return !is_fixed(entry); });
      run.end = open_end;
      if (run.size() <= short_run) {
        sort_short(run);
        if (run.size() != 0) runs.push_back({run.first, run.end, true});
        continue;
      }
      const Thirds thirds = partition(run, pivot_of(run, adds ? 2 : 4));
      const Run better = {run.first, thirds.equal, false}, worse = {thirds.worse, run.end, false};
      runs.insert(runs.end(),
                  {adds ? worse : better, {thirds.equal, thirds.worse, true}, adds ? better : worse});
    }
    return runs.empty() ? nullptr : adds ? runs.back().first : runs.back().end - 1;
  }

  // Each state, with and without the flip. It stays if it is undominated, and could beat the best were its
  // room filled at the rate of the next add, or its excess shed at that of the next drop.
  void branch(Entry flip, int sign) {
    const Entry *const add = nearest(true), *const drop = nearest(false);
    const std::array<Entry, 2> rates = {add != nullptr ? *add : Entry{1, 0, 0},
                                        drop != nullptr ? *drop : Entry{0, 1, 0}};
    const std::int64_t weight = sign * flip.weight, value = sign * flip.value, room = room_,
                       wanted = best_ + 1;
    const std::size_t size = states_.size(), known = nodes_.size();
    meter_.spend(size);
    work_ += size + 4;
    spare_.resize(2 * size);
    nodes_.resize(known + size + 1);
    states_.push_back({INT64_MAX / 4, 0, 0});
    const Partial *kept = states_.data(), *flipped = kept;
    Partial* out = spare_.data();
    Node* const nodes = nodes_.data();
    auto node = static_cast<std::uint32_t>(known);
    std::int64_t to_beat = INT64_MIN;
    for (std::size_t step = 0; step < 2 * size; ++step) {
      // At equal weights the more valuable goes first.
      const std::int64_t flips = -static_cast<std::int64_t>(2 * (flipped->weight + weight - kept->weight) <
                                                            (flipped->value + value > kept->value ? 1 : 0));
      const Partial* const from = flips != 0 ? flipped : kept;
      const Partial state = {from->weight + (weight & flips), from->value + (value & flips),
                             flips != 0 ? node : from->node};
      nodes[node] = {from->node, flip.item};
      flipped -= flips;
      kept += 1 + flips;
      const Entry& rate = rates[state.weight > room ? 1 : 0];
      const bool stays = (state.value > to_beat) &
                         ((state.value - wanted) * rate.weight >= (state.weight - room) * rate.value);
      to_beat = std::max(to_beat, state.value);
      *out = state;
      out += stays ? 1 : 0;
      node += stays & flips;
    }
    nodes_.resize(node);
    spare_.resize(out - spare_.data());
    states_.swap(spare_);
    if (const Partial* state = best_within(room_); state != nullptr && state->value > best_) {
      best_ = state->value;
      best_node_ = state->node;
    }
  }

  // Where value is near a straight line in weight, a bound on the number of items tightens the bound on value
  // (Martello and Toth, 1997). With that line as price and multiplier, an item adds only what it lies above
  // it. Returns whether that lowered the bound.
  bool bound_by_copies() {
    const auto distance = [&](Entry entry) { return std::abs(entry.weight - price_.weight); };
    const Entry far =
        std::ranges::max({all_.first[0], all_.first[all_.size() / 4], all_.end[-1]}, {}, distance);
    const std::int64_t run = distance(far), rise = far.weight > price_.weight ? far.value - price_.value
                                                                              : price_.value - far.value;
    const std::int64_t intercept = run * price_.value - rise * price_.weight;
    if (run == 0 || rise < 0 || intercept == 0) return false;
    const auto above = [&](Entry entry) { return run * entry.value - rise * entry.weight - intercept; };
    const Int128 capacity = room_ + greedy_weight_;
    // A few entries show whether the pass is worth making.
    Int128 excess = 0;
    for (std::ptrdiff_t place = 0; place < 8; ++place)
      excess += std::abs(above(all_.first[all_.size() * place / 8]));
    if (excess / 16 * all_.size() > Int128{run} * (bound_ - best_)) return false;
    excess = 0;
    std::int64_t lighter = 0, dearer = 0;
    for (const Entry entry : std::span(all_.first, all_.end)) {
      excess += std::max<std::int64_t>(above(entry), 0);
      lighter += std::max(price_.weight - entry.weight, 0);
      dearer += std::max(entry.value - price_.value, 0);
    }
    meter_.spend(all_.size() / 4);
    // Each item weighs as much as the break item, but for what it is lighter; so no more than these fit. And
    // each is worth as much, but for what it is dearer; so no fewer than these beat the best.
    const Int128 copies =
        intercept > 0
            ? (capacity + lighter) / price_.weight
            : std::max<std::int64_t>(greedy_value_ + best_ - dearer + price_.value, 0) / price_.value;
    const Int128 bound = (rise * capacity + intercept * copies + excess) / run - greedy_value_;
    if (bound >= bound_) return false;
    bound_ = static_cast<std::int64_t>(std::max<Int128>(bound, best_));
    return true;
  }

  const Partial* best_within(std::int64_t weight) const {
    if (states_.empty() || states_[0].weight > weight) return nullptr;
    const Partial* state = states_.data();
    for (std::size_t size = states_.size(); size > 1; size -= size / 2)
      state += state[size / 2].weight <= weight ? size / 2 : 0;
    return state;
  }

  // Tries some of the remaining flips, each with the state that suits it best.
  void pair_with_remaining(std::ptrdiff_t most_tries) {
    for (const int sign : {1, -1}) {
      const std::vector<Run>& runs = sign > 0 ? adds_ : drops_;
      std::ptrdiff_t tries = most_tries;
      for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
        for (const Entry* entry = run->first; entry != run->end && tries-- > 0 && best_ < bound_; ++entry) {
          const Partial* const state = best_within(room_ - sign * entry->weight);
          if (state == nullptr || state->value + sign * entry->value <= best_) continue;
          best_ = state->value + sign * entry->value;
          best_node_ = static_cast<std::uint32_t>(nodes_.size());
          nodes_.push_back({state->node, entry->item});
        }
      }
    }
  }

  Meter& meter_;
  Run all_;
  Entry* break_ = nullptr;
  Entry price_ = {};
  std::vector<Run> drops_, adds_;  // Those nearest to the break are last.
  std::int64_t greedy_weight_ = 0, greedy_value_ = 0, room_ = 0, best_ = 0, bound_ = 0;
  std::vector<Partial> states_, spare_;  // By ascending weight and value.
  std::vector<Node> nodes_;
  std::uint32_t best_node_ = 0;
  std::uint64_t work_ = 0;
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
  ExpandingCore core({entries.get(), end, false}, all_weight, capacity, meter);
  core.report(core.search(most_states + std::min<std::size_t>(size, 16 * most_states)), result);
  return result;
}

}  // namespace brood::knapsack
