#include "engine/model/linear.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace brood::model {

std::vector<int> find_definitions(const Model& model) {
  std::vector<int> definitions(model.variables.size(), -1);
  const int objective = model.objective.terms.size() == 1 ? model.objective.terms[0].atom.variable : -1;
  for (int index = 0; index < std::ssize(model.constraints); ++index) {
    const Constraint& constraint = model.constraints[index];
    if (constraint.kind != Kind::sum_equal || constraint.reification != Reification::none) continue;
    const std::optional<LinearForm> form = as_linear(model, constraint);
    if (!form) continue;
    const auto size_of = [&](const Addend& term) {
      const IntSet& domain = model.domain(term.atom.variable);
      return domain.empty() ? 0 : magnitude(term.weight) * distance(domain.front().min, domain.back().max);
    };
    Wide largest = 0;
    for (const Addend& term : form->terms) largest = std::max(largest, size_of(term));
    for (const Addend& term : form->terms) {
      const int variable = term.atom.variable;
      if (magnitude(term.weight) == 1 && definitions[variable] < 0 &&
          (variable == objective || (size_of(term) == largest && largest > 1)))
        definitions[variable] = index;
    }
  }
  return definitions;
}

Atom result_of(const Model& model, const Constraint& constraint) {
  if (constraint.reification != Reification::none) return constraint.enforcement;
  const Kind kind = constraint.kind;
  if (kind == Kind::array_minimum || kind == Kind::array_maximum) return model.scalar(constraint, 0);
  if ((kind >= Kind::plus && kind <= Kind::element) ||
      (kind >= Kind::cardinality && kind <= Kind::set_element) || kind == Kind::count)
    return model.scalar(constraint, constraint.arity() - 1);
  return {};
}

void LinearForm::add(Value weight, Atom atom) {
  if (atom.is_constant()) {
    bound -= Wide{weight} * atom.value;
    return;
  }
  if (atom.negated) bound -= weight;
  if (weight != 0) terms.push_back({atom.negated ? -weight : weight, {0, atom.variable}});
}

std::optional<LinearForm> as_linear(const Model& model, const Constraint& constraint) {
  LinearForm form;
  const auto add_all = [&](int position, Value weight) {
    for (const Atom atom : model.array(constraint, position)) form.add(weight, atom);
    return std::ssize(model.array(constraint, position));
  };
  const Kind kind = constraint.kind;
  switch (kind) {
    case Kind::less:
      form.bound = -1;
      [[fallthrough]];
    case Kind::equal:
    case Kind::not_equal:
    case Kind::at_most:
      add_all(0, 1);
      add_all(1, -1);
      break;
    case Kind::sum_equal:
    case Kind::sum_not_equal:
    case Kind::sum_at_most:
      form.terms.reserve(model.array(constraint, 0).size() + 1);
      for (std::size_t i = 0; const Atom atom : model.array(constraint, 1)) {
        form.add(model.array(constraint, 0)[i++].value, atom);
        if (magnitude(form.bound) > Wide{1} << 100) return std::nullopt;
      }
      add_all(2, -1);
      break;
    case Kind::plus:
      add_all(0, 1);
      add_all(1, 1);
      add_all(2, -1);
      break;
    case Kind::all:
      form.bound -= add_all(0, -1);
      break;
    case Kind::clause:
      form.bound += add_all(1, 1);
      [[fallthrough]];
    case Kind::any:
      add_all(0, -1);
      --form.bound;
      break;
    default:
      return std::nullopt;
  }
  if (kind == Kind::equal || kind == Kind::sum_equal || kind == Kind::plus) form.relation = Relation::equal;
  if (kind == Kind::not_equal || kind == Kind::sum_not_equal) form.relation = Relation::not_equal;
  return form;
}

LinearForm expand_objective(const Model& model) {
  constexpr Wide heaviest = Wide{1} << 50;
  const std::vector<int> definitions = find_definitions(model);
  std::vector<char> used(model.constraints.size());
  std::map<int, Wide> weights;
  std::queue<int> waiting;
  LinearForm sum;
  bool fits = true;
  const auto add = [&](Wide factor, const LinearForm& form) {
    fits = fits && magnitude(form.bound) < Wide{1} << 62 && magnitude(sum.bound) < Wide{1} << 100;
    if (fits) sum.bound += factor * form.bound;
    for (const auto& [weight, atom] : form.terms) {
      weights[atom.variable] += factor * weight;
      waiting.push(atom.variable);
    }
  };
  LinearForm own;
  for (const auto& [weight, atom] : model.objective.terms) {
    if (magnitude(weight) > heaviest) return {};
    own.add(weight, atom);
  }
  add(model.objective.sense == Sense::maximize ? -1 : 1, own);
  // An equation's terms less its bound are 0, so any multiple of them may be added.
  for (; !waiting.empty(); waiting.pop()) {
    const int variable = waiting.front();
    const int definition = definitions[variable];
    if (definition < 0 || used[definition] != 0 || magnitude(weights[variable]) > heaviest) continue;
    used[definition] = 1;
    if (const std::optional<LinearForm> form = as_linear(model, model.constraints[definition])) {
      const auto defined = std::ranges::find(form->terms, Atom{0, variable}, &Addend::atom);
      if (std::ranges::all_of(form->terms,
                              [](const Addend& term) { return magnitude(term.weight) < heaviest; }))
        add(defined->weight > 0 ? -weights[variable] : weights[variable], *form);
    }
  }
  for (const auto& [variable, weight] : weights) {
    if (magnitude(weight) > heaviest) return {};
    if (weight != 0) sum.terms.push_back({static_cast<Value>(weight), {0, variable}});
  }
  return fits ? sum : LinearForm();
}

}  // namespace brood::model
