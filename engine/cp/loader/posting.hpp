// One constraint on its way into the solver.
#pragma once

#include <vector>

#include "engine/cp/constraints.hpp"
#include "engine/cp/loader/variables.hpp"

namespace brood::cp {

struct Posting {
  const Model& model;
  const Constraint& constraint;
  Variables& variables;
  Encoder& encoder;

  Atom atom(int position) const { return model.scalar(constraint, position); }
  Value value(int position) const { return atom(position).value; }
  bool flag(int position) const { return value(position) != 0; }
  Term term(int position) const { return variables.term(atom(position)); }
  std::vector<Term> terms(int position) const { return variables.terms(model.array(constraint, position)); }

  // The relation holds if the first is true, and fails if the second is.
  Lit if_holds() const { return variables.lit(constraint.enforcement); }
  Lit if_fails() const { return constraint.reification == Reification::full ? ~if_holds() : never; }

  // The relation holds exactly when `lit` does.
  void decided_by(Lit lit) const {
    if (constraint.reification == Reification::full) return variables.define(constraint.enforcement, lit);
    encoder.clause({~if_holds(), lit});
  }

  // It holds exactly when one of `lits` does, or with `negated`, when none does.
  void decided_by_any(std::vector<Lit> lits, bool negated = false) const {
    const Lit some = negated ? if_fails() : if_holds();
    const Lit none = negated ? if_holds() : if_fails();
    for (const Lit lit : lits) encoder.clause({~none, ~lit});
    lits.push_back(~some);
    encoder.clause(lits);
  }
};

// Each returns false, having done nothing, for a kind that is not its own.
bool post_relation(const Posting& posting);
bool post_set(const Posting& posting);
// Takes every other kind.
void post_global(const Posting& posting);

inline void post(const Posting& posting) {
  if (!post_relation(posting) && !post_set(posting)) post_global(posting);
}

}  // namespace brood::cp
