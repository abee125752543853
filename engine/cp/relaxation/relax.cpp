#include "engine/cp/relaxation/relax.hpp"

#include <map>
#include <utility>

#include "engine/cp/relaxation/row_writer.hpp"
#include "engine/model/linear.hpp"

namespace brood::cp {
namespace {

// The rows for each kind of constraint. Each returns false if it leaves the constraint out.
class Relaxer {
 public:
  Relaxer(Worker& worker, LinearModel& linear)
      : model_(*worker.goal().model),
        layout_(*worker.goal().layout),
        solver_(worker.solver()),
        linear_(linear),
        writer_(solver_, worker.encoder(), layout_, linear) {}

  RowWriter& writer() { return writer_; }

  bool add(const Constraint& constraint) {
    constraint_ = &constraint;
    switch (constraint.kind) {
        // clang-format off
      case Kind::all: case Kind::any: case Kind::clause: return add_disjunction();
      case Kind::minimum: return add_extreme(-1, atom(2), std::array{atom(0), atom(1)});
      case Kind::maximum: return add_extreme(1, atom(2), std::array{atom(0), atom(1)});
      case Kind::array_minimum: return add_extreme(-1, atom(0), array(1));
      case Kind::array_maximum: return add_extreme(1, atom(0), array(1));
      case Kind::absolute: return add_absolute();
      case Kind::times: return add_product();
      case Kind::quotient: return add_quotient();
      case Kind::element: return add_element();
      case Kind::member: return add_member();
      case Kind::all_different: return add_all_different(array(0));
      case Kind::inverse: return add_inverse();
      case Kind::circuit: return add_circuit();
      case Kind::table: return add_table();
      case Kind::regular: return add_regular();
      case Kind::count: return add_count(atom(1), atom(2));
      case Kind::global_cardinality: return add_cardinality();
      case Kind::bin_packing: return add_bin_packing();
      case Kind::knapsack: return add_knapsack();
      default: return add_relation();
        // clang-format on
    }
  }

 private:
  using Choices = std::vector<RowWriter::Choice>;
  static constexpr std::size_t most_auxiliaries = 5000;  // For one constraint.

  std::span<const Atom> array(int position) const { return model_.array(*constraint_, position); }
  Atom atom(int position) const { return array(position)[0]; }
  Range bounds(Atom atom) const { return layout_.bounds(solver_, atom); }
  Lit if_holds() const { return layout_.lit(constraint_->enforcement); }
  Lit if_fails() const { return constraint_->reification == Reification::full ? ~if_holds() : never; }
  static LinearSum combine(std::initializer_list<RowWriter::Scaled> sums, Wide constant = 0) {
    return RowWriter::combine(sums, constant);
  }

  // The relation holds exactly where `truth` is 1.
  bool decided_by(const LinearSum& truth) {
    const LinearSum lack = combine({{1, writer_.of(if_holds())}, {-1, truth}});
    if (constraint_->reification == Reification::half) {
      writer_.at_most_zero(lack);
    } else {
      writer_.zero(lack);
    }
    return truth.usable;
  }

  // A comparison of a variable with a constant is a literal, and needs no large coefficient.
  bool add_comparison(const model::LinearForm& form) {
    const auto [weight, variable] = form.terms.front();
    if (form.relation == model::Relation::at_most) {
      return decided_by(writer_.of(weight > 0
                                       ? layout_.at_most(variable, floor_div<Wide>(form.bound, weight))
                                       : layout_.at_least(variable, ceil_div<Wide>(form.bound, weight))));
    }
    const bool possible = form.bound % weight == 0 && magnitude(form.bound / weight) <= max_value;
    const LinearSum same =
        possible ? writer_.equals(variable, static_cast<Value>(form.bound / weight)) : LinearSum();
    return decided_by(form.relation == model::Relation::equal ? same : combine({{-1, same}}, 1));
  }

  bool add_relation() {
    const std::optional<model::LinearForm> form = model::as_linear(model_, *constraint_);
    if (!form) return false;
    if (form->terms.size() == 1)
      return constraint_->reification == Reification::none || add_comparison(*form);
    const bool negated = form->relation == model::Relation::not_equal;
    if (negated && solver_.is_false(if_fails())) return false;
    // The loader has made these two one.
    if (form->terms.size() == 2 && constraint_->kind == Kind::equal &&
        constraint_->reification == Reification::none) {
      const Layout::Source a = layout_.source(atom(0));
      const Layout::Source b = layout_.source(atom(1));
      if (a.term == b.term && a.lit == b.lit && a.step == b.step) return true;
    }
    LinearSum sum{{}, -form->bound};
    for (const auto& [weight, variable] : form->terms) sum.add(weight, writer_.of(variable));
    if (form->relation == model::Relation::at_most) {
      writer_.at_most_zero(sum, if_holds());
      writer_.at_most_zero(combine({{-1, sum}}, 1), if_fails());
    } else {
      writer_.zero(sum, negated ? if_fails() : if_holds());
    }
    return sum.usable;
  }

  bool add_disjunction() {
    const bool negated = constraint_->kind == Kind::all;
    const Lit none = negated ? if_holds() : if_fails();
    LinearSum lack{{}, 1};
    for (int position = 0; position < constraint_->arity(); ++position) {
      for (const Atom each : array(position)) {
        const LinearSum truth = writer_.of(layout_.lit(negated || position == 1 ? ~each : each));
        lack.add(-1, truth);
        writer_.at_most_zero(truth, none);
      }
    }
    writer_.at_most_zero(lack, negated ? if_fails() : if_holds());
    return true;
  }

  bool add_member() {
    if (!atom(1).is_constant()) return false;
    if (constraint_->reification == Reification::none) return true;
    const Choices choices = writer_.choices(atom(0));
    LinearSum inside{{}, 0, !choices.empty()};
    for (const auto& [value, taken] : choices) {
      if (model::contains(model_.sets[atom(1).value], value)) inside.add(1, taken);
    }
    return decided_by(inside);
  }

  // With `sign` 1, the maximum. It is at least each term, and no higher than the highest least value plus
  // what all terms rise above theirs.
  bool add_extreme(int sign, Atom result, std::span<const Atom> terms) {
    const LinearSum extreme = combine({{sign, writer_.of(result)}});
    LinearSum above = extreme;
    Value floor = -max_value;
    for (const Atom term : terms) {
      const Value least = sign > 0 ? bounds(term).min : -bounds(term).max;
      floor = std::max(floor, least);
      above.add(-1, combine({{sign, writer_.of(term)}}, -Wide{least}));
      writer_.at_most_zero(combine({{sign, writer_.of(term)}, {-1, extreme}}));
    }
    above.constant -= floor;
    writer_.at_most_zero(above);
    return true;
  }

  bool add_absolute() {
    for (const int sign : {1, -1})
      writer_.at_most_zero(combine({{sign, writer_.of(atom(0))}, {-1, writer_.of(atom(1))}}));
    return true;
  }

  // McCormick (1976): the distances of the factors from any two of their bounds have a product of known sign.
  bool add_product() {
    const LinearSum a = writer_.of(atom(0));
    const LinearSum b = writer_.of(atom(1));
    if (!a.usable || !b.usable) return false;
    for (const int corner : {0, 1, 2, 3}) {
      const Wide at_a = corner % 2 == 0 ? bounds(atom(0)).min : bounds(atom(0)).max;
      const Wide at_b = corner / 2 == 0 ? bounds(atom(1)).min : bounds(atom(1)).max;
      const LinearSum product = combine({{1, writer_.of(atom(2))}, {-at_b, a}, {-at_a, b}}, at_a * at_b);
      writer_.at_most_zero(combine({{corner == 0 || corner == 3 ? -1 : 1, product}}));
    }
    return true;
  }

  bool add_quotient() {
    const Range divisor = bounds(atom(1));
    if (divisor.min != divisor.max || divisor.min <= 0 || bounds(atom(0)).min < 0) return false;
    const LinearSum rest = combine({{1, writer_.of(atom(0))}, {-divisor.min, writer_.of(atom(2))}});
    writer_.at_most_zero(combine({{-1, rest}}));
    writer_.at_most_zero(combine({{1, rest}}, 1 - divisor.min));
    return true;
  }

  bool add_element() {
    const Choices choices = writer_.choices(atom(0));
    if (choices.empty()) return false;
    const LinearSum result = writer_.of(atom(2));
    LinearSum below = combine({{-1, result}});
    LinearSum above = result;
    bool constants = true;
    for (const auto& [position, taken] : choices) {
      const Range entry = bounds(array(1)[position - 1]);
      below.add(entry.min, taken);
      above.add(-entry.max, taken);
      constants = constants && entry.min == entry.max;
    }
    if (constants) {
      writer_.zero(above);
      return true;
    }
    writer_.at_most_zero(below);
    writer_.at_most_zero(above);
    // The result differs from an entry only where another is chosen.
    for (const auto& [position, taken] : choices) {
      const Atom entry = array(1)[position - 1];
      const LinearSum other = combine({{-1, taken}}, 1);
      const LinearSum excess = combine({{1, result}, {-1, writer_.of(entry)}});
      writer_.at_most_zero(combine({{1, excess}, {Wide{bounds(entry).min} - bounds(atom(2)).max, other}}));
      writer_.at_most_zero(combine({{-1, excess}, {Wide{bounds(atom(2)).min} - bounds(entry).max, other}}));
    }
    return true;
  }

  bool add_all_different(std::span<const Atom> terms) {
    std::map<Value, LinearSum> takers;
    for (const Atom term : terms) {
      const Choices choices = writer_.choices(term);
      if (choices.empty()) return false;
      for (const auto& [value, taken] : choices) takers[value].add(1, taken);
    }
    for (auto& [value, excess] : takers) {
      --excess.constant;
      if (takers.size() == terms.size()) {
        writer_.zero(excess);
      } else {
        writer_.at_most_zero(excess);
      }
    }
    return true;
  }

  bool add_inverse() {
    for (Value index = atom(1).value; const Atom term : array(0)) {
      for (const auto& [value, taken] : writer_.choices(term))
        writer_.zero(combine({{1, taken}, {-1, writer_.equals(array(2)[value - atom(3).value], index)}}));
      ++index;
    }
    return add_all_different(array(0));
  }

  bool add_circuit() {
    if (!add_all_different(array(0))) return false;
    if (atom(2).value != 0) return true;
    Tour tour{static_cast<int>(array(0).size()), {}};
    for (int node = 0; node < tour.nodes; ++node) {
      for (auto& [value, taken] : writer_.choices(array(0)[node]))
        tour.arcs.push_back({node, static_cast<int>(value - atom(1).value), std::move(taken)});
    }
    linear_.tours.push_back(std::move(tour));
    return true;
  }

  // `supports` has, for values of the term, the sum of the auxiliary columns that give it that value.
  void add_supports(Atom term, std::map<Value, LinearSum>& supports) {
    const Choices choices = writer_.choices(term);
    for (const auto& [value, taken] : choices) writer_.zero(combine({{1, taken}, {-1, supports[value]}}));
    if (!choices.empty()) return;
    LinearSum difference = writer_.of(term);
    for (const auto& [value, support] : supports) difference.add(-value, support);
    writer_.zero(difference);
  }

  bool is_possible(Atom term, Value value) const {
    return value >= bounds(term).min && value <= bounds(term).max;
  }

  // A column for each tuple.
  bool add_table() {
    const std::span<const Atom> terms = array(0);
    if (array(1).size() > most_auxiliaries * terms.size()) return false;
    std::vector<std::map<Value, LinearSum>> supports(terms.size());
    LinearSum chosen{{}, -1};
    for (std::span<const Atom> rest = array(1); !rest.empty(); rest = rest.subspan(terms.size())) {
      if (!std::ranges::equal(terms, rest.first(terms.size()),
                              [&](Atom term, Atom entry) { return is_possible(term, entry.value); }))
        continue;
      const LinearSum tuple = writer_.auxiliary();
      chosen.add(1, tuple);
      for (std::size_t i = 0; i < terms.size(); ++i) supports[i][rest[i].value].add(1, tuple);
    }
    writer_.zero(chosen);
    for (std::size_t i = 0; i < terms.size(); ++i) add_supports(terms[i], supports[i]);
    return true;
  }

  // One unit of flow through the automaton, unrolled (Côté, Gendron and Rousseau, 2007).
  bool add_regular() {
    if (array(0).size() * array(3).size() > most_auxiliaries) return false;
    const Value symbols = atom(2).value;
    std::map<Value, LinearSum> arriving{{atom(4).value, {{}, 1}}};
    for (const Atom& term : array(0)) {
      std::map<Value, LinearSum> next;
      std::map<Value, LinearSum> supports;
      for (auto& [state, balance] : arriving) {
        for (Value symbol = 1; symbol <= symbols; ++symbol) {
          const Value target = array(3)[(state - 1) * symbols + symbol - 1].value;
          if (target == 0 || !is_possible(term, symbol) ||
              (&term == &array(0).back() && !model::contains(model_.sets[atom(5).value], target)))
            continue;
          const LinearSum flow = writer_.auxiliary();
          balance.add(-1, flow);
          next[target].add(1, flow);
          supports[symbol].add(1, flow);
        }
        writer_.zero(balance);
      }
      add_supports(term, supports);
      arriving = std::move(next);
    }
    return true;
  }

  bool add_count(Atom value, Atom count) {
    if (bounds(value).min != bounds(value).max) return false;
    LinearSum difference = writer_.of(count);
    for (const Atom term : array(0)) difference.add(-1, writer_.equals(term, bounds(value).min));
    writer_.zero(difference);
    return difference.usable;
  }

  bool add_cardinality() {
    bool all = true;
    for (std::size_t i = 0; i < array(1).size(); ++i) all = add_count(array(1)[i], array(2)[i]) && all;
    return all;
  }

  bool add_bin_packing() {
    for (Value bin = atom(3).value; const Atom load : array(0)) {
      LinearSum difference = writer_.of(load);
      for (std::size_t item = 0; item < array(1).size(); ++item)
        difference.add(-array(2)[item].value, writer_.equals(array(1)[item], bin));
      writer_.zero(difference);
      ++bin;
    }
    return true;
  }

  bool add_knapsack() {
    for (const int position : {0, 1}) {
      LinearSum difference = writer_.of(atom(3 + position));
      for (std::size_t item = 0; item < array(2).size(); ++item)
        difference.add(-array(position)[item].value, writer_.of(array(2)[item]));
      writer_.zero(difference);
    }
    return true;
  }

  const Model& model_;
  const Layout& layout_;
  const Solver& solver_;
  LinearModel& linear_;
  RowWriter writer_;
  const Constraint* constraint_ = nullptr;
};

void set_costs(LinearModel& linear, LinearSum objective) {
  linear.costs.assign(linear.columns.size(), 0);
  objective.merge();
  if (!objective.usable) return;
  const auto [least, most] = linear.range_of(objective);
  if (most - least >= largest_activity) return;
  linear.has_objective = true;
  linear.offset = objective.constant;
  for (const auto& [column, weight] : objective.parts) linear.costs[column] = static_cast<Value>(weight);
}

}  // namespace

LinearModel relax(Worker& worker, std::size_t most_terms) {
  const Model& model = *worker.goal().model;
  LinearModel linear;
  Relaxer relaxer(worker, linear);
  RowWriter& writer = relaxer.writer();
  LinearSum objective{{}, 0, model.optimises()};
  for (const auto& [weight, atom] : model.objective.terms)
    objective.add(model.objective.sense == model::Sense::maximize ? -weight : weight, writer.of(atom));
  // A constraint counts as much as its arguments, up to a point.
  double held = 1;
  double total = 1;
  for (const Constraint& constraint : model.constraints) {
    const std::size_t before = writer.terms();
    const auto size = static_cast<double>(std::min<std::size_t>(model.array(constraint, 0).size(), 50));
    total += size;
    // A condition on a sum needs a large coefficient, which says little.
    if (before < most_terms && relaxer.add(constraint))
      held += constraint.reification != Reification::none && constraint.kind >= Kind::sum_equal &&
                      constraint.kind <= Kind::sum_at_most
                  ? size * 0.7
                  : size;
    worker.spend(100 + 60 * (writer.terms() - before));
  }
  writer.link_literals();
  linear.coverage = held / total;
  set_costs(linear, std::move(objective));
  drop_named_sums(linear);
  drop_fixed_columns(linear, worker.solver());
  worker.spend(30 * writer.terms());
  return linear;
}

}  // namespace brood::cp
