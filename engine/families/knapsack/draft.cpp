#include "engine/families/knapsack/draft.hpp"

#include <cstdlib>

#include "engine/core/errors.hpp"
#include "engine/families/knapsack/rules/ranges.hpp"

namespace brood::knapsack {
namespace {

void check_minimums(const Problem& problem, const ItemSources& sources) {
  for (std::size_t item = 0; item < problem.minimums.size(); ++item) {
    if (problem.minimum(item) > problem.count(item))
      throw BadRecord(sources.where(item), sources.name(item), " has a min of ", problem.minimum(item),
                      ", but a count of ", problem.count(item));
  }
}

// The solver's sums are safe once these are. Returns the total size of the values.
std::int64_t check_totals(const Instance& instance, const ItemSources& sources) {
  const Problem& problem = instance.problem;
  std::vector<std::int64_t> totals(problem.dimensions() + 1);
  for (std::size_t item = 0; item < problem.size(); ++item) {
    const std::int64_t copies = problem.most_copies(item, problem.capacities);
    const auto weighs = [&](const std::vector<std::int64_t>& row) { return row[item] != 0; };
    if (copies == any_number && std::ranges::none_of(problem.weights, weighs)) {
      throw BadRecord(sources.where(item), "the optimum is unbounded: ", sources.name(item),
                      " has value, no weight, and any number of copies");
    }
    const auto add = [&](std::int64_t& total, std::int64_t each, std::string_view what, int places) {
      if (!__builtin_mul_overflow(each, copies, &each) && !__builtin_add_overflow(total, each, &total) &&
          total != INT64_MAX) {
        return;
      }
      throw BadRecord(sources.where(item), "at ", sources.name(item), " the total of the ", what,
                      " overflows the limit of 2^63 - 1",
                      places == 0 ? "" : concat(", counting ", places, " decimals; --decimals N rounds"));
    };
    add(totals.back(), std::abs(problem.values[item]), "values", instance.value_places);
    for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension)
      add(totals[dimension], problem.weights[dimension][item], "weights", instance.weight_places[dimension]);
  }
  return totals.back();
}

}  // namespace

void Draft::check_items(std::size_t items, const char* where) {
  if (items > most_items) throw BadRecord(where, "past the limit of ", most_items, " items");
}

void Draft::check_dimensions(std::size_t dimensions, const char* where) {
  if (dimensions > most_dimensions)
    throw BadRecord(where, "past the limit of ", most_dimensions, " dimensions");
}

void Draft::add_value(Decimal value, const char* where) {
  check_items(values_.numbers.size() + 1, where);
  hold(number_bytes);
  values_.add(value, where);
}

void Draft::add_dimensions(std::size_t dimensions, const char* where) {
  check_dimensions(dimensions, where);
  if (dimensions > weights_.size()) weights_.resize(dimensions);
}

void Draft::add_weight(std::size_t dimension, Decimal weight, const char* where) {
  if (weight.digits < 0) {
    if (!allows_negative_) throw BadRecord(where, "the weight ", weight, " is negative");
    has_negative_ = true;
  }
  add_dimensions(dimension + 1, where);
  hold(number_bytes);
  weights_[dimension].add(weight, where);
  if (reading_.decimals == no_rounding) return;
  hold(number_bytes);
  remainders_.resize(weights_.size());
  remainders_[dimension].push_back(weight.remainder);
}

void Draft::add_capacity(Decimal capacity, const char* where) {
  if (capacity.digits < 0 && !allows_negative_)
    throw BadRecord(where, "the capacity ", capacity, " is negative");
  check_dimensions(capacities_.size() + 1, where);
  capacities_.push_back(capacity);
}

void Draft::add_sense(Sense sense, const char* where) {
  check_dimensions(rules_.senses.size() + 1, where);
  rules_.senses.push_back(sense);
}

void Draft::add_group(const std::string& name) {
  constexpr std::size_t entry_bytes = 96;
  const std::size_t known = group_numbers_.size();
  groups_.push_back(name.empty() ? no_group
                                 : group_numbers_.try_emplace(name, group_numbers_.size()).first->second);
  hold(number_bytes / 2 + (group_numbers_.size() - known) * (entry_bytes + name.size()));
}

void Draft::check_lengths() const {
  if (capacities_.empty()) throw BadRecord(nullptr, "there is no capacity");
  if (weights_.size() != capacities_.size())
    throw BadRecord(nullptr, "there are ", capacities_.size(), " capacities, but ", weights_.size(),
                    " rows of weights");
  if (!rules_.senses.empty() && rules_.senses.size() != capacities_.size())
    throw BadRecord(nullptr, "there are ", capacities_.size(), " capacities, but ", rules_.senses.size(),
                    " senses");
  const auto check = [&](std::size_t size, std::string_view what) {
    if (size != values_.numbers.size())
      throw BadRecord(nullptr, "there are ", values_.numbers.size(), " values, but ", size, ' ', what);
  };
  for (const Column& row : weights_) check(row.numbers.size(), "weights in a row");
  if (!counts_.empty()) check(counts_.size(), "counts");
  if (!minimums_.empty()) check(minimums_.size(), "entries in min");
  if (!groups_.empty()) check(groups_.size(), "groups");
}

void Draft::check_pairs() const {
  for (const std::vector<ItemPair>* pairs : {&rules_.requirements, &rules_.exclusions}) {
    for (const auto& [one, other] : *pairs) {
      if (std::max(one, other) < values_.numbers.size()) continue;
      throw BadRecord(nullptr, pairs == &rules_.requirements ? "'requires'" : "'excludes'", " names item ",
                      std::max(one, other), ", but there are ", values_.numbers.size(),
                      " items, counted from 0");
    }
  }
}

std::int64_t Draft::scale_capacity(std::size_t dimension) {
  Column& weights = weights_[dimension];
  const Decimal given = capacities_[dimension];
  if (rules_.sense(dimension) != Sense::at_most) {
    weights.add(given, nullptr);
    const std::int64_t amount = weights.numbers.back();
    weights.numbers.pop_back();
    return amount;
  }
  if (given.digits < 0 &&
      std::ranges::none_of(weights.numbers, [](std::int64_t weight) { return weight < 0; }))
    throw BadRecord(nullptr, "the capacity ", given, " is negative, but none of its weights is");
  // Sums of weights have no finer decimals than the weights, so the capacity needs none either.
  if (const std::optional<std::int64_t> capacity = scaled_down(given, weights.places)) return *capacity;
  throw BadRecord(nullptr, "with the weights' ", weights.places, " decimals, the capacity ", given,
                  " is past the limit of 2^63; --decimals N rounds");
}

void Draft::finish(Instance& instance, const std::vector<const char*>& rows) {
  check_lengths();
  check_pairs();
  Problem& problem = instance.problem;
  for (std::size_t dimension = 0; dimension < weights_.size(); ++dimension) {
    problem.capacities.push_back(scale_capacity(dimension));
    problem.weights.push_back(std::move(weights_[dimension].numbers));
    instance.weight_places.push_back(weights_[dimension].places);
  }
  instance.capacities = std::move(capacities_);
  instance.remainders = std::move(remainders_);
  instance.value_places = values_.places;
  problem.values = std::move(values_.numbers);
  problem.counts = std::move(counts_);
  problem.minimums = std::move(minimums_);
  problem.groups = std::move(groups_);
  problem.group_count = group_numbers_.size();
  problem.exactly_one = reading_.groups == GroupRule::exactly_one;
  instance.is_plain = !has_negative_ && !rules_.minimize && rules_.requirements.empty() &&
                      rules_.exclusions.empty() &&
                      std::ranges::count(rules_.senses, Sense::at_most) == std::ssize(rules_.senses);
  instance.rules = std::move(rules_);
  if (instance.captions || !instance.is_plain || reading_.asks_what_if()) {
    instance.group_names.resize(group_numbers_.size());
    for (const auto& [name, number] : group_numbers_) instance.group_names[number] = name;
  }
  const ItemSources sources = {rows, instance.item_names()};
  check_minimums(problem, sources);
  if (instance.is_plain) {
    problem.most_value = check_totals(instance, sources);
  } else {
    hold(problem.size() * 2 * number_bytes);
    find_ranges(problem, instance.rules, 0, sources);
  }
}

}  // namespace brood::knapsack
