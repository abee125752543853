// Bin packing and the knapsack: sums of weights, and what no single sum sees. The loads add up to the total
// weight, a bin's load goes with its number of items, and only some loads can be made of the items that are
// left (Shaw, "A constraint for bin packing", 2004).
#include <algorithm>
#include <memory>
#include <utility>

#include "engine/cp/constraints.hpp"
#include "engine/cp/constraints/backoff.hpp"
#include "engine/knapsack/subset_sums.hpp"

namespace brood::cp {
namespace {

struct Packed {
  Value weight;
  Lit taken;
};

// Moves the load's bounds to sums that some of the open items reach.
class SubsetSums final : public Propagator {
 public:
  SubsetSums(std::vector<Packed> items, Term load) : items_(std::move(items)), load_(load) {}

  bool propagate(Solver& solver) override {
    return backoff_.run(solver, [&] { return tighten(solver); });
  }

 private:
  bool tighten(Solver& solver) {
    Value packed = 0;
    Value heaviest = 0;
    open_.clear();
    for (const auto& [weight, taken] : items_) {
      if (solver.is_true(taken)) packed += weight;
      if (solver.is_open(taken)) heaviest = std::max(heaviest, open_.emplace_back(weight));
    }
    const Value least = std::max<Value>(solver.min(load_) - packed, 0);
    const Value most = solver.max(load_) - packed;
    solver.spend(2 * items_.size());
    // Adding items one by one cannot step over so wide a range.
    if (most < least || most - least >= heaviest || least == 0) return true;
    knapsack::Meter meter(context_, {});
    const knapsack::SumBits sums = knapsack::reachable_sums(open_, most, meter);
    solver.spend(20 + open_.size() * sums.size() / 2);
    const auto reaches = [&](Value sum) { return (sums[sum / 64] >> sum % 64 & 1) != 0; };
    Value low = least;
    Value high = most;
    while (low <= most && !reaches(low)) ++low;
    while (high > low && !reaches(high)) --high;
    if (low == least && high == most) return true;
    causes_ = {solver.min_lit(load_), solver.max_lit(load_)};
    for (const Packed& item : items_) {
      if (!solver.is_open(item.taken))
        causes_.push_back(solver.is_true(item.taken) ? item.taken : ~item.taken);
    }
    return solver.imply(at_least(load_, packed + low), causes_) &&
           solver.imply(at_most(load_, packed + high), causes_);
  }

  std::vector<Packed> items_;
  Term load_;
  Context context_;
  Backoff backoff_;
  std::vector<Value> open_;
  std::vector<Lit> causes_;
};

void post_subset_sums(Encoder& encoder, std::vector<Packed> items, Term load) {
  constexpr Value most_cells = Value{1} << 20;
  const auto is_small = [](const Packed& item) { return item.weight >= 0 && item.weight < most_cells; };
  if (items.size() < 3 || !std::ranges::all_of(items, is_small) ||
      encoder.max(load) > most_cells / std::ssize(items))
    return;
  std::vector<View> watched{load.view, opposite(load.view)};
  for (const Packed& item : items)
    watched.insert(watched.end(), {item.taken.view, opposite(item.taken.view)});
  encoder.add(std::make_unique<SubsetSums>(std::move(items), load), Cost::costly, watched);
}

// With k items or more, a bin holds at least the k lightest; with fewer, at most the k - 1 heaviest.
Term post_item_count(Encoder& encoder, const std::vector<Packed>& ascending, Term load) {
  const Term count = encoder.new_int(0, std::ssize(ascending));
  Sum sum{{-1, count}};
  Wide lightest = 0;
  Wide heaviest = 0;
  for (std::size_t k = 1; k <= ascending.size(); ++k) {
    sum.push_back({1, encoder.as_int(ascending[k - 1].taken)});
    lightest += ascending[k - 1].weight;
    encoder.clause({~at_least(count, k), at_least(load, lightest)});
    encoder.clause({at_least(count, k), at_most(load, heaviest)});
    heaviest += ascending[ascending.size() - k].weight;
  }
  post_sum_equal(encoder, always, sum, 0);
  return count;
}

}  // namespace

void post_bin_packing(Encoder& encoder, Terms loads, Terms bins, std::span<const Value> weights,
                      Value first) {
  std::vector<std::vector<Packed>> candidates(loads.size());
  Wide total = 0;
  for (std::size_t item = 0; item < bins.size(); ++item) {
    encoder.restrict(bins[item], first, Wide{first} + std::ssize(loads) - 1);
    if (encoder.solver().refuted()) return;
    for (const auto& [bin, lit] : encoder.value_literals(bins[item]))
      candidates[bin - first].push_back({weights[item], lit});
    total += weights[item];
  }
  Sum all_loads;
  Sum all_counts;
  for (std::size_t bin = 0; bin < loads.size(); ++bin) {
    std::vector<Packed>& items = candidates[bin];
    std::ranges::stable_sort(items, {}, &Packed::weight);
    encoder.clause({at_least(loads[bin], 0)});
    Sum sum{{-1, loads[bin]}};
    for (const auto& [weight, taken] : items) sum.push_back({weight, encoder.as_int(taken)});
    post_sum_equal(encoder, always, sum, 0);
    all_loads.push_back({1, loads[bin]});
    all_counts.push_back({1, post_item_count(encoder, items, loads[bin])});
    if (!encoder.solver().refuted()) post_subset_sums(encoder, std::move(items), loads[bin]);
  }
  post_sum_equal(encoder, always, all_loads, total);
  post_sum_equal(encoder, always, all_counts, std::ssize(bins));
}

void post_knapsack(Encoder& encoder, std::span<const Value> weights, std::span<const Value> profits,
                   Terms counts, Term total_weight, Term total_profit) {
  for (const Term count : counts) encoder.clause({at_least(count, 0)});
  for (const auto& [factors, total] : {std::pair(weights, total_weight), std::pair(profits, total_profit)}) {
    encoder.clause({at_least(total, 0)});
    Sum sum{{-1, total}};
    std::vector<Packed> copies;
    bool few = true;
    for (std::size_t item = 0; item < counts.size(); ++item) {
      sum.push_back({factors[item], counts[item]});
      few = few && encoder.max(counts[item]) <= 8;
      for (Value copy = 1; few && copy <= encoder.max(counts[item]); ++copy)
        copies.push_back({factors[item], at_least(counts[item], copy)});
    }
    post_sum_equal(encoder, always, sum, 0);
    if (few && !encoder.solver().refuted()) post_subset_sums(encoder, std::move(copies), total);
  }
}

}  // namespace brood::cp
