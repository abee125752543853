#include "engine/model/builder.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/scan.hpp"

namespace brood::model {
namespace {

bool is_valid_automaton(const Model& model, const Constraint& constraint) {
  const Value states = model.scalar(constraint, 1).value;
  const Value symbols = model.scalar(constraint, 2).value;
  const Value start = model.scalar(constraint, 4).value;
  const std::span<const Atom> next = model.array(constraint, 3);
  return symbols > 0 && start > 0 && start <= states && Int128{states} * symbols == Int128{next.size()} &&
         std::ranges::all_of(next, [&](Atom state) { return state.value >= 0 && state.value <= states; });
}

// Throws Error unless the sizes of the constraint's arrays, and its constants, fit together.
void check_shape(const Model& model, const Constraint& constraint) {
  const auto size = [&](int position) { return model.array(constraint, position).size(); };
  const auto expect_one_length = [&](int first, int last) {
    for (int position = first + 1; position <= last; ++position) {
      if (size(position) != size(first))
        throw Error(constraint.line, "arguments ", first + 1, " and ", position + 1,
                    " must have the same length");
    }
  };
  switch (constraint.kind) {
    case Kind::sum_equal:
    case Kind::sum_not_equal:
    case Kind::sum_at_most:
    case Kind::disjunctive:
      return expect_one_length(0, 1);
    case Kind::bin_packing:
      if (std::ranges::any_of(model.array(constraint, 2), [](Atom weight) { return weight.value < 0; }))
        throw Error(constraint.line, "an item's weight may not be negative");
      return expect_one_length(1, 2);
    case Kind::knapsack:
    case Kind::cumulative:
      return expect_one_length(0, 2);
    case Kind::diffn:
      return expect_one_length(0, 3);
    case Kind::global_cardinality:
      return expect_one_length(1, 2);
    case Kind::table:
      if (size(0) == 0 || size(1) % size(0) != 0)
        throw Error(constraint.line, "the table must hold whole rows of one value or more");
      return;
    case Kind::regular:
      if (!is_valid_automaton(model, constraint))
        throw Error(constraint.line, "the automaton's states do not fit its table");
      return;
    default:
      return;
  }
}

bool fits_letter(Atom atom, char letter) {
  if (letter != 'v' && letter != 'b' && letter != 's' && !atom.is_constant()) return false;
  if (letter == 'b' || letter == 'f') return atom.type == Type::boolean;
  return (atom.type == Type::set) == (letter == 's' || letter == 'c');
}

}  // namespace

Value Builder::within_range(Value value) const {
  if (magnitude(value) > max_value)
    throw Error(line_, "integer overflow: values must lie within ", max_value, " of zero");
  return value;
}

int Builder::add_range(Value min, Value max) {
  const Range range{std::max(min, -max_value), std::min(max, max_value)};
  // Neighbouring variables mostly have the same domain.
  if (min <= max && !model_.sets.empty() && model_.sets.back().size() == 1 && model_.sets.back()[0] == range)
    return static_cast<int>(model_.sets.size()) - 1;
  return add_set(min <= max ? IntSet{range} : IntSet());
}

int Builder::add_set(IntSet set) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (within_range(set[i].min) > within_range(set[i].max) || (i > 0 && set[i].min <= set[i - 1].max + 1))
      throw Error(line_, "the ranges of a set must ascend, with gaps between them");
  }
  model_.sets.push_back(std::move(set));
  return static_cast<int>(model_.sets.size()) - 1;
}

Atom Builder::add_variable(Type type, int domain, bool introduced) {
  if (domain < 0 || domain >= std::ssize(model_.sets)) throw Error(line_, "a domain is not of this model");
  model_.variables.push_back({type, introduced, domain, line_});
  const Atom atom = model_.atom_of(model_.variable_count() - 1);
  check_atom(atom);
  return atom;
}

bool Builder::is_binary(Atom atom) const {
  if (atom.is_constant()) return atom.value == 0 || atom.value == 1;
  const IntSet& domain = model_.domain(atom.variable);
  return domain.empty() || (domain.front().min >= 0 && domain.back().max <= 1);
}

void Builder::check_atom(Atom atom) const {
  const bool is_set = atom.type == Type::set;
  if (atom.is_constant() ? is_set && (atom.value < 0 || atom.value >= std::ssize(model_.sets))
                         : atom.variable >= model_.variable_count() ||
                               is_set != (model_.variables[atom.variable].type == Type::set))
    throw Error(line_, "a variable or a set is not of this model");
  if ((atom.type == Type::boolean || atom.negated) && (is_set || !is_binary(atom)))
    throw Error(line_, "a Boolean must lie within 0..1");
  within_range(atom.value);
}

void Builder::check_run(Argument argument) const {
  if (std::size_t{argument.first} + argument.size > model_.atoms.size())
    throw Error(line_, "an argument is not of this model");
}

Argument Builder::add_atom(Atom atom) {
  if (model_.atoms.size() >= INT32_MAX) throw Error(line_, "the model holds more than 2^31 values");
  check_atom(atom);
  model_.atoms.push_back(atom);
  return {static_cast<std::uint32_t>(model_.atoms.size() - 1), 1};
}

Argument Builder::add_atoms(std::span<const Atom> atoms) {
  const auto first = static_cast<std::uint32_t>(model_.atoms.size());
  for (const Atom atom : atoms) add_atom(atom);
  return {first, static_cast<std::uint32_t>(atoms.size())};
}

Argument Builder::add_constants(std::span<const Value> values) {
  const auto first = static_cast<std::uint32_t>(model_.atoms.size());
  for (const Value value : values) add_atom({value});
  return {first, static_cast<std::uint32_t>(values.size())};
}

int Builder::add(Kind kind, std::span<const Argument> arguments) {
  const KindInfo& info = info_of(kind);
  if (arguments.size() != info.signature.size())
    throw Error(line_, info.name, " takes ", info.signature.size(), " arguments");
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    check_run(arguments[position]);
    const char letter = to_lower(info.signature[position]);
    if ((letter == info.signature[position] && arguments[position].size != 1) ||
        !std::ranges::all_of(model_[arguments[position]],
                             [&](Atom atom) { return fits_letter(atom, letter); }))
      throw Error(line_, "argument ", position + 1, " of ", info.name, " has the wrong type");
  }
  const Constraint constraint{
      .kind = kind, .first_argument = static_cast<std::uint32_t>(model_.arguments.size()), .line = line_};
  model_.arguments.insert(model_.arguments.end(), arguments.begin(), arguments.end());
  check_shape(model_, constraint);
  model_.constraints.push_back(constraint);
  return static_cast<int>(model_.constraints.size()) - 1;
}

int Builder::add_linear(std::span<const Addend> terms, Relation relation, Value bound) {
  const int sign = relation == Relation::at_least ? -1 : 1;
  const auto first = static_cast<std::uint32_t>(model_.atoms.size());
  const auto size = static_cast<std::uint32_t>(terms.size());
  for (const Addend& term : terms) add_atom({sign * within_range(term.weight)});
  for (const Addend& term : terms) add_atom(term.atom);
  const Kind kind = relation == Relation::equal       ? Kind::sum_equal
                    : relation == Relation::not_equal ? Kind::sum_not_equal
                                                      : Kind::sum_at_most;
  return add(kind, {{first, size}, {first + size, size}, add_atom({sign * within_range(bound)})});
}

void Builder::enforce(int constraint, Atom literal, Reification reification) {
  Constraint& enforced = model_.constraints.at(constraint);
  check_atom(literal);
  if (literal.type != Type::boolean) throw Error(line_, "an enforcement literal must be a Boolean");
  if (!info_of(enforced.kind).enforceable || enforced.reification != Reification::none)
    throw Error(line_, "this ", info_of(enforced.kind).name, " cannot take an enforcement literal");
  enforced.enforcement = literal;
  enforced.reification = reification;
}

Objective Builder::checked(Sense sense, std::vector<Addend> terms) const {
  for (const auto& [weight, atom] : terms) {
    within_range(weight);
    check_atom(atom);
    if (atom.type == Type::set) throw Error(line_, "the objective must be an integer");
  }
  return {sense, std::move(terms), line_};
}

void Builder::set_objective(Sense sense, std::vector<Addend> terms) {
  model_.objective = checked(sense, std::move(terms));
}

void Builder::add_tie_breaker(Sense sense, std::vector<Addend> terms) {
  if (!model_.optimises() || sense == Sense::satisfy)
    throw Error(line_, "only an objective can break another's ties");
  model_.tie_breakers.push_back(checked(sense, std::move(terms)));
}

void Builder::add_search(Argument atoms, PickVariable variable, PickValue value) {
  check_run(atoms);
  model_.searches.push_back({atoms, variable, value});
}

void Builder::add_hint(Atom atom, Value value) {
  check_atom(atom);
  if (atom.type == Type::set) throw Error(line_, "a hint must be a number");
  model_.hints.push_back({atom, within_range(value)});
}

void Builder::show(Argument atoms) {
  check_run(atoms);
  model_.shown.push_back(atoms);
}

}  // namespace brood::model
