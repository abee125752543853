#include "engine/knapsack/multiple_choice_solver.hpp"

#include <algorithm>

namespace brood::knapsack {
namespace {

// The sum of each class's heaviest item.
Item heaviest_of(const ItemClasses& classes) {
  Item sum = {0, 0};
  const auto add = [&](Item item) { sum = {sum.weight + item.weight, sum.value + item.value}; };
  if (classes.items.size() == classes.size()) {
#pragma GCC unroll 4
    for (const Item item : classes.items) add(item);
  } else {
    for (std::size_t item_class = 0; item_class < classes.size(); ++item_class)
      add(classes[item_class].back());
  }
  return sum;
}

}  // namespace

void MultipleChoiceSolver::solve(const ItemClasses& classes, Meter& meter, Selection& best, Method method) {
  const Item all = heaviest_of(classes);
  best.clear();
  best.bound = all.value;
  bool sifted = false;
  try {
    sifted = method == Method::automatic && prefilter_.filter(classes, all, meter);
    solve_filtered(sifted ? prefilter_.kept() : classes, sifted ? heaviest_of(prefilter_.kept()) : all, meter,
                   best, method);
    best.bound = best.value;
  } catch (const Stopped&) {
    best.status = Status::limit;
  }
  if (!sifted) return;
  for (std::uint32_t& item : best.items) item = prefilter_.origin(item);
}

// `best` is a selection with a true bound wherever this may be stopped.
void MultipleChoiceSolver::solve_filtered(const ItemClasses& classes, Item all, Meter& meter, Selection& best,
                                          Method method) {
  if (all.weight <= classes.capacity) {
    best.items.reserve(classes.size());
    for (const std::uint32_t item_class : meter.up_to(classes.size()))
      best.take(classes, classes.starts[item_class + 1] - 1);
    return;
  }
  // A row of a few vectors costs less than pricing its item does.
  const bool narrow = classes.capacity < 400 && cells_of(classes.items.size(), classes.capacity) <
                                                    (all.value <= INT16_MAX ? 64'000 : 24'000);
  if (method == Method::whole_table || (method == Method::automatic && narrow)) {
    if (table_.solve(classes, {all.value, 0}, meter, best)) return;
  }

  relaxation_.relax(classes, all, meter);
  best.bound = std::min(all.value, relaxation_.bound());
  relaxation_.fill_greedily(classes, meter, best);
  // Cores of growing size raise the best value, which settles more classes, until the rest can be solved at
  // once.
  constexpr double cheap_cells = 100'000;
  std::int64_t last_value = 0;
  for (std::size_t size = 16;; size *= 3) {
    relaxation_.fix_classes(best, meter);
    const std::span<const FreeClass> free_classes = relaxation_.free_classes();
    const bool last =
        free_classes.size() <= 2 * size || relaxation_.gap_above(best) < relaxation_.price().weight ||
        (size > 100 && best.value == last_value) ||
        (method == Method::automatic && cells_of(free_classes.size(), classes.capacity) < cheap_cells);
    last_value = best.value;
    const std::span<const FreeClass> core =
        last ? free_classes : core_.choose(classes, relaxation_, size, best, meter);
    core_.solve(classes, relaxation_, core, method, table_, meter, best);
    if (last) return;
  }
}

}  // namespace brood::knapsack
