// A model as a programmer states it, in the terms of CP-SAT: linear expressions as operands, any number of
// enforcement literals, optional intervals. `Lowering` turns it into the solver's own model.
#pragma once

#include <brood/model.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/model.hpp"

namespace brood::modelling {

using cp_model::LinearExpr;
using model::Value;
using model::Wide;

// A literal is a variable's index, or ~index for its negation.
constexpr int variable_of(int literal) { return literal < 0 ? ~literal : literal; }

// Each row is a name, and what the constraint's expressions (E), numbers (N) and literals (L) hold.
#define BROOD_STATEMENT_KINDS(KIND)                                                                   \
  KIND(linear)           /* E: one. N: its domain, as the two ends of each range */                   \
  KIND(bool_or)          /* L */                                                                      \
  KIND(bool_and)         /* L */                                                                      \
  KIND(bool_xor)         /* L */                                                                      \
  KIND(at_most_one)      /* L */                                                                      \
  KIND(exactly_one)      /* L */                                                                      \
  KIND(maximum)          /* E: target, operands */                                                    \
  KIND(minimum)          /* E: target, operands */                                                    \
  KIND(absolute)         /* E: target, operand */                                                     \
  KIND(product)          /* E: target, factors */                                                     \
  KIND(division)         /* E: target, dividend, divisor */                                           \
  KIND(modulo)           /* E: target, dividend, divisor */                                           \
  KIND(element)          /* E: target, index, entries */                                              \
  KIND(all_different)    /* E */                                                                      \
  KIND(allowed)          /* E. N: the rows, one after the other */                                    \
  KIND(forbidden)        /* The same */                                                               \
  KIND(automaton)        /* E. N: start, a count, so many accepting states, then (from, label, to) */ \
  KIND(inverse)          /* E: one array, then the other */                                           \
  KIND(circuit)          /* N: tail and head of each arc. L: one for each arc */                      \
  KIND(multiple_circuit) /* The same; node 0 may be visited many times */                             \
  KIND(interval)         /* E: start, size, end. It is present if it is enforced */                   \
  KIND(no_overlap)       /* N: intervals, as the indices of their statements */                       \
  KIND(no_overlap_2d)    /* N: the intervals along x, then those along y */                           \
  KIND(cumulative)       /* N: intervals. E: a demand for each, then the capacity */                  \
  KIND(reservoir)        /* E: times, then changes. L: whether each happens. N: least and most level */

#define BROOD_STATEMENT_NAME(name) name,
enum class Form : std::uint8_t { BROOD_STATEMENT_KINDS(BROOD_STATEMENT_NAME) };
#undef BROOD_STATEMENT_NAME

#define BROOD_STATEMENT_NAME(name) #name,
inline constexpr std::string_view form_names[] = {BROOD_STATEMENT_KINDS(BROOD_STATEMENT_NAME)};
#undef BROOD_STATEMENT_NAME

// One constraint.
struct Statement {
  Form form;
  std::vector<LinearExpr> expressions = {};
  std::vector<Value> numbers = {};
  std::vector<int> literals = {};
  std::vector<int> enforcement = {};  // It need hold only if all of these are true.
  std::string name = {};
};

// In a domain, the least and the greatest number of 64 bits stand for no bound.
struct Variable {
  std::vector<Value> domain;  // The two ends of each range.
  std::string name = {};
};

// Its numbers hold any double, and any integer of 64 bits.
struct RealExpr {
  struct Term {
    int variable;
    long double coefficient;
  };

  std::vector<Term> terms;
  long double constant = 0;
};

struct Objective {
  RealExpr expression;
  bool maximise = false;
};

struct Strategy {
  std::vector<LinearExpr> expressions;
  model::PickVariable variable;
  model::PickValue value;
};

// What may change freely between two solves.
struct Request {
  std::optional<Objective> objective;
  std::vector<int> assumptions;
  std::vector<std::pair<int, Value>> hints;  // A variable and its value.
};

// A call that throws std::invalid_argument changes nothing. Domains are checked only when they are lowered.
class Problem {
 public:
  int add_variable(Variable variable);
  int add(Statement statement);
  void enforce(int statement, std::span<const int> literals);
  void add_strategy(Strategy strategy);
  void set_domain(int variable, std::vector<Value> domain);
  void name_variable(int variable, std::string name) { variables_.at(variable).name = std::move(name); }
  void name_statement(int statement, std::string name) { statements_.at(statement).name = std::move(name); }

  void set_objective(std::optional<Objective> objective);
  void add_assumption(int literal);
  void clear_assumptions() { request_.assumptions.clear(); }
  void add_hint(int literal, Value value);
  void clear_hints() { request_.hints.clear(); }

  const std::vector<Variable>& variables() const { return variables_; }
  const std::vector<Statement>& statements() const { return statements_; }
  const std::vector<Strategy>& strategies() const { return strategies_; }
  const Request& request() const { return request_; }
  bool is_boolean(int variable) const;

  // No two problems have the same, copies included. It changes when a domain does.
  std::uint64_t identity() const { return identity_.number; }
  // The statements that have gained enforcement literals, in the order in which they did.
  const std::vector<int>& edits() const { return edits_; }

 private:
  struct Identity {
    Identity() : number(next()) {}
    Identity(const Identity& /*other*/) : Identity() {}
    Identity& operator=(const Identity& /*other*/) {  // NOLINT(bugprone-unhandled-self-assignment)
      number = next();
      return *this;
    }
    static std::uint64_t next();

    std::uint64_t number;
  };

  void check_variable(int variable) const;
  void check_literal(int literal) const;
  void check_intervals(std::span<const Value> intervals) const;
  void check_shape(const Statement& statement) const;

  std::vector<Variable> variables_;
  std::vector<Statement> statements_;
  std::vector<Strategy> strategies_;
  Request request_;
  Identity identity_;
  std::vector<int> edits_;
};

// The ranges of a domain, which may touch. Throws std::invalid_argument unless they ascend.
model::IntSet ranges_of(std::span<const Value> domain);

// The domain of every number that is not within min..max.
std::vector<Value> outside_of(Value min, Value max);

// Throws std::invalid_argument at a variable that has no value, and std::overflow_error past 64 bits.
Value evaluate(const LinearExpr& expression, std::span<const Value> values);

}  // namespace brood::modelling
