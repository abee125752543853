// Boolean gates, as clauses (Tseitin, 1968).
#include <algorithm>
#include <utility>

#include "engine/cp/constraints.hpp"

namespace brood::cp {

Lit any_of(Encoder& encoder, std::vector<Lit> lits) {
  const Solver& solver = encoder.solver();
  if (std::ranges::any_of(lits, [&](Lit lit) { return solver.is_true(lit); })) return always;
  std::erase_if(lits, [&](Lit lit) { return solver.is_false(lit); });
  if (lits.size() <= 1) return lits.empty() ? never : lits.front();
  const Lit any = encoder.new_bool();
  for (const Lit lit : lits) encoder.clause({~lit, any});
  lits.push_back(~any);
  encoder.clause(lits);
  return any;
}

Lit all_of(Encoder& encoder, std::vector<Lit> lits) {
  for (Lit& lit : lits) lit = ~lit;
  return ~any_of(encoder, std::move(lits));
}

Lit differs(Encoder& encoder, Lit a, Lit b) {
  const Solver& solver = encoder.solver();
  if (!solver.is_open(a)) return solver.is_true(a) ? ~b : b;
  if (!solver.is_open(b)) return solver.is_true(b) ? ~a : a;
  const Lit odd = encoder.new_bool();
  encoder.clause({~odd, a, b});
  encoder.clause({~odd, ~a, ~b});
  encoder.clause({odd, ~a, b});
  encoder.clause({odd, a, ~b});
  return odd;
}

}  // namespace brood::cp
