#include "engine/flatzinc/expressions.hpp"

#include <algorithm>
#include <utility>

namespace brood::flatzinc {

int Expressions::read_set() {
  if (!lexer_.accept("{")) {
    const Value min = lexer_.integer();
    lexer_.expect("..");
    return builder_.add_range(min, lexer_.integer());
  }
  std::vector<Value> values;
  while (!lexer_.accept("}")) {
    values.push_back(lexer_.integer());
    if (!lexer_.at("}")) lexer_.expect(",");
  }
  return builder_.add_set(model::to_ranges(std::move(values)));
}

void Expressions::define(std::string_view name, Expression value, int line) {
  if (!names_.emplace(name, value).second) throw Error(line, excerpt(name), " is declared twice");
}

Expression Expressions::read_named() {
  const int line = lexer_.line();
  const std::string_view name = lexer_.name();
  const auto found = names_.find(name);
  if (found == names_.end()) throw Error(line, excerpt(name), " is not declared");
  const Expression& named = found->second;
  if (!named.is_array || !lexer_.accept("[")) return named;
  const Value index = lexer_.integer();
  if (index < 1 || index > named.atoms.size) throw Error(line, excerpt(name), " has no element ", index);
  lexer_.expect("]");
  return {{static_cast<std::uint32_t>(named.atoms.first + index - 1), 1}};
}

Atom Expressions::read_atom() {
  if (lexer_.at_number()) {
    const Value value = lexer_.integer();
    if (lexer_.accept("..")) return {builder_.add_range(value, lexer_.integer()), -1, Type::set};
    return {value};
  }
  if (lexer_.at("{")) return {read_set(), -1, Type::set};
  if (lexer_.accept_word("true")) return {1, -1, Type::boolean};
  if (lexer_.accept_word("false")) return {0, -1, Type::boolean};
  if (!lexer_.at_name()) lexer_.unexpected("a value");
  const Expression named = read_named();
  if (named.is_array) throw Error(lexer_.line(), "an array cannot hold another");
  return builder_.model().atoms[named.atoms.first];
}

Atom Expressions::read_one(Type type) {
  const int line = lexer_.line();
  const Atom atom = read_atom();
  if (atom.type != type)
    throw Error(line, type == Type::boolean ? "expected a Boolean" : "expected an integer");
  return atom;
}

Expression Expressions::read() {
  if (lexer_.accept("[")) {
    Argument atoms{static_cast<std::uint32_t>(builder_.model().atoms.size()), 0};
    for (; !lexer_.accept("]"); ++atoms.size) {
      builder_.add_atom(read_atom());
      if (!lexer_.at("]")) lexer_.expect(",");
    }
    return {atoms, true};
  }
  Lexer ahead = lexer_;
  if (lexer_.at_name() && !ahead.accept_word("true") && !ahead.accept_word("false")) return read_named();
  return {builder_.add_atom(read_atom())};
}

}  // namespace brood::flatzinc
