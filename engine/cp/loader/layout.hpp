// Where the variables of a model are in the solver that has loaded it.
#pragma once

#include <vector>

#include "engine/cp/encoder.hpp"
#include "engine/cp/goal.hpp"
#include "engine/model/model.hpp"

namespace brood::cp {

using model::Assignment;
using model::Atom;
using model::Constraint;
using model::IntSet;
using model::Kind;
using model::Model;
using model::Reification;
using model::Type;

// A set: the elements that it may have, ascending, each with the literal that says it does.
using Members = std::vector<ValueLiteral>;

struct Layout {
  // `term`, or where that is constant, `term + step` if `lit` holds.
  struct Source {
    Term term;
    Lit lit = never;
    int step = 0;
    int set = -1;  // For a set variable, its place in `sets`.

    Value value(const Solution& solution) const { return solution[term] + (solution[lit] ? step : 0); }
  };

  std::vector<Source> sources;
  std::vector<Members> sets;

  void read(const Solution& solution, Assignment& assignment) const;

  // The rest are for atoms that are numbers.
  Source source(Atom atom) const;
  Lit at_least(Atom atom, Wide value) const;
  Lit at_most(Atom atom, Wide value) const { return ~at_least(atom, value + 1); }
  Lit lit(Atom atom) const { return at_least(atom, 1); }
  Range bounds(const Trail& trail, Atom atom) const;
  Value value(const Solution& solution, Atom atom) const { return source(atom).value(solution); }

  // Appends the literals that give a variable of any type its value in `assignment`.
  void fix(int variable, const Assignment& assignment, std::vector<Lit>& lits) const;
};

}  // namespace brood::cp
