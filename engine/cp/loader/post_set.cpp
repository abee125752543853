// Set constraints, as clauses on the literals of their elements.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/cp/loader/posting.hpp"

namespace brood::cp {
namespace {

// For each element that any of up to three sets may have, ascending: whether each of them has it.
using Memberships = std::vector<std::array<Lit, 3>>;

Memberships align(Variables& variables, std::initializer_list<Atom> sets) {
  std::map<Value, std::array<Lit, 3>> by_element;
  int column = 0;
  for (const Atom set : sets) {
    for (const auto& [element, lit] : variables.members(set))
      by_element.try_emplace(element, std::array{never, never, never}).first->second[column] = lit;
    ++column;
  }
  Memberships rows;
  rows.reserve(by_element.size());
  for (const auto& [element, row] : by_element) rows.push_back(row);
  return rows;
}

void post_member_of_constant(const Posting& posting) {
  Encoder& encoder = posting.encoder;
  const Term term = posting.term(0);
  const IntSet& set = posting.model.sets[posting.value(1)];
  if (posting.constraint.reification == Reification::none) return encoder.restrict(term, set);
  const Lit holds = posting.if_holds();
  const Lit fails = posting.if_fails();
  if (constexpr std::uint64_t most_listed = 64; set.size() > 1 && encoder.size(term) <= most_listed) {
    std::array<std::vector<Lit>, 2> sides{{{~fails}, {~holds}}};
    for (const ValueLiteral& choice : encoder.value_literals(term)) {
      const bool inside = std::ranges::any_of(
          set, [&](Range range) { return range.min <= choice.value && choice.value <= range.max; });
      encoder.clause({~choice.lit, inside ? ~fails : ~holds});
      sides[inside ? 1 : 0].push_back(choice.lit);
    }
    for (const std::vector<Lit>& side : sides) encoder.clause(side);
    return;
  }
  Lit up_to_previous = never;
  for (const Range range : set) {
    encoder.clause({~holds, up_to_previous, at_least(term, range.min)});
    encoder.clause({~fails, ~at_least(term, range.min), ~at_most(term, range.max)});
    up_to_previous = at_most(term, range.max);
  }
  encoder.clause({~holds, up_to_previous});
}

void post_member(const Posting& posting) {
  if (posting.atom(1).is_constant()) return post_member_of_constant(posting);
  if (posting.atom(0).is_constant())
    return posting.decided_by(posting.variables.has(posting.atom(1), posting.value(0)));
  Encoder& encoder = posting.encoder;
  std::vector<Lit> possible{~posting.if_holds()};
  for (const auto& [element, has] : posting.variables.members(posting.atom(1))) {
    possible.push_back(encoder.equals(posting.term(0), element));
    encoder.clause({~posting.if_holds(), ~possible.back(), has});
    encoder.clause({~posting.if_fails(), ~possible.back(), ~has});
  }
  encoder.clause(possible);
}

// The first set is within the second, or with `both_ways` equal to it; with `negated`, it is not.
void post_inclusion(const Posting& posting, Atom inner, Atom outer, bool both_ways, bool negated) {
  Encoder& encoder = posting.encoder;
  if (!both_ways && outer.is_constant() && !inner.is_constant()) {
    // The outer set may be far too large to list.
    const IntSet& allowed = posting.model.sets[outer.value];
    std::vector<Lit> strays;
    for (const ValueLiteral& member : posting.variables.members(inner)) {
      const auto range = std::ranges::lower_bound(allowed, member.value, {}, &Range::max);
      if (range == allowed.end() || range->min > member.value) strays.push_back(member.lit);
    }
    return posting.decided_by_any(strays, true);
  }
  const bool must_hold = !negated && encoder.solver().is_false(posting.if_fails());
  std::vector<Lit> exceptions;
  for (const auto& [in, out, unused] : align(posting.variables, {inner, outer})) {
    if (must_hold) {
      encoder.clause({~posting.if_holds(), ~in, out});
      if (both_ways) encoder.clause({~posting.if_holds(), in, ~out});
    } else {
      exceptions.push_back(both_ways ? differs(encoder, in, out) : all_of(encoder, {in, ~out}));
    }
  }
  posting.decided_by_any(exceptions, !negated);
}

// Sets are ordered as their sorted lists are. At the least element that only one has, that one is the
// smaller, unless the other's list has ended.
void post_order(const Posting& posting, bool strict) {
  Encoder& encoder = posting.encoder;
  Memberships rows = align(posting.variables, {posting.atom(0), posting.atom(1)});
  std::ranges::reverse(rows);
  Lit ordered = strict ? never : always;
  Lit first_goes_on = never;
  Lit second_goes_on = never;
  for (const auto& [first, second, unused] : rows) {
    const Lit here = encoder.new_bool();
    const auto in_case = [&](Lit a, Lit b, Lit outcome) {
      encoder.clause({~a, ~b, ~here, outcome});
      encoder.clause({~a, ~b, here, ~outcome});
    };
    in_case(first, second, ordered);
    in_case(~first, ~second, ordered);
    in_case(first, ~second, second_goes_on);
    in_case(~first, second, ~first_goes_on);
    ordered = here;
    first_goes_on = any_of(encoder, {first, first_goes_on});
    second_goes_on = any_of(encoder, {second, second_goes_on});
  }
  posting.decided_by(ordered);
}

void post_operation(const Posting& posting) {
  Encoder& encoder = posting.encoder;
  const auto is_both = [&](Lit result, Lit a, Lit b) {
    encoder.clause({~result, a});
    encoder.clause({~result, b});
    encoder.clause({result, ~a, ~b});
  };
  for (const auto& [a, b, result] :
       align(posting.variables, {posting.atom(0), posting.atom(1), posting.atom(2)})) {
    const Kind kind = posting.constraint.kind;
    if (kind == Kind::set_union) is_both(~result, ~a, ~b);
    if (kind == Kind::set_intersection) is_both(result, a, b);
    if (kind == Kind::set_difference) is_both(result, a, ~b);
    if (kind == Kind::set_symmetric_difference) encoder.equivalent(result, differs(encoder, a, b));
  }
}

void post_size(const Posting& posting) {
  Sum sum{{-1, posting.term(1)}};
  for (const ValueLiteral& member : posting.variables.members(posting.atom(0)))
    sum.push_back({1, posting.encoder.as_int(member.lit)});
  post_sum_equal(posting.encoder, always, sum, 0);
}

// An element is in the result exactly when the chosen set has it.
void post_set_element(const Posting& posting) {
  Encoder& encoder = posting.encoder;
  const std::span<const Atom> sets = posting.model.array(posting.constraint, 1);
  encoder.restrict(posting.term(0), 1, sets.size());
  const auto entries = std::vector(sets.size() + 1, constant(0));
  std::map<Value, std::vector<Term>> by_element;
  for (std::size_t i = 0; i <= sets.size(); ++i) {
    for (const auto& [element, lit] :
         posting.variables.members(i < sets.size() ? sets[i] : posting.atom(2))) {
      const auto [entry, is_new] = by_element.try_emplace(element, entries);
      if (is_new) encoder.hold(entries.size() * sizeof(Term));
      entry->second[i] = encoder.as_int(lit);
    }
  }
  for (const auto& [element, has] : by_element)
    post_element(encoder, posting.term(0), std::span(has).first(sets.size()), has.back());
}

}  // namespace

bool post_set(const Posting& posting) {
  switch (const Kind kind = posting.constraint.kind) {
    case Kind::member:
      post_member(posting);
      break;
    case Kind::set_equal:
    case Kind::set_not_equal:
      post_inclusion(posting, posting.atom(0), posting.atom(1), true, kind == Kind::set_not_equal);
      break;
    case Kind::subset:
      post_inclusion(posting, posting.atom(0), posting.atom(1), false, false);
      break;
    case Kind::superset:
      post_inclusion(posting, posting.atom(1), posting.atom(0), false, false);
      break;
    case Kind::set_at_most:
    case Kind::set_less:
      post_order(posting, kind == Kind::set_less);
      break;
    case Kind::set_union:
    case Kind::set_intersection:
    case Kind::set_difference:
    case Kind::set_symmetric_difference:
      post_operation(posting);
      break;
    case Kind::cardinality:
      post_size(posting);
      break;
    case Kind::set_element:
      post_set_element(posting);
      break;
    default:
      return false;
  }
  return true;
}

}  // namespace brood::cp
