#include "engine/knapsack/menu_solver.hpp"

#include <algorithm>

namespace brood::knapsack {
namespace {

// The sum of each menu's heaviest item.
Item heaviest_of(const Menus& menus) {
  Item sum = {0, 0};
  const auto add = [&](Item item) { sum = {sum.weight + item.weight, sum.value + item.value}; };
  if (menus.items.size() == menus.size()) {
#pragma GCC unroll 4
    for (const Item item : menus.items) add(item);
  } else {
    for (std::size_t menu = 0; menu < menus.size(); ++menu) add(menus[menu].back());
  }
  return sum;
}

}  // namespace

void MenuSolver::solve(const Menus& menus, Meter& meter, Selection& best, Method method) {
  const Item all = heaviest_of(menus);
  best.clear();
  best.bound = all.value;
  bool sifted = false;
  try {
    sifted = method == Method::automatic && sieve_.sift(menus, all, meter);
    solve_sifted(sifted ? sieve_.kept() : menus, sifted ? heaviest_of(sieve_.kept()) : all, meter, best,
                 method);
    best.bound = best.value;
  } catch (const Stopped&) {
    best.status = Status::limit;
  }
  if (!sifted) return;
  for (std::uint32_t& item : best.items) item = sieve_.origin(item);
}

// `best` is a selection with a true bound wherever this may be stopped.
void MenuSolver::solve_sifted(const Menus& menus, Item all, Meter& meter, Selection& best, Method method) {
  if (all.weight <= menus.capacity) {
    best.items.reserve(menus.size());
    for (const std::uint32_t menu : meter.up_to(menus.size())) best.take(menus, menus.starts[menu + 1] - 1);
    return;
  }
  // A row of a few vectors costs less than pricing its item does.
  const bool narrow = menus.capacity < 400 && cells_of(menus.items.size(), menus.capacity) <
                                                  (all.value <= INT16_MAX ? 64'000 : 24'000);
  if (method == Method::whole_table || (method == Method::automatic && narrow)) {
    if (table_.solve(menus, {all.value, 0}, meter, best)) return;
  }

  relaxation_.relax(menus, all, meter);
  best.bound = std::min(all.value, relaxation_.bound());
  relaxation_.fill_greedily(menus, meter, best);
  // Cores of growing size raise the best value, which settles more menus, until the rest can be solved at
  // once.
  constexpr double cheap_cells = 100'000;
  std::int64_t last_value = 0;
  for (std::size_t size = 16;; size *= 3) {
    relaxation_.settle_doubts(best, meter);
    const std::span<const Doubt> doubts = relaxation_.doubts();
    const bool last = doubts.size() <= 2 * size || relaxation_.gap_above(best) < relaxation_.price().weight ||
                      (size > 100 && best.value == last_value) ||
                      (method == Method::automatic && cells_of(doubts.size(), menus.capacity) < cheap_cells);
    last_value = best.value;
    const std::span<const Doubt> core = last ? doubts : core_.choose(menus, relaxation_, size, best, meter);
    core_.solve(menus, relaxation_, core, method, table_, meter, best);
    if (last) return;
  }
}

}  // namespace brood::knapsack
