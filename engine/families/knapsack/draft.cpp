#include "engine/families/knapsack/draft.hpp"

#include <cstdlib>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::knapsack {
namespace {

// The solver's sums are safe once these are. Returns the total size of the values.
std::int64_t check_totals(const Instance& instance, const std::vector<const char*>& rows) {
  const Problem& problem = instance.problem;
  std::vector<std::int64_t> totals(problem.dimensions() + 1);
  for (std::size_t item = 0; item < problem.size(); ++item) {
    const char* const where = rows.empty() ? nullptr : rows[item];
    if (problem.minimum(item) > problem.count(item))
      throw BadRecord(where, "item ", item, " has a min of ", problem.minimum(item), ", but a count of ",
                      problem.count(item));
    const std::int64_t copies = problem.most_copies(item, problem.capacities);
    const auto weighs = [&](const std::vector<std::int64_t>& row) { return row[item] != 0; };
    if (copies == any_number && std::ranges::none_of(problem.weights, weighs)) {
      throw BadRecord(where, "the optimum is unbounded: item ", item,
                      " has value, no weight, and any number of copies");
    }
    const auto add = [&](std::int64_t& total, std::int64_t each, std::string_view what, int places) {
      if (!__builtin_mul_overflow(each, copies, &each) && !__builtin_add_overflow(total, each, &total) &&
          total != INT64_MAX) {
        return;
      }
      throw BadRecord(where, "at item ", item, " the total of the ", what, " overflows the limit of 2^63 - 1",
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
  if (weight.digits < 0) throw BadRecord(where, "the weight ", weight, " is negative");
  add_dimensions(dimension + 1, where);
  hold(number_bytes);
  weights_[dimension].add(weight, where);
  if (reading_.decimals == no_rounding) return;
  hold(number_bytes);
  remainders_.resize(weights_.size());
  remainders_[dimension].push_back(weight.remainder);
}

void Draft::add_capacity(Decimal capacity, const char* where) {
  if (capacity.digits < 0) throw BadRecord(where, "the capacity ", capacity, " is negative");
  check_dimensions(capacities_.size() + 1, where);
  capacities_.push_back(capacity);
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
  const auto check = [&](std::size_t size, std::string_view what) {
    if (size != values_.numbers.size())
      throw BadRecord(nullptr, "there are ", values_.numbers.size(), " values, but ", size, ' ', what);
  };
  for (const Column& row : weights_) check(row.numbers.size(), "weights in a row");
  if (!counts_.empty()) check(counts_.size(), "counts");
  if (!minimums_.empty()) check(minimums_.size(), "entries in min");
  if (!groups_.empty()) check(groups_.size(), "groups");
}

void Draft::finish(Instance& instance, const std::vector<const char*>& rows) {
  check_lengths();
  Problem& problem = instance.problem;
  for (std::size_t dimension = 0; dimension < weights_.size(); ++dimension) {
    // Sums of weights have no finer decimals than the weights, so the capacity needs none either.
    const int places = weights_[dimension].places;
    const std::optional<std::int64_t> capacity = scaled_down(capacities_[dimension], places);
    if (!capacity) {
      throw BadRecord(nullptr, "with the weights' ", places, " decimals, the capacity ",
                      capacities_[dimension], " is past the limit of 2^63; --decimals N rounds");
    }
    problem.capacities.push_back(*capacity);
    problem.weights.push_back(std::move(weights_[dimension].numbers));
    instance.weight_places.push_back(places);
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
  problem.most_value = check_totals(instance, rows);
}

}  // namespace brood::knapsack
