#include "engine/families/knapsack/item_names.hpp"

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::knapsack {
namespace {

std::string in_lower_case(std::string_view name) {
  std::string lowered(name);
  std::ranges::transform(lowered, lowered.begin(), to_lower);
  return lowered;
}

}  // namespace

ItemNames::ItemNames(std::span<const std::string> names) {
  for (std::uint32_t item = 0; item < names.size(); ++item) {
    const auto add = [&](auto& map, const std::string& name) {
      if (const auto [entry, is_new] = map.try_emplace(name, item); !is_new) entry->second = several;
    };
    add(exact_, names[item]);
    add(lowered_, in_lower_case(names[item]));
  }
}

std::optional<std::uint32_t> ItemNames::find(std::string_view name, const char* where) const {
  auto entry = exact_.find(std::string(name));
  if (entry == exact_.end()) {
    entry = lowered_.find(in_lower_case(name));
    if (entry == lowered_.end()) return std::nullopt;
  }
  if (entry->second == several) throw BadRecord(where, "several items are called ", excerpt(name));
  return entry->second;
}

std::vector<std::uint32_t> ItemNames::find_all(std::string_view cell, std::string_view column,
                                               const char* where) const {
  if (cell.empty()) return {};
  if (const std::optional<std::uint32_t> item = find(cell, where)) return {*item};
  if (cell == "-" || equals_word(cell, "none")) return {};
  // Beside another separator, a comma may be part of a name.
  const std::string_view separators = cell.find_first_of(";|\n") == cell.npos ? "," : ";|\n";
  if (cell.find_first_of(separators) == cell.npos)
    throw BadRecord(where, "the column ", excerpt(column), " names ", excerpt(cell),
                    ", but no item is called so");
  std::vector<std::uint32_t> items;
  while (!cell.empty()) {
    const std::string_view name = cell.substr(0, cell.find_first_of(separators));
    cell.remove_prefix(std::min(name.size() + 1, cell.size()));
    for (const std::uint32_t item : find_all(trim(name), column, where)) items.push_back(item);
  }
  return items;
}

}  // namespace brood::knapsack
