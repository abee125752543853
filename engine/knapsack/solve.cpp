#include "engine/knapsack/solve.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <tuple>

#include "engine/core/allowance.hpp"
#include "engine/knapsack/branch_and_bound.hpp"
#include "engine/knapsack/greedy.hpp"
#include "engine/knapsack/menu_solver.hpp"
#include "engine/knapsack/piece_solver.hpp"
#include "engine/knapsack/stock.hpp"

namespace brood::knapsack {
namespace {

// A small problem's arrays are part of what each thread is allowed anyway.
void hold_if_large(Reservation& reservation, std::size_t bytes) {
  if (bytes > 512 << 10) hold(reservation, bytes);
}

// Calls add(copies) with 1, 2, 4... and a remainder. Any number up to `count` is a sum of some of these.
template <class Add>
void split_in_powers(std::int64_t count, const Add& add) {
  for (std::uint64_t power = 1; count != 0; power *= 2) {
    const auto copies = static_cast<std::int64_t>(std::min<std::uint64_t>(power, count));
    add(copies);
    count -= copies;
  }
}

std::size_t count_pieces(const std::vector<std::int64_t>& counts, Meter& meter) {
  std::size_t pieces = 0;
  for (const std::uint64_t count : meter.over(counts)) pieces += std::bit_width(count);
  return pieces;
}

// Some best load differs from the greedy one by at most twice the heaviest weight, counted in copies
// (Eisenbrand and Weismantel, 2018). For both leave less than that weight unused, so the changes can be put
// in an order that keeps their running weight within it. With more changes a running weight repeats; those
// in between weigh nothing together, and gain nothing, as greed took the best buys. So they can be undone.
//
// Moves the copies that this makes sure from the stock to `sure`, and drops those that it rules out.
void narrow_counts(Stock& stock, std::vector<std::int64_t>& sure, Meter& meter) {
  std::int64_t heaviest = 0, most_copies = 0;
  for (const std::uint32_t kind : meter.up_to(stock.size())) {
    heaviest = std::max(heaviest, stock.weights[kind]);
    most_copies = std::max(most_copies, stock.counts[kind]);
  }
  const Int128 reach = 2 * Int128{heaviest};
  if (most_copies <= reach) return;
  std::vector<std::uint32_t> order = meter.filled<std::uint32_t>(stock.size());
  std::iota(order.begin(), order.end(), 0);
  meter.sort(order, [&](std::uint32_t a, std::uint32_t b) {
    const Int128 lead = Price{stock.values[b], stock.weights[b]}.surplus({stock.weights[a], stock.values[a]});
    return lead != 0 ? lead > 0 : a < b;
  });
  std::int64_t room = stock.capacities[0];
  for (const std::uint32_t kind : meter.over(order)) {
    const std::int64_t greedy = std::min(stock.counts[kind], room / stock.weights[kind]);
    room = greedy == stock.counts[kind] ? room - greedy * stock.weights[kind] : 0;
    sure[kind] = static_cast<std::int64_t>(std::max<Int128>(greedy - reach, 0));
    stock.counts[kind] =
        static_cast<std::int64_t>(std::min<Int128>(greedy + reach, stock.counts[kind])) - sure[kind];
    stock.capacities[0] -= sure[kind] * stock.weights[kind];
  }
}

Status solve_as_pieces(Stock& stock, Meter& meter, Load& load) {
  std::vector<std::int64_t> copies = meter.filled<std::int64_t>(stock.size());
  narrow_counts(stock, copies, meter);
  const std::size_t count = count_pieces(stock.counts, meter);
  Reservation arrays(meter.memory());
  hold_if_large(arrays, count * PieceSolver::bytes_for_each_piece);
  std::vector<Piece> pieces;
  std::vector<std::pair<std::uint32_t, std::int64_t>> contents;  // A kind, and copies of it.
  pieces.reserve(count);
  contents.reserve(count);
  std::int64_t sure_value = 0;
  for (std::uint32_t kind = 0; kind < stock.size(); ++kind) {
    meter.spend(1 + std::bit_width<std::uint64_t>(stock.counts[kind]));
    sure_value += copies[kind] * stock.values[kind];
    split_in_powers(stock.counts[kind], [&](std::int64_t size) {
      pieces.push_back({size * stock.weights[kind], size * stock.values[kind], size,
                        static_cast<std::uint32_t>(pieces.size())});
      contents.emplace_back(kind, size);
    });
  }
  const Selection best = PieceSolver(std::move(pieces), stock.capacities[0], meter).solve();
  // The pieces come in no order, and bits stay in the cache.
  std::vector<bool> is_taken(contents.size());
  for (const std::uint32_t piece : best.items) is_taken[piece] = true;
  for (std::size_t piece = 0; piece < contents.size(); ++piece)
    copies[contents[piece].first] += is_taken[piece] ? contents[piece].second : 0;
  load = {true, std::move(copies), sure_value + best.bound};
  return best.status;
}

// A group is a menu of what its items add to the lightest choice, which may be to take nothing.
Status solve_as_menus(const Stock& stock, Meter& meter, Load& load) {
  constexpr std::uint32_t none = UINT32_MAX;
  struct Change {
    std::uint32_t added, removed;
    std::int64_t copies;
  };
  Reservation arrays(meter.memory());
  const std::size_t most_items = count_pieces(stock.counts, meter);
  hold_if_large(arrays, most_items * (MenuSolver::bytes_for_each_item + sizeof(Change)));
  const auto item_of = [&](std::uint32_t kind) {
    return kind == none ? Item{0, 0} : Item{stock.weights[kind], stock.values[kind]};
  };
  const auto lighter = [&](std::uint32_t a, std::uint32_t b) {
    return std::tuple(item_of(a).weight, item_of(b).value, a) <
           std::tuple(item_of(b).weight, item_of(a).value, b);
  };
  std::vector<std::uint32_t> choices;
  const auto list_choices = [&](std::size_t group) {
    const std::size_t size = stock.group_starts[group + 1] - stock.group_starts[group];
    choices.reserve(size + 1);
    meter.resize(choices, size);
    std::iota(choices.begin(), choices.end(), stock.group_starts[group]);
    if (!stock.exactly_one) choices.push_back(none);
    meter.spend(choices.size());
  };

  Menus menus;
  menus.capacity = stock.capacities[0];
  std::vector<std::int64_t> copies = meter.filled<std::int64_t>(stock.size());
  std::int64_t base_value = 0;
  for (std::size_t group = 0; group < stock.groups(); ++group) {
    list_choices(group);
    const std::uint32_t base = std::ranges::min(choices, meter.counting(lighter));
    if (base != none) copies[base] = 1;
    base_value += item_of(base).value;
    menus.capacity -= item_of(base).weight;
    if (menus.capacity < 0) return Status::infeasible;
  }

  std::vector<Change> changes;
  changes.reserve(most_items);
  menus.reserve(most_items, most_items);
  for (std::size_t group = 0; group < stock.groups(); ++group) {
    list_choices(group);
    meter.sort(choices, lighter);
    const Item base = item_of(choices[0]);
    std::int64_t to_beat = 0;
    for (const std::uint32_t kind : meter.over(choices)) {
      const Item extra = {item_of(kind).weight - base.weight, item_of(kind).value - base.value};
      if (extra.value <= to_beat || extra.weight > menus.capacity) continue;
      to_beat = extra.value;
      menus.items.push_back(extra);
      changes.push_back({kind, choices[0], 1});
    }
    menus.close_menu();
  }
  for (std::uint32_t kind = stock.grouped(); kind < stock.size(); ++kind) {
    meter.spend(std::bit_width<std::uint64_t>(stock.counts[kind]));
    split_in_powers(std::min(stock.counts[kind], menus.capacity / stock.weights[kind]),
                    [&](std::int64_t size) {
                      menus.items.push_back({size * stock.weights[kind], size * stock.values[kind]});
                      menus.close_menu();
                      changes.push_back({kind, none, size});
                    });
  }

  Selection best;
  MenuSolver().solve(menus, meter, best);
  for (const std::uint32_t item : best.items) {
    copies[changes[item].added] += changes[item].copies;
    if (changes[item].removed != none) copies[changes[item].removed] = 0;
  }
  load = {true, std::move(copies), base_value + best.bound};
  return best.status;
}

}  // namespace

std::uint64_t solve(const Problem& problem, const Context& context, Packing& packing, std::int64_t stride) {
  // Unpacking a load is a pass over the items that cannot be stopped. For a million it is quick enough.
  const Allowance allowance(context, Duration(problem.size() > 1'000'000 ? 50 * problem.size() : 0));
  Meter meter(context, allowance.limits(), stride);
  Reservation arrays(meter.memory());
  Reduction reduction(problem);
  std::optional<Load> load;  // Once there is a stock.
  packing.status = Status::infeasible;
  try {
    if (reduction.pack_forced(meter, packing)) {
      // The problem, the stock, the hash table and the answer.
      hold_if_large(arrays, problem.size() * (96 + 16 * problem.dimensions()));
      Stock stock = reduction.make_stock(meter);
      load = {packing.found, {}, stock.positive_value};
      packing.status = stock.dimensions() > 1 ? branch_and_bound(stock, meter, *load)
                       : stock.groups() > 0   ? solve_as_menus(stock, meter, *load)
                                              : solve_as_pieces(stock, meter, *load);
    }
  } catch (const Stopped&) {
    packing.status = Status::limit;
  }
  if (packing.status == Status::infeasible) {
    packing.found = false;
  } else if (load) {
    reduction.unpack(std::move(*load), packing);
  }
  if (packing.status == Status::limit && (!packing.found || greed_may_help(packing.value, packing.bound)))
    improve_greedily(problem, packing);
  return meter.work();
}

}  // namespace brood::knapsack
