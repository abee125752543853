#include "engine/knapsack/dive.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace brood::knapsack {
namespace {

constexpr Int128 no_reduced_cost = -(Int128{1} << 126);

}  // namespace

Dive::Dive(const PresolvedProblem& presolved, std::int64_t to_beat, std::int64_t value_step, Meter& meter)
    : presolved_(presolved),
      to_beat_(to_beat),
      value_step_(value_step),
      meter_(meter),
      simplex_(presolved, meter),
      group_of_(meter.filled(presolved.size(), no_group)),
      prices_(presolved.dimensions()),
      reduced_costs_(meter.filled<Int128>(presolved.size())),
      moved_(meter.filled<std::int64_t>(presolved.size())) {
  open_.reserve(presolved.size());
  for (const std::uint32_t group : meter.up_to(presolved.groups()))
    std::fill(group_of_.begin() + presolved.group_starts[group],
              group_of_.begin() + presolved.group_starts[group + 1], group);
}

void Dive::run(std::vector<Box>& boxes, std::size_t most_nodes) {
  const std::size_t box_bytes = 2 * presolved_.size() * sizeof(std::int64_t);
  Reservation new_boxes(meter_.memory());
  for (std::size_t node = 0; node < most_nodes && !boxes.empty(); ++node) {
    Box& box = boxes.back();
    if (box.bound <= to_beat_ || !open_box(box)) {
      boxes.pop_back();
      continue;
    }
    simplex_.solve(open_, box.ranges, room_, group_is_served_);
    if (price_box(box)) round(box, node % 16 == 0);
    if (box.bound <= to_beat_ || open_.empty()) {
      boxes.pop_back();
      continue;
    }
    hold(new_boxes, boxes.size() * box_bytes);
    if (narrow(box)) boxes.push_back(split(box));
  }
}

// Packs the least copies, and cuts each range to what still fits. False if the box holds no solution.
bool Dive::open_box(Box& box) {
  meter_.spend(presolved_.weights.size());
  value_ = 0;
  room_ = presolved_.capacities;
  group_is_served_.assign(presolved_.groups(), false);
  for (const std::uint32_t kind : meter_.up_to(presolved_.size())) {
    const std::int64_t copies = box.least[kind];
    if (copies == 0) continue;
    value_ += copies * presolved_.values[kind];
    for (std::size_t row = 0; row < room_.size(); ++row)
      room_[row] -= copies * presolved_.weights_of(kind)[row];
    if (group_of_[kind] == no_group) continue;
    if (group_is_served_[group_of_[kind]]) return false;
    group_is_served_[group_of_[kind]] = true;
  }
  if (std::ranges::min(room_) < 0) return false;
  open_.clear();
  for (const std::uint32_t kind : meter_.up_to(presolved_.size())) {
    std::int64_t& range = box.ranges[kind];
    if (group_of_[kind] != no_group && group_is_served_[group_of_[kind]]) range = 0;
    for (std::size_t row = 0; row < room_.size() && range != 0; ++row) {
      const std::int64_t weight = presolved_.weights_of(kind)[row];
      if (range * weight > room_[row]) range = room_[row] / weight;
    }
    if (range != 0) open_.push_back(kind);
  }
  for (const std::uint32_t group : meter_.up_to(presolved_.exactly_one ? presolved_.groups() : 0)) {
    const auto first = box.ranges.begin() + presolved_.group_starts[group];
    const auto end = box.ranges.begin() + presolved_.group_starts[group + 1];
    if (!group_is_served_[group] && std::find(first, end, 1) == end) return false;
  }
  return true;
}

// Lowers the box's bound. False if that rules it out.
bool Dive::price_box(Box& box) {
  // Any prices are sound, so wild ones are tamed. No sum below is larger than `size`, nor is any price.
  const auto price = [&](std::size_t row) {
    return simplex_.price(row) > 0 ? std::min(simplex_.price(row), 0x1p90) : 0;
  };
  double size = 0x1p65;
  for (std::size_t row = 0; row < room_.size(); ++row)
    size += price(row) * (static_cast<double>(room_[row]) + 1) * static_cast<double>(open_.size() + 1);
  const int spare_bits = 122 - std::ilogb(size);
  const Int128 one = Int128{1} << std::max(spare_bits, 0);
  Int128 bound = value_ * one;
  for (std::size_t row = 0; row < room_.size(); ++row) {
    prices_[row] = static_cast<Int128>(std::ldexp(price(row), spare_bits));
    bound += prices_[row] * room_[row];
  }
  group_reduced_costs_.clear();
  meter_.resize(group_reduced_costs_, presolved_.groups(), presolved_.exactly_one ? no_reduced_cost : 0);
  for (const std::uint32_t kind : meter_.over(open_)) {
    Int128 reduced_cost = presolved_.values[kind] * one;
    for (std::size_t row = 0; row < room_.size(); ++row)
      reduced_cost -= prices_[row] * presolved_.weights_of(kind)[row];
    reduced_costs_[kind] = reduced_cost;
    if (group_of_[kind] != no_group) {
      group_reduced_costs_[group_of_[kind]] = std::max(group_reduced_costs_[group_of_[kind]], reduced_cost);
    } else if (reduced_cost > 0) {
      bound += reduced_cost * box.ranges[kind];
    }
  }
  for (std::size_t group = 0; group < presolved_.groups(); ++group)
    bound += group_is_served_[group] ? 0 : group_reduced_costs_[group];

  Int128 whole = bound >> std::max(spare_bits, 0);
  whole -= (whole % value_step_ + value_step_) % value_step_;
  box.bound = static_cast<std::int64_t>(std::clamp<Int128>(whole, INT64_MIN, box.bound));
  gap_ = bound - (Int128{to_beat_} + 1) * one;
  return box.bound > to_beat_;
}

std::int64_t Dive::rounded_down(std::uint32_t kind, const Box& box) const {
  const double copies = simplex_.copies(kind) + 1e-6;
  if (copies >= static_cast<double>(box.ranges[kind])) return box.ranges[kind];
  return copies >= 1 ? static_cast<std::int64_t>(copies) : 0;
}

// Tries the program's point, rounded down; with `fill`, topped up greedily. All is checked in whole numbers.
void Dive::round(const Box& box, bool fill) {
  std::int64_t value = value_;
  for (const std::uint32_t kind : meter_.over(open_))
    value += rounded_down(kind, box) * presolved_.values[kind];
  if (!fill && value <= to_beat_) return;

  value = value_;
  std::vector<std::int64_t> copies, room = room_;
  meter_.copy(box.least, copies);
  std::vector<bool> served = group_is_served_;
  const auto add = [&](std::uint32_t kind, std::int64_t more) {
    if (more == 0 || (group_of_[kind] != no_group && served[group_of_[kind]])) return;
    meter_.spend(room.size());
    const std::span<const std::int64_t> weights = presolved_.weights_of(kind);
    for (std::size_t row = 0; row < room.size(); ++row) {
      if (more * weights[row] > room[row]) more = room[row] / weights[row];
    }
    for (std::size_t row = 0; row < room.size(); ++row) room[row] -= more * weights[row];
    copies[kind] += more;
    value += more * presolved_.values[kind];
    if (more != 0 && group_of_[kind] != no_group) served[group_of_[kind]] = true;
  };
  for (const std::uint32_t kind : meter_.over(open_)) add(kind, rounded_down(kind, box));
  std::vector<std::uint32_t> order;
  meter_.copy(open_, order);
  meter_.sort(order, [&](std::uint32_t a, std::uint32_t b) {
    return std::tie(reduced_costs_[b], a) < std::tie(reduced_costs_[a], b);
  });
  for (const std::uint32_t kind : meter_.over(order))
    add(kind, box.least[kind] + box.ranges[kind] - copies[kind]);
  if (value <= to_beat_ || (presolved_.exactly_one && std::ranges::find(served, false) != served.end()))
    return;
  to_beat_ = value;
  best_ = std::move(copies);
}

// Each copy that goes against its reduced cost comes off the bound, so the gap limits their number. False if
// the box must be priced again before it is split.
bool Dive::narrow(Box& box) {
  bool any_open = false;
  for (const std::uint32_t kind : meter_.over(open_)) {
    std::int64_t& range = box.ranges[kind];
    moved_[kind] = 0;
    const Int128 reduced_cost = reduced_costs_[kind], loss = reduced_cost < 0 ? -reduced_cost : reduced_cost;
    if (group_of_[kind] != no_group) {
      if (group_reduced_costs_[group_of_[kind]] - reduced_cost > gap_) range = 0;
    } else if (loss * range > gap_) {
      const auto allowed = loss > gap_ ? 0 : static_cast<std::int64_t>(gap_ / loss);
      if (reduced_cost > 0) box.least[kind] += moved_[kind] = range - allowed;
      range = allowed;
    }
    any_open |= range != 0;
  }
  return any_open;
}

// Parts the box at the kind whose fraction is worth most, and returns the part nearer the program's point.
// Where rounding hides every fraction, it halves the range that is worth most.
Box Dive::split(Box& box) const {
  std::uint32_t chosen = 0;
  std::int64_t cut = 0;  // The lower part's range.
  bool upper_first = true;
  std::pair<bool, double> most = {false, -1};
  for (const std::uint32_t kind : meter_.over(open_)) {
    const std::int64_t range = box.ranges[kind];
    if (range == 0) continue;
    const double copies = simplex_.copies(kind) - static_cast<double>(moved_[kind]);
    const double fraction = copies - std::floor(copies), distance = std::min(fraction, 1 - fraction);
    const bool fractional = copies > 0 && copies < static_cast<double>(range) && distance > 1e-6;
    const double worth = std::abs(static_cast<double>(presolved_.values[kind])) + 1;
    const std::pair score = {fractional, worth * (fractional ? distance : static_cast<double>(range))};
    if (score <= most) continue;
    most = score;
    chosen = kind;
    cut = fractional ? static_cast<std::int64_t>(copies) : (range - 1) / 2;
    upper_first = copies > static_cast<double>(cut) + 0.5;
  }
  Box other = {{}, {}, box.bound};
  meter_.copy(box.least, other.least);
  meter_.copy(box.ranges, other.ranges);
  Box &lower = upper_first ? box : other, &upper = upper_first ? other : box;
  lower.ranges[chosen] = cut;
  upper.least[chosen] += cut + 1;
  upper.ranges[chosen] -= cut + 1;
  return other;
}

}  // namespace brood::knapsack
