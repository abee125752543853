#include "engine/families/knapsack/check.hpp"

#include <algorithm>
#include <set>

namespace brood::knapsack {
namespace {

// A number of the result, in the instance's own units.
std::int64_t stated(const Json& number, int places, std::string_view what) {
  try {
    Column column;
    column.add({0, places}, nullptr);
    column.add(read_decimal(number.text(), no_rounding, what, nullptr), nullptr);
    if (column.places == places && number.kind() == Json::Kind::number) return column.numbers[1];
  } catch (const BadRecord& error) {
    throw WrongResult(error.what());
  }
  throw WrongResult(what, " cannot be ", excerpt(number.text()));
}

std::vector<std::int64_t> copies_taken(const Problem& problem, const Json& row) {
  const std::vector<Json>&items = row["items"].items(), &counts = row["counts"].items();
  if (items.size() != counts.size())
    throw WrongResult("there are ", items.size(), " items, but ", counts.size(), " counts");
  std::vector<std::int64_t> taken(problem.values.size());
  std::int64_t last = -1;
  for (std::size_t place = 0; place < items.size(); ++place) {
    const std::int64_t item = items[place].integer(), count = counts[place].integer();
    if (item <= last || item >= std::ssize(taken))
      throw WrongResult("item ", item, " does not exist, or is repeated or out of order");
    if (count < 1 || count > (problem.counts.empty() ? 1 : problem.counts[item]))
      throw WrongResult("there are no ", count, " copies of item ", item);
    taken[last = item] = count;
  }
  return taken;
}

void check_rules(const Problem& problem, const std::vector<std::int64_t>& taken) {
  for (std::size_t item = 0; item < problem.minimums.size(); ++item) {
    if (taken[item] < problem.minimums[item]) throw WrongResult("item ", item, " is short of its min");
  }
  std::vector<Int128> given(problem.group_count);
  for (std::size_t item = 0; item < problem.groups.size(); ++item) {
    if (problem.groups[item] == no_group) continue;
    given[problem.groups[item]] += taken[item];
    if (given[problem.groups[item]] > 1)
      throw WrongResult("with item ", item, " its group gives more than one");
  }
  if (problem.exactly_one && std::ranges::count(given, 0) != 0) throw WrongResult("a group gives no item");
}

Int128 sum_over(const std::vector<std::int64_t>& taken, const std::vector<std::int64_t>& each) {
  Int128 sum = 0;
  for (std::size_t item = 0; item < taken.size(); ++item) {
    if (__builtin_add_overflow(sum, Int128{taken[item]} * each[item], &sum))
      throw WrongResult("the counts are absurd");
  }
  return sum;
}

void check_pairs(const Rules& rules, const std::vector<std::int64_t>& taken) {
  for (const auto& [item, needed] : rules.requirements) {
    if (taken[item] != 0 && taken[needed] == 0) throw WrongResult("item ", item, " requires item ", needed);
  }
  for (const auto& [one, other] : rules.exclusions) {
    if (taken[one] != 0 && taken[other] != 0) throw WrongResult("item ", one, " excludes item ", other);
  }
}

// Returns the value, which `row` states.
Int128 check_copies(const Instance& instance, const std::vector<std::int64_t>& taken, const Json& row) {
  const Problem& problem = instance.problem;
  check_rules(problem, taken);
  check_pairs(instance.rules, taken);
  for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension) {
    const Int128 weight = sum_over(taken, problem.weights[dimension]);
    const Sense sense = instance.rules.sense(dimension);
    if (weight > problem.capacities[dimension] && sense != Sense::at_least)
      throw WrongResult("the items are over capacity ", dimension);
    if (weight < problem.capacities[dimension] && sense != Sense::at_most)
      throw WrongResult("the items fall short in dimension ", dimension);
  }
  const Int128 value = sum_over(taken, problem.values);
  if (value != stated(row["value"], instance.value_places, "the value"))
    throw WrongResult("the items are not worth ", row["value"].text());
  return value;
}

void check_weights(const Instance& instance, const std::vector<std::int64_t>& taken, const Json& row) {
  const std::vector<Json>& weights = row["weights"].items();
  if (weights.size() != instance.problem.dimensions())
    throw WrongResult("there must be a weight for each dimension");
  for (std::size_t dimension = 0; dimension < weights.size(); ++dimension) {
    if (sum_over(taken, instance.problem.weights[dimension]) !=
        stated(weights[dimension], instance.weight_places[dimension], "a weight"))
      throw WrongResult("the items do not weigh ", weights[dimension].text());
  }
}

void check_best(const Instance& instance, Int128 last, const Json& list) {
  std::set<std::vector<std::int64_t>> seen;
  for (const Json& entry : list.items()) {
    const std::vector<std::int64_t> taken = copies_taken(instance.problem, entry);
    const Int128 value = check_copies(instance, taken, entry);
    check_weights(instance, taken, entry);
    if (!seen.insert(taken).second || instance.rules.direction() * (value - last) > 0)
      throw WrongResult("one of the best packings is repeated or out of order");
    last = value;
  }
}

void check_alternative(const Instance& instance, std::vector<std::int64_t> taken, Int128 best,
                       const Json& entry) {
  if (!entry.has("changes")) return;
  const auto copies_of = [&](const Json& item) -> std::int64_t& {
    if (item.integer() < 0 || item.integer() >= std::ssize(taken))
      throw WrongResult("item ", item.text(), " does not exist");
    return taken[item.integer()];
  };
  for (const Json& change : entry["changes"].items()) {
    const Int128 copies = Int128{copies_of(change["item"])} + change["copies"].integer();
    if (copies < 0 || copies > instance.problem.count(change["item"].integer()))
      throw WrongResult("there are no ", copies, " copies of item ", change["item"].text());
    copies_of(change["item"]) = static_cast<std::int64_t>(copies);
  }
  if ((copies_of(entry["item"]) != 0) != (entry["forced"].text() == "in"))
    throw WrongResult("item ", entry["item"].text(), " is not forced ", entry["forced"].text());
  const Int128 cost = instance.rules.direction() * (best - check_copies(instance, taken, entry));
  if (cost < 0 || cost != stated(entry["cost"], instance.value_places, "a cost"))
    throw WrongResult("forcing item ", entry["item"].text(), " does not cost ", entry["cost"].text());
}

// The steps come without packings, so only their order can be checked.
void check_steps(const Instance& instance, const Json& list) {
  const std::size_t dimension = instance.questions.sweep->dimension;
  const int sign = instance.rules.direction() * (instance.rules.sense(dimension) == Sense::at_most ? 1 : -1);
  std::optional<std::pair<std::int64_t, std::int64_t>> last;
  for (const Json& entry : list.items()) {
    const std::pair step = {stated(entry["capacity"], instance.weight_places[dimension], "a capacity"),
                            sign * stated(entry["value"], instance.value_places, "a value")};
    if (last && (step.first <= last->first || step.second <= last->second))
      throw WrongResult("the steps of the sweep are out of order");
    last = step;
  }
}

// Whether taking nothing breaks a rule.
bool forces_a_copy(const Instance& instance) {
  const Problem& problem = instance.problem;
  for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension) {
    const std::int64_t capacity = problem.capacities[dimension];
    if (capacity != 0 && instance.rules.sense(dimension) != (capacity > 0 ? Sense::at_most : Sense::at_least))
      return true;
  }
  return std::ranges::any_of(problem.minimums, [](std::int64_t least) { return least > 0; }) ||
         (problem.exactly_one && problem.group_count > 0);
}

}  // namespace

Checked check_packing(const Instance& instance, const Json& row) {
  const std::string& status = row["status"].text();
  if (instance.questions.sweep) check_steps(instance, row["sweep"]);
  if (status == name_of(Status::infeasible)) {
    if (!forces_a_copy(instance) || row.has("items"))
      throw WrongResult("it is called infeasible, but has a solution");
    return Checked::nothing;
  }
  if (status == name_of(Status::limit) && !row.has("value") && !row.has("items")) return Checked::nothing;

  const std::vector<std::int64_t> taken = copies_taken(instance.problem, row);
  const Int128 value = check_copies(instance, taken, row);
  check_weights(instance, taken, row);
  if (status != name_of(Status::optimal) &&
      instance.rules.direction() * (stated(row["bound"], instance.value_places, "the bound") - value) < 0)
    throw WrongResult("the bound is ", instance.rules.minimize ? "above" : "below", " the value");
  if (row.has("best")) check_best(instance, value, row["best"]);
  if (row.has("why")) {
    for (const Json& entry : row["why"].items()) check_alternative(instance, taken, value, entry);
  }
  return Checked::solution;
}

}  // namespace brood::knapsack
