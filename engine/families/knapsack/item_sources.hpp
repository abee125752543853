// Where a record's items stand and what they are called, for messages.
#pragma once

#include <span>
#include <string>

#include "engine/core/errors.hpp"

namespace brood::knapsack {

struct ItemSources {
  // Either has an entry for each item, or is empty.
  std::span<const char* const> rows;
  std::span<const std::string> names;

  const char* where(std::size_t item) const { return rows.empty() ? nullptr : rows[item]; }
  std::string name(std::size_t item) const {
    return names.empty() || names[item].empty() ? concat("item ", item) : excerpt(names[item]);
  }
};

}  // namespace brood::knapsack
