// Constraints on intervals and events. The solver's own constraints know no optional tasks. In a cumulative
// an absent task demands nothing, and elsewhere each pair with an optional task gets a clause.
//
// As in CP-SAT, an interval of size 0 uses no resource, but may not lie strictly inside another that it must
// not overlap.
#include <algorithm>
#include <utility>

#include "engine/modelling/lowering.hpp"

namespace brood::modelling {

// Every size is 0 or more, whether its task is present or not.
std::vector<Lowering::Task> Lowering::tasks_of(const Problem& problem, std::span<const Value> intervals,
                                               Atom condition) {
  std::vector<Task> tasks;
  tasks.reserve(intervals.size());
  for (const Value index : intervals) {
    const Statement& interval = problem.statements()[index];
    Atoms conditions = literals_of(interval.enforcement);
    conditions.push_back(condition);
    Task task{atom_of(interval.expressions[0]), atom_of(interval.expressions[1]),
              all_of(std::move(conditions))};
    if (const Range size = bounds(task.size); size.min < 0) {
      const Atom given = std::exchange(task.size, new_integer(0, std::max<Value>(size.max, 0)));
      post({{{1, given}, {-1, task.size}}}, Relation::equal, 0, task.present);
    }
    tasks.push_back(task);
  }
  return tasks;
}

// A Boolean that can be true only if both tasks are present, and in this order.
Atom Lowering::ends_before(const Task& first, const Task& second) {
  if (Wide{bounds(first.start).min} + bounds(first.size).min > bounds(second.start).max)
    return Atom::truth(false);
  const Atom before = new_boolean();
  post({{{1, first.start}, {1, first.size}, {-1, second.start}}}, Relation::at_most, 0, before);
  for (const Atom present : {first.present, second.present}) {
    if (!is_true(present)) post_clause({~before, present});
  }
  return before;
}

void Lowering::add_cumulative(std::span<const Task> tasks, const Atoms& demands, Atom capacity) {
  Atoms starts, sizes, loads;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    starts.push_back(tasks[i].start);
    sizes.push_back(tasks[i].size);
    loads.push_back(or_zero(demands[i], tasks[i].present));
  }
  post(Kind::cumulative, {starts, sizes, loads, one(capacity)});
}

void Lowering::lower_no_overlap(const std::vector<Task>& tasks) {
  // Beyond this many tasks, the pairs cost more than they prune.
  constexpr std::size_t most_paired = 200;
  Atoms starts, sizes;
  for (const Task& task : tasks) {
    if (!is_true(task.present)) continue;
    starts.push_back(task.start);
    sizes.push_back(task.size);
  }
  if (starts.size() > 1) post(Kind::disjunctive, {starts, sizes, one(Atom::truth(true))});
  if (starts.size() == tasks.size()) return;
  // This alone keeps apart all tasks that have a size.
  add_cumulative(tasks, Atoms(tasks.size(), Atom{1}), {1});
  for (const Task& a : tasks) {
    const bool needs_pairs = tasks.size() <= most_paired || bounds(a.size).min == 0;
    if (!needs_pairs) continue;
    for (const Task& b : tasks) {
      const bool has_had_turn = &b <= &a && (tasks.size() <= most_paired || bounds(b.size).min == 0);
      if (has_had_turn || (is_true(a.present) && is_true(b.present))) continue;
      post_clause({~a.present, ~b.present, ends_before(a, b), ends_before(b, a)});
    }
  }
}

void Lowering::lower_no_overlap_2d(const std::vector<Task>& tasks) {
  const std::size_t boxes = tasks.size() / 2;
  std::vector<Task> x(tasks.begin(), tasks.begin() + std::ssize(tasks) / 2),
      y(tasks.begin() + std::ssize(x), tasks.end());
  Atoms lefts, bottoms, widths, heights;
  for (std::size_t box = 0; box < boxes; ++box) {
    x[box].present = y[box].present = all_of({x[box].present, y[box].present});
    if (!is_true(x[box].present)) continue;
    lefts.push_back(x[box].start);
    bottoms.push_back(y[box].start);
    widths.push_back(x[box].size);
    heights.push_back(y[box].size);
  }
  if (lefts.size() > 1) post(Kind::diffn, {lefts, bottoms, widths, heights, one(Atom::truth(true))});
  if (lefts.size() == boxes) return;
  for (std::size_t i = 0; i < boxes; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (is_true(x[i].present) && is_true(x[j].present)) continue;
      post_clause({~x[i].present, ~x[j].present, ends_before(x[i], x[j]), ends_before(x[j], x[i]),
                   ends_before(y[i], y[j]), ends_before(y[j], y[i])});
    }
  }
  // The boxes that a line crosses must fit along it.
  for (const auto& [along, across] : {std::pair(&x, &y), std::pair(&y, &x)}) {
    Atoms breadths;
    Wide low = largest_value, high = -largest_value;
    for (const Task& side : *across) {
      breadths.push_back(side.size);
      low = std::min<Wide>(low, bounds(side.start).min);
      high = std::max(high, Wide{bounds(side.start).max} + bounds(side.size).max);
    }
    if (high - low < largest_value) add_cumulative(*along, breadths, {static_cast<Value>(high - low)});
  }
}

void Lowering::lower_cumulative(const Statement& statement, const std::vector<Task>& tasks, Atom condition) {
  Atoms demands = atoms_of(statement.expressions);
  const Atom capacity = or_zero(demands.back(), condition);
  demands.pop_back();
  if (std::ranges::any_of(demands, [&](Atom demand) { return bounds(demand).min < 0; }))
    throw model::Error(line_, "a demand may not be negative");
  post({{{1, capacity}}}, Relation::at_least, 0);
  add_cumulative(tasks, demands, capacity);
}

// The level starts at 0 and changes only at an event, so it need be within bounds only after each.
void Lowering::lower_reservoir(const Statement& statement, Atom condition) {
  const Atoms happens = literals_of(statement.literals);
  const Atoms operands = atoms_of(statement.expressions);
  const std::span<const Atom> times = std::span(operands).first(happens.size());
  const std::span<const Atom> changes = std::span(operands).last(happens.size());
  for (std::size_t event = 0; event < happens.size(); ++event) {
    Sum level;
    for (std::size_t other = 0; other < happens.size(); ++other) {
      const Atom no_later = times[other] == times[event]
                                ? Atom::truth(true)
                                : is_at_most({{{1, times[other]}, {-1, times[event]}}}, 0);
      const Atom counts = all_of({happens[other], no_later});
      level.terms.push_back(changes[other].is_constant() ? model::Addend{changes[other].value, counts}
                                                         : model::Addend{1, or_zero(changes[other], counts)});
    }
    const Atom applies = all_of({condition, happens[event]});
    post(level, Relation::at_least, statement.numbers[0], applies);
    post(std::move(level), Relation::at_most, statement.numbers[1], applies);
  }
}

}  // namespace brood::modelling
