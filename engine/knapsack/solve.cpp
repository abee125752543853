#include "engine/knapsack/solve.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <tuple>

#include "engine/core/allowance.hpp"
#include "engine/knapsack/core/expanding_core.hpp"
#include "engine/knapsack/dimensions/search.hpp"
#include "engine/knapsack/greedy.hpp"
#include "engine/knapsack/multiple_choice_solver.hpp"
#include "engine/knapsack/presolve.hpp"
#include "engine/knapsack/zero_one_solver.hpp"

namespace brood::knapsack {
namespace {

std::size_t count_bundles(const std::vector<std::int64_t>& counts, Meter& meter) {
  std::size_t bundles = 0;
  for (const std::uint64_t count : meter.over(counts)) bundles += std::bit_width(count);
  return bundles;
}

// Some best solution differs from the greedy one by at most twice the heaviest weight, counted in copies
// (Eisenbrand and Weismantel, 2018). For both leave less than that weight unused, so the changes can be put
// in an order that keeps their running weight within it. With more changes a running weight repeats; those
// in between weigh nothing together, and gain nothing, as greed took the best buys. So they can be undone.
//
// Moves the copies that this makes sure from the presolved problem to `sure`, and drops those that it rules
// out.
void narrow_counts(PresolvedProblem& presolved, std::vector<std::int64_t>& sure, Meter& meter) {
  std::int64_t heaviest = 0, most_copies = 0;
  for (const std::uint32_t kind : meter.up_to(presolved.size())) {
    heaviest = std::max(heaviest, presolved.weights[kind]);
    most_copies = std::max(most_copies, presolved.counts[kind]);
  }
  const Int128 reach = 2 * Int128{heaviest};
  if (most_copies <= reach) return;
  std::vector<std::uint32_t> order = meter.filled<std::uint32_t>(presolved.size());
  std::iota(order.begin(), order.end(), 0);
  meter.sort(order, [&](std::uint32_t a, std::uint32_t b) {
    const Int128 lead = Price{presolved.values[b], presolved.weights[b]}.reduced_cost(
        {presolved.weights[a], presolved.values[a]});
    return lead != 0 ? lead > 0 : a < b;
  });
  std::int64_t room = presolved.capacities[0];
  for (const std::uint32_t kind : meter.over(order)) {
    const std::int64_t greedy = std::min(presolved.counts[kind], room / presolved.weights[kind]);
    room = greedy == presolved.counts[kind] ? room - greedy * presolved.weights[kind] : 0;
    sure[kind] = static_cast<std::int64_t>(std::max<Int128>(greedy - reach, 0));
    presolved.counts[kind] =
        static_cast<std::int64_t>(std::min<Int128>(greedy + reach, presolved.counts[kind])) - sure[kind];
    presolved.capacities[0] -= sure[kind] * presolved.weights[kind];
  }
}

Status solve_as_zero_one(PresolvedProblem& presolved, bool was_tried, Meter& meter, Solution& solution) {
  std::vector<std::int64_t> copies = meter.filled<std::int64_t>(presolved.size());
  narrow_counts(presolved, copies, meter);
  const std::size_t count = count_bundles(presolved.counts, meter);
  Reservation arrays(meter.memory());
  hold_if_large(arrays, count * ZeroOneSolver::bytes_for_each_bundle);
  std::vector<Bundle> bundles;
  std::vector<std::pair<std::uint32_t, std::int64_t>> contents;  // A kind, and copies of it.
  bundles.reserve(count);
  contents.reserve(count);
  std::int64_t sure_value = 0;
  for (std::uint32_t kind = 0; kind < presolved.size(); ++kind) {
    meter.spend(1 + std::bit_width<std::uint64_t>(presolved.counts[kind]));
    sure_value += copies[kind] * presolved.values[kind];
    split_in_powers(presolved.counts[kind], [&](std::int64_t size) {
      bundles.push_back({size * presolved.weights[kind], size * presolved.values[kind], size,
                         static_cast<std::uint32_t>(bundles.size())});
      contents.emplace_back(kind, size);
    });
  }
  // Unless equal items have since become few bundles, round 0 would only repeat the first try.
  const int first_round = was_tried && count > 100 ? 1 : 0;
  const Selection best = ZeroOneSolver(std::move(bundles), presolved.capacities[0], meter)
                             .solve(ZeroOneSolver::all_rounds, first_round);
  // The bundles come in no order, and bits stay in the cache.
  std::vector<bool> is_taken(contents.size());
  for (const std::uint32_t bundle : best.items) is_taken[bundle] = true;
  for (std::size_t bundle = 0; bundle < contents.size(); ++bundle)
    copies[contents[bundle].first] += is_taken[bundle] ? contents[bundle].second : 0;
  solution = {true, std::move(copies), sure_value + best.bound};
  return best.status;
}

// A group is a class of what its items add to the lightest choice, which may be to take nothing.
Status solve_as_multiple_choice(const PresolvedProblem& presolved, Meter& meter, Solution& solution) {
  constexpr std::uint32_t none = UINT32_MAX;
  struct Change {
    std::uint32_t added, removed;
    std::int64_t copies;
  };
  Reservation arrays(meter.memory());
  const std::size_t most_items = count_bundles(presolved.counts, meter);
  hold_if_large(arrays, most_items * (MultipleChoiceSolver::bytes_for_each_item + sizeof(Change)));
  const auto item_of = [&](std::uint32_t kind) {
    return kind == none ? Item{0, 0} : Item{presolved.weights[kind], presolved.values[kind]};
  };
  const auto lighter = [&](std::uint32_t a, std::uint32_t b) {
    return std::tuple(item_of(a).weight, item_of(b).value, a) <
           std::tuple(item_of(b).weight, item_of(a).value, b);
  };
  std::vector<std::uint32_t> choices;
  const auto list_choices = [&](std::size_t group) {
    const std::size_t size = presolved.group_starts[group + 1] - presolved.group_starts[group];
    choices.reserve(size + 1);
    meter.resize(choices, size);
    std::iota(choices.begin(), choices.end(), presolved.group_starts[group]);
    if (!presolved.exactly_one) choices.push_back(none);
    meter.spend(choices.size());
  };

  ItemClasses classes;
  classes.capacity = presolved.capacities[0];
  std::vector<std::int64_t> copies = meter.filled<std::int64_t>(presolved.size());
  std::int64_t base_value = 0;
  for (std::size_t group = 0; group < presolved.groups(); ++group) {
    list_choices(group);
    const std::uint32_t base = std::ranges::min(choices, meter.counting(lighter));
    if (base != none) copies[base] = 1;
    base_value += item_of(base).value;
    classes.capacity -= item_of(base).weight;
    if (classes.capacity < 0) return Status::infeasible;
  }

  std::vector<Change> changes;
  changes.reserve(most_items);
  classes.reserve(most_items, most_items);
  for (std::size_t group = 0; group < presolved.groups(); ++group) {
    list_choices(group);
    meter.sort(choices, lighter);
    const Item base = item_of(choices[0]);
    std::int64_t to_beat = 0;
    for (const std::uint32_t kind : meter.over(choices)) {
      const Item extra = {item_of(kind).weight - base.weight, item_of(kind).value - base.value};
      if (extra.value <= to_beat || extra.weight > classes.capacity) continue;
      to_beat = extra.value;
      classes.items.push_back(extra);
      changes.push_back({kind, choices[0], 1});
    }
    classes.close_class();
  }
  for (std::uint32_t kind = presolved.grouped(); kind < presolved.size(); ++kind) {
    meter.spend(std::bit_width<std::uint64_t>(presolved.counts[kind]));
    split_in_powers(
        std::min(presolved.counts[kind], classes.capacity / presolved.weights[kind]), [&](std::int64_t size) {
          classes.items.push_back({size * presolved.weights[kind], size * presolved.values[kind]});
          classes.close_class();
          changes.push_back({kind, none, size});
        });
  }

  Selection best;
  MultipleChoiceSolver().solve(classes, meter, best);
  for (const std::uint32_t item : best.items) {
    copies[changes[item].added] += changes[item].copies;
    if (changes[item].removed != none) copies[changes[item].removed] = 0;
  }
  solution = {true, std::move(copies), base_value + best.bound};
  return best.status;
}

void solve_by_presolving(const Problem& problem, bool was_tried, Meter& meter, Packing& packing) {
  Reservation arrays(meter.memory());
  Reduction reduction(problem);
  std::optional<Solution> solution;  // Once there is a presolved problem.
  packing.status = Status::infeasible;
  try {
    if (reduction.pack_forced(meter, packing)) {
      // The problem, the presolved problem, the hash table and the answer.
      hold_if_large(arrays, problem.size() * (96 + 16 * problem.dimensions()));
      PresolvedProblem presolved = reduction.presolve(meter);
      solution = {packing.found, {}, presolved.positive_value};
      packing.status = presolved.dimensions() > 1 ? solve_dimensions(presolved, meter, *solution)
                       : presolved.groups() > 0   ? solve_as_multiple_choice(presolved, meter, *solution)
                                                  : solve_as_zero_one(presolved, was_tried, meter, *solution);
    }
  } catch (const Stopped&) {
    packing.status = Status::limit;
  }
  if (packing.status == Status::infeasible) {
    packing.found = false;
  } else if (solution) {
    reduction.unpack(std::move(*solution), packing);
  }
}

// The items whose marks are 1.
void pack_marked(const Problem& problem, const std::vector<std::uint8_t>& marks, std::int64_t value,
                 Packing& packing) {
  packing.items.resize(marks.size());
  std::uint32_t* const items = packing.items.data();
  std::size_t size = 0;
  for (std::uint32_t item = 0; item < marks.size(); ++item) {
    items[size] = item;
    size += marks[item];
  }
  packing.items.resize(size);
  packing.counts.assign(size, 1);
  std::int64_t weight = 0;
  for (const std::uint32_t item : packing.items) weight += problem.weights[0][item];
  packing.weights.assign(1, weight);
  packing.value = value;
  packing.found = true;
}

// Looks for a better packing among the items that the first try left open. Returns whether the try is now
// proven.
bool solve_the_open(const Problem& problem, Meter& meter, FirstTry& first) {
  Problem rest;
  rest.capacities = problem.capacities;
  std::vector<std::uint32_t> items(problem.size());
  std::size_t open = 0;
  std::int64_t taken_value = 0, taken_weight = 0;
  for (std::uint32_t item = 0; item < items.size(); ++item) {
    const std::int64_t taken = first.verdicts[item] == FirstTry::taken ? -1 : 0;
    taken_value += problem.values[item] & taken;
    taken_weight += problem.weights[0][item] & taken;
    items[open] = item;
    open += first.verdicts[item] == FirstTry::open ? 1 : 0;
  }
  rest.capacities[0] -= taken_weight;
  rest.most_value = first.bound - taken_value;
  rest.values.resize(open);
  rest.weights.emplace_back(open);
  for (std::size_t place = 0; place < open; ++place) {
    rest.values[place] = problem.values[items[place]];
    rest.weights[0][place] = problem.weights[0][items[place]];
  }
  Packing packing;
  solve_by_presolving(rest, true, meter, packing);
  first.bound = std::max(first.value, std::min(first.bound, taken_value + packing.bound));
  if (taken_value + packing.value > first.value) {
    first.value = taken_value + packing.value;
    for (std::size_t item = 0; item < problem.size(); ++item)
      first.best[item] = first.verdicts[item] == FirstTry::taken ? 1 : 0;
    for (const std::uint32_t place : packing.items) first.best[items[place]] = 1;
  }
  return packing.status == Status::optimal;
}

}  // namespace

std::uint64_t solve(const Problem& problem, const Context& context, Packing& packing, std::int64_t stride,
                    std::uint64_t first_states) {
  // Unpacking a solution is a pass over the items that cannot be stopped. For a million it is quick enough.
  const Allowance allowance(context, Duration(problem.size() > 1'000'000 ? 50 * problem.size() : 0));
  Meter meter(context, allowance.limits(), stride);
  std::optional<FirstTry> first;
  try {
    first = try_expanding_core(problem, meter, first_states);
    if (!first) solve_by_presolving(problem, false, meter, packing);
  } catch (const Stopped&) {
    pack_marked(problem, {}, 0, packing);
    packing.status = Status::limit;
    packing.bound = problem.most_value;
  }
  if (first) {
    packing.status =
        first->verdicts.empty() || solve_the_open(problem, meter, *first) ? Status::optimal : Status::limit;
    packing.bound = first->bound;
    pack_marked(problem, first->best, first->value, packing);
  }
  if (packing.status == Status::limit && (!packing.found || greed_may_help(packing.value, packing.bound)))
    improve_greedily(problem, packing);
  return meter.work();
}

}  // namespace brood::knapsack
