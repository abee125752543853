#include <brood/knapsack.hpp>

#include "engine/families/knapsack/draft.hpp"
#include "engine/families/knapsack/remarks.hpp"
#include "engine/knapsack/unique_optimum.hpp"
#include "library/batch_call.hpp"

namespace brood {
namespace {

// A draft holds every rule of a valid knapsack, for the readers of files too.
knapsack::Instance checked(const Knapsack& given, MemoryBudget* memory) {
  const knapsack::Reading reading;
  knapsack::Draft draft(reading, memory);
  draft.allow_negative_weights();
  for (const std::int64_t capacity : given.capacities) {
    library::expect_within(capacity, -INT64_MAX, INT64_MAX, "a capacity");
    draft.add_capacity({capacity}, nullptr);
  }
  for (const std::int64_t value : given.values) {
    library::expect_within(value, -INT64_MAX, INT64_MAX, "a value");
    draft.add_value({value}, nullptr);
  }
  draft.add_dimensions(given.weights.size(), nullptr);
  for (std::size_t dimension = 0; dimension < given.weights.size(); ++dimension) {
    for (const std::int64_t weight : given.weights[dimension]) {
      library::expect_within(weight, -INT64_MAX, INT64_MAX, "a weight");
      draft.add_weight(dimension, {weight}, nullptr);
    }
  }
  for (const std::int64_t count : given.counts) {
    library::expect_within(count, 0, knapsack::any_number, "a count");
    draft.add_count(count);
  }
  for (const std::int64_t group : given.groups) draft.add_group(concat(group));
  for (const Knapsack::Sense sense : given.senses) {
    library::expect_within(static_cast<int>(sense), 0, static_cast<int>(Knapsack::Sense::exactly), "a sense");
    draft.add_sense(static_cast<knapsack::Sense>(sense), nullptr);
  }
  draft.set_minimize(given.minimize);
  const auto narrowed = [](std::pair<std::size_t, std::size_t> pair) {
    return knapsack::ItemPair(std::min<std::size_t>(pair.first, UINT32_MAX),
                              std::min<std::size_t>(pair.second, UINT32_MAX));
  };
  for (const auto& pair : given.requirements) draft.add_requirement(narrowed(pair));
  for (const auto& pair : given.exclusions) draft.add_exclusion(narrowed(pair));
  knapsack::Instance instance;
  draft.finish(instance);
  return instance;
}

// For a small 0-1 knapsack, this takes less time than checking and presolving it would.
bool solve_at_once(const Knapsack& given, Packing& result) {
  if (given.capacities.size() != 1 || given.weights.size() != 1 || !given.counts.empty() ||
      !given.groups.empty() || !given.senses.empty() || given.minimize || !given.requirements.empty() ||
      !given.exclusions.empty())
    return false;
  const auto optimum =
      knapsack::find_unique_optimum(given.values, given.weights[0], given.capacities[0], result.items);
  if (!optimum) return false;
  result.status = Status::optimal;
  result.value = *optimum;
  result.counts.assign(result.items.size(), 1);
  return true;
}

}  // namespace

void library::solve(const Batch<Knapsack, Packing>& batch, const Limits& limits) {
  solve_each(batch, limits,
             [](const Knapsack& given, Packing& result, auto& /*workspace*/, const Context& context) {
               if (solve_at_once(given, result)) return;
               const knapsack::Instance instance = checked(given, context.memory);
               knapsack::Answer found;
               find_answer(instance, context, found);
               if (!found.conflict.rules.empty()) result.message = remarks_on({}, instance, found).front();
               result.status = found.status;
               if (found.status == Status::limit) result.bound = found.bound;
               if (!found.found) return;
               result.value = found.value;
               result.items.assign(found.items.begin(), found.items.end());
               result.counts = std::move(found.counts);
             });
}

std::vector<Packing> solve(std::span<const Knapsack> knapsacks, const Limits& limits) {
  return library::solve_span<Packing>(knapsacks, limits);
}

Packing solve(const Knapsack& knapsack, const Limits& limits) {
  return std::move(solve(std::span(&knapsack, 1), limits)[0]);
}

}  // namespace brood
