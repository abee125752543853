#include "engine/flatzinc/floats.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/flatzinc/fraction.hpp"

namespace brood::flatzinc {
namespace {

using model::magnitude;
using model::max_value;
using model::Wide;

[[noreturn]] void refuse_digits(int line) {
  throw Error(line,
              "integer overflow: as whole numbers, these floats need more than 64 bits; round the constants "
              "to fewer digits");
}

Value narrowed(Wide number, int line) {
  if (magnitude(number) > max_value) refuse_digits(line);
  return static_cast<Value>(number);
}

Fraction read_fraction(double value, int line) {
  const std::optional<Fraction> fraction = fraction_of(value);
  if (!fraction) refuse_digits(line);
  return *fraction;
}

bool is_sum(Kind kind) {
  return kind == Kind::sum_equal || kind == Kind::sum_not_equal || kind == Kind::sum_at_most;
}

}  // namespace

std::vector<Floats::Operand> Floats::read(int line) {
  const bool is_list = lexer_.accept("[");
  std::vector<Operand> operands;
  while (is_list ? !lexer_.accept("]") : operands.empty()) {
    if (lexer_.at_number()) {
      const Fraction fraction = read_fraction(lexer_.real(), line);
      operands.push_back({{fraction.numerator}, fraction.denominator});
    } else {
      const std::string_view name = lexer_.name();
      const auto found = names_.find(name);
      if (found == names_.end()) throw Error(line, excerpt(name), " is not declared as a float");
      std::span<const Operand> named = found->second;
      if (lexer_.accept("[")) {
        const Value index = lexer_.integer();
        if (index < 1 || index > std::ssize(named))
          throw Error(line, excerpt(name), " has no element ", index);
        named = named.subspan(index - 1, 1);
        lexer_.expect("]");
      }
      operands.insert(operands.end(), named.begin(), named.end());
      if (!is_list) break;
    }
    if (is_list && !lexer_.at("]")) lexer_.expect(",");
  }
  return operands;
}

Floats::Operand Floats::read_one(int line) {
  const std::vector<Operand> operands = read(line);
  if (operands.size() != 1) throw Error(line, "expected one float, not an array");
  return operands[0];
}

Atom Floats::as_variable(Operand operand) {
  if (!operand.atom.is_constant()) return operand.atom;
  const Atom atom = builder_.add_integer(operand.atom.value, operand.atom.value);
  program_.denominators.emplace(atom.variable, operand.denominator);
  return atom;
}

Argument Floats::declare(std::string_view name, std::optional<Bounds> bounds, bool shown, int line) {
  std::vector<Operand> operands;
  const bool has_value = lexer_.accept("=");
  if (has_value) operands = read(line);
  for (std::size_t i = 0; i < (!has_value ? 1 : bounds ? operands.size() : 0); ++i) {
    const Atom atom = builder_.add_variable(Type::integer, builder_.add_range(0, 0), true);
    unknown_.emplace(atom.variable, Unknown{name, bounds});
    // A name with bounds of its own is a new variable, which equals its value.
    if (has_value)
      pending_.push_back({builder_.add_linear({}, model::Relation::equal, 0),
                          Kind::sum_equal,
                          {{{{1}}, {atom}}, {{{-1}}, operands[i]}}});
    if (!has_value) operands.push_back({atom});
  }
  std::vector<Atom> atoms;
  for (const Operand operand : shown ? operands : std::vector<Operand>())
    atoms.push_back(as_variable(operand));
  if (!names_.emplace(name, std::move(operands)).second)
    throw Error(line, excerpt(name), " is declared twice");
  return builder_.add_atoms(atoms);
}

void Floats::read_arguments(std::string_view name, Pending& pending, int line) {
  const auto next = [&] {
    lexer_.expect(",");
    return read_one(line);
  };
  const auto add = [&](Value sign, Operand operand) { pending.products.push_back({{{sign}}, operand}); };
  if (name == "int2float") {
    add(1, {expressions_.read_one(Type::integer)});
    add(-1, next());
  } else if (name.starts_with("float_lin_")) {
    const std::vector<Operand> factors = read(line);
    lexer_.expect(",");
    const std::vector<Operand> terms = read(line);
    if (factors.size() != terms.size() || !std::ranges::all_of(factors, &Atom::is_constant, &Operand::atom))
      throw Error(line, name, " needs a constant for each of its terms");
    for (std::size_t i = 0; i < terms.size(); ++i) pending.products.push_back({factors[i], terms[i]});
    add(-1, next());
  } else if (name.starts_with("array_")) {
    const bool is_element = pending.kind == Kind::element;
    if (is_element) pending.index = expressions_.read_one(Type::integer);
    add(1, is_element ? Operand() : read_one(line));
    lexer_.expect(",");
    for (const Operand operand : read(line)) add(1, operand);
    if (is_element) pending.products[0].term = next();
  } else {
    add(1, read_one(line));
    if (name == "float_plus" || name == "float_min" || name == "float_max") add(1, next());
    add(is_sum(pending.kind) ? -1 : 1, next());
    if (!is_sum(pending.kind)) std::swap(pending.products.front(), pending.products.back());
  }
}

int Floats::read_constraint(std::string_view name, int line) {
  static const std::unordered_map<std::string_view, Kind> kinds{{"int2float", Kind::sum_equal},
                                                                {"float_plus", Kind::sum_equal},
                                                                {"float_eq", Kind::sum_equal},
                                                                {"float_lin_eq", Kind::sum_equal},
                                                                {"float_ne", Kind::sum_not_equal},
                                                                {"float_lin_ne", Kind::sum_not_equal},
                                                                {"float_le", Kind::sum_at_most},
                                                                {"float_lin_le", Kind::sum_at_most},
                                                                {"float_lt", Kind::sum_at_most},
                                                                {"float_lin_lt", Kind::sum_at_most},
                                                                {"float_abs", Kind::absolute},
                                                                {"float_min", Kind::array_minimum},
                                                                {"array_float_minimum", Kind::array_minimum},
                                                                {"float_max", Kind::array_maximum},
                                                                {"array_float_maximum", Kind::array_maximum},
                                                                {"array_float_element", Kind::element},
                                                                {"array_var_float_element", Kind::element}};
  const bool reified = name.ends_with("_reif");
  const std::string_view plain = name.substr(0, name.size() - (reified ? 5 : 0));
  const auto kind = kinds.find(plain);
  if (kind == kinds.end() || (reified && !is_sum(kind->second)))
    throw Error(line, excerpt(name),
                " is not supported: floats may only be constant weights of integer variables");
  Pending pending{.constraint = builder_.add_linear({}, model::Relation::equal, 0),
                  .kind = kind->second,
                  .strict = plain.ends_with("_lt")};
  lexer_.expect("(");
  read_arguments(plain, pending, line);
  if (reified) {
    lexer_.expect(",");
    builder_.enforce(pending.constraint, expressions_.read_one(Type::boolean), Reification::full);
  }
  lexer_.expect(")");
  return pending_.emplace_back(std::move(pending)).constraint;
}

Value Floats::denominator_of(Operand operand) const {
  const auto found = program_.denominators.find(operand.atom.variable);
  return found == program_.denominators.end() ? operand.denominator : found->second;
}

Value Floats::common_denominator(const Pending& pending) const {
  const int line = program_.model.constraints[pending.constraint].line;
  Value common = 1;
  for (const auto& [factor, term] : pending.products) {
    const Value own = narrowed(Wide{factor.denominator} * denominator_of(term), line);
    common = narrowed(Wide{common} / std::gcd(common, own) * own, line);
  }
  return common;
}

std::vector<model::Addend> Floats::scaled(const Pending& pending, Value denominator) const {
  std::vector<model::Addend> terms;
  terms.reserve(pending.products.size());
  const int line = program_.model.constraints[pending.constraint].line;
  for (const auto& [factor, term] : pending.products)
    terms.push_back(
        {narrowed(Wide{factor.atom.value} * (denominator / factor.denominator / denominator_of(term)), line),
         term.atom});
  return terms;
}

// The values run from `min` to `max`. A declared bound that is all but the same is the compiler's own, worked
// out in floating point, and must cut nothing off.
void Floats::set_domain(int variable, Value denominator, Wide min, Wide max) {
  const std::optional<Bounds> declared = unknown_.extract(variable).mapped().bounds;
  model::Variable& own = program_.model.variables[variable];
  const double unit = 1 / static_cast<double>(denominator);
  const double tolerance = 1e-13 * unit * static_cast<double>(std::max(magnitude(min), magnitude(max)));
  const auto at_most = [&](double bound, Wide most) -> Wide {
    if (bound >= static_cast<double>(most) * unit - tolerance) return most;
    const Fraction exact = read_fraction(bound, own.line);
    return std::min(most, model::floor_div<Wide>(Wide{exact.numerator} * denominator, exact.denominator));
  };
  const Range range{static_cast<Value>(std::clamp<Wide>(declared ? -at_most(-declared->min, -min) : min,
                                                        -max_value, max_value)),
                    static_cast<Value>(std::clamp<Wide>(declared ? at_most(declared->max, max) : max,
                                                        -max_value, max_value))};
  if (denominator > 1 && declared && (range.min == -max_value || range.max == max_value))
    refuse_digits(own.line);
  own.domain = builder_.add_range(range.min, range.max);
  program_.denominators.emplace(variable, denominator);
}

// True if the constraint has nothing left to define.
bool Floats::define(const Pending& pending) {
  const auto is_unknown = [&](const Product& product) {
    return unknown_.contains(product.term.atom.variable);
  };
  const auto count = std::ranges::count_if(pending.products, is_unknown);
  if (count != 1) return count == 0;
  const auto result = std::ranges::find_if(pending.products, is_unknown);
  const Constraint& constraint = program_.model.constraints[pending.constraint];
  if (is_sum(pending.kind) ? pending.kind != Kind::sum_equal || constraint.reification != Reification::none ||
                                 magnitude(result->factor.atom.value) != 1 || result->factor.denominator != 1
                           : result != pending.products.begin())
    return false;
  constexpr Wide beyond = Wide{1} << 100;
  const Value denominator = common_denominator(pending);
  Wide min = is_sum(pending.kind) ? 0 : beyond;
  Wide max = -min;
  for (const auto& [weight, atom] : scaled(pending, denominator)) {
    if (atom == result->term.atom) continue;
    const IntSet own =
        atom.is_constant() ? IntSet{{atom.value, atom.value}} : program_.model.domain(atom.variable);
    const Wide factor = is_sum(pending.kind) ? -result->factor.atom.value * weight : weight;
    const auto [low, high] =
        std::minmax({own.empty() ? 0 : factor * own.front().min, own.empty() ? 0 : factor * own.back().max});
    min = std::clamp(is_sum(pending.kind) ? min + low : std::min(min, low), -beyond, beyond);
    max = std::clamp(is_sum(pending.kind) ? max + high : std::max(max, high), -beyond, beyond);
  }
  if (pending.kind == Kind::absolute) max = std::max(max, -std::exchange(min, 0));
  set_domain(result->term.atom.variable, denominator, min, max);
  return true;
}

int Floats::post(const Pending& pending) {
  const std::vector<model::Addend> terms = scaled(pending, common_denominator(pending));
  if (is_sum(pending.kind)) {
    using enum model::Relation;
    return builder_.add_linear(terms,
                               pending.kind == Kind::sum_equal       ? equal
                               : pending.kind == Kind::sum_not_equal ? not_equal
                                                                     : at_most,
                               pending.strict ? -1 : 0);
  }
  std::vector<Atom> atoms;
  const int line = program_.model.constraints[pending.constraint].line;
  for (const auto& [weight, atom] : terms) {
    if (atom.is_constant() || weight == 1) {
      atoms.push_back(atom.is_constant() ? Atom{narrowed(Wide{weight} * atom.value, line)} : atom);
      continue;
    }
    atoms.push_back(builder_.add_variable(Type::integer, builder_.add_range(-max_value, max_value), true));
    builder_.add_linear(std::array<model::Addend, 2>{{{weight, atom}, {-1, atoms.back()}}},
                        model::Relation::equal, 0);
  }
  const Argument result = builder_.add_atom(atoms[0]);
  const Argument inputs = builder_.add_atoms(std::span(atoms).subspan(1));
  if (pending.kind == Kind::element)
    return builder_.add(Kind::element, {builder_.add_atom(pending.index), inputs, result});
  return pending.kind == Kind::absolute ? builder_.add(Kind::absolute, {inputs, result})
                                        : builder_.add(pending.kind, {result, inputs});
}

void Floats::finish() {
  std::vector<const Pending*> waiting;
  waiting.reserve(pending_.size());
  for (const Pending& pending : pending_) waiting.push_back(&pending);
  // Definitions may come in either order.
  while (std::erase_if(waiting, [&](const Pending* pending) { return define(*pending); }) > 0)
    std::ranges::reverse(waiting);
  if (!unknown_.empty()) {
    const auto& [variable, first] =
        *std::ranges::min_element(unknown_, {}, [](const auto& each) { return each.first; });
    throw Error(program_.model.variables[variable].line, "the float variable ", excerpt(first.name),
                " is not supported: it must always equal one sum of integer variables with constant weights");
  }
  std::vector<Constraint>& constraints = program_.model.constraints;
  for (const Pending& pending : pending_) {
    builder_.set_line(constraints[pending.constraint].line);
    const int posted = post(pending);
    constraints[pending.constraint].kind = constraints[posted].kind;
    constraints[pending.constraint].first_argument = constraints[posted].first_argument;
    constraints.pop_back();
  }
}

}  // namespace brood::flatzinc
