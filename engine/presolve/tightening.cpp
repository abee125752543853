// Bounds propagation, and what follows from it: constraints that always hold are dropped, enforcement
// literals are decided, and rows lose their common divisors and any weight that is larger than it need be.
#include <algorithm>
#include <numeric>

#include "engine/model/checker.hpp"
#include "engine/presolve/reduction.hpp"

namespace brood::presolve {
namespace {

// Whole terms add up to a multiple of their common divisor.
void divide(Reduction& reduction, Row& row) {
  Value divisor = 0;
  for (auto entry = row.entries.begin(); entry != row.entries.end() && divisor != 1; ++entry)
    divisor = std::gcd(divisor, entry->weight);
  if (divisor <= 1) return;
  reduction.infeasible = reduction.infeasible || (row.is_equation && row.bound % divisor != 0);
  for (Entry& entry : row.entries) entry.weight /= divisor;
  row.bound = model::floor_div(row.bound, divisor);
  row.changed = true;
}

// If a 0-1 variable makes the row redundant at one value, it needs no more weight than just does so.
void lighten(Reduction& reduction, Row& row) {
  const Value excess = reduction.activity(row).max - row.bound;
  if (excess <= 0) return reduction.drop(row);
  for (auto& [variable, weight] : row.entries) {
    if (!reduction.is_binary(variable) || magnitude(weight) <= excess) continue;
    if (weight > 0) row.bound -= weight - excess;
    weight = weight > 0 ? excess : -excess;
    row.changed = true;
  }
}

void tighten_row(Reduction& reduction, Row& row) {
  std::erase_if(row.entries, [&](Entry entry) {
    if (reduction.is_fixed(entry.variable)) row.bound -= reduction.least(entry);
    return reduction.is_fixed(entry.variable);
  });
  divide(reduction, row);
  const Range sum = reduction.activity(row);
  const Value above = row.bound - sum.min;
  const Value below = row.is_equation ? sum.max - row.bound : model::max_value;
  reduction.infeasible = reduction.infeasible || above < 0 || below < 0;
  if (reduction.infeasible) return;
  // No term can move from its best by more than the others leave.
  for (const auto [variable, weight] : row.entries) {
    const Range range = reduction.bounds[variable];
    const Value size = std::abs(weight);
    if (size * (range.max - range.min) <= std::min(above, below)) continue;
    reduction.narrow({0, variable}, Wide{range.max} - (weight > 0 ? below : above) / size,
                     Wide{range.min} + (weight > 0 ? above : below) / size);
  }
  if (!row.is_equation) return lighten(reduction, row);
  if (row.entries.empty()) reduction.drop(row);
}

// Simplifies the constraints that are not rows. Each call returns true if the constraint is no longer needed.
class Simplifier {
 public:
  explicit Simplifier(Reduction& reduction) : reduction_(reduction), model_(reduction.model) {
    fixed_.values.resize(model_.variables.size());
  }

  bool simplify(int index) {
    constraint_ = &model_.constraints[index];
    if (constraint_->reification == Reification::half &&
        reduction_.bounds_of(constraint_->enforcement).max == 0)
      return true;
    if (const std::optional<model::LinearForm> form = model::as_linear(model_, *constraint_))
      return simplify_sum(*form, index);
    compute_result();
    bool all_fixed = true;
    for (int position = 0; position < constraint_->arity() && all_fixed; ++position) {
      all_fixed = std::ranges::all_of(model_.array(*constraint_, position), [&](Atom atom) {
        if (!atom.is_constant()) fixed_.values[atom.variable] = reduction_.bounds[atom.variable].min;
        return atom.is_constant() || reduction_.is_fixed(atom.variable);
      });
    }
    if (!all_fixed) return false;
    Constraint relation = *constraint_;
    relation.reification = Reification::none;
    relation.enforcement = Atom::truth(true);
    return decide(model::holds(model_, relation, fixed_));
  }

 private:
  Range bounds(int position) const { return reduction_.bounds_of(model_.scalar(*constraint_, position)); }

  bool decide(bool holds) {
    if (!holds || constraint_->reification != Reification::half)
      reduction_.narrow(constraint_->enforcement, holds ? 1 : 0, holds ? 1 : 0);
    return true;
  }

  bool simplify_sum(model::LinearForm form, int index) {
    const bool differs = form.relation == model::Relation::not_equal;
    if (differs) form.relation = model::Relation::equal;
    std::optional<Row> row = reduction_.make_row(form, index);
    if (!row) return false;
    const Range sum = reduction_.activity(*row);
    if (sum.min > row->bound || (row->is_equation && sum.max < row->bound)) return decide(differs);
    if (sum.max <= row->bound && (!row->is_equation || sum.min == sum.max)) return decide(!differs);
    const Range enforced = reduction_.bounds_of(constraint_->enforcement);
    if (enforced.min != enforced.max || constraint_->on_domains ||
        (row->is_equation && differs == (enforced.min == 1)))
      return false;
    if (enforced.min == 0 && !row->is_equation) {
      for (Entry& entry : row->entries) entry.weight = -entry.weight;
      row->bound = -row->bound - 1;
    }
    reduction_.add_row(std::move(*row));
    return true;
  }

  // Only where the inputs are small, so that overflow stays for the solver to report.
  void compute_result() {
    const Kind kind = constraint_->kind;
    if (kind < Kind::times || kind > Kind::element) return;
    const Atom result = model::result_of(model_, *constraint_);
    if (kind == Kind::element) {
      const Range index = bounds(0);
      const std::span<const Atom> array = model_.array(*constraint_, 1);
      if (index.min != index.max || index.min < 1 || index.min > std::ssize(array)) return;
      const Atom entry = array[index.min - 1];
      reduction_.narrow(result, reduction_.bounds_of(entry).min, reduction_.bounds_of(entry).max);
      reduction_.narrow(entry, reduction_.bounds_of(result).min, reduction_.bounds_of(result).max);
      return;
    }
    if (kind >= Kind::minimum) return bound_extreme(result);
    const Range a = bounds(0);
    const Range b = kind == Kind::absolute ? a : bounds(1);
    if (kind == Kind::times && (a == Range{0, 0} || b == Range{0, 0})) return reduction_.narrow(result, 0, 0);
    if (a.min != a.max || b.min != b.max || magnitude(Wide{a.min} * b.min) > largest_sum ||
        kind == Kind::power || (b.min == 0 && kind != Kind::absolute))
      return;
    const Value value = kind == Kind::times       ? a.min * b.min
                        : kind == Kind::quotient  ? a.min / b.min
                        : kind == Kind::remainder ? a.min % b.min
                                                  : std::abs(a.min);
    reduction_.narrow(result, value, value);
  }

  void bound_extreme(Atom result) {
    const Kind kind = constraint_->kind;
    const bool greatest = kind == Kind::maximum || kind == Kind::array_maximum;
    std::optional<Range> range;
    for (int position = kind >= Kind::array_minimum ? 1 : 0; position < 2; ++position) {
      for (const Atom atom : model_.array(*constraint_, position)) {
        const Range each = reduction_.bounds_of(atom);
        range = !range     ? each
                : greatest ? Range{std::max(range->min, each.min), std::max(range->max, each.max)}
                           : Range{std::min(range->min, each.min), std::min(range->max, each.max)};
      }
    }
    if (range) reduction_.narrow(result, range->min, range->max);
  }

  Reduction& reduction_;
  const Model& model_;
  const Constraint* constraint_ = nullptr;
  model::Assignment fixed_;
};

}  // namespace

void tighten(Reduction& reduction) {
  constexpr int most_passes = 12;
  // Bounds as they were when the last pass began tell which constraints need another look.
  std::vector<Range> seen = reduction.bounds;
  std::vector<char> moved(seen.size(), 1);
  const auto has_moved = [&](int variable) {
    return moved[variable] != 0 || seen[variable] != reduction.bounds[variable];
  };
  Simplifier simplifier(reduction);
  for (int pass = 0; pass < most_passes && !reduction.infeasible; ++pass) {
    const std::size_t before = reduction.narrowings;
    const std::size_t old_rows = pass == 0 ? 0 : reduction.rows.size();
    std::erase_if(reduction.others, [&](int index) {
      bool due = pass == 0;
      if (!due)
        reduction.model.for_each_variable(reduction.model.constraints[index],
                                          [&](Atom atom) { due = due || has_moved(atom.variable); });
      reduction.tick();
      return due && simplifier.simplify(index);
    });
    for (std::size_t index = 0; index < reduction.rows.size(); ++index) {
      Row& row = reduction.rows[index];
      if (!row.dropped &&
          (index >= old_rows || std::ranges::any_of(row.entries, has_moved, &Entry::variable)))
        tighten_row(reduction, row);
      reduction.tick();
    }
    if (reduction.narrowings == before) return;
    for (std::size_t variable = 0; variable < seen.size(); ++variable)
      moved[variable] = seen[variable] != reduction.bounds[variable] ? 1 : 0;
    seen = reduction.bounds;
  }
}

}  // namespace brood::presolve
