#include "engine/cp/encoder.hpp"

#include <algorithm>

namespace brood::cp {
namespace {

constexpr std::uint64_t most_choices = 1 << 22;

bool is_mirrored(Term term) { return (term.view & 1) != 0; }

// Between a term's values and its variable's.
Wide to_variable(Term term, Wide value) {
  return is_mirrored(term) ? term.offset - value : value - term.offset;
}
Value to_term(Term term, Value value) {
  return is_mirrored(term) ? term.offset - value : term.offset + value;
}

}  // namespace

void Encoder::tick() {
  if (++ticks_ % 1024 == 0) limits_.check(bytes());
}

Term Encoder::new_int(Wide min, Wide max) {
  tick();
  const auto clamped = [](Wide value) {
    return static_cast<Value>(std::clamp<Wide>(value, -max_value, max_value));
  };
  if (min == max && clamped(min) == min) return constant(clamped(min));
  return {solver_.add_variable(clamped(min), clamped(max))};
}

Term Encoder::as_int(Lit lit) {
  if (!solver_.is_open(lit)) return constant(solver_.is_true(lit) ? 1 : 0);
  if (distance(solver_.min(lit.view), solver_.max(lit.view)) == 1) return {lit.view, 1 - lit.bound};
  const auto [entry, is_new] = indicators_.try_emplace({View{lit.view}, Value{lit.bound}});
  if (is_new) {
    entry->second = new_int(0, 1);
    equivalent(at_least(entry->second, 1), lit);
  }
  return entry->second;
}

const Encoder::Encoding* Encoder::find_encoding(Term term) const {
  const std::size_t variable = variable_of(term.view);
  return variable < encodings_.size() ? encodings_[variable].get() : nullptr;
}

Encoder::Encoding& Encoder::encoding(Term term) {
  const std::size_t variable = variable_of(term.view);
  if (variable >= encodings_.size()) encodings_.resize(variable + 1);
  if (!encodings_[variable]) {
    encodings_[variable] = std::make_unique<Encoding>();
    encoding_bytes_ += 2 * sizeof(Encoding);
  }
  return *encodings_[variable];
}

void Encoder::restrict(Term term, Wide min, Wide max) {
  clause({at_least(term, min)});
  clause({at_most(term, max)});
}

void Encoder::restrict(Term term, const std::vector<Range>& ranges) {
  std::vector<Range> kept = model::intersection(domain(term), ranges);
  if (kept.empty()) return clause({});
  restrict(term, kept.front().min, kept.back().max);
  if (kept.size() == 1) return;

  for (std::size_t i = 1; i < kept.size(); ++i) {
    const Value below = kept[i - 1].max;
    const Value above = kept[i].min;
    clause({at_most(term, below), at_least(term, above)});
  }
  for (Range& range : kept) {
    const auto a = static_cast<Value>(to_variable(term, range.min));
    const auto b = static_cast<Value>(to_variable(term, range.max));
    range = {std::min(a, b), std::max(a, b)};
  }
  if (is_mirrored(term)) std::ranges::reverse(kept);
  encoding_bytes_ += kept.size() * sizeof(Range);
  encoding(term).ranges = std::move(kept);
  for (const ValueLiteral& choice : known_value_literals(term)) {
    if (!contains(term, choice.value)) clause({~choice.lit});
  }
}

void Encoder::restrict_to_values(Term term, std::vector<Value> values) {
  restrict(term, to_ranges(std::move(values)));
}

std::vector<Range> Encoder::domain(Term term) const {
  const Encoding* known = find_encoding(term);
  if (known == nullptr || known->ranges.empty()) return {{min(term), max(term)}};
  const View plain = term.view & ~1;
  std::vector<Range> ranges;
  for (const Range range : known->ranges) {
    const Value low = std::max(range.min, solver_.min(plain));
    const Value high = std::min(range.max, solver_.max(plain));
    if (low > high) continue;
    ranges.push_back(is_mirrored(term) ? Range{to_term(term, high), to_term(term, low)}
                                       : Range{to_term(term, low), to_term(term, high)});
  }
  if (is_mirrored(term)) std::ranges::reverse(ranges);
  return ranges;
}

bool Encoder::contains(Term term, Wide value) const {
  if (value < min(term) || value > max(term)) return false;
  const Encoding* known = find_encoding(term);
  if (known == nullptr || known->ranges.empty()) return true;
  const auto own = static_cast<Value>(to_variable(term, value));
  const auto range = std::ranges::lower_bound(known->ranges, own, {}, &Range::max);
  return range != known->ranges.end() && range->min <= own;
}

std::uint64_t Encoder::size(Term term) const {
  std::uint64_t count = 0;
  for (const Range range : domain(term)) count += distance(range.min, range.max) + 1;
  return count;
}

std::optional<Lit> Encoder::find_equals(Term term, Value value) const {
  const Encoding* known = find_encoding(term);
  if (known == nullptr) return std::nullopt;
  const auto entry = known->equals.find(static_cast<Value>(to_variable(term, value)));
  return entry == known->equals.end() ? std::nullopt : std::optional(entry->second);
}

Lit Encoder::equals(Term term, Wide value) {
  if (!contains(term, value)) return never;
  if (is_fixed(term)) return always;
  if (const std::optional<Lit> made = find_equals(term, static_cast<Value>(value))) return *made;
  if (value == min(term)) return at_most(term, value);
  if (value == max(term)) return at_least(term, value);
  const Lit lit = new_bool();
  link_equals(term, value, lit);
  return lit;
}

void Encoder::share_equals(Term term, Wide value, Lit lit) {
  // Search takes the variable of a value's literal to be settled by the term, so it must be a Boolean.
  const bool is_boolean = distance(solver_.min(lit.view), solver_.max(lit.view)) == 1 && solver_.is_open(lit);
  const bool is_inner = contains(term, value) && value > min(term) && value < max(term);
  if (is_inner && !find_equals(term, static_cast<Value>(value)) && is_boolean) {
    link_equals(term, value, lit);
  } else {
    equivalent(equals(term, value), lit);
  }
}

void Encoder::link_equals(Term term, Wide value, Lit lit) {
  clause({~lit, at_least(term, value)});
  clause({~lit, at_most(term, value)});
  clause({lit, at_most(term, value - 1), at_least(term, value + 1)});
  encoding(term).equals.emplace(static_cast<Value>(to_variable(term, value)), lit);
  encoding_bytes_ += 64;
}

std::vector<ValueLiteral> Encoder::value_literals(Term term) {
  if (size(term) > most_choices)
    throw TooLarge("this constraint needs a domain of at most ", most_choices, " values");
  std::vector<ValueLiteral> all;
  for (const Range range : domain(term)) {
    for (Value value = range.min; value <= range.max; ++value) all.push_back({value, equals(term, value)});
  }
  return all;
}

void Encoder::encode(Term term) {
  if (!std::exchange(encoding(term).complete, true)) value_literals(term);
}

std::vector<ValueLiteral> Encoder::known_value_literals(Term term) const {
  std::vector<ValueLiteral> made;
  if (const Encoding* known = find_encoding(term)) {
    const View plain = term.view & ~1;
    for (const auto& [value, lit] : known->equals) {
      if (value >= solver_.min(plain) && value <= solver_.max(plain))
        made.push_back({to_term(term, value), lit});
    }
  }
  if (is_mirrored(term)) std::ranges::reverse(made);
  return made;
}

void Encoder::clause(std::span<const Lit> lits) {
  tick();
  solver_.add_clause(lits);
}

void Encoder::equivalent(Lit a, Lit b) {
  clause({~a, b});
  clause({a, ~b});
}

int Encoder::add(std::unique_ptr<Propagator> propagator, Cost cost, std::span<const View> watched,
                 std::size_t extra_bytes) {
  tick();
  const int id = solver_.add_propagator(std::move(propagator), cost, 64 + 32 * watched.size() + extra_bytes);
  for (const View view : watched) solver_.wake_on(view, id);
  return id;
}

std::vector<View> both_bounds(std::span<const Term> terms) {
  std::vector<View> views;
  for (const Term term : terms) views.insert(views.end(), {term.view, opposite(term.view)});
  return views;
}

}  // namespace brood::cp
