// A knapsack as it was read, and the options that say how to read one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/scan.hpp"
#include "engine/knapsack/problem.hpp"
#include "engine/sheet/columns.hpp"

namespace brood::knapsack {

using sheet::Cells;
using sheet::Column;
using sheet::Decimal;
using sheet::no_rounding;
using sheet::read_decimal;
using sheet::starts_with_number;

inline constexpr std::uint64_t most_items = 10'000'000;
inline constexpr std::uint64_t most_dimensions = 100;

enum class Layout { automatic, plain, jooken, pisinger, orlib, orlib2, csv, jsonl };
enum class GroupRule { at_most_one, exactly_one };

struct Reading {
  Layout layout = Layout::automatic;
  GroupRule groups = GroupRule::at_most_one;
  int decimals = no_rounding;
  std::vector<std::string> columns;  // The names of columns that have no header.
  // For CSV. An empty name stands for the usual column.
  sheet::Mark mark = sheet::Mark::automatic;
  std::vector<sheet::ColumnAmount> capacities;
  std::string value, name, count, minimum, group;

  bool has_weight_first() const { return !columns.empty() && starts_with_word(columns[0], "weight"); }
  bool expects_csv() const {
    return layout == Layout::csv || !capacities.empty() || !(value + name + count + minimum + group).empty();
  }
};

// What a spreadsheet calls things.
struct Captions {
  std::string name, value;
  std::vector<std::string> weights;
  std::vector<std::string> items;  // Empty if no column names them.
};

struct Instance {
  // Its numbers are the file's times a power of ten, so many places for the values and for each dimension.
  Problem problem;
  int value_places = 0;
  std::vector<int> weight_places;
  std::vector<Decimal> capacities;  // As given.
  // Under --decimals: each weight's Decimal::remainder, by dimension.
  std::vector<std::vector<std::int64_t>> remainders;
  std::string label;
  std::vector<std::string> remarks;  // On how it was read.
  bool order_assumed = false;        // Nothing said that values stand before weights.
  std::optional<Captions> captions;
};

}  // namespace brood::knapsack
