// The multiple-choice knapsack: take at most one item from each class. With one item a class it is the 0-1
// knapsack.
//
// One selection is the answer: the most value; then the least weight; then the least weight from the last
// class, then from the one before, and so on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/status.hpp"
#include "kernels/knapsack/rows.hpp"

namespace brood::knapsack {

using kernels::Item;

// No class is empty. Within one, weights and values are positive and strictly ascending, and no weight is
// above the capacity. The last items' values sum to less than 2^63, as do their weights.
struct ItemClasses {
  std::vector<Item> items;
  std::vector<std::uint32_t> starts = {0};  // Of each class in `items`, and one more for the end.
  std::int64_t capacity = 0;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Item> operator[](std::size_t item_class) const {
    return {items.data() + starts[item_class], items.data() + starts[item_class + 1]};
  }

  void reset(std::int64_t new_capacity) {
    items.clear();
    starts.assign(1, 0);
    capacity = new_capacity;
  }
  void reserve(std::size_t classes, std::size_t all_items) {
    starts.reserve(classes + 1);
    items.reserve(all_items);
  }
  // Makes a class of the items added since the last. False if there are none.
  bool close_class() {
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
  std::vector<std::uint32_t> items;  // Places in ItemClasses::items, ascending.

  void clear() {
    status = Status::optimal;
    bound = 0;
    drop_all();
  }
  void drop_all() {
    value = weight = 0;
    items.clear();
  }
  void take(const ItemClasses& classes, std::uint32_t item) {
    items.push_back(item);
    value += classes.items[item].value;
    weight += classes.items[item].weight;
  }
};

// The best selection if there is one of this much value within this weight, which bounds have shown to be the
// most value and, for it, the least weight. A method that gets there can leave the later classes alone.
struct Ceiling {
  std::int64_t value;
  std::int64_t weight;
};

}  // namespace brood::knapsack
