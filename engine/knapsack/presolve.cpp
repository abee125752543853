#include "engine/knapsack/presolve.hpp"

#include <algorithm>
#include <bit>

namespace brood::knapsack {

Reduction::Reduction(const Problem& problem)
    : problem_(problem), room_(problem.capacities), group_is_served_(problem.group_count) {}

void Reduction::empty(Packing& packing) const {
  packing.value = 0;
  packing.weights.assign(room_.size(), 0);
  packing.items.clear();
  packing.counts.clear();
  // An array that grows is copied, which cannot be stopped.
  packing.items.reserve(problem_.size());
  packing.counts.reserve(problem_.size());
}

void Reduction::pack(std::uint32_t item, std::int64_t copies, Packing& packing) const {
  packing.items.push_back(item);
  packing.counts.push_back(copies);
  packing.value += copies * problem_.values[item];
  for (std::size_t dimension = 0; dimension < room_.size(); ++dimension)
    packing.weights[dimension] += copies * problem_.weights[dimension][item];
}

bool Reduction::pack_forced(Meter& meter, Packing& packing) {
  empty(packing);
  packing.bound = problem_.most_value;
  std::uint32_t groups_owing = problem_.exactly_one ? problem_.group_count : 0;
  packing.found = problem_.minimums.empty() && groups_owing == 0;
  for (const std::uint32_t item : meter.up_to(problem_.minimums.size())) {
    const std::int64_t copies = problem_.minimums[item];
    if (copies == 0) continue;
    if (copies > problem_.most_copies(item, room_)) return false;
    for (std::size_t dimension = 0; dimension < room_.size(); ++dimension)
      room_[dimension] -= copies * problem_.weights[dimension][item];
    if (const std::uint32_t group = problem_.group(item); group != no_group) {
      if (group_is_served_[group]) return false;
      group_is_served_[group] = true;
      groups_owing -= problem_.exactly_one ? 1 : 0;
    }
    pack(item, copies, packing);
  }
  packing.found = groups_owing == 0;
  return survey_spare(groups_owing, meter, packing);
}

// Sets the bound, and finds the dimensions that bind. False if a group that owes an item has none to give.
bool Reduction::survey_spare(std::uint32_t groups_owing, Meter& meter, Packing& packing) {
  std::vector<bool> can_be_served = group_is_served_;
  std::int64_t bound = packing.value;
  std::vector<std::int64_t> totals(room_.size());
  for (std::size_t item = 0; item < problem_.size(); ++item) {
    meter.spend(room_.size());
    const std::int64_t spare = spare_copies(item);
    for (std::size_t dimension = 0; dimension < room_.size(); ++dimension)
      totals[dimension] += spare * problem_.weights[dimension][item];
    bound += std::max<std::int64_t>(problem_.values[item], 0) * spare;
    const std::uint32_t group = problem_.group(item);
    if (groups_owing == 0 || spare == 0 || group == no_group || can_be_served[group]) continue;
    can_be_served[group] = true;
    --groups_owing;
  }
  packing.bound = bound;
  // A dimension binds unless everything fits it at once.
  for (std::size_t dimension = 0; dimension < room_.size(); ++dimension) {
    if (totals[dimension] > room_[dimension]) binding_.push_back(dimension);
  }
  return groups_owing == 0;
}

// Those that may join the forced copies.
std::int64_t Reduction::spare_copies(std::size_t item) const {
  const std::uint32_t group = problem_.group(item);
  if (group != no_group && group_is_served_[group]) return 0;
  if (problem_.values[item] <= 0 && (group == no_group || !problem_.exactly_one)) return 0;
  return std::min(problem_.count(item) - problem_.minimum(item), problem_.most_copies(item, room_));
}

void Reduction::add_kind(std::size_t item, std::int64_t copies, PresolvedProblem& presolved) {
  kind_of_[item] = static_cast<std::uint32_t>(presolved.size());
  presolved.values.push_back(problem_.values[item]);
  presolved.counts.push_back(copies);
  for (const std::size_t dimension : binding_) presolved.weights.push_back(problem_.weights[dimension][item]);
  if (binding_.empty()) presolved.weights.push_back(0);
}

void Reduction::add_groups(PresolvedProblem& presolved, Meter& meter) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> members;
  members.reserve(problem_.groups.size());
  for (std::uint32_t item = 0; item < problem_.groups.size(); ++item) {
    meter.spend(room_.size());
    if (problem_.groups[item] != no_group && spare_copies(item) != 0)
      members.emplace_back(problem_.groups[item], item);
  }
  meter.sort(members, std::less());
  for (std::size_t place = 0; place < members.size(); ++place) {
    meter.spend(room_.size());
    add_kind(members[place].second, 1, presolved);
    if (place + 1 == members.size() || members[place + 1].first != members[place].first)
      presolved.group_starts.push_back(static_cast<std::uint32_t>(presolved.size()));
  }
}

// Equal items are found by hashing. As one kind, they spare a search from trying each in the other's place.
void Reduction::add_others(PresolvedProblem& presolved, Meter& meter) {
  std::vector<std::uint32_t> slots = meter.filled(std::bit_ceil(2 * problem_.size() + 2), no_kind);
  const int unused_bits = std::countl_zero(slots.size() - 1);
  for (std::size_t item = 0; item < problem_.size(); ++item) {
    meter.spend(room_.size());
    const std::int64_t spare = problem_.group(item) == no_group ? spare_copies(item) : 0;
    if (spare == 0) continue;
    const auto weight_in = [&](std::size_t dimension) { return problem_.weights[dimension][item]; };
    if (std::ranges::none_of(binding_, weight_in)) {
      kind_of_[item] = weightless;
      continue;
    }
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    std::uint64_t hash = problem_.values[item] * odd;
    for (const std::size_t dimension : binding_) hash = (std::rotl(hash, 29) ^ weight_in(dimension)) * odd;
    const auto equals = [&](std::uint32_t kind) {
      return presolved.values[kind] == problem_.values[item] &&
             std::ranges::equal(presolved.weights_of(kind), binding_, {}, {}, weight_in);
    };
    std::size_t slot = hash >> unused_bits;
    while (slots[slot] != no_kind && !equals(slots[slot])) slot = (slot + 1) & (slots.size() - 1);
    if (slots[slot] == no_kind) {
      add_kind(item, spare, presolved);
      slots[slot] = kind_of_[item];
    } else {
      kind_of_[item] = slots[slot];
      presolved.counts[slots[slot]] += spare;
    }
  }
}

PresolvedProblem Reduction::presolve(Meter& meter) {
  PresolvedProblem presolved;
  presolved.exactly_one = problem_.exactly_one;
  for (const std::size_t dimension : binding_) presolved.capacities.push_back(room_[dimension]);
  if (binding_.empty()) presolved.capacities.push_back(0);
  presolved.values.reserve(problem_.size());
  presolved.counts.reserve(problem_.size());
  presolved.weights.reserve(problem_.size() * presolved.dimensions());
  presolved.group_starts.reserve(problem_.group_count + 1);
  meter.resize(kind_of_, problem_.size(), no_kind);
  add_groups(presolved, meter);
  add_others(presolved, meter);
  for (const std::uint32_t kind : meter.up_to(presolved.size()))
    presolved.positive_value += std::max<std::int64_t>(presolved.values[kind], 0) * presolved.counts[kind];
  return presolved;
}

void Reduction::unpack(Solution solution, Packing& packing) const {
  empty(packing);
  packing.found = solution.found;
  packing.bound = solution.bound;
  for (std::uint32_t item = 0; item < problem_.size(); ++item) {
    // Groups and equal items put the kinds out of order.
    constexpr std::size_t ahead = 32;
    if (item + ahead < kind_of_.size() && kind_of_[item + ahead] < solution.copies.size())
      __builtin_prefetch(&solution.copies[kind_of_[item + ahead]]);
    const std::uint32_t kind = kind_of_[item];
    std::int64_t copies = problem_.minimum(item) + (kind == weightless ? spare_copies(item) : 0);
    packing.bound += copies * problem_.values[item];
    if (kind < solution.copies.size() && solution.copies[kind] != 0) {
      const std::int64_t share = std::min(solution.copies[kind], spare_copies(item));
      solution.copies[kind] -= share;
      copies += share;
    }
    if (copies != 0 && solution.found) pack(item, copies, packing);
  }
}

}  // namespace brood::knapsack
