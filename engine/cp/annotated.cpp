#include "engine/cp/annotated.hpp"

#include <algorithm>

namespace brood::cp {

Annotated::Annotated(Encoder& encoder, const std::vector<Branching>& branchings) : solver_(encoder.solver()) {
  constexpr std::uint64_t most_listed = 1024;
  for (const Branching& branching : branchings) {
    const bool inner = branching.value == PickValue::median || branching.value == PickValue::middle ||
                       branching.value == PickValue::random;
    const std::size_t group_end = entries_.size() + branching.terms.size();
    for (const Term term : branching.terms) {
      if (inner && encoder.size(term) <= most_listed) encoder.encode(term);
      entries_.push_back({term, branching.variable, branching.value, group_end, encoder.domain(term), {}});
    }
  }
  for (Entry& entry : entries_) entry.choices = encoder.known_value_literals(entry.term);
}

std::uint64_t Annotated::size(const Entry& entry) const {
  const Value min = solver_.min(entry.term);
  const Value max = solver_.max(entry.term);
  std::uint64_t count = 0;
  for (const Range range : entry.ranges) {
    if (range.max >= min && range.min <= max)
      count += distance(std::max(range.min, min), std::min(range.max, max)) + 1;
  }
  // Without a branch, as which values are gone cannot be predicted.
  for (const ValueLiteral& choice : entry.choices)
    count -= static_cast<int>(choice.value > min) & static_cast<int>(choice.value < max) &
             static_cast<int>(solver_.is_false(choice.lit));
  solver_.spend(entry.ranges.size() + entry.choices.size() / 2);
  return count;
}

Value Annotated::nth_value(const Entry& entry, std::uint64_t rank) const {
  auto choice = entry.choices.begin();
  for (const Range range : entry.ranges) {
    Wide value = Wide{std::max(range.min, solver_.min(entry.term))};
    if (value > range.max) continue;
    while (choice != entry.choices.end() && choice->value < value) ++choice;
    value += rank;
    for (; choice != entry.choices.end() && choice->value <= std::min<Wide>(value, range.max); ++choice) {
      if (solver_.is_false(choice->lit)) ++value;
    }
    if (value <= range.max) return static_cast<Value>(value);
    rank = static_cast<std::uint64_t>(value - range.max - 1);
  }
  return solver_.max(entry.term);
}

// The value nearest to the mean of the bounds; the lower of two.
Value Annotated::middle_value(const Entry& entry) const {
  const Wide twice_mean = Wide{solver_.min(entry.term)} + solver_.max(entry.term);
  std::uint64_t low = 0;
  std::uint64_t high = size(entry) - 1;
  while (high - low > 1) {
    const std::uint64_t rank = low + (high - low) / 2;
    (2 * Wide{nth_value(entry, rank)} <= twice_mean ? low : high) = rank;
  }
  const Value below = nth_value(entry, low);
  const Value above = nth_value(entry, high);
  return Wide{below} + above >= twice_mean ? below : above;
}

Wide Annotated::badness(const Entry& entry, Random& random) const {
  switch (entry.variable) {
    case PickVariable::first_fail:
      return size(entry);
    case PickVariable::anti_first_fail:
      return -Wide{size(entry)};
    case PickVariable::smallest:
      return solver_.min(entry.term);
    case PickVariable::largest:
      return -solver_.max(entry.term);
    case PickVariable::max_regret:
      return Wide{solver_.min(entry.term)} - nth_value(entry, 1);
    case PickVariable::dom_w_deg:
      return (Wide{size(entry)} << 32) / entry.failures;
    case PickVariable::random:
      return random.next();
    case PickVariable::input_order:
      break;
  }
  return 0;
}

// A step towards `value`. Where it has no literal, the domain is cut just below it.
Lit Annotated::take(const Entry& entry, Value value) const {
  if (value == solver_.min(entry.term)) return at_most(entry.term, value);
  const auto choice = std::ranges::lower_bound(entry.choices, value, {}, &ValueLiteral::value);
  return choice != entry.choices.end() && choice->value == value ? choice->lit : at_least(entry.term, value);
}

Lit Annotated::decide(const Entry& entry, Random& random) const {
  const Term term = entry.term;
  const Value min = solver_.min(term);
  const Value max = solver_.max(term);
  // A domain without an end has no first value; the search starts from 0 and works outwards.
  if (min == -max_value && max > 0) return at_least(term, 0);
  if (max == max_value && min < 0) return at_most(term, 0);
  if (min == -max_value) return at_least(term, max);
  if (max == max_value) return at_most(term, min);
  const Value centre = min + static_cast<Value>(distance(min, max) / 2);
  switch (entry.value) {
    case PickValue::max:
      return at_least(term, max);
    case PickValue::median:
      return take(entry, nth_value(entry, (size(entry) - 1) / 2));
    case PickValue::middle:
      return take(entry, middle_value(entry));
    case PickValue::random:
      return take(entry, nth_value(entry, random.below(size(entry))));
    case PickValue::split:
      return at_most(term, centre);
    case PickValue::reverse_split:
      return ~at_most(term, centre);
    case PickValue::not_min:
      return ~at_most(term, min);
    case PickValue::not_max:
      return ~at_least(term, max);
    case PickValue::min:
      break;
  }
  return at_most(term, min);
}

std::optional<Lit> Annotated::next(Random& random, bool contrary) {
  const auto fixed = [&](std::size_t index) { return solver_.is_fixed(entries_[index].term); };
  const std::size_t first = cursor_.advance(solver_.level(), entries_.size(), fixed);
  if (first == entries_.size()) return std::nullopt;
  last_ = &entries_[first];
  if (last_->variable != PickVariable::input_order) {
    const std::size_t end = last_->group_end;
    Wide least = badness(*last_, random);
    for (std::size_t index = first + 1; index < end; ++index) {
      // No open domain is smaller than two.
      if (least == 2 && last_->variable == PickVariable::first_fail) break;
      solver_.spend(1);
      if (fixed(index)) continue;
      if (const Wide candidate = badness(entries_[index], random); candidate < least) {
        least = candidate;
        last_ = &entries_[index];
      }
    }
  }
  const Lit lit = decide(*last_, random);
  const Term term = last_->term;
  if (!contrary || solver_.is_unbounded(term) || solver_.is_unbounded(-term)) return lit;
  return lit.view == term.view ? at_most(term, solver_.min(term)) : at_least(term, solver_.max(term));
}

}  // namespace brood::cp
