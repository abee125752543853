// Comparisons, sums and Boolean connectives: the constraints on numbers that can be reified.
#include <utility>

#include "engine/cp/loader/posting.hpp"

namespace brood::cp {
namespace {

// The literals of all the arguments; for a clause, those of the second are negated.
std::vector<Lit> gather_lits(const Posting& posting, bool negated) {
  std::vector<Lit> lits;
  for (int position = 0; position < posting.constraint.arity(); ++position) {
    const bool flip = negated || (posting.constraint.kind == Kind::clause && position == 1);
    for (const Atom atom : posting.model.array(posting.constraint, position))
      lits.push_back(flip ? ~posting.variables.lit(atom) : posting.variables.lit(atom));
  }
  return lits;
}

void post_boolean_comparison(const Posting& posting) {
  const Lit a = posting.variables.lit(posting.atom(0));
  const Lit b = posting.variables.lit(posting.atom(1));
  const Kind kind = posting.constraint.kind;
  if (kind == Kind::at_most) return posting.decided_by_any({~a, b});
  if (kind == Kind::less) return posting.decided_by_any({a, ~b}, true);
  const Lit same_as_a = kind == Kind::equal ? b : ~b;
  for (const auto& [condition, other] :
       {std::pair(posting.if_holds(), same_as_a), std::pair(posting.if_fails(), ~same_as_a)}) {
    posting.encoder.clause({~condition, ~a, other});
    posting.encoder.clause({~condition, a, ~other});
  }
}

// A comparison with a constant is a literal already.
Lit comparison_lit(const Posting& posting) {
  const bool swapped = !posting.atom(1).is_constant();
  const Term term = posting.term(swapped ? 1 : 0);
  const Wide value = posting.value(swapped ? 0 : 1);
  switch (posting.constraint.kind) {
    case Kind::equal:
      return posting.encoder.equals(term, value);
    case Kind::not_equal:
      return ~posting.encoder.equals(term, value);
    case Kind::at_most:
      return swapped ? at_least(term, value) : at_most(term, value);
    default:
      return swapped ? at_least(term, value + 1) : at_most(term, value - 1);
  }
}

void post_sum(const Posting& posting, Kind kind, const Sum& sum, Wide bound) {
  Encoder& encoder = posting.encoder;
  const Lit holds = posting.if_holds();
  const Lit fails = posting.if_fails();
  if (kind == Kind::sum_at_most) {
    post_sum_at_most(encoder, holds, sum, bound);
    if (!encoder.solver().is_false(fails)) post_sum_at_least(encoder, fails, sum, bound + 1);
  } else if (kind == Kind::sum_equal && posting.constraint.on_domains && encoder.solver().is_true(holds)) {
    post_sum_equal_on_domains(encoder, sum, bound);
  } else {
    post_sum_equal(encoder, kind == Kind::sum_equal ? holds : fails, sum, bound);
    post_sum_not_equal(encoder, kind == Kind::sum_equal ? fails : holds, sum, bound);
  }
}

void post_comparison(const Posting& posting) {
  const Atom a = posting.atom(0);
  const Atom b = posting.atom(1);
  if (a.type == Type::boolean && b.type == Type::boolean) return post_boolean_comparison(posting);
  if (a.is_constant() || b.is_constant()) return posting.decided_by(comparison_lit(posting));
  const Kind kind = posting.constraint.kind;
  const Kind as_sum = kind == Kind::equal       ? Kind::sum_equal
                      : kind == Kind::not_equal ? Kind::sum_not_equal
                                                : Kind::sum_at_most;
  post_sum(posting, as_sum, {{1, posting.term(0)}, {-1, posting.term(1)}}, kind == Kind::less ? -1 : 0);
}

void post_weighted_sum(const Posting& posting) {
  const std::span<const Atom> weights = posting.model.array(posting.constraint, 0);
  const std::span<const Atom> atoms = posting.model.array(posting.constraint, 1);
  Sum sum;
  sum.reserve(atoms.size() + 1);
  for (std::size_t i = 0; i < atoms.size(); ++i)
    sum.push_back({weights[i].value, posting.variables.term(atoms[i])});
  sum.push_back({-1, posting.term(2)});
  post_sum(posting, posting.constraint.kind, sum, 0);
}

}  // namespace

bool post_relation(const Posting& posting) {
  switch (const Kind kind = posting.constraint.kind) {
    case Kind::equal:
    case Kind::not_equal:
    case Kind::at_most:
    case Kind::less:
      post_comparison(posting);
      return true;
    case Kind::sum_equal:
    case Kind::sum_not_equal:
    case Kind::sum_at_most:
      post_weighted_sum(posting);
      return true;
    case Kind::all:
    case Kind::any:
    case Kind::clause:
      posting.decided_by_any(gather_lits(posting, kind == Kind::all), kind == Kind::all);
      return true;
    case Kind::odd: {
      Lit odd = never;
      for (const Lit lit : gather_lits(posting, false)) odd = differs(posting.encoder, odd, lit);
      posting.decided_by(odd);
      return true;
    }
    default:
      return false;
  }
}

}  // namespace brood::cp
