// The multiple-choice knapsack: take at most one item from each menu. With one item a menu it is the 0-1
// knapsack.
//
// One selection is the answer: the most value; then the least weight; then the least weight from the last
// menu, then from the one before, and so on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/status.hpp"
#include "kernels/knapsack/rows.hpp"

namespace brood::knapsack {

using kernels::Item;

// No menu is empty. Within one, weights and values are positive and strictly ascending, and no weight is
// above the capacity. The last items' values sum to less than 2^63, as do their weights.
struct Menus {
  std::vector<Item> items;
  std::vector<std::uint32_t> starts = {0};  // Of each menu in `items`, and one more for the end.
  std::int64_t capacity = 0;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Item> operator[](std::size_t menu) const {
    return {items.data() + starts[menu], items.data() + starts[menu + 1]};
  }

  void reset(std::int64_t new_capacity) {
    items.clear();
    starts.assign(1, 0);
    capacity = new_capacity;
  }
  void reserve(std::size_t menus, std::size_t all_items) {
    starts.reserve(menus + 1);
    items.reserve(all_items);
  }
  // Makes a menu of the items added since the last. False if there are none.
  bool close_menu() {
    if (items.size() == starts.back()) return false;
    starts.push_back(static_cast<std::uint32_t>(items.size()));
    return true;
  }
};

struct Selection {
  Status status = Status::optimal;  // Or limit, with the best found.
  std::int64_t value = 0;
  std::int64_t weight = 0;
  std::int64_t bound = 0;            // No selection has more value.
  std::vector<std::uint32_t> items;  // Places in Menus::items, ascending.

  void clear() {
    status = Status::optimal;
    bound = 0;
    drop_all();
  }
  void drop_all() {
    value = weight = 0;
    items.clear();
  }
  void take(const Menus& menus, std::uint32_t item) {
    items.push_back(item);
    value += menus.items[item].value;
    weight += menus.items[item].weight;
  }
};

// The best selection if there is one of this much value within this weight, which bounds have shown to be the
// most value and, for it, the least weight. A method that gets there can leave the later menus alone.
struct Ceiling {
  std::int64_t value;
  std::int64_t weight;
};

}  // namespace brood::knapsack
