// A linear relaxation in integers. Every solution that is still sought gives each column a whole value that
// satisfies all the rows, and has the objective that the costs say.
#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "engine/cp/trail.hpp"

namespace brood::cp {

// The part of a variable above `base`, cut off at `width`. That is the whole variable, or with a width of 1,
// any literal on it. A column on view 0 is auxiliary: it lies within 0..1, and the solver does not have it.
struct Column {
  View view;
  Value base;
  Value width;

  bool is_auxiliary() const { return view == 0; }
  // For a value from 1 to the width.
  Lit at_least(Value value) const { return {view, base + value}; }
  Lit at_most(Value value) const { return ~at_least(value + 1); }
  Value of(Value variable) const { return std::clamp(variable, base, base + width) - base; }
  Range bounds(const Trail& trail) const {
    return is_auxiliary() ? Range{0, 1} : Range{of(trail.min(view)), of(trail.max(view))};
  }
  Range root_bounds(const Trail& trail) const {
    return is_auxiliary() ? Range{0, 1} : Range{of(trail.root_min(view)), of(trail.root_max(view))};
  }
  auto operator<=>(const Column&) const = default;
};

struct Coefficient {
  int column;
  Value weight;

  bool operator==(const Coefficient&) const = default;
};

// No sum of a row's terms, nor of the costs, is larger than this.
inline constexpr Value largest_activity = Value{1} << 56;

// lower <= terms <= upper. A side that says nothing stands at the least or the greatest sum.
struct Row {
  std::vector<Coefficient> terms;  // By ascending column.
  Value lower = 0;
  Value upper = 0;
  bool has_lower = false;
  bool has_upper = false;

  double activity(std::span<const double> values) const {
    double sum = 0;
    for (const auto& [column, weight] : terms) sum += static_cast<double>(weight) * values[column];
    return sum;
  }
  double violation(std::span<const double> values) const {
    const double sum = activity(values);
    return std::max(static_cast<double>(lower) - sum, sum - static_cast<double>(upper));
  }
  double norm() const;
};

// A sum on its way to being a row. Columns may be repeated.
struct LinearSum {
  struct Part {
    int column;
    Wide weight;
  };

  std::vector<Part> parts;
  Wide constant = 0;
  bool usable = true;  // Otherwise something in it was too wide to relax.

  void add(Wide factor, const LinearSum& other);
  // Orders the parts by column, and leaves one for each.
  void merge();
};

// The arcs of a circuit through all of its nodes.
struct Tour {
  struct Arc {
    int from;
    int to;
    LinearSum used;
  };

  int nodes;
  std::vector<Arc> arcs;
};

// terms <= upper, in a form that every worker can read.
struct PortableCut {
  std::vector<std::pair<Column, Value>> terms;
  Value upper;
};

struct LinearModel {
  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<Value> costs;  // By column.
  Wide offset = 0;           // The objective, less the costs.
  bool has_objective = false;
  std::vector<Tour> tours;
  double coverage = 1;     // The share of the model's constraints that it holds.
  bool left_wide = false;  // Some variable was left out for its width.

  // The least and the greatest value, over the whole width of each column.
  std::pair<Wide, Wide> range_of(const LinearSum& sum) const;

  // The row for `sum <= 0`, or for `sum = 0`, with its common divisor taken out. None if it says nothing or
  // is too large.
  std::optional<Row> make_row(LinearSum sum, bool equation = false) const;
};

}  // namespace brood::cp
