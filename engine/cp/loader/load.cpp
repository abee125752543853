#include "engine/cp/loader/load.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/cp/loader/posting.hpp"

namespace brood::cp {
namespace {

// True if the constraint only made one variable a name for another.
bool unify_sides(const Model& model, const Constraint& constraint, Variables& variables) {
  if (constraint.reification != Reification::none) return false;
  const auto atom = [&](int position) { return model.scalar(constraint, position); };
  if (constraint.kind == Kind::equal) return variables.unify(atom(1), 1, atom(0), 0);
  if (constraint.kind == Kind::not_equal)
    return atom(0).type == Type::boolean && variables.unify(atom(1), -1, atom(0), 1);
  if (constraint.kind != Kind::sum_equal || !atom(2).is_constant()) return false;
  const std::span<const Atom> weights = model.array(constraint, 0);
  const std::span<const Atom> atoms = model.array(constraint, 1);
  if (atoms.size() != 2 || std::abs(weights[0].value) != 1 || std::abs(weights[1].value) != 1) return false;
  return variables.unify(atoms[0], weights[0].value == weights[1].value ? -1 : 1, atoms[1],
                         weights[0].value * atom(2).value);
}

// Constraints are posted in three rounds, so that later ones see the narrowest domains and the most literals.
enum class Round : std::uint8_t { done, domains, literals, rest };

Round round_of(const Model& model, const Constraint& constraint) {
  const Kind kind = constraint.kind;
  if (kind != Kind::member && kind != Kind::equal && kind != Kind::not_equal && kind != Kind::at_most &&
      kind != Kind::less)
    return Round::rest;
  if (!model.scalar(constraint, 0).is_constant() && !model.scalar(constraint, 1).is_constant())
    return Round::rest;
  return constraint.reification == Reification::none ? Round::domains : Round::literals;
}

// Adds the terms that settle the atom.
void add_terms(Variables& variables, Encoder& encoder, Atom atom, std::vector<Term>& terms) {
  if (atom.is_constant()) return;
  if (atom.type != Type::set) return terms.push_back(variables.term(atom));
  for (const ValueLiteral& member : variables.members(atom)) terms.push_back(encoder.as_int(member.lit));
}

void add_branchings(const Model& model, Variables& variables, Encoder& encoder, Goal& goal) {
  for (const model::Search& search : model.searches) {
    Branching branching{{}, search.variable, search.value};
    for (const Atom atom : model[search.atoms]) {
      const auto first = static_cast<std::ptrdiff_t>(branching.terms.size());
      add_terms(variables, encoder, atom, branching.terms);
      if (atom.type != Type::set) continue;
      // Sets are searched one by one, taking or leaving their least or greatest open element.
      branching.variable = PickVariable::input_order;
      branching.value = search.value == PickValue::not_min || search.value == PickValue::not_max
                            ? PickValue::min
                            : PickValue::max;
      if (search.value == PickValue::max || search.value == PickValue::not_max)
        std::reverse(branching.terms.begin() + first, branching.terms.end());
    }
    goal.branchings.push_back(std::move(branching));
  }
}

// The term to minimise. A sum gets a variable of its own.
Term load_objective(const model::Objective& objective, Variables& variables, Encoder& encoder) {
  const int sign = objective.sense == model::Sense::minimize ? 1 : -1;
  Sum sum;
  for (const auto& [weight, atom] : objective.terms) sum.push_back({sign * weight, variables.term(atom)});
  if (sum.size() == 1 && std::abs(sum[0].weight) == 1) return sum[0].weight > 0 ? sum[0].term : -sum[0].term;
  const Term total = encoder.new_int(-max_value, max_value);
  sum.push_back({-1, total});
  post_sum_equal(encoder, always, sum, 0);
  return total;
}

Goal make_goal(const Model& model, Variables& variables, Encoder& encoder) {
  Goal goal;
  if (model.optimises()) goal.objective = load_objective(model.objective, variables, encoder);
  add_branchings(model, variables, encoder, goal);
  for (const model::Argument shown : model.shown) {
    for (const Atom atom : model[shown]) add_terms(variables, encoder, atom, goal.shown);
  }
  for (int index = 0; index < static_cast<int>(model.variables.size()); ++index) {
    const Atom atom{0, index, model.variables[index].type};
    if (!model.variables[index].introduced && !variables.is_literal(atom))
      add_terms(variables, encoder, atom, goal.decisions);
  }
  return goal;
}

}  // namespace

Loaded load(const Model& model, Encoder& encoder) {
  int line = model.objective.line;
  try {
    Variables variables(model, encoder);
    std::vector<Round> rounds;
    rounds.reserve(model.constraints.size());
    for (const Constraint& constraint : model.constraints)
      rounds.push_back(unify_sides(model, constraint, variables) ? Round::done : round_of(model, constraint));

    for (int index = 0; index < static_cast<int>(model.variables.size()); ++index) {
      const model::Variable& variable = model.variables[index];
      const IntSet& domain = model.sets[variable.domain];
      line = variable.line;
      if (variable.type == Type::set) variables.members({0, index});
      if (variable.type == Type::integer && domain.size() > 1)
        encoder.restrict(variables.term({0, index}), domain);
    }
    for (const Round round : {Round::domains, Round::literals, Round::rest}) {
      for (std::size_t index = 0; index < rounds.size() && !encoder.solver().refuted(); ++index) {
        if (rounds[index] != round) continue;
        const Posting posting{model, model.constraints[index], variables, encoder};
        line = posting.constraint.line;
        post(posting);
      }
    }
    line = model.objective.line;
    return {make_goal(model, variables, encoder), variables.finish()};
  } catch (const TooLarge& limit) {
    throw model::Error(line, limit.what());
  }
}

}  // namespace brood::cp
