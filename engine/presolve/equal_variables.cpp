// Where two variables are equal, or two Booleans opposite, one takes the other's place everywhere.
#include <utility>

#include "engine/presolve/reduction.hpp"

namespace brood::presolve {
namespace {

class Classes {
 public:
  Classes(Model& model, Postsolve& postsolve)
      : model_(model), postsolve_(postsolve), parents_(model.variables.size()) {
    for (int variable = 0; variable < model.variable_count(); ++variable) parents_[variable] = {0, variable};
  }

  Atom find(Atom atom) {
    while (!atom.is_constant() && parents_[atom.variable].variable != atom.variable) {
      Atom& parent = parents_[atom.variable];
      parent = parent.negated ? ~parents_[parent.variable] : parents_[parent.variable];
      atom = {0, parent.variable, atom.type, atom.negated != parent.negated};
    }
    return atom;
  }

  // True if the constraint now holds by construction.
  bool merge(const Constraint& constraint) {
    if (constraint.reification != Reification::none ||
        (constraint.kind != Kind::equal && constraint.kind != Kind::not_equal))
      return false;
    Atom kept = find(model_.scalar(constraint, 0));
    Atom lost = find(model_.scalar(constraint, 1));
    if (kept.is_constant() || lost.is_constant() || kept.variable == lost.variable) return false;
    if (lost.variable < kept.variable) std::swap(kept, lost);
    const model::IntSet binary{{0, 1}};
    const bool opposite = (kept.negated != lost.negated) != (constraint.kind == Kind::not_equal);
    const bool are_binary = model_.domain(kept.variable) == binary && model_.domain(lost.variable) == binary;
    if (!are_binary && (constraint.kind == Kind::not_equal || kept.negated || lost.negated)) return false;
    model::Builder builder(model_);
    model::Variable& survivor = model_.variables[kept.variable];
    if (model_.domain(kept.variable) != model_.domain(lost.variable)) {
      model::IntSet common = model::intersection(model_.domain(kept.variable), model_.domain(lost.variable));
      if (common.empty()) return false;
      survivor.domain = builder.add_set(std::move(common));
    }
    survivor.introduced = survivor.introduced && model_.variables[lost.variable].introduced;
    model_.variables[lost.variable].domain = builder.add_range(0, 0);
    parents_[lost.variable] = {0, kept.variable, Type::integer, opposite};
    postsolve_.define(lost.variable, {.terms = {{1, parents_[lost.variable]}}});
    return true;
  }

 private:
  Model& model_;
  Postsolve& postsolve_;
  std::vector<Atom> parents_;
};

}  // namespace

void merge_equal_variables(Model& model, Postsolve& postsolve) {
  Classes classes(model, postsolve);
  if (std::erase_if(model.constraints,
                    [&](const Constraint& constraint) { return classes.merge(constraint); }) == 0)
    return;
  for (Atom& atom : model.atoms) atom = classes.find(atom);
  for (Constraint& constraint : model.constraints)
    constraint.enforcement = classes.find(constraint.enforcement);
  for (model::Addend& term : model.objective.terms) term.atom = classes.find(term.atom);
  for (model::Hint& hint : model.hints) hint.atom = classes.find(hint.atom);
}

}  // namespace brood::presolve
