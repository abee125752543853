// A knapsack as it was read, and the options that say how to read one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/scan.hpp"
#include "engine/families/knapsack/what_if/steps.hpp"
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

// The value of --capacity, --at-least or --exactly.
struct ColumnLimit : sheet::ColumnAmount {
  Sense sense = Sense::at_most;
};

// As it was typed. The ends are empty if no range was given.
struct SweepOption {
  std::string column, from, to;
};

struct Reading {
  Layout layout = Layout::automatic;
  GroupRule groups = GroupRule::at_most_one;
  int decimals = no_rounding;
  std::vector<std::string> columns;  // The names of columns that have no header.
  // For CSV. An empty name stands for the usual column.
  sheet::Mark mark = sheet::Mark::automatic;
  std::vector<ColumnLimit> capacities;
  std::string value, name, count, minimum, group, required, excluded;
  bool minimize = false;
  // What-ifs.
  std::int64_t best = 0;
  std::vector<std::string> why;
  std::optional<SweepOption> sweep;

  bool has_weight_first() const { return !columns.empty() && starts_with_word(columns[0], "weight"); }
  bool asks_what_if() const { return best != 0 || !why.empty() || sweep; }
  bool expects_csv() const {
    return layout == Layout::csv || !capacities.empty() ||
           !(value + name + count + minimum + group + required + excluded).empty();
  }
};

// What a spreadsheet calls things.
struct Captions {
  std::string name, value;
  std::vector<std::string> weights;
  std::vector<std::string> items;  // Empty if no column names them.
  bool has_objective = true;       // If not, the value only repeats a weight.
};

// The what-ifs to answer.
struct Questions {
  std::size_t best = 0;            // So many packings, in order.
  std::vector<std::uint32_t> why;  // Items to decide the other way.
  std::optional<SweepRange> sweep;

  bool empty() const { return best == 0 && why.empty() && !sweep; }
};

struct Instance {
  // Empty if no column names the items.
  std::span<const std::string> item_names() const;
  // The item's name, or else its index. The same for a dimension.
  std::string caption_of(std::size_t item) const;
  std::string caption_of_dimension(std::size_t dimension) const;

  // Its numbers are the file's times a power of ten, so many places for the values and for each dimension.
  Problem problem;
  Rules rules;
  bool is_plain = true;  // It has no side rule and no negative weight.
  Questions questions;
  int value_places = 0;
  std::vector<int> weight_places;
  std::vector<Decimal> capacities;  // As given.
  // Under --decimals: each weight's Decimal::remainder, by dimension.
  std::vector<std::vector<std::int64_t>> remainders;
  std::vector<std::string> group_names;  // Of a record whose conflicts are named.
  std::string label;
  std::vector<std::string> remarks;  // On how it was read.
  bool order_assumed = false;        // Nothing said that values stand before weights.
  std::optional<Captions> captions;
};

}  // namespace brood::knapsack
