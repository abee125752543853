#include "engine/knapsack/lists.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace brood::knapsack {
namespace {

// By ascending weight, and so ascending value.
using List = std::vector<Item>;

class Lists {
 public:
  Lists(const ItemClasses& classes, Price price, std::int64_t known_value, Ceiling ceiling, double most_pairs,
        Meter& meter, Selection& best)
      : classes_(classes),
        price_(price),
        ceiling_(ceiling),
        pairs_left_(most_pairs),
        meter_(meter),
        best_(best),
        reservation_(meter.memory()),
        least_reduced_cost_(
            meter.filled(classes.size() + 1, price.reduced_cost({classes.capacity, known_value}))),
        least_value_(meter.filled(classes.size() + 1, known_value)) {
    for (std::size_t item_class = classes.size(); item_class-- > 0;) {
      meter.spend();
      least_reduced_cost_[item_class] =
          least_reduced_cost_[item_class + 1] - price.best_reduced_cost(classes[item_class]);
      least_value_[item_class] = least_value_[item_class + 1] - classes[item_class].back().value;
    }
    if (meter.memory() != nullptr) most_bytes_ = std::min(most_bytes_, meter.memory()->left() / 4);
  }

  bool solve() {
    best_.drop_all();
    kept_[0] = {{0, 0}};
    if (!advance(0, classes_.size(), true)) return false;
    wanted_ = kept_.rbegin()->second.back();
    // The answer's share of the classes before the last kept list is `wanted_`.
    while (kept_.size() > 1) {
      const std::size_t end = kept_.rbegin()->first;
      drop(std::prev(kept_.end()));
      const std::size_t before = kept_.rbegin()->first;
      if (before + 1 < end && !advance(before, end - 1, false)) return false;
      choose(end - 1);
    }
    std::ranges::reverse(best_.items);
    return true;
  }

 private:
  using Kept = std::map<std::size_t, List>;

  static std::size_t bytes_of(const List& list) { return list.size() * sizeof(Item) + 96; }

  Kept::iterator drop(Kept::iterator kept) {
    meter_.spend();
    kept_bytes_ -= bytes_of(kept->second);
    return kept_.erase(kept);
  }

  bool make_room(List& list, std::size_t size) {
    list.clear();
    const std::size_t grown = size > list.capacity() ? size + size / 4 : 0;
    // The lists at work, and a copy of the longest.
    const std::size_t working = grown + size + next_.capacity() + merged_.capacity();
    if (!reservation_.resize(kept_bytes_ + working * sizeof(Item))) return false;
    if (grown != 0) list.reserve(grown);
    return true;
  }

  // Merges into next_ the pairs of `list` with `item` added. A pair is dropped if a lighter one is worth as
  // much, or if either bound shows that the classes after it cannot lift it to the known value.
  bool merge(const List& list, Item item, std::size_t classes_done) {
    const auto end = std::ranges::upper_bound(list, classes_.capacity - item.weight, {}, &Item::weight);
    if (!make_room(merged_, next_.size() + (end - list.begin()))) return false;
    std::int64_t to_beat = std::max<std::int64_t>(least_value_[classes_done], 0) - 1;
    auto old = next_.begin();
    for (auto source = list.begin(); source != end || old != next_.end();) {
      Item pair = source == end ? *old : Item{source->weight + item.weight, source->value + item.value};
      const bool take_old = old != next_.end() && (source == end || old->weight < pair.weight ||
                                                   (old->weight == pair.weight && old->value >= pair.value));
      if (take_old) {
        pair = *old++;
      } else {
        ++source;
      }
      if (pair.value > to_beat && price_.reduced_cost(pair) >= least_reduced_cost_[classes_done])
        merged_.push_back(pair);
      to_beat = std::max(to_beat, pair.value);
      meter_.spend();
    }
    pairs_left_ -= static_cast<double>(list.size() + next_.size());
    std::swap(next_, merged_);
    return true;
  }

  // Keeps the lists from after `first` to `end`: as many as memory allows, evenly spaced, and always the
  // last.
  bool advance(std::size_t first, std::size_t end, bool first_pass) {
    const std::size_t allowed_bytes = kept_bytes_ + (most_bytes_ - std::min(most_bytes_, kept_bytes_)) / 2;
    std::size_t stride = 1;
    for (std::size_t done = first + 1; done <= end; ++done) {
      const auto last = std::prev(kept_.end());
      next_.clear();
      if (!merge(last->second, {0, 0}, done)) return false;
      for (const Item item : classes_[done - 1]) {
        if (!merge(last->second, item, done)) return false;
      }
      if ((last->first - first) % stride != 0) drop(last);
      meter_.copy(next_, kept_[done]);
      kept_bytes_ += bytes_of(next_);
      if (first_pass && pairs_left_ < 0) return false;
      if (first_pass && next_.back() == Item{ceiling_.weight, ceiling_.value}) break;
      // The middle one always stays, so that each pass at least halves the stretch.
      if (kept_bytes_ > allowed_bytes && 4 * stride <= end - first) {
        stride *= 2;
        for (auto kept = kept_.upper_bound(first); kept->first != done;) {
          kept = (kept->first - first) % stride != 0 ? drop(kept) : std::next(kept);
        }
      }
    }
    return true;
  }

  // Takes the lightest item of the class, if any, that leaves a pair of the list before it.
  void choose(std::size_t item_class) {
    const List& list = kept_.rbegin()->second;
    const auto holds = [&](Item pair) {
      const auto found = std::ranges::lower_bound(list, pair.weight, {}, &Item::weight);
      return found != list.end() && *found == pair;
    };
    if (holds(wanted_)) return;
    for (std::uint32_t item = classes_.starts[item_class]; item < classes_.starts[item_class + 1]; ++item) {
      const Item rest = {wanted_.weight - classes_.items[item].weight,
                         wanted_.value - classes_.items[item].value};
      if (!holds(rest)) continue;
      best_.take(classes_, item);
      wanted_ = rest;
      return;
    }
  }

  const ItemClasses& classes_;
  const Price price_;
  const Ceiling ceiling_;
  double pairs_left_;
  Meter& meter_;
  Selection& best_;
  Reservation reservation_;
  std::size_t most_bytes_ = meter_.most_bytes();
  // After so many classes, a pair needs this much to reach the known value.
  std::vector<Int128> least_reduced_cost_;
  std::vector<std::int64_t> least_value_;
  Kept kept_;  // By the number of classes done.
  std::size_t kept_bytes_ = 0;
  List next_, merged_;
  Item wanted_ = {};
};

}  // namespace

bool solve_by_lists(const ItemClasses& classes, Price price, std::int64_t known_value, Ceiling ceiling,
                    double most_pairs, Meter& meter, Selection& best) {
  return Lists(classes, price, known_value, ceiling, most_pairs, meter, best).solve();
}

}  // namespace brood::knapsack
