#include <brood/knapsack.hpp>

#include "engine/families/knapsack/draft.hpp"
#include "engine/knapsack/solve.hpp"
#include "library/batch_call.hpp"

namespace brood {
namespace {

// A draft holds every rule of a valid knapsack, for the readers of files too.
knapsack::Problem checked(const Knapsack& given, MemoryBudget* memory) {
  const knapsack::Reading reading;
  knapsack::Draft draft(reading, memory);
  for (const std::int64_t capacity : given.capacities) draft.add_capacity({capacity}, nullptr);
  for (const std::int64_t value : given.values) {
    library::expect_within(value, -INT64_MAX, INT64_MAX, "a value");
    draft.add_value({value}, nullptr);
  }
  draft.add_dimensions(given.weights.size(), nullptr);
  for (std::size_t dimension = 0; dimension < given.weights.size(); ++dimension) {
    for (const std::int64_t weight : given.weights[dimension]) draft.add_weight(dimension, {weight}, nullptr);
  }
  for (const std::int64_t count : given.counts) {
    library::expect_within(count, 0, knapsack::any_number, "a count");
    draft.add_count(count);
  }
  for (const std::int64_t group : given.groups) draft.add_group(concat(group));
  knapsack::Instance instance;
  draft.finish(instance);
  return std::move(instance.problem);
}

}  // namespace

std::vector<Packing> solve(std::span<const Knapsack> knapsacks, const Limits& limits) {
  return library::solve_each<Packing>(
      knapsacks, limits,
      [](const Knapsack& given, Packing& result, auto& /*workspace*/, const Context& context) {
        knapsack::Packing found;
        knapsack::solve(checked(given, context.memory), context, found);
        result.status = found.status;
        if (found.status == Status::limit) result.bound = found.bound;
        if (!found.found) return;
        result.value = found.value;
        result.items.assign(found.items.begin(), found.items.end());
        result.counts = std::move(found.counts);
      });
}

Packing solve(const Knapsack& knapsack, const Limits& limits) {
  return std::move(solve(std::span(&knapsack, 1), limits)[0]);
}

}  // namespace brood
