// Turns a problem's statements into constraints of the solver's model, and keeps up as the problem grows.
//
// Whatever values the problem's own variables have, the variables that a statement adds can always be given
// values if the statement holds. So the two have the same solutions. No added variable serves two statements,
// so leaving out a statement's constraints leaves out just that statement.
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "engine/core/deadline.hpp"
#include "engine/model/builder.hpp"
#include "engine/modelling/problem.hpp"

namespace brood::modelling {

using model::Atom;
using model::Kind;
using model::Range;
using model::Relation;
using Atoms = std::vector<Atom>;

// Values and sums that reach this far from zero are refused.
inline constexpr Value largest_value = Value{1} << 62;

// The line of each constraint in the model is one more than the index of its statement, or 0 if it has none.
class Lowering {
 public:
  Lowering() = default;
  Lowering(const Lowering&) = delete;
  Lowering& operator=(const Lowering&) = delete;

  // Whether the problem has only grown since it was last lowered.
  bool can_follow(const Problem& problem) const;
  // Lowers what is new. Throws Stopped at the deadline, and model::Error if the problem is not valid. After
  // either, this object is of no further use.
  void follow(const Problem& problem, const Deadline& deadline);

  model::Model& model() { return model_; }
  model::Builder& builder() { return builder_; }
  const Atoms& variables() const { return variables_; }
  Atom literal(int literal) const;
  Range bounds(Atom atom) const;

 private:
  // A sum of atoms, and a constant.
  struct Sum {
    std::vector<model::Addend> terms;
    Wide constant = 0;
  };
  struct Task {
    Atom start, size, present;
  };

  void lower_variable(const Variable& variable);
  void lower(const Problem& problem, const Statement& statement);

  // In lower_linear.cpp. A `condition` is a Boolean that says whether the constraint must hold.
  void lower_linear(const Statement& statement, Atom condition);
  void lower_boolean(const Statement& statement, Atom condition);
  static Sum count_of(const Atoms& literals);
  // In lower_functions.cpp.
  void lower_function(const Statement& statement, Atom condition);
  Range hull_of(std::span<const Atom> atoms) const;
  Range product_range(Atom a, Atom b) const;
  // In lower_combinatorial.cpp.
  void lower_all_different(const Statement& statement, Atom condition);
  void lower_table(const Statement& statement, Atom condition);
  void lower_automaton(const Statement& statement);
  void lower_inverse(const Statement& statement, Atom condition);
  void lower_circuit(const Statement& statement);
  // In lower_scheduling.cpp.
  std::vector<Task> tasks_of(const Problem& problem, std::span<const Value> intervals, Atom condition);
  Atom ends_before(const Task& first, const Task& second);
  void add_cumulative(std::span<const Task> tasks, const Atoms& demands, Atom capacity);
  void lower_no_overlap(const std::vector<Task>& tasks);
  void lower_no_overlap_2d(const std::vector<Task>& tasks);
  void lower_cumulative(const Statement& statement, const std::vector<Task>& tasks, Atom condition);
  void lower_reservoir(const Statement& statement, Atom condition);

  Sum sum_of(const LinearExpr& expression) const;
  Range range_of(const Sum& sum) const;
  Value checked(Wide value) const;
  Atom new_integer(Wide min, Wide max);
  Atom new_integer(model::IntSet domain);
  Atom new_boolean();
  // These return an atom that equals their argument.
  Atom atom_of(Sum sum);
  Atom atom_of(const LinearExpr& expression) { return atom_of(sum_of(expression)); }
  Atoms atoms_of(std::span<const LinearExpr> expressions);
  Atoms literals_of(std::span<const int> literals) const;
  Atom all_of(Atoms literals);
  Atom shifted(Atom atom, Value offset) { return atom_of(Sum{{{1, atom}}, offset}); }
  Atom equals(Atom atom, Value value);
  Atom is_at_most(Sum sum, Value bound);
  // An atom within `domain` that equals `atom` if the condition holds. If it always does, `atom` itself.
  Atom stand_in(Atom atom, model::IntSet domain, Atom condition);
  // An atom that equals `atom` if the condition holds, and is 0 otherwise.
  Atom or_zero(Atom atom, Atom condition);

  void post(Kind kind, std::initializer_list<std::span<const Atom>> arguments,
            Atom condition = Atom::truth(true));
  void post(Sum sum, Relation relation, Wide bound, Atom condition = Atom::truth(true));
  void post_clause(const Atoms& literals) { post(Kind::any, {literals}); }
  void note_posted(int constraint, Atom condition);
  // Makes the constraint that was posted last hold exactly when a new Boolean does.
  Atom reify_last();

  model::Model model_;
  model::Builder builder_{model_};
  Atoms variables_;
  Deadline deadline_;
  int line_ = 0;
  std::uint64_t identity_ = 0;
  std::size_t statements_ = 0;
  std::size_t strategies_ = 0;
  std::size_t edits_ = 0;
};

// A scalar argument.
inline std::span<const Atom> one(const Atom& atom) { return {&atom, 1}; }

inline bool is_true(Atom literal) { return literal.is_constant() && literal.value != 0; }
inline bool is_false(Atom literal) { return literal.is_constant() && literal.value == 0; }

}  // namespace brood::modelling
