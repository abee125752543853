#include "tests/support/random_program.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <optional>

#include "engine/model/checker.hpp"

namespace brood::testing {
namespace {

using model::Addend;
using model::Atom;
using model::Kind;
using model::Relation;
using model::Value;

// Most constraints are made to hold at one hidden point, so that most models have solutions.
class ProgramMaker {
 public:
  ProgramMaker(Random& random, bool huge) : random_(random), huge_(huge) {}

  model::Model make() {
    const std::uint64_t theme = random_.below(12);
    if (theme == 0) add_tour();
    if (theme == 1) add_schedule();
    if (theme == 2) add_bins();
    const bool binary = theme % 2 == 0;
    while (points_ < 1000 || atoms_.size() < 4) {
      const Value min = binary || random_.below(2) == 0 ? 0 : random_.between(-2, 2);
      add_variable(min, min + (binary || random_.below(2) == 0 ? 1 : random_.between(2, 6)));
    }
    for (int rows = random_.between(theme < 3 ? 0 : 2, theme < 3 ? 2 : 7); rows > 0; --rows) add_row();
    if (theme == 3 || theme == 4) add_conflicts();
    if (theme == 5 || theme == 6) add_defined();
    if (random_.below(8) == 0) builder_.add_hint(random_.pick(atoms_), random_.between(0, 2));
    if (random_.below(10) > 0) add_objective();
    return std::move(model_);
  }

 private:
  Atom add_variable(Value min, Value max) {
    const bool holed = max - min > 2 && random_.below(6) == 0;
    atoms_.push_back(
        min == 0 && max == 1 ? builder_.add_boolean()
        : holed ? builder_.add_variable(model::Type::integer, builder_.add_set({{min, min}, {min + 2, max}}))
                : builder_.add_integer(min, max));
    hidden_.values.push_back(random_.between(min, max));
    points_ *= max - min + 1;
    return atoms_.back();
  }

  model::Argument add_variables(int count, Value min, Value max) {
    std::vector<Atom> atoms(count);
    for (Atom& atom : atoms) atom = add_variable(min, max);
    return builder_.add_atoms(atoms);
  }

  model::Argument add_constants(std::size_t count, Value min, Value max) {
    std::vector<Value> values(count);
    for (Value& value : values) value = random_.between(min, max);
    return builder_.add_constants(values);
  }

  Atom add_result(Value min, Value max) {
    hidden_.values.push_back(min);
    return builder_.add_integer(min, max);
  }

  Atom pick_literal() {
    Atom atom = random_.pick(atoms_);
    for (int tries = 0; tries < 20 && atom.type != model::Type::boolean; ++tries) atom = random_.pick(atoms_);
    if (atom.type != model::Type::boolean) return Atom::truth(true);
    return random_.below(3) == 0 ? ~atom : atom;
  }

  void add_row() {
    const Value heaviest = huge_ && random_.below(2) == 0
                               ? Value{1} << random_.pick(std::array{30, 50, 54, 62})
                               : random_.pick(std::array{1, 1, 2, 9, 30, 1000});
    const Value lightest = random_.below(3) == 0 ? -heaviest : 1;
    const std::uint64_t density = random_.between(2, 10);
    std::vector<Addend> terms;
    model::Wide sum = 0;
    for (const Atom atom : atoms_) {
      if (random_.below(10) >= density) continue;
      terms.push_back({random_.between(lightest, heaviest), atom});
      sum += model::Wide{terms.back().weight} * hidden_.value(atom);
    }
    const Relation relation =
        random_.pick(std::array{Relation::at_most, Relation::at_most, Relation::at_most, Relation::at_least,
                                Relation::at_least, Relation::at_least, Relation::equal});
    if (relation != Relation::equal || random_.below(4) == 0)
      sum += model::Wide{random_.between(-heaviest / 2 - 1, heaviest)} *
             (relation == Relation::at_least ? -1 : 1);
    const int row = builder_.add_linear(
        terms, relation,
        static_cast<Value>(std::clamp<model::Wide>(sum, -model::max_value, model::max_value)));
    if (random_.below(6) == 0)
      builder_.enforce(row, pick_literal(),
                       random_.below(2) == 0 ? model::Reification::half : model::Reification::full);
  }

  void add_conflicts() {
    for (int edges = random_.between(4, 20); edges > 0; --edges) {
      const Atom a = pick_literal();
      const Atom b = pick_literal();
      if (hidden_.value(a) + hidden_.value(b) < 2)
        builder_.add(Kind::any, {builder_.add_atoms(std::array{~a, ~b})});
    }
  }

  // As a compiler does: copies, slack variables, and the results of functions.
  void add_defined() {
    for (int count = 0; count < 3; ++count) {
      const Atom a = random_.pick(atoms_);
      const Atom b = random_.pick(atoms_);
      const Atom result = add_result(random_.between(-9, 0), random_.between(1, 12));
      const Kind kind = random_.pick(
          std::array{Kind::equal, Kind::sum_equal, Kind::sum_equal, Kind::times, Kind::maximum, Kind::plus});
      if (kind == Kind::sum_equal) {
        builder_.add_linear(std::array<Addend, 3>{{{random_.between(-3, 3), a},
                                                   {random_.between(-1, 2), b},
                                                   {random_.below(2) == 0 ? 1 : -1, result}}},
                            Relation::equal, random_.between(-2, 2));
      } else if (kind == Kind::equal) {
        builder_.add(kind, {builder_.add_atom(a), builder_.add_atom(result)});
      } else {
        builder_.add(kind, {builder_.add_atom(a), builder_.add_atom(b), builder_.add_atom(result)});
      }
      if (random_.below(2) == 0)
        builder_.add_linear(
            std::array<Addend, 2>{{{random_.between(-2, 2), result}, {1, random_.pick(atoms_)}}},
            Relation::at_most, 4);
    }
  }

  void add_tour() {
    const int nodes = random_.between(4, 6);
    const model::Argument next = add_variables(nodes, 1, nodes);
    builder_.add(Kind::circuit, {next, builder_.add_atom({1}), builder_.add_atom(Atom::truth(false))});
    for (std::uint32_t node = 0; node < next.size; ++node) {
      costs_.push_back({1, add_result(0, 9)});
      builder_.add(
          Kind::element,
          {{next.first + node, 1}, add_constants(nodes, 0, 9), builder_.add_atom(costs_.back().atom)});
    }
  }

  void add_schedule() {
    const model::Argument starts = add_variables(5, 0, random_.between(3, 5));
    std::vector<Atom> durations(5);
    for (Atom& duration : durations) duration = {random_.between(1, 3)};
    if (random_.below(2) == 0) durations[0] = add_variable(1, 2);
    builder_.add(Kind::cumulative,
                 {starts, builder_.add_atoms(durations), add_constants(5, 1, 2), add_constants(1, 2, 3)});
  }

  void add_bins() {
    const model::Argument bins = add_variables(5, 1, 3);
    const std::array loads{add_result(2, 10), add_result(random_.between(3, 7), 8),
                           add_result(4, random_.between(5, 9))};
    builder_.add(Kind::bin_packing,
                 {builder_.add_atoms(loads), bins, add_constants(5, 2, 6), builder_.add_atom({1})});
    costs_.push_back({3, loads[0]});
    points_ = 1000;
  }

  void add_objective() {
    const Value heaviest =
        huge_ ? Value{1} << random_.pick(std::array{20, 45, 54}) : random_.pick(std::array{1, 5, 50});
    const Value lightest = random_.below(2) == 0 ? -heaviest : 1;
    if (costs_.size() < 2) {
      for (const Atom atom : atoms_) costs_.push_back({random_.between(lightest, heaviest), atom});
    }
    const model::Sense sense = random_.below(2) == 0 ? model::Sense::minimize : model::Sense::maximize;
    if (heaviest > 5 || random_.below(2) == 0) return builder_.set_objective(sense, costs_);
    const Atom total = add_result(random_.below(4) == 0 ? 0 : -150, 150);
    costs_.push_back({-1, total});
    builder_.add_linear(costs_, Relation::equal, 0);
    builder_.set_objective(sense, {{1, total}});
  }

  Random& random_;
  bool huge_;
  model::Model model_;
  model::Builder builder_{model_};
  std::vector<Atom> atoms_;
  std::vector<Addend> costs_;
  model::Assignment hidden_;
  Value points_ = 1;
};

// The one value that an equation leaves a variable which stands last in it, with weight -1.
std::optional<Value> total_of(const model::Model& model, const model::Constraint& sum, int variable,
                              const model::Assignment& assignment) {
  if (sum.kind != Kind::sum_equal || sum.reification != model::Reification::none) return std::nullopt;
  const std::span<const Atom> weights = model.array(sum, 0);
  const std::span<const Atom> atoms = model.array(sum, 1);
  if (atoms.empty() || atoms.back().variable != variable || weights.back().value != -1) return std::nullopt;
  model::Wide total = -model::Wide{model.scalar(sum, 2).value};
  for (std::size_t i = 0; i + 1 < atoms.size(); ++i)
    total += model::Wide{weights[i].value} * assignment.value(atoms[i]);
  return static_cast<Value>(std::clamp<model::Wide>(total, -model::max_value, model::max_value));
}

}  // namespace

model::Model random_program(Random& random, bool huge) { return ProgramMaker(random, huge).make(); }

std::vector<model::Assignment> all_solutions(const model::Model& model) {
  // Each constraint is checked once its last variable has a value.
  std::vector<std::vector<const model::Constraint*>> due(model.variables.size());
  for (const model::Constraint& constraint : model.constraints) {
    int last = 0;
    model.for_each_variable(constraint, [&](Atom atom) { last = std::max(last, atom.variable); });
    due[last].push_back(&constraint);
  }
  std::vector<model::Assignment> solutions;
  model::Assignment assignment{std::vector<Value>(due.size()), {}};
  const std::function<void(int)> assign = [&](int variable) {
    if (variable == model.variable_count()) return solutions.push_back(assignment);
    const std::optional<Value> only =
        due[variable].empty() ? std::nullopt : total_of(model, *due[variable].back(), variable, assignment);
    for (const model::Range range :
         only ? model::intersection(model.domain(variable), {{*only, *only}}) : model.domain(variable)) {
      for (Value& value = assignment.values[variable] = range.min; value <= range.max; ++value) {
        if (std::ranges::all_of(due[variable], [&](const model::Constraint* each) {
              return model::holds(model, *each, assignment);
            }))
          assign(variable + 1);
      }
    }
  };
  assign(0);
  return solutions;
}

cp::Parameters hurried_parameters(Random& random, bool single) {
  cp::Parameters parameters{.turn = random.pick(std::array<std::uint64_t, 3>{20, 20, 2000}),
                            .head_start = 0,
                            .lp_row_patience = random.between<std::uint64_t>(1, 3),
                            .lp_reason_size = random.below(10),
                            .cut_rounds = random.below(6),
                            .reliability = random.below(3),
                            .open_nodes = random.between<std::uint64_t>(1, 20),
                            .learnt_clauses = 2,
                            .restart_conflicts = 1,
                            .restart_margin = 0.9,
                            .enumeration_patience = random.below(3)};
  if (!single) return parameters;
  parameters.turn = 20;
  parameters.cut_families = 1U << random.below(6);
  parameters.presolve_rules = 1U << random.below(8) & 127U;
  const std::array shares{
      &parameters.annotated_share,         &parameters.plain_share,          &parameters.contrary_share,
      &parameters.objective_probing_share, &parameters.assumption_lns_share, &parameters.submodel_lns_share,
      &parameters.probing_share,           &parameters.core_share,           &parameters.cutting_planes_share,
      &parameters.branch_and_bound_share,  &parameters.diving_share,         &parameters.local_search_share};
  for (cp::Share* share : shares) *share = {};
  // Activity search stays, at a trickle, as most of the others cannot finish by themselves.
  parameters.activity_share = {0.01, 0.01, 0.01};
  const std::size_t chosen = random.below(2) == 0 ? 9 : random.below(shares.size());
  *shares[chosen] = chosen == 9 ? cp::Share{1e6, 1e6, 1e6} : cp::Share{1, 1, 1};
  if (chosen >= 8) parameters.cutting_planes_share = {1e6, 1e6, 1e6};
  return parameters;
}

Deadline patience() {
  static const Clock clock = steady_time;
  return {clock, std::chrono::seconds(30), nullptr};
}

std::uint64_t scaled(std::uint64_t quick) {
  const char* scale = std::getenv("BROOD_TEST_SCALE");
  return quick * (scale == nullptr ? 1 : std::strtoull(scale, nullptr, 10));
}

}  // namespace brood::testing
