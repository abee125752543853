// Takes columns out of a relaxation.
#include <utility>

#include "engine/cp/relaxation/relax.hpp"

namespace brood::cp {
namespace {

// Moves the cost of the column of `named` onto the rest of its equation. False if costs would grow too large.
bool move_cost(LinearModel& linear, const Row& row, Coefficient named, Wide& cost_range) {
  const Wide factor = Wide{linear.costs[named.column]} * named.weight;
  if (factor == 0) return true;
  Wide range = cost_range;
  for (const auto& [column, weight] : row.terms) {
    const Wide cost = linear.costs[column] - factor * weight;
    if (magnitude(cost) >= largest_activity) return false;
    range += (magnitude(cost) - magnitude(linear.costs[column])) * linear.columns[column].width;
  }
  if (range >= largest_activity) return false;
  cost_range = range;
  for (const auto& [column, weight] : row.terms) linear.costs[column] -= static_cast<Value>(factor * weight);
  linear.offset += factor * row.upper;
  return true;
}

}  // namespace

void drop_named_sums(LinearModel& linear) {
  std::vector<int> uses(linear.columns.size());
  Wide cost_range = 0;
  int costed = 0;
  for (std::size_t column = 0; column < uses.size(); ++column) {
    cost_range += magnitude(linear.costs[column]) * linear.columns[column].width;
    costed += linear.costs[column] != 0 ? 1 : 0;
  }
  for (const Row& row : linear.rows) {
    for (const Coefficient& term : row.terms) ++uses[term.column];
  }
  const std::vector<Value> first_costs = linear.costs;
  for (int round = 0; round < 4; ++round) {
    for (Row& row : linear.rows) {
      if (row.lower != row.upper) continue;
      const auto found = std::ranges::find_if(row.terms, [&](const Coefficient& term) {
        return uses[term.column] == 1 && magnitude(term.weight) == 1 && linear.columns[term.column].width > 1;
      });
      if (found == row.terms.end() || !move_cost(linear, row, *found, cost_range)) continue;
      const Coefficient named = *found;
      row.terms.erase(found);
      --uses[named.column];
      (named.weight > 0 ? row.lower : row.upper) -= named.weight * linear.columns[named.column].width;
      LinearSum rest;
      for (const auto& [column, weight] : row.terms) rest.parts.push_back({column, weight});
      const auto [least, most] = linear.range_of(rest);
      row.has_lower = row.lower > least;
      row.has_upper = row.upper < most;
      // The objective's own bounds are left out: as a row, they would only make the program degenerate.
      if ((row.has_lower || row.has_upper) && (costed != 1 || first_costs[named.column] == 0)) continue;
      for (const Coefficient& term : row.terms) --uses[term.column];
      row = {};
    }
  }
}

void drop_fixed_columns(LinearModel& linear, const Trail& trail) {
  const std::vector<Column> old = std::exchange(linear.columns, {});
  const std::vector<Value> old_costs = std::exchange(linear.costs, {});
  std::vector<char> used(old.size());
  for (const Row& row : linear.rows) {
    for (const Coefficient& term : row.terms) used[term.column] = 1;
  }
  for (const Tour& tour : linear.tours) {
    for (const Tour::Arc& arc : tour.arcs) {
      for (const LinearSum::Part& part : arc.used.parts) used[part.column] = 1;
    }
  }
  std::vector<int> renamed(old.size(), -1);
  for (std::size_t column = 0; column < old.size(); ++column) {
    const Range bounds = old[column].root_bounds(trail);
    if (bounds.min == bounds.max || (used[column] == 0 && old_costs[column] == 0)) {
      linear.offset += Wide{old_costs[column]} * bounds.min;
      continue;
    }
    renamed[column] = static_cast<int>(linear.columns.size());
    linear.columns.push_back(old[column]);
    linear.costs.push_back(old_costs[column]);
  }
  const auto rewrite = [&](const auto& terms, Wide constant) {
    LinearSum sum{{}, constant};
    for (const auto& [column, weight] : terms) {
      if (renamed[column] >= 0) sum.parts.push_back({renamed[column], weight});
      if (renamed[column] < 0) sum.constant += Wide{weight} * old[column].root_bounds(trail).min;
    }
    return sum;
  };
  for (Tour& tour : linear.tours) {
    for (Tour::Arc& arc : tour.arcs) arc.used = rewrite(arc.used.parts, arc.used.constant);
    std::erase_if(tour.arcs,
                  [](const Tour::Arc& arc) { return arc.used.parts.empty() && arc.used.constant == 0; });
  }
  const auto keep = [&](std::optional<Row> row) {
    if (row) linear.rows.push_back(std::move(*row));
  };
  for (const Row& row : std::exchange(linear.rows, {})) {
    const bool equation = row.lower == row.upper;
    if (row.has_upper || equation) keep(linear.make_row(rewrite(row.terms, -row.upper), equation));
    if (!row.has_lower || equation) continue;
    LinearSum mirrored;
    mirrored.add(-1, rewrite(row.terms, -row.lower));
    keep(linear.make_row(std::move(mirrored)));
  }
}

}  // namespace brood::cp
