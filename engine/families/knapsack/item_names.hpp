// Finds a spreadsheet's items by the names that rules and options give them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace brood::knapsack {

// A call throws BadRecord for a name that several items have. `where` points to the line for the message.
class ItemNames {
 public:
  explicit ItemNames(std::span<const std::string> names);

  // Letter case counts only where it tells two items apart.
  std::optional<std::uint32_t> find(std::string_view name, const char* where) const;
  // The items of a cell: one name, or several with semicolons, commas, bars or line ends between them. Throws
  // BadRecord for an unknown one; `column` is the cell's.
  std::vector<std::uint32_t> find_all(std::string_view cell, std::string_view column,
                                      const char* where) const;

 private:
  static constexpr std::uint32_t several = UINT32_MAX;

  std::unordered_map<std::string, std::uint32_t> exact_, lowered_;
};

}  // namespace brood::knapsack
