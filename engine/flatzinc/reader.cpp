#include "engine/flatzinc/reader.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "engine/core/scan.hpp"
#include "engine/flatzinc/builtins.hpp"
#include "engine/flatzinc/expressions.hpp"
#include "engine/flatzinc/set_ranges.hpp"

namespace brood::flatzinc {
namespace {

using model::PickValue;
using model::PickVariable;

constexpr auto variable_choices = std::to_array<std::pair<std::string_view, PickVariable>>({
    {"input_order", PickVariable::input_order},
    {"first_fail", PickVariable::first_fail},
    {"most_constrained", PickVariable::first_fail},
    {"anti_first_fail", PickVariable::anti_first_fail},
    {"smallest", PickVariable::smallest},
    {"largest", PickVariable::largest},
    {"max_regret", PickVariable::max_regret},
    {"dom_w_deg", PickVariable::dom_w_deg},
    {"random_order", PickVariable::random},
});

constexpr auto value_choices = std::to_array<std::pair<std::string_view, PickValue>>({
    {"indomain_min", PickValue::min},
    {"indomain_max", PickValue::max},
    {"indomain_median", PickValue::median},
    {"indomain_middle", PickValue::middle},
    {"indomain_random", PickValue::random},
    {"indomain_split", PickValue::split},
    {"indomain_interval", PickValue::split},
    {"indomain_reverse_split", PickValue::reverse_split},
    {"outdomain_min", PickValue::not_min},
    {"outdomain_max", PickValue::not_max},
});

// A solver may ignore annotations, so an unknown choice is taken for the first.
template <class Choices>
auto choice_named(const Choices& choices, std::string_view name) {
  const auto found = std::ranges::find(choices, name, &Choices::value_type::first);
  return (found == choices.end() ? choices.begin() : found)->second;
}

constexpr std::array<std::string_view, 3> type_names = {"integer", "Boolean", "set"};

class Reader {
 public:
  explicit Reader(std::string_view text) : lexer_(text), expressions_(lexer_, builder_) {}

  Program read(LimitGuard& limits) {
    for (std::size_t items = 0; !lexer_.accept_word("solve"); ++items) {
      if (items % 256 == 0) limits.check(model_.bytes() + expressions_.bytes());
      start_item();
      if (lexer_.at_end()) lexer_.unexpected("a solve item");
      if (lexer_.accept_word("constraint")) {
        read_constraint();
      } else if (lexer_.accept_word("predicate")) {
        lexer_.skip_item();
      } else {
        read_declaration();
      }
    }
    read_solve();
    if (!lexer_.at_end()) lexer_.unexpected("nothing after the solve item");
    for (const auto& [name, index] : sets_without_range_) model_.variables[index].domain = unknown_range;
    if (!sets_without_range_.empty()) infer_set_ranges(model_, limits);
    for (const auto& [name, index] : sets_without_range_) {
      const model::Variable& set = model_.variables[index];
      if (set.domain == unknown_range)
        throw Error(set.line, "the set variable ", excerpt(name), " needs a finite range");
    }
    limits.check(model_.bytes());
    return std::move(program_);
  }

 private:
  struct Declared {
    std::optional<Value> length;  // Of an array.
    bool is_variable = false;
    Type type = Type::integer;
    std::optional<int> domain;
    bool introduced = false;
    std::optional<std::vector<Range>> output;  // Its dimensions.
  };

  void start_item() {
    line_ = lexer_.line();
    builder_.set_line(line_);
  }

  Declared read_type() {
    Declared declared;
    if (lexer_.accept_word("array")) {
      lexer_.expect("[");
      if (lexer_.integer() != 1) throw Error(line_, "an array must start from 1");
      lexer_.expect("..");
      declared.length = std::max<Value>(lexer_.integer(), 0);
      lexer_.expect("]");
      lexer_.expect_word("of");
    }
    declared.is_variable = lexer_.accept_word("var");
    if (lexer_.accept_word("set")) {
      lexer_.expect_word("of");
      declared.type = Type::set;
    }
    if (lexer_.accept_word("float")) throw Error(line_, "floats are not supported");
    if (declared.type != Type::set && lexer_.accept_word("bool")) {
      declared.type = Type::boolean;
    } else if (!lexer_.accept_word("int")) {
      if (!lexer_.at_number() && !lexer_.at("{"))
        lexer_.unexpected("a declaration, a constraint or a solve item");
      declared.domain = expressions_.read_set();
    }
    return declared;
  }

  // Calls `known` with each annotation's name; if that returns false, the annotation is passed over.
  template <class Known>
  void read_annotations(const Known& known) {
    while (lexer_.accept("::")) {
      if (lexer_.at("\"")) {
        lexer_.skip_token();
      } else if (!known(lexer_.name())) {
        lexer_.skip_arguments();
      }
    }
  }

  std::vector<Range> read_dimensions() {
    std::vector<Range> dimensions;
    lexer_.expect("(");
    lexer_.expect("[");
    do {
      const Value min = lexer_.integer();
      lexer_.expect("..");
      dimensions.push_back({min, lexer_.integer()});
    } while (lexer_.accept(","));
    lexer_.expect("]");
    lexer_.expect(")");
    return dimensions;
  }

  void read_declaration() {
    Declared declared = read_type();
    lexer_.expect(":");
    const std::string_view name = lexer_.name();
    read_annotations([&](std::string_view annotation) {
      declared.introduced |= annotation == "var_is_introduced" || annotation == "is_defined_var";
      if (annotation == "output_var" && !declared.length) declared.output.emplace();
      if (annotation != "output_array") return false;
      declared.output = read_dimensions();
      return true;
    });
    Expression value;
    if (lexer_.accept("=")) {
      value = expressions_.read();
      check_value(name, declared, value);
    } else if (declared.is_variable && !declared.length) {
      value.atoms = builder_.add_atom(add_variable(name, declared));
    } else {
      throw Error(line_, excerpt(name), " needs a value");
    }
    lexer_.expect(";");
    expressions_.define(name, value, line_);
    if (!declared.output) return;
    builder_.show(value.atoms);
    program_.outputs.push_back({std::string(name), value.atoms, std::move(*declared.output)});
  }

  Atom add_variable(std::string_view name, const Declared& declared) {
    if (declared.type == Type::set && !declared.domain)
      sets_without_range_.emplace_back(name, model_.variables.size());
    const int domain = declared.domain                  ? *declared.domain
                       : declared.type == Type::integer ? builder_.add_range(INT64_MIN, INT64_MAX)
                                                        : builder_.add_range(0, 1);
    return builder_.add_variable(declared.type, domain, declared.introduced);
  }

  // A name that is given a value only stands for it, but its domain still binds.
  void check_value(std::string_view name, const Declared& declared, Expression value) {
    if (value.is_array != declared.length.has_value() || value.atoms.size != declared.length.value_or(1) ||
        !fits(value, declared.type, !declared.is_variable))
      throw Error(line_, "the value of ", excerpt(name), " does not have its declared type or length");
    if (!declared.domain) return;
    const Argument domain = builder_.add_atom({*declared.domain, -1, Type::set});
    for (std::uint32_t i = 0; i < value.atoms.size; ++i)
      builder_.add(declared.type == Type::set ? Kind::subset : Kind::member,
                   {{value.atoms.first + i, 1}, domain});
  }

  bool fits(Expression value, Type type, bool constant) const {
    return std::ranges::all_of(model_[value.atoms], [&](Atom atom) {
      return atom.type == type && (!constant || atom.is_constant());
    });
  }

  Argument read_argument(std::string_view name, std::size_t position, char letter) {
    if (lexer_.at(")")) throw Error(line_, name, " has too few arguments");
    if (position > 0) lexer_.expect(",");
    const Expression value = expressions_.read();
    const std::size_t code = std::string_view("vbsifc").find(to_lower(letter));
    const bool is_array = letter != to_lower(letter);
    if (value.is_array != is_array || !fits(value, static_cast<Type>(code % 3), code >= 3)) {
      throw Error(line_, "argument ", position + 1, " of ", name, " must be ",
                  is_array ? "an array of " : "one ", code >= 3 ? "constant " : "", type_names[code % 3],
                  is_array ? "s" : "");
    }
    return value.atoms;
  }

  void read_constraint() {
    const std::string_view name = lexer_.name();
    const bool half = name.ends_with("_imp");
    const bool suffixed = half || name.ends_with("_reif");
    const Builtin* builtin = find_builtin(suffixed ? name.substr(0, name.rfind('_')) : name);
    if (builtin == nullptr || (suffixed && builtin->control == Builtin::Control::never)) {
      if (name.find("float") != std::string_view::npos) throw Error(line_, "floats are not supported");
      throw Error(line_, "unknown constraint ", excerpt(name));
    }
    const std::string_view signature = builtin->signature;
    lexer_.expect("(");
    arguments_.clear();
    for (std::size_t position = 0; position < signature.size(); ++position)
      arguments_.push_back(read_argument(name, position, signature[position]));
    // The model has these connectives on arrays only.
    if (signature == "bb" && (builtin->kind == Kind::all || builtin->kind == Kind::any))
      arguments_ = {builder_.add_atoms(std::array{model_[arguments_[0]][0], model_[arguments_[1]][0]})};
    const int constraint = builder_.add(builtin->kind, arguments_);
    if (suffixed || (builtin->control == Builtin::Control::argument && lexer_.at(","))) {
      builder_.enforce(constraint, model_[read_argument(name, signature.size(), 'b')][0],
                       half ? Reification::half : Reification::full);
    }
    if (lexer_.at(",")) throw Error(line_, name, " has too many arguments");
    lexer_.expect(")");
    read_annotations([&](std::string_view annotation) {
      if (annotation == "domain" || annotation == "domain_propagation") builder_.prune_domains(constraint);
      if (annotation != "mzn_constraint_name") return false;
      lexer_.expect("(");
      builder_.set_name(constraint, lexer_.string());
      lexer_.expect(")");
      return true;
    });
    lexer_.expect(";");
  }

  // False, with nothing read, if `name` is no search annotation.
  bool read_search(std::string_view name, int depth) {
    constexpr int deepest = 100;
    if (name == "seq_search") {
      if (depth > deepest) throw Error(line_, "seq_search is nested more than ", deepest, " deep");
      lexer_.expect("(");
      lexer_.expect("[");
      while (!lexer_.accept("]")) {
        if (!read_search(lexer_.name(), depth + 1)) lexer_.skip_arguments();
        if (!lexer_.at("]")) lexer_.expect(",");
      }
    } else if (name == "int_search" || name == "bool_search" || name == "set_search") {
      lexer_.expect("(");
      const Argument atoms = expressions_.read().atoms;
      const auto read_choice = [&] {
        lexer_.expect(",");
        const std::string_view choice = lexer_.name();
        lexer_.skip_arguments();
        return choice;
      };
      const PickVariable variable = choice_named(variable_choices, read_choice());
      builder_.add_search(atoms, variable, choice_named(value_choices, read_choice()));
      if (lexer_.at(",")) read_choice();
    } else {
      return false;
    }
    lexer_.expect(")");
    return true;
  }

  void read_solve() {
    start_item();
    read_annotations([&](std::string_view name) { return read_search(name, 0); });
    if (lexer_.accept_word("satisfy")) {
      builder_.set_objective(model::Sense::satisfy, {});
    } else {
      const bool least = lexer_.accept_word("minimize");
      if (!least && !lexer_.accept_word("maximize")) lexer_.unexpected("'satisfy', 'minimize' or 'maximize'");
      const Expression objective = expressions_.read();
      if (objective.is_array) throw Error(line_, "the objective must be an integer");
      builder_.set_objective(least ? model::Sense::minimize : model::Sense::maximize,
                             {{1, model_[objective.atoms][0]}});
    }
    lexer_.expect(";");
  }

  Program program_;
  Model& model_ = program_.model;
  model::Builder builder_{model_};
  std::vector<Argument> arguments_;
  Lexer lexer_;
  Expressions expressions_;
  std::vector<std::pair<std::string_view, std::size_t>> sets_without_range_;
  int line_ = 1;  // Of the item being read.
};

}  // namespace

Program read_program(std::string_view text, LimitGuard& limits) { return Reader(text).read(limits); }

}  // namespace brood::flatzinc
