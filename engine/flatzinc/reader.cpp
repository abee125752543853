#include "engine/flatzinc/reader.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "engine/core/scan.hpp"
#include "engine/flatzinc/builtins.hpp"
#include "engine/flatzinc/expressions.hpp"
#include "engine/flatzinc/set_ranges.hpp"
#include "engine/flatzinc/solve_item.hpp"

namespace brood::flatzinc {
namespace {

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
    read_solve_item(lexer_, expressions_, floats_, builder_, model_);
    if (!lexer_.at_end()) lexer_.unexpected("nothing after the solve item");
    floats_.finish();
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
    bool is_float = false;
    std::optional<Floats::Bounds> float_bounds;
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
    declared.is_float = lexer_.at_real() || lexer_.next_name() == "float";
    if (declared.is_float) {
      if (declared.type == Type::set) throw Error(line_, "sets of floats are not supported");
      if (lexer_.accept_word("float")) return declared;
      const double min = lexer_.real();
      lexer_.expect("..");
      declared.float_bounds = {min, lexer_.real()};
    } else if (declared.type != Type::set && lexer_.accept_word("bool")) {
      declared.type = Type::boolean;
    } else if (!lexer_.accept_word("int")) {
      if (!lexer_.at_number() && !lexer_.at("{"))
        lexer_.unexpected("a declaration, a constraint or a solve item");
      declared.domain = expressions_.read_set();
    }
    return declared;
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
    lexer_.read_annotations([&](std::string_view annotation) {
      declared.introduced |= annotation == "var_is_introduced" || annotation == "is_defined_var";
      if (annotation == "output_var" && !declared.length) declared.output.emplace();
      if (annotation != "output_array") return false;
      declared.output = read_dimensions();
      return true;
    });
    Expression value;
    if (declared.is_float && (lexer_.at("=") || (declared.is_variable && !declared.length))) {
      value.atoms = floats_.declare(name, declared.float_bounds, declared.output.has_value(), line_);
    } else if (lexer_.accept("=")) {
      value = expressions_.read();
      check_value(name, declared, value);
    } else if (declared.is_variable && !declared.length) {
      value.atoms = builder_.add_atom(add_variable(name, declared));
    } else {
      throw Error(line_, excerpt(name), " needs a value");
    }
    lexer_.expect(";");
    if (!declared.is_float) expressions_.define(name, value, line_);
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
    const int constraint = name.find("float") == std::string_view::npos
                               ? read_builtin(name)
                               : floats_.read_constraint(name, line_);
    lexer_.read_annotations([&](std::string_view annotation) {
      if (annotation == "domain" || annotation == "domain_propagation") builder_.prune_domains(constraint);
      return false;
    });
    lexer_.expect(";");
  }

  int read_builtin(std::string_view name) {
    const bool half = name.ends_with("_imp");
    const bool suffixed = half || name.ends_with("_reif");
    const Builtin* builtin = find_builtin(suffixed ? name.substr(0, name.rfind('_')) : name);
    if (builtin == nullptr || (suffixed && builtin->control == Builtin::Control::never))
      throw Error(line_, "unknown constraint ", excerpt(name));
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
    return constraint;
  }

  Program program_;
  Model& model_ = program_.model;
  model::Builder builder_{model_};
  std::vector<Argument> arguments_;
  Lexer lexer_;
  Expressions expressions_;
  Floats floats_{lexer_, expressions_, builder_, program_};
  std::vector<std::pair<std::string_view, std::size_t>> sets_without_range_;
  int line_ = 1;  // Of the item being read.
};

}  // namespace

Program read_program(std::string_view text, LimitGuard& limits) { return Reader(text).read(limits); }

}  // namespace brood::flatzinc
