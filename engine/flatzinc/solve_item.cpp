#include "engine/flatzinc/solve_item.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

class SolveItem {
 public:
  SolveItem(Lexer& lexer, Expressions& expressions, Floats& floats, model::Builder& builder, Model& model)
      : lexer_(lexer),
        expressions_(expressions),
        floats_(floats),
        builder_(builder),
        model_(model),
        line_(lexer.line()) {}

  void read() {
    builder_.set_line(line_);
    lexer_.read_annotations([&](std::string_view name) { return read_annotation(name, 0); });
    if (!lexer_.accept_word("satisfy")) {
      const bool least = lexer_.accept_word("minimize");
      if (!least && !lexer_.accept_word("maximize")) lexer_.unexpected("'satisfy', 'minimize' or 'maximize'");
      // The item's own objective comes before those of a hierarchy.
      goals_.insert(goals_.begin(), read_goal(least));
    }
    lexer_.expect(";");
    builder_.set_objective(model::Sense::satisfy, {});
    for (const auto& [sense, atom] : goals_) {
      if (model_.optimises()) {
        builder_.add_tie_breaker(sense, {{1, atom}});
      } else {
        builder_.set_objective(sense, {{1, atom}});
      }
    }
  }

 private:
  std::pair<model::Sense, Atom> read_goal(bool least) {
    const model::Sense sense = least ? model::Sense::minimize : model::Sense::maximize;
    if (floats_.is_next()) return {sense, floats_.read_atom(line_)};
    const Expression goal = expressions_.read();
    if (goal.is_array) throw Error(line_, "the objective must be an integer");
    return {sense, model_[goal.atoms][0]};
  }

  // False, with nothing read, if `name` is not known.
  bool read_annotation(std::string_view name, int depth) {
    constexpr int deepest = 100;
    if (name == "seq_search" || name == "warm_start_array" || name == "goal_hierarchy") {
      if (depth > deepest) throw Error(line_, name, " is nested more than ", deepest, " deep");
      lexer_.expect("(");
      lexer_.expect("[");
      while (!lexer_.accept("]")) {
        if (!read_annotation(lexer_.name(), depth + 1)) lexer_.skip_arguments();
        if (!lexer_.at("]")) lexer_.expect(",");
      }
    } else if (name == "int_search" || name == "bool_search" || name == "set_search") {
      read_search();
    } else if (name == "warm_start") {
      return read_hints();
    } else if (depth > 0 &&
               (name.ends_with("min_goal") || name.ends_with("max_goal") || name == "sat_goal")) {
      lexer_.expect("(");
      goals_.push_back(read_goal(name.ends_with("min_goal")));
    } else if (!read_restarts(name)) {
      return false;
    }
    lexer_.expect(")");
    return true;
  }

  void read_search() {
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
  }

  // Floats follow from the integers, so their hints are passed over; and so are those of sets.
  bool read_hints() {
    const Lexer start = lexer_;
    lexer_.expect("(");
    const Lexer first = lexer_;
    lexer_.accept("[");
    const bool of_floats = floats_.is_next();
    lexer_ = of_floats ? start : first;
    if (of_floats) return false;
    const Argument atoms = expressions_.read().atoms;
    lexer_.expect(",");
    const Argument values = expressions_.read().atoms;
    for (std::uint32_t i = 0; i < std::min(atoms.size, values.size); ++i) {
      if (model_[atoms][i].type != Type::set) builder_.add_hint(model_[atoms][i], model_[values][i].value);
    }
    lexer_.expect(")");
    return true;
  }

  bool read_restarts(std::string_view name) {
    using enum model::Restarts::Sequence;
    const auto sequence = name == "restart_constant"    ? constant
                          : name == "restart_linear"    ? linear
                          : name == "restart_geometric" ? geometric
                          : name == "restart_luby"      ? luby
                                                        : none;
    if (sequence == none) return false;
    lexer_.expect("(");
    model_.restarts.sequence = sequence;
    if (sequence == geometric) {
      model_.restarts.base = lexer_.real();
      lexer_.expect(",");
    }
    model_.restarts.scale = lexer_.real();
    return true;
  }

  Lexer& lexer_;
  Expressions& expressions_;
  Floats& floats_;
  model::Builder& builder_;
  Model& model_;
  int line_;
  std::vector<std::pair<model::Sense, Atom>> goals_;
};

}  // namespace

void read_solve_item(Lexer& lexer, Expressions& expressions, Floats& floats, model::Builder& builder,
                     Model& model) {
  SolveItem(lexer, expressions, floats, builder, model).read();
}

}  // namespace brood::flatzinc
