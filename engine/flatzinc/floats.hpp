// Floats that are sums of integer variables with constant weights. Each constant counts as a fraction, so
// such a float is exactly an integer variable over a denominator. Any other is refused.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/flatzinc/expressions.hpp"

namespace brood::flatzinc {

// Any call may throw Error.
class Floats {
 public:
  struct Bounds {
    double min;
    double max;
  };

  Floats(Lexer& lexer, Expressions& expressions, model::Builder& builder, Program& program)
      : lexer_(lexer), expressions_(expressions), builder_(builder), program_(program) {}

  bool is_next() const { return names_.contains(lexer_.next_name()) || lexer_.at_real(); }
  // Reads a float, as an atom whose denominator the program will have.
  Atom read_atom(int line) { return as_variable(read_one(line)); }

  // Reads the value of a declaration, if it has one. Returns the atoms to print, if `shown`.
  Argument declare(std::string_view name, std::optional<Bounds> bounds, bool shown, int line);

  // Reads the arguments. The constraint is added now, at the index returned, and completed by `finish`.
  int read_constraint(std::string_view name, int line);

  void finish();

 private:
  // A constant over its denominator, or a variable.
  struct Operand {
    Atom atom;
    Value denominator = 1;
  };
  struct Product {
    Operand factor;  // A constant.
    Operand term;
  };
  // The products add up to 0, to something else, or to at most 0. Or, for a function, the first is its
  // result.
  struct Pending {
    int constraint;
    Kind kind;
    std::vector<Product> products = {};
    bool strict = false;
    Atom index = {};  // Of an element constraint.
  };
  struct Unknown {
    std::string_view name;
    std::optional<Bounds> bounds;
  };

  std::vector<Operand> read(int line);
  Operand read_one(int line);
  Atom as_variable(Operand operand);
  void read_arguments(std::string_view name, Pending& pending, int line);
  Value denominator_of(Operand operand) const;
  Value common_denominator(const Pending& pending) const;
  std::vector<model::Addend> scaled(const Pending& pending, Value denominator) const;
  bool define(const Pending& pending);
  void set_domain(int variable, Value denominator, model::Wide min, model::Wide max);
  int post(const Pending& pending);

  Lexer& lexer_;
  Expressions& expressions_;
  model::Builder& builder_;
  Program& program_;
  std::unordered_map<std::string_view, std::vector<Operand>> names_;
  std::unordered_map<int, Unknown> unknown_;  // The variables that no constraint has defined yet.
  std::vector<Pending> pending_;
};

}  // namespace brood::flatzinc
