#include <brood/binpack.hpp>

#include "engine/families/binpack/draft.hpp"
#include "engine/families/binpack/solve.hpp"
#include "library/batch_call.hpp"

namespace brood {
namespace {

// A draft holds every rule of a valid bin packing, for the readers of files too.
binpack::Problem checked(const BinPacking& given, MemoryBudget* memory) {
  binpack::Draft draft(memory);
  draft.set_capacity({given.capacity}, nullptr);
  draft.set_kerf({given.kerf}, nullptr);
  for (const std::int64_t weight : given.weights) draft.add_weight({weight}, nullptr);
  for (const std::int64_t count : given.counts) draft.add_count(count, nullptr);
  binpack::Instance instance;
  draft.finish(instance);
  return std::move(instance.problem);
}

}  // namespace

void library::solve(const Batch<BinPacking, BinPlan>& batch, const Limits& limits) {
  solve_each(batch, limits,
             [](const BinPacking& given, BinPlan& result, auto& /*workspace*/, const Context& context) {
               binpack::Plan found;
               binpack::solve(checked(given, context.memory), context, found);
               result.status = found.status;
               result.bins = found.bins;
               result.oversize = found.oversize;
               if (found.status == Status::limit) result.bound = found.bound;
               for (const auto& [parts, times] : found.patterns) {
                 BinPlan::Pattern& pattern = result.patterns.emplace_back();
                 pattern.times = times;
                 for (const auto& [item, copies] : parts) {
                   pattern.items.push_back(item);
                   pattern.counts.push_back(copies);
                 }
               }
             });
}

std::vector<BinPlan> solve(std::span<const BinPacking> packings, const Limits& limits) {
  return library::solve_span<BinPlan>(packings, limits);
}

BinPlan solve(const BinPacking& packing, const Limits& limits) {
  return std::move(solve(std::span(&packing, 1), limits)[0]);
}

}  // namespace brood
