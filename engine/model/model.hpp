// A problem as plain values: variables, constraints, an objective, and advice for the search. It can be
// copied, and read from any number of threads. `Builder` makes one that is known to be well formed.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/model/kinds.hpp"
#include "engine/model/values.hpp"

namespace brood::model {

// The model cannot be solved as it stands. The line is that of its source, or 0.
class Error : public std::runtime_error {
 public:
  template <class... Parts>
  explicit Error(int line, const Parts&... parts) : std::runtime_error(concat(parts...)), line_(line) {}

  int line() const { return line_; }

 private:
  int line_;
};

enum class Type : std::uint8_t { integer, boolean, set };

// A variable or a constant. A Boolean constant is 0 or 1, and a constant set an index into Model::sets.
// Any variable within 0..1 may be taken as a Boolean.
struct Atom {
  Value value = 0;
  int variable = -1;
  Type type = Type::integer;
  bool negated = false;  // It stands for 1 - variable, which lies within 0..1.

  static constexpr Atom truth(bool holds) { return {holds ? 1 : 0, -1, Type::boolean}; }

  bool is_constant() const { return variable < 0; }
  Atom operator~() const {
    return is_constant() ? Atom{1 - value, -1, type} : Atom{0, variable, type, !negated};
  }
  bool operator==(const Atom&) const = default;
};

// A run of Model::atoms. A scalar is a run of one.
struct Argument {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
};

struct Variable {
  Type type;
  bool introduced;  // By a compiler, and not by the modeller.
  int domain;       // In Model::sets. Of a set variable, the elements that it may have.
  int line;
};

enum class Reification : std::uint8_t {
  none,
  full,  // The enforcement literal is true exactly when the relation holds.
  half,  // If the enforcement literal is true, the relation holds.
};

struct Constraint {
  Kind kind;
  Reification reification = Reification::none;
  bool on_domains = false;  // The modeller asks for inner values to be pruned too.
  std::uint32_t first_argument = 0;
  int line = 0;
  Atom enforcement = Atom::truth(true);

  int arity() const { return static_cast<int>(info_of(kind).signature.size()); }
};

struct Addend {
  Value weight;
  Atom atom;
};

enum class Sense { satisfy, minimize, maximize };

struct Objective {
  Sense sense = Sense::satisfy;
  std::vector<Addend> terms = {};
  int line = 0;
};

// As MiniZinc's search annotations name them.
enum class PickVariable {
  input_order,
  first_fail,
  anti_first_fail,
  smallest,
  largest,
  max_regret,
  dom_w_deg,
  random
};
enum class PickValue { min, max, median, middle, random, split, reverse_split, not_min, not_max };

struct Search {
  Argument atoms;
  PickVariable variable;
  PickValue value;
};

// A value to try first. Hints need not be complete, nor feasible.
struct Hint {
  Atom atom;
  Value value;
};

// When a search in the model's own order starts again: after `scale` conflicts times a factor that follows
// the sequence.
struct Restarts {
  enum class Sequence { none, constant, linear, geometric, luby };

  Sequence sequence = Sequence::none;
  double scale = 1;
  double base = 2;  // Of the geometric sequence.
};

struct Model {
  std::vector<Variable> variables;
  std::vector<Constraint> constraints;
  Objective objective;
  std::vector<Objective> tie_breakers;  // Each decides among the solutions that are best by those before it.
  Restarts restarts;
  std::vector<Search> searches;  // One after the other.
  std::vector<Hint> hints;
  std::vector<Argument> shown;  // Solutions that agree on these and on the searches count as one.

  std::vector<Atom> atoms;
  std::vector<Argument> arguments;
  std::vector<IntSet> sets;

  std::span<const Atom> operator[](Argument argument) const {
    return {atoms.data() + argument.first, argument.size};
  }
  std::span<const Atom> array(const Constraint& constraint, int position) const {
    return (*this)[arguments[constraint.first_argument + position]];
  }
  Atom scalar(const Constraint& constraint, int position) const { return array(constraint, position)[0]; }
  const IntSet& domain(int variable) const { return sets[variables[variable].domain]; }
  Atom atom_of(int variable) const { return {0, variable, variables[variable].type}; }
  int variable_count() const { return static_cast<int>(variables.size()); }
  bool optimises() const { return objective.sense != Sense::satisfy; }

  // Calls `visit` with each atom of the constraint that is a variable, the enforcement literal included.
  template <class Visit>
  void for_each_variable(const Constraint& constraint, const Visit& visit) const {
    if (!constraint.enforcement.is_constant()) visit(constraint.enforcement);
    for (int position = 0; position < constraint.arity(); ++position) {
      for (const Atom atom : array(constraint, position)) {
        if (!atom.is_constant()) visit(atom);
      }
    }
  }

  std::size_t bytes() const {
    return variables.capacity() * sizeof(Variable) + constraints.capacity() * sizeof(Constraint) +
           atoms.capacity() * sizeof(Atom) + arguments.capacity() * sizeof(Argument) +
           3 * sets.capacity() * sizeof(IntSet);
  }
};

// A value for each variable of a model. That of a set variable is an index into `sets`.
struct Assignment {
  std::vector<Value> values;
  std::vector<IntSet> sets;

  Value value(Atom atom) const {
    if (atom.is_constant()) return atom.value;
    return atom.negated ? 1 - values[atom.variable] : values[atom.variable];
  }
  Value value(const Objective& objective) const {
    Wide sum = 0;
    for (const auto& [weight, atom] : objective.terms) sum += Wide{weight} * value(atom);
    return static_cast<Value>(sum);
  }
  const IntSet& set(const Model& model, Atom atom) const {
    return atom.is_constant() ? model.sets[atom.value] : sets[values[atom.variable]];
  }
};

}  // namespace brood::model
