// A bin packing as it was read, and the options that say how to read one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/families/binpack/problem.hpp"
#include "engine/sheet/columns.hpp"

namespace brood::binpack {

using sheet::Decimal;

inline constexpr std::uint64_t most_items = 1'000'000;
inline constexpr std::int64_t copy_limit = 1'000'000'000;  // Of all items together.

enum class Layout { automatic, bpplib, orlib, csv, jsonl };

struct Reading {
  Layout layout = Layout::automatic;
  int decimals = sheet::no_rounding;
  std::string kerf;  // As it was typed; empty for none.
  // For CSV. An empty name stands for the usual column.
  std::optional<sheet::ColumnAmount> capacity;
  sheet::Mark mark = sheet::Mark::automatic;
  sheet::Cells columns;  // The names of columns that have no header.
  std::string name, count;

  bool expects_csv() const { return layout == Layout::csv || capacity; }
};

struct Instance {
  Problem problem;  // Its numbers are the file's times 10^places.
  int places = 0;
  bool was_rounded = false;
  std::string label;
  // Of a spreadsheet.
  std::optional<std::string> how_read;
  std::string warning;             // Empty if its reading leaves no doubt.
  std::vector<std::string> names;  // Empty if no column names the items.

  Decimal as_given(std::int64_t number) const { return {number, places}; }
};

}  // namespace brood::binpack
