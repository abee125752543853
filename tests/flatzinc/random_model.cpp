#include "tests/flatzinc/random_model.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

#include "engine/core/scan.hpp"
#include "engine/flatzinc/output.hpp"
#include "engine/flatzinc/reader.hpp"
#include "engine/model/checker.hpp"

namespace brood::testing {
namespace {

using flatzinc::Builtin;
using flatzinc::Kind;
using flatzinc::Value;

class ModelWriter {
 public:
  ModelWriter(Random& random, const Recipe& recipe) : random_(random), recipe_(recipe) {}

  RandomModel write() {
    const Builtin* single = recipe_.builtin;
    model_.extreme = !recipe_.larger && one_in(5);
    const auto uses = [&](std::string_view letters) {
      return single == nullptr || single->signature.find_first_of(letters) != std::string_view::npos;
    };
    const bool sets = uses("sS") && (single != nullptr || one_in(4));
    const int integers = !uses("vV") ? 1 : recipe_.larger ? 7 : random_.between(2, sets ? 2 : single ? 5 : 4);
    const bool two_wide = integers == 2 && !sets && one_in(2);
    for (int i = 0; i < integers; ++i) declare_integer(two_wide);
    for (int i = uses("bB") ? random_.between(2, 3) : 1; i > 0; --i) declare("bool", {0, 1}, booleans_);
    for (int i = !sets ? 0 : single ? 3 : 2; i > 0; --i) declare_set();

    for (int left = single           ? 1
                    : recipe_.larger ? random_.between(4, 8)
                                     : random_.between(1, 4);
         left > 0; --left) {
      const Builtin* builtin = single;
      while (builtin == nullptr ||
             (!sets && builtin->signature.find_first_of("sS") != std::string_view::npos))
        builtin = &flatzinc::builtins()[random_.below(flatzinc::builtins().size())];
      write_constraint(*builtin);
    }
    text_ << late_bounds_.view();
    write_solve();
    model_.text = text_.view();
    return std::move(model_);
  }

 private:
  bool one_in(int count) { return random_.below(count) == 0; }

  // Extreme values are a few steps from one of these.
  Value centre() {
    constexpr std::array<Value, 6> far = {Value{1} << 31, Value{1} << 32, 3'037'000'499,
                                          Value{1} << 56, Value{1} << 62, model::max_value - 50};
    if (!model_.extreme || one_in(3)) return 0;
    if (far_ == 0 || one_in(4)) far_ = random_.pick(far);
    return one_in(3) ? -far_ : far_;
  }

  std::string declare(const std::string& type, std::vector<Value> candidates,
                      std::vector<std::string>& names) {
    names.push_back(concat('x', model_.candidates.size()));
    model_.candidates.push_back(std::move(candidates));
    text_ << "var " << type << ": " << names.back() << (one_in(8) ? ";\n" : " :: output_var;\n");
    return names.back();
  }

  static std::string listed(const std::vector<Value>& values) {
    Text list;
    for (const Value value : values) list << (list.empty() ? "" : ",") << value;
    return concat('{', list.view(), '}');
  }

  void declare_integer(bool wide) {
    const Value min = centre() + (one_in(3) ? random_.between(-4, 3) : random_.between(0, 1));
    const Value max = min + (wide        ? random_.between(33, 40)
                             : one_in(4) ? random_.between(0, 2)
                                         : random_.between(3, 5));
    const bool holes = one_in(4);
    std::vector<Value> values;
    for (Value value = min; value <= max; ++value) {
      if (value == min || !holes || !one_in(wide ? 20 : 3)) values.push_back(value);
    }
    if (holes || !one_in(6)) {
      declare(holes ? listed(values) : concat(min, "..", max), values, integers_);
      return;
    }
    // Bounded only after the constraints, which so meet a domain too wide to list.
    const std::string name = declare(model_.extreme || one_in(3) ? "int" : "-3000..3000", values, integers_);
    late_bounds_ << "constraint int_lin_le([1],[" << name << "]," << max << ");\nconstraint int_lin_le([-1],["
                 << name << "]," << -min << ");\n";
  }

  void declare_set() {
    const int universe = random_.between(0, 15) & (one_in(2) ? 7 : 14);
    std::vector<Value> subsets;
    std::vector<Value> elements;
    for (int bits = 0; bits < 16; ++bits) {
      if ((bits & ~universe) == 0) subsets.push_back(bits);
      if (bits < 4 && (universe >> bits & 1) != 0) elements.push_back(bits - 1);
    }
    declare("set of " + listed(elements), subsets, sets_);
  }

  std::string scalar(char letter) {
    switch (letter) {
      case 'v':
        return one_in(5) ? scalar('i') : random_.pick(integers_);
      case 'b':
        return one_in(8) ? scalar('f') : random_.pick(booleans_);
      case 's':
        return one_in(4) ? scalar('c') : random_.pick(sets_);
      case 'i':
        return concat(centre() + (one_in(3) ? random_.between(-4, 6) : random_.between(1, 3)));
      case 'f':
        return one_in(2) ? "true" : "false";
      default:
        std::vector<Value> values(random_.below(5));
        for (Value& value : values) value = random_.between(-1, 4);
        return one_in(3) ? concat(random_.between(-1, 2), "..", random_.between(0, 3)) : listed(values);
    }
  }

  static std::string array(std::size_t size, const std::function<std::string(std::size_t)>& element) {
    Text list;
    for (std::size_t i = 0; i < size; ++i) list << (i == 0 ? "" : ",") << element(i);
    return concat('[', list.view(), ']');
  }

  std::vector<std::string> arguments(const Builtin& builtin) {
    const Kind kind = builtin.kind;
    const bool free_lengths =
        kind == Kind::clause || kind == Kind::lexicographic || (kind == Kind::inverse && one_in(8));
    std::size_t length = one_in(5) ? random_.between(kind == Kind::table ? 1 : 0, 2) : random_.between(2, 5);
    if (kind == Kind::inverse) length = std::min<std::size_t>(length, 3);
    const bool scheduling = kind == Kind::cumulative || kind == Kind::disjunctive || kind == Kind::diffn;
    const bool distinct = !one_in(4);
    std::vector<std::string> all;
    for (const char letter : builtin.signature) {
      if (letter == to_lower(letter)) {
        all.push_back(scalar(letter));
        continue;
      }
      if (free_lengths || (kind == Kind::global_cardinality && all.size() == 1)) length = random_.below(4);
      const bool sizes = scheduling && all.size() >= (kind == Kind::diffn ? 2U : 1U);
      const std::size_t shift = random_.below(8);
      all.push_back(array(kind == Kind::table && !all.empty() ? length * random_.below(12) : length,
                          [&](std::size_t i) {
                            if (sizes && !one_in(4)) return concat(random_.between(1, 2));
                            if (letter == 'V' && distinct && i < integers_.size())
                              return integers_[(i + shift) % integers_.size()];
                            return scalar(to_lower(letter));
                          }));
    }
    if (kind == Kind::regular) {
      const int states = random_.between(1, 4);
      const int symbols = random_.between(1, 3);
      all = {all[0],
             concat(states),
             concat(symbols),
             array(states * symbols, [&](std::size_t) { return concat(random_.between(0, states)); }),
             concat(random_.between(1, states)),
             all[5]};
    }
    if (kind == Kind::bin_packing) {
      all[0] = array(random_.between(0, 3), [&](std::size_t) { return scalar('v'); });
      all[2] = array(length, [&](std::size_t) { return concat(random_.below(3)); });
      if (!one_in(8)) all[3] = concat(random_.between(0, 1));
    }
    if ((kind == Kind::circuit || kind == Kind::inverse) && !one_in(8))
      all[1] = concat(random_.between(0, 1));
    if (kind == Kind::inverse && !one_in(8)) all[3] = concat(random_.between(0, 1));
    return all;
  }

  void write_constraint(const Builtin& builtin) {
    std::vector<std::string> all = arguments(builtin);
    text_ << "constraint " << builtin.name;
    if (builtin.control != Builtin::Control::never && !one_in(3)) {
      text_ << (one_in(3) ? "_imp" : builtin.control == Builtin::Control::suffix ? "_reif" : "");
      all.push_back(scalar('b'));
    }
    for (const std::string& argument : all) text_ << (&argument == all.data() ? '(' : ',') << argument;
    text_ << (one_in(3) ? ") :: domain;\n" : ");\n");
  }

  void write_solve() {
    constexpr std::array variables = {"input_order", "first_fail", "anti_first_fail", "smallest",
                                      "largest",     "max_regret", "dom_w_deg",       "random_order"};
    constexpr std::array values = {"indomain_min",           "indomain_max",    "indomain_median",
                                   "indomain_middle",        "indomain_random", "indomain_split",
                                   "indomain_reverse_split", "outdomain_min",   "outdomain_max"};
    // Solutions are told apart by the variables searched on too, so only those shown are.
    std::vector<std::string> shown;
    for (const std::string& name : integers_) {
      if (text_.view().find(name + " :: output_var") != std::string_view::npos && !one_in(4))
        shown.push_back(name);
    }
    text_ << "solve ";
    if (one_in(2)) {
      text_ << ":: int_search(" << array(shown.size(), [&](std::size_t i) { return shown[i]; }) << ','
            << random_.pick(variables) << ',' << random_.pick(values) << ",complete) ";
    }
    text_ << (!recipe_.optimise ? "satisfy" : concat(one_in(2) ? "minimize " : "maximize ", scalar('v')))
          << ";\n";
  }

  Random& random_;
  const Recipe& recipe_;
  RandomModel model_;
  Text text_;
  Text late_bounds_;
  Value far_ = 0;
  std::vector<std::string> integers_;
  std::vector<std::string> booleans_;
  std::vector<std::string> sets_;
};

}  // namespace

RandomModel random_model(Random& random, const Recipe& recipe) { return ModelWriter(random, recipe).write(); }

flatzinc::Program read_text(const std::string& text) {
  LimitGuard none;
  return flatzinc::read_program(text, none);
}

std::string printed(const flatzinc::Program& program, const flatzinc::Assignment& assignment) {
  Text text;
  flatzinc::write_assignment(program, assignment, text);
  return std::string(text.view());
}

Enumerated enumerate_naively(const RandomModel& model, const flatzinc::Program& program) {
  const std::size_t count = program.model.variables.size();
  // A constraint is judged as soon as its last variable has a value.
  std::vector<std::vector<const flatzinc::Constraint*>> due(count);
  for (const flatzinc::Constraint& constraint : program.model.constraints) {
    int last = std::max(constraint.enforcement.variable, 0);
    for (int position = 0; position < constraint.arity(); ++position) {
      for (const flatzinc::Atom atom : program.model.array(constraint, position))
        last = std::max(last, atom.variable);
    }
    due[last].push_back(&constraint);
  }
  flatzinc::Assignment assignment{std::vector<Value>(count), {}};
  for (int bits = 0; bits < 16; ++bits) {
    std::vector<Value> elements;
    for (int bit = 0; bit < 4; ++bit) {
      if ((bits >> bit & 1) != 0) elements.push_back(bit - 1);
    }
    assignment.sets.push_back(model::to_ranges(elements));
  }

  Enumerated all{{}, model::max_value, -model::max_value};
  const std::function<void(std::size_t)> extend = [&](std::size_t variable) {
    if (variable == count) {
      all.solutions.insert(printed(program, assignment));
      all.least = std::min(all.least, assignment.value(program.model.objective));
      all.most = std::max(all.most, assignment.value(program.model.objective));
      return;
    }
    for (const Value value : model.candidates[variable]) {
      assignment.values[variable] = value;
      if (std::ranges::all_of(due[variable],
                              [&](const auto* each) { return holds(program.model, *each, assignment); }))
        extend(variable + 1);
    }
  };
  extend(0);
  return all;
}

}  // namespace brood::testing
