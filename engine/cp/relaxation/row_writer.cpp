#include "engine/cp/relaxation/row_writer.hpp"

#include <utility>

namespace brood::cp {
namespace {

constexpr std::uint64_t most_listed_values = 2048;

}  // namespace

LinearSum RowWriter::of(Column column) {
  const auto [entry, is_new] = columns_.try_emplace(column, static_cast<int>(linear_.columns.size()));
  if (is_new) linear_.columns.push_back(column);
  return {{{entry->second, 1}}};
}

LinearSum RowWriter::of(Lit lit) {
  if (!solver_.is_open(lit)) return {{}, solver_.is_true(lit) ? 1 : 0};
  if ((lit.view & 1) != 0) return combine({{-1, of(~lit)}}, 1);
  return of(Column{lit.view, lit.bound - 1, 1});
}

LinearSum RowWriter::of(Term term) {
  constexpr std::uint64_t widest = std::uint64_t{1} << 48;
  if (solver_.is_fixed(term)) return {{}, solver_.min(term)};
  const View plain = term.view & ~1;
  const std::uint64_t width = distance(solver_.min(plain), solver_.max(plain));
  if (width > widest || solver_.is_unbounded(term) || solver_.is_unbounded(-term)) {
    linear_.left_wide = true;
    return {{}, 0, false};
  }
  const int sign = term.view == plain ? 1 : -1;
  return combine({{sign, of(Column{plain, solver_.min(plain), static_cast<Value>(width)})}},
                 sign * Wide{solver_.min(plain)} + term.offset);
}

LinearSum RowWriter::of(Atom atom) {
  const Layout::Source source = layout_.source(atom);
  return source.step == 0 ? of(source.term) : combine({{source.step, of(source.lit)}}, source.term.offset);
}

LinearSum RowWriter::auxiliary() {
  linear_.columns.push_back({0, 0, 1});
  return {{{static_cast<int>(linear_.columns.size()) - 1, 1}}};
}

LinearSum RowWriter::combine(std::initializer_list<Scaled> sums, Wide constant) {
  LinearSum total{{}, constant};
  for (const auto& [factor, sum] : sums) total.add(factor, sum);
  return total;
}

std::optional<Lit> RowWriter::value_literal(Term term, Value value) const {
  if (!encoder_.contains(term, value)) return never;
  if (const std::optional<Lit> lit = encoder_.find_equals(term, value)) return lit;
  if (value == solver_.min(term)) return at_most(term, value);
  if (value == solver_.max(term)) return at_least(term, value);
  return std::nullopt;
}

LinearSum RowWriter::equals(Atom atom, Value value) {
  const Layout::Source source = layout_.source(atom);
  if (source.step != 0)
    return combine(
        {{1, of(layout_.at_least(atom, value))}, {-1, of(layout_.at_least(atom, Wide{value} + 1))}});
  const std::optional<Lit> lit = value_literal(source.term, value);
  if (!lit) return {{}, 0, false};
  valued_.insert(source.term.view & ~1);
  return of(*lit);
}

std::vector<RowWriter::Choice> RowWriter::choices(Atom atom) {
  const Layout::Source source = layout_.source(atom);
  if (encoder_.size(source.term) > most_listed_values) return {};
  std::vector<Choice> all;
  for (const Range range :
       source.step == 0 ? encoder_.domain(source.term) : IntSet{layout_.bounds(solver_, atom)}) {
    for (Value value = range.min; value <= range.max; ++value) {
      LinearSum taken = equals(atom, value);
      if (!taken.usable) return {};
      if (!taken.parts.empty() || taken.constant != 0) all.push_back({value, std::move(taken)});
    }
  }
  return all;
}

void RowWriter::keep(std::optional<Row> row) {
  if (!row) return;
  terms_ += row->terms.size() + 4;
  linear_.rows.push_back(std::move(*row));
}

// Without its condition, the sum is still at most its greatest value.
void RowWriter::at_most_zero(LinearSum sum, Lit condition) {
  if (solver_.is_false(condition)) return;
  sum.merge();
  if (!sum.usable) return;
  const Wide most = linear_.range_of(sum).second;
  if (most <= 0) return;
  sum.add(-most, of(~condition));
  keep(linear_.make_row(std::move(sum)));
}

void RowWriter::zero(const LinearSum& sum, Lit condition) {
  if (solver_.is_true(condition)) return keep(linear_.make_row(sum, true));
  at_most_zero(sum, condition);
  at_most_zero(combine({{-1, sum}}), condition);
}

// At most one value's literal is true. If none is, the variable lies among the values that have no literal.
void RowWriter::link_values(View view) {
  const Term term{view};
  if (distance(solver_.min(view), solver_.max(view)) < 2 || encoder_.size(term) > most_listed_values) return;
  std::vector<Choice> listed;
  Range others{max_value, -max_value};
  LinearSum none{{}, 1};
  LinearSum excess = of(term);
  for (const Range range : encoder_.domain(term)) {
    for (Value value = range.min; value <= range.max; ++value) {
      if (const std::optional<Lit> lit = value_literal(term, value)) {
        listed.push_back({value, of(*lit)});
        none.add(-1, listed.back().taken);
        excess.add(-value, listed.back().taken);
      } else {
        others = {std::min(others.min, value), value};
      }
    }
  }
  if (others.min < others.max) {
    at_most_zero(combine({{-1, none}}));
    at_most_zero(combine({{1, excess}, {-others.max, none}}));
    at_most_zero(combine({{-1, excess}, {others.min, none}}));
    return;
  }
  if (others.min == others.max) {
    at_most_zero(combine({{-1, none}}));
    listed.push_back({others.min, none});
  } else {
    zero(none);
  }
  zero(combine({{1, excess}, {others.min == others.max ? -others.min : -solver_.min(view), none}}));
  // Each bound's literal is the sum of the values that reach it.
  for (Value threshold = solver_.min(view) + 1; threshold <= solver_.max(view); ++threshold) {
    const auto column = columns_.lower_bound({view, threshold - 1, 1});
    if (column == columns_.end() || column->first.view != view) break;
    threshold = column->first.base + 1;
    if (column->first.width != 1) continue;
    const bool low = 2 * (threshold - solver_.min(view)) < solver_.max(view) - solver_.min(view);
    LinearSum difference = combine({{-1, of(low ? ~Lit{view, threshold} : Lit{view, threshold})}});
    for (const auto& [value, taken] : listed) {
      if ((value < threshold) == low) difference.add(1, taken);
    }
    zero(difference);
  }
  linked_.insert(view);
}

// The variable climbs from one threshold to the next.
void RowWriter::link_bounds(View view, const std::vector<Value>& thresholds) {
  LinearSum below = combine({{-1, of(Term{view})}}, solver_.min(view));
  LinearSum above = combine({{1, of(Term{view})}}, 1 - Wide{thresholds.front()});
  for (std::size_t i = 0; i < thresholds.size(); ++i) {
    const LinearSum reached = of(Lit{view, thresholds[i]});
    const bool last = i + 1 == thresholds.size();
    below.add(Wide{thresholds[i]} - (i == 0 ? solver_.min(view) : thresholds[i - 1]), reached);
    above.add(Wide{thresholds[i]} - (last ? solver_.max(view) + 1 : thresholds[i + 1]), reached);
    if (!last) at_most_zero(combine({{1, of(Lit{view, thresholds[i + 1]})}, {-1, reached}}));
  }
  at_most_zero(below);
  at_most_zero(above);
}

void RowWriter::link_literals() {
  for (const View view : valued_) link_values(view);
  std::map<View, std::vector<Value>> thresholds;
  for (const auto& [column, index] : columns_) {
    if (column.width == 1 && distance(solver_.min(column.view), solver_.max(column.view)) > 1 &&
        !linked_.contains(column.view))
      thresholds[column.view].push_back(column.base + 1);
  }
  for (const auto& [view, ascending] : thresholds) link_bounds(view, ascending);
}

}  // namespace brood::cp
