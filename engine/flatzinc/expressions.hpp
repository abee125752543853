// Reads the values of FlatZinc into a model: numbers, sets, arrays, and the names that stand for them.
#pragma once

#include <string_view>
#include <unordered_map>

#include "engine/flatzinc/lexer.hpp"
#include "engine/flatzinc/program.hpp"
#include "engine/model/builder.hpp"

namespace brood::flatzinc {

struct Expression {
  Argument atoms;
  bool is_array = false;
};

class Expressions {
 public:
  Expressions(Lexer& lexer, model::Builder& builder) : lexer_(lexer), builder_(builder) {}

  Expression read();
  Atom read_one(Type type);
  // As 1..5 or {1, 3}. Returns its index among the model's sets.
  int read_set();

  void define(std::string_view name, Expression value, int line);
  std::size_t bytes() const { return 64 * names_.size(); }

 private:
  Expression read_named();
  Atom read_atom();

  Lexer& lexer_;
  model::Builder& builder_;
  std::unordered_map<std::string_view, Expression> names_;
};

}  // namespace brood::flatzinc
