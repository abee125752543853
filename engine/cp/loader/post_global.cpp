// Arithmetic and global constraints, which the engine takes as they are.
#include <algorithm>
#include <array>
#include <stdexcept>

#include "engine/cp/loader/posting.hpp"

namespace brood::cp {
namespace {

template <class Integer>
std::vector<Integer> constants_at(const Posting& posting, int position) {
  const std::span<const Atom> atoms = posting.model.array(posting.constraint, position);
  std::vector<Integer> values(atoms.size());
  std::ranges::transform(atoms, values.begin(), [](Atom atom) { return static_cast<Integer>(atom.value); });
  return values;
}

Automaton automaton_of(const Posting& posting) {
  const Value states = posting.value(1);
  std::vector<bool> accepts(states + 1);
  for (const Range range : posting.model.sets[posting.value(5)]) {
    for (Value state = std::max<Value>(range.min, 1); state <= std::min(range.max, states); ++state)
      accepts[state] = true;
  }
  return {static_cast<int>(posting.value(2)), constants_at<int>(posting, 3),
          static_cast<int>(posting.value(4)), accepts};
}

}  // namespace

void post_global(const Posting& posting) {
  const Posting& p = posting;
  Encoder& encoder = p.encoder;
  switch (p.constraint.kind) {
    case Kind::plus:
      return post_sum_equal(encoder, always, {{1, p.term(0)}, {1, p.term(1)}, {-1, p.term(2)}}, 0);
    case Kind::times:
      return post_product(encoder, p.term(0), p.term(1), p.term(2));
    case Kind::quotient:
      return post_quotient(encoder, p.term(0), p.term(1), p.term(2));
    case Kind::remainder:
      return post_remainder(encoder, p.term(0), p.term(1), p.term(2));
    case Kind::power:
      return post_power(encoder, p.term(0), p.term(1), p.term(2));
    case Kind::absolute:
      return post_absolute(encoder, p.term(0), p.term(1));
    case Kind::minimum:
      return post_minimum(encoder, std::array{p.term(0), p.term(1)}, p.term(2));
    case Kind::maximum:
      return post_maximum(encoder, std::array{p.term(0), p.term(1)}, p.term(2));
    case Kind::array_minimum:
      return post_minimum(encoder, p.terms(1), p.term(0));
    case Kind::array_maximum:
      return post_maximum(encoder, p.terms(1), p.term(0));
    case Kind::element:
      return post_element(encoder, p.term(0), p.terms(1), p.term(2));
    case Kind::all_different:
      return post_all_different(encoder, p.terms(0));
    case Kind::table:
      return post_table(encoder, p.terms(0), constants_at<Value>(p, 1));
    case Kind::regular:
      return post_regular(encoder, p.terms(0), automaton_of(p));
    case Kind::cumulative:
      return post_cumulative(encoder, p.terms(0), p.terms(1), p.terms(2), p.term(3));
    case Kind::disjunctive:
      return post_disjunctive(encoder, p.terms(0), p.terms(1), p.flag(2));
    case Kind::circuit:
      return post_circuit(encoder, p.terms(0), p.value(1), p.flag(2));
    case Kind::inverse:
      return post_inverse(encoder, p.terms(0), p.value(1), p.terms(2), p.value(3));
    case Kind::count:
      return post_count(encoder, p.terms(0), p.term(1), p.term(2));
    case Kind::global_cardinality:
      return post_cardinality(encoder, p.terms(0), constants_at<Value>(p, 1), p.terms(2));
    case Kind::diffn:
      return post_no_overlap(encoder, p.terms(0), p.terms(1), p.terms(2), p.terms(3), p.flag(4));
    case Kind::bin_packing:
      return post_bin_packing(encoder, p.terms(0), p.terms(1), constants_at<Value>(p, 2), p.value(3));
    case Kind::knapsack:
      return post_knapsack(encoder, constants_at<Value>(p, 0), constants_at<Value>(p, 1), p.terms(2),
                           p.term(3), p.term(4));
    case Kind::lexicographic:
      return post_lexicographic(encoder, p.terms(0), p.terms(1), p.flag(2));
    default:
      throw std::logic_error("a kind of constraint has no loader");
  }
}

}  // namespace brood::cp
