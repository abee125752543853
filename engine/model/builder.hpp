// Makes a model step by step, and refuses each step that would leave it ill formed.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "engine/model/model.hpp"

namespace brood::model {

enum class Relation { at_most, equal, at_least, not_equal };

// Any call may throw Error. The model must outlive the builder.
class Builder {
 public:
  explicit Builder(Model& model) : model_(model) {}

  const Model& model() const { return model_; }
  // The source line of whatever is added from now on.
  void set_line(int line) { line_ = line; }

  // These return an index into the model's sets. A range that ends at the edge of 64 bits has no end.
  int add_range(Value min, Value max);
  int add_set(IntSet set);

  Atom add_variable(Type type, int domain, bool introduced = false);
  Atom add_integer(Value min, Value max) { return add_variable(Type::integer, add_range(min, max)); }
  Atom add_boolean() { return add_variable(Type::boolean, add_range(0, 1)); }

  // Atoms that are added one after the other form a run. `atoms` may not lie in the model itself.
  Argument add_atom(Atom atom);
  Argument add_atoms(std::span<const Atom> atoms);
  Argument add_constants(std::span<const Value> values);

  // These return the constraint's index.
  int add(Kind kind, std::span<const Argument> arguments);
  int add(Kind kind, std::initializer_list<Argument> arguments) {
    return add(kind, std::span(arguments.begin(), arguments.size()));
  }
  int add_linear(std::span<const Addend> terms, Relation relation, Value bound);

  void enforce(int constraint, Atom literal, Reification reification = Reification::half);
  void prune_domains(int constraint) { model_.constraints[constraint].on_domains = true; }

  void set_objective(Sense sense, std::vector<Addend> terms);
  void add_tie_breaker(Sense sense, std::vector<Addend> terms);
  void add_search(Argument atoms, PickVariable variable, PickValue value);
  void add_hint(Atom atom, Value value);
  void show(Argument atoms);

 private:
  Value within_range(Value value) const;
  void check_atom(Atom atom) const;
  void check_run(Argument argument) const;
  Objective checked(Sense sense, std::vector<Addend> terms) const;
  bool is_binary(Atom atom) const;

  Model& model_;
  int line_ = 0;
};

}  // namespace brood::model
