// Dual reductions. Each shows that any solution can be changed into one that is no worse and has a variable
// at one of its bounds, and so fixes it there. One is applied at a time, so two can never undo each other.
#include <algorithm>

#include "engine/presolve/reduction.hpp"

namespace brood::presolve {
namespace {

class Dominance {
 public:
  explicit Dominance(Reduction& reduction)
      : reduction_(reduction),
        locks_(reduction.bounds.size()),
        costs_(locks_.size()),
        budget_(50'000 + 10 * static_cast<std::ptrdiff_t>(reduction.entry_count())) {
    for (const int index : reduction.others) lock(reduction.model.constraints[index]);
    read_costs();
  }

  // Nothing stops the variable from moving one way, and the objective does not suffer.
  void fix_alone(int variable) {
    unsigned locks = locks_[variable] | (costs_[variable] > 0 ? up : 0) | (costs_[variable] < 0 ? down : 0);
    for (const int index : reduction_.rows_of(variable)) {
      if (locks == (up | down)) return;
      if (is_live(index))
        locks |= locks_of(reduction_.rows[index].is_equation, reduction_.rows[index].weight_of(variable));
    }
    const Range range = reduction_.bounds[variable];
    if (locks == (up | down) || magnitude(range.min) > largest_sum || magnitude(range.max) > largest_sum)
      return;
    const Value value = (locks & down) == 0 ? range.min : range.max;
    reduction_.narrow({0, variable}, value, value);
  }

  // Another variable does as well in every row and in the objective, so value can move from this one to it.
  void fix_if_dominated(int variable) {
    if (!is_plain(variable) || budget_ < 0) return;
    // The other must be in each row that needs this one.
    const Row* shortest = nullptr;
    for (const int index : reduction_.rows_of(variable)) {
      const Row& row = reduction_.rows[index];
      if (is_live(index) && (row.is_equation || row.weight_of(variable) < 0) &&
          (shortest == nullptr || row.entries.size() < shortest->entries.size()))
        shortest = &row;
    }
    if (shortest == nullptr) return;
    budget_ -= std::ssize(shortest->entries) / 4;
    for (const Entry entry : shortest->entries) {
      const int other = entry.variable;
      if (other == variable || costs_[other] > costs_[variable] || (needs_[variable] & ~needs_[other]) != 0 ||
          !is_plain(other) || !dominates(other, variable))
        continue;
      return reduction_.narrow({0, variable}, reduction_.bounds[variable].min,
                               reduction_.bounds[variable].min);
    }
  }

  void sign_columns() {
    needs_.resize(locks_.size());
    for (int index = 0; index < std::ssize(reduction_.rows); ++index) {
      const Row& row = reduction_.rows[index];
      sums_.push_back(reduction_.activity(row));
      for (const auto [variable, weight] : row.entries) {
        if (is_live(index) && (row.is_equation || weight < 0))
          needs_[variable] |= std::uint64_t{1} << (index % 64);
      }
    }
  }

 private:
  static constexpr unsigned up = 1;  // Raising the variable may break something.
  static constexpr unsigned down = 2;

  static unsigned locks_of(bool both, Value weight) {
    return weight == 0 ? 0 : both ? up | down : weight > 0 ? up : down;
  }
  bool is_live(int row) const { return row != cost_row_ && !reduction_.rows[row].dropped; }
  bool is_plain(int variable) const {
    return locks_[variable] == 0 && !reduction_.has_holes(variable) && !reduction_.is_fixed(variable);
  }

  void lock(const Constraint& constraint) {
    const std::optional<model::LinearForm> form = constraint.reification == Reification::full
                                                      ? std::nullopt
                                                      : model::as_linear(reduction_.model, constraint);
    if (!form)
      return reduction_.model.for_each_variable(constraint,
                                                [&](Atom atom) { locks_[atom.variable] = up | down; });
    for (const auto& [weight, atom] : form->terms)
      locks_[atom.variable] |= locks_of(form->relation != model::Relation::at_most, weight);
    if (!constraint.enforcement.is_constant())
      locks_[constraint.enforcement.variable] |= constraint.enforcement.negated ? down : up;
  }

  // An objective that is one variable mostly just names a sum. If nothing else holds it, and its domain has
  // room for every better value of the sum, it follows any change, and the sum's weights are the costs.
  void read_costs() {
    const model::Objective& objective = reduction_.model.objective;
    const int sense = objective.sense == model::Sense::maximize ? -1 : 1;
    for (const auto& [weight, atom] : objective.terms) {
      if (!atom.is_constant()) costs_[atom.variable] += Wide{weight} * (atom.negated ? -sense : sense);
    }
    if (objective.terms.size() != 1 || objective.terms[0].atom.is_constant()) return;
    const int total = objective.terms[0].atom.variable;
    if (!is_plain(total) || costs_[total] == 0 || reduction_.rows_of(total).size() != 1) return;
    const Row& row = reduction_.rows[reduction_.rows_of(total)[0]];
    const Entry own{total, row.weight_of(total)};
    if (row.dropped || !row.is_equation || magnitude(own.weight) != 1) return;
    // With `falls`, a better objective makes its own term lower, and so the rest of the row higher.
    const bool falls = (costs_[total] > 0) == (own.weight > 0);
    const Range sum = reduction_.activity(row);
    if (falls ? sum.max - reduction_.most(own) + reduction_.least(own) > row.bound
              : sum.min - reduction_.least(own) + reduction_.most(own) < row.bound)
      return;
    cost_row_ = reduction_.rows_of(total)[0];
    for (const auto [variable, weight] : row.entries) costs_[variable] = falls ? -weight : weight;
    locks_[total] = up | down;
  }

  // Value moves until `worse` is at its least, or `better` at its most. In the second case, either some row
  // leaves `worse` no room at all, or no row needs it any more. The sums date from before other
  // variables were fixed, which only makes them err on the safe side.
  bool dominates(int better, int worse) {
    const Value better_width = reduction_.bounds[better].max - reduction_.bounds[better].min;
    bool excluded = false;
    bool needed = costs_[worse] < 0;
    for (const int variable : {worse, better}) {
      for (const int index : reduction_.rows_of(variable)) {
        if (!is_live(index)) continue;
        const Row& row = reduction_.rows[index];
        const Value high = row.weight_of(worse);
        const Value low = row.weight_of(better);
        budget_ -= 2;
        if (row.is_equation ? low != high : low > high) return false;
        excluded = excluded || (low > 0 && sums_[index].min + low * better_width + high > row.bound);
        needed = needed || (high != 0 && row.is_equation) ||
                 (high < 0 && sums_[index].max + low * better_width > row.bound);
      }
    }
    return excluded || !needed;
  }

  Reduction& reduction_;
  std::vector<unsigned char> locks_;  // By the constraints that are not rows.
  std::vector<Wide> costs_;
  int cost_row_ = -1;
  std::ptrdiff_t budget_;
  std::vector<std::uint64_t> needs_;  // By variable: a signature of the rows that it helps to satisfy.
  std::vector<Range> sums_;           // By row, before any pair was tried.
};

}  // namespace

void fix_dominated(Reduction& reduction, bool alone, bool in_pairs) {
  Dominance dominance(reduction);
  const int count = reduction.model.variable_count();
  for (int variable = 0; alone && variable < count; ++variable) {
    if (reduction.model.variables[variable].type != Type::set && !reduction.is_fixed(variable))
      dominance.fix_alone(variable);
    reduction.tick();
  }
  if (in_pairs) dominance.sign_columns();
  for (int variable = 0; in_pairs && variable < count; ++variable) dominance.fix_if_dominated(variable);
}

}  // namespace brood::presolve
