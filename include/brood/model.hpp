// Integer and constraint models, built in memory and solved by brood's constraint solver.
//
//   Model model;
//   const IntVar x = model.new_int_var(0, 10), y = model.new_int_var(0, 10);
//   model.add(2 * x + 3 * y <= 17);
//   model.maximize(3 * x + 4 * y);
//   const Solution best = Solver().solve(model);  // best.value(x) is 7
//
// Building throws std::invalid_argument at arguments that do not fit together, and std::overflow_error at a
// coefficient past 64 bits. Solving works in the caller's oneTBB arena.
#pragma once

#include <brood/common.hpp>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace brood::modelling {
class Problem;
class Solver;
}  // namespace brood::modelling

namespace brood::cp_model {

// These name parts of the model that made them, and of its copies.
struct IntVar {
  int index = INT32_MAX;
};
struct BoolVar {
  int literal = INT32_MAX;  // A variable's index, or for its negation, ~index.

  BoolVar operator~() const { return {~literal}; }
};
struct Interval {
  int index = INT32_MAX;
};
struct Constraint {
  int index = INT32_MAX;
};

struct LinearExpr {
  struct Term {
    int variable;
    std::int64_t coefficient;
  };

  LinearExpr(std::int64_t value = 0) : constant(value) {}
  LinearExpr(IntVar variable) : terms{{variable.index, 1}} {}
  LinearExpr(BoolVar boolean);  // 1 if it is true, and otherwise 0.

  LinearExpr& operator+=(const LinearExpr& other);
  LinearExpr& operator-=(const LinearExpr& other);
  LinearExpr& operator*=(std::int64_t factor);

  std::vector<Term> terms;
  std::int64_t constant = 0;
};

// The expression lies within min..max, or with `outside`, it does not.
struct Comparison {
  LinearExpr expression;
  std::int64_t min = INT64_MIN;
  std::int64_t max = INT64_MAX;
  bool outside = false;
};

// clang-format off
inline LinearExpr operator+(LinearExpr a, const LinearExpr& b) { a += b; return a; }
inline LinearExpr operator-(LinearExpr a, const LinearExpr& b) { a -= b; return a; }
inline LinearExpr operator-(LinearExpr a) { a *= -1; return a; }
inline LinearExpr operator*(LinearExpr a, std::int64_t factor) { a *= factor; return a; }
inline LinearExpr operator*(std::int64_t factor, LinearExpr a) { a *= factor; return a; }
inline Comparison operator==(const LinearExpr& a, const LinearExpr& b) { return {a - b, 0, 0}; }
inline Comparison operator!=(const LinearExpr& a, const LinearExpr& b) { return {a - b, 0, 0, true}; }
inline Comparison operator<=(const LinearExpr& a, const LinearExpr& b) { return {a - b, INT64_MIN, 0}; }
inline Comparison operator<(const LinearExpr& a, const LinearExpr& b) { return {a - b, INT64_MIN, -1}; }
inline Comparison operator>=(const LinearExpr& a, const LinearExpr& b) { return {a - b, 0, INT64_MAX}; }
inline Comparison operator>(const LinearExpr& a, const LinearExpr& b) { return {a - b, 1, INT64_MAX}; }
// clang-format on

class Model {
 public:
  using Expressions = std::vector<LinearExpr>;
  using Literals = std::vector<BoolVar>;
  using Rows = std::vector<std::vector<std::int64_t>>;
  struct Arc {
    int tail, head;
    BoolVar used;
  };
  struct Transition {
    std::int64_t from, label, to;
  };

  Model();
  Model(const Model& other);
  Model& operator=(const Model& other);
  ~Model();

  // Bounds must lie within 2^62 of zero.
  IntVar new_int_var(std::int64_t min, std::int64_t max);
  BoolVar new_bool_var();
  // start + size = end, and the size is not negative. An interval that is not present constrains nothing.
  Interval new_interval(LinearExpr start, LinearExpr size, LinearExpr end,
                        std::optional<BoolVar> present = {});

  Constraint add(Comparison comparison);
  Constraint add_bool_or(const Literals& literals);
  Constraint add_bool_and(const Literals& literals);
  Constraint add_bool_xor(const Literals& literals);
  Constraint add_at_most_one(const Literals& literals);
  Constraint add_exactly_one(const Literals& literals);

  Constraint add_max_equality(LinearExpr target, Expressions operands);
  Constraint add_min_equality(LinearExpr target, Expressions operands);
  Constraint add_abs_equality(LinearExpr target, LinearExpr operand);
  Constraint add_multiplication_equality(LinearExpr target, Expressions factors);
  // As C++ divides.
  Constraint add_division_equality(LinearExpr target, LinearExpr dividend, LinearExpr divisor);
  Constraint add_modulo_equality(LinearExpr target, LinearExpr dividend, LinearExpr divisor);
  // entries[index] = target. Here and below, indices count from 0.
  Constraint add_element(LinearExpr index, Expressions entries, LinearExpr target);

  Constraint add_all_different(Expressions expressions);
  Constraint add_allowed_assignments(Expressions expressions, const Rows& rows);
  Constraint add_forbidden_assignments(Expressions expressions, const Rows& rows);
  Constraint add_automaton(Expressions word, std::int64_t start, const std::vector<std::int64_t>& accepting,
                           const std::vector<Transition>& transitions);
  // forward[i] = j exactly when backward[j] = i.
  Constraint add_inverse(Expressions forward, const Expressions& backward);
  // The used arcs form one cycle through every node, except those whose arc to themselves is used.
  Constraint add_circuit(const std::vector<Arc>& arcs);

  Constraint add_no_overlap(const std::vector<Interval>& intervals);
  Constraint add_no_overlap_2d(const std::vector<Interval>& x, const std::vector<Interval>& y);
  Constraint add_cumulative(const std::vector<Interval>& intervals, Expressions demands, LinearExpr capacity);

  // The constraint then need hold only if the literal is true. Circuits and automata cannot take one.
  void only_enforce_if(Constraint constraint, BoolVar literal);

  void minimize(const LinearExpr& objective);
  void maximize(const LinearExpr& objective);
  // A value to try first.
  void add_hint(IntVar variable, std::int64_t value);
  void add_hint(BoolVar literal, bool value);
  // Literals that must be true, until this is called again.
  void set_assumptions(const Literals& literals);

 private:
  friend class Solver;
  std::unique_ptr<modelling::Problem> problem_;
};

struct Solution {
  // `solved` is for a model without an objective. After `limit`, the values may still hold a solution.
  Status status = Status::limit;
  std::string message;
  std::optional<std::vector<std::int64_t>> values;  // By variable, if a solution was found.
  std::int64_t objective = 0;                       // Of that solution.
  std::optional<std::int64_t> bound;                // If one is known: no solution is better.
  std::vector<BoolVar> conflict;                    // If infeasible: assumptions that cannot all hold.

  // Throws std::bad_optional_access if no solution was found.
  std::int64_t value(const LinearExpr& expression) const;
};

struct SolveOptions {
  bool enumerate = false;         // Find every solution. It is ignored if there is an objective.
  bool minimal_conflict = false;  // Leave no assumption in the conflict that it does not need.
  std::uint64_t seed = 0;
  // Hears of each solution, or of each better one, and returns whether to go on. No two calls run at once.
  std::function<bool(const Solution&)> on_solution = nullptr;
};

// It keeps what it has learnt for as long as it is given the same model, which may meanwhile gain variables
// and constraints, and change its assumptions and objective. Only one thread at a time may use it.
class Solver {
 public:
  Solver();
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  // The time limit starts again for a minimal conflict. Throws only std::bad_alloc, and whatever
  // `on_solution` does.
  Solution solve(const Model& model, const SolveOptions& options = {}, const Limits& limits = {});

 private:
  std::unique_ptr<modelling::Solver> solver_;
};

}  // namespace brood::cp_model
