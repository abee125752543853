#include "engine/families/knapsack/rules/ranges.hpp"

#include <algorithm>

#include "engine/core/errors.hpp"

namespace brood::knapsack {
namespace {

// One side of a dimension: its weights times the sign sum to at most its capacity times the sign.
struct Side {
  const std::vector<std::int64_t>& weights;
  int sign;
  Int128 capacity;

  Int128 weight(std::size_t item) const { return Int128{sign} * weights[item]; }

  // The least or the most that the weights can sum to; nothing if that has no end, or is too large to use.
  std::optional<Int128> extreme(const Ranges& ranges, bool most) const {
    constexpr Int128 too_large = Int128{1} << 120;
    Int128 sum = 0;
    for (std::size_t item = 0; item < weights.size(); ++item) {
      if (weights[item] == 0) continue;
      const std::int64_t copies = (weight(item) > 0) == most ? ranges.high[item] : ranges.low[item];
      sum += weight(item) * copies;
      if (copies == any_number || sum > too_large || sum < -too_large) return std::nullopt;
    }
    return sum;
  }
};

// No item has more copies than fit when all others weigh their least. False if not even those fit.
bool limit_by_room(const Side& side, Ranges& ranges) {
  const std::optional<Int128> least = side.extreme(ranges, false);
  if (!least) return true;
  const Int128 room = side.capacity - *least;
  if (room < 0) return false;
  for (std::size_t item = 0; item < ranges.low.size(); ++item) {
    if (side.weight(item) * (ranges.high[item] - ranges.low[item]) > room)
      ranges.high[item] = static_cast<std::int64_t>(ranges.low[item] + room / side.weight(item));
  }
  return true;
}

// Copies that gain nothing are only of use to meet a rule. Those beyond what meets every rule, whatever else
// is taken, can be left out at no loss.
void limit_by_need(const Problem& problem, const Rules& rules, const std::vector<Side>& sides,
                   std::int64_t spare, Ranges& ranges) {
  std::vector<Int128> needs(problem.size());  // Beyond the lower bounds.
  for (const auto& [item, needed] : rules.requirements) needs[needed] = ranges.low[needed] == 0 ? 1 : 0;
  for (const Side& side : sides) {
    const std::optional<Int128> most = side.extreme(ranges, true);
    for (std::size_t item = 0; item < problem.size(); ++item) {
      const Int128 help = -side.weight(item);
      if (help > 0)
        needs[item] =
            std::max<Int128>(needs[item], most ? (*most - side.capacity + help - 1) / help : any_number);
    }
  }
  for (std::size_t item = 0; item < problem.size(); ++item) {
    if (rules.direction() * problem.values[item] > 0 ||
        (problem.exactly_one && problem.group(item) != no_group))
      continue;
    ranges.high[item] = static_cast<std::int64_t>(
        std::min<Int128>(ranges.high[item], ranges.low[item] + needs[item] + spare));
  }
}

void check_range_totals(const Problem& problem, const Rules& rules, const Ranges& ranges,
                        const ItemSources& sources) {
  if (const auto endless = std::ranges::find(ranges.high, any_number); endless != ranges.high.end()) {
    const std::size_t item = endless - ranges.high.begin();
    // An amount to reach, with nothing to stop at, is most often a question of the least cost.
    const bool may_be_cost = !rules.minimize && problem.values[item] > 0 &&
                             std::ranges::find(rules.senses, Sense::at_least) != rules.senses.end();
    throw BadRecord(sources.where(item), "no rule by itself limits the copies of ", sources.name(item),
                    ", so the optimum may be unbounded; give it a count",
                    may_be_cost ? ", or give --minimize if the value is a cost" : "");
  }
  const auto check = [&](const std::vector<std::int64_t>& numbers, std::string_view what) {
    Int128 total = 0;
    for (std::size_t item = 0; item < numbers.size(); ++item) {
      total += Int128{std::abs(numbers[item])} * ranges.high[item];
      if (total >= INT64_MAX)
        throw BadRecord(sources.where(item), "at ", sources.name(item), " the total of the ", what,
                        " overflows the limit of 2^63 - 1");
    }
  };
  check(problem.values, "values");
  for (const std::vector<std::int64_t>& weights : problem.weights) check(weights, "weights");
}

}  // namespace

std::optional<Ranges> find_ranges(const Problem& problem, const Rules& rules, std::int64_t spare,
                                  const ItemSources& sources) {
  Ranges ranges;
  for (std::size_t item = 0; item < problem.size(); ++item) {
    ranges.low.push_back(problem.minimum(item));
    ranges.high.push_back(std::min(problem.count(item), problem.group(item) == no_group ? any_number : 1));
    if (ranges.low[item] > ranges.high[item]) return std::nullopt;
  }
  std::vector<Side> sides;
  for (std::size_t row = 0; row < problem.dimensions(); ++row) {
    if (rules.sense(row) != Sense::at_least)
      sides.push_back({problem.weights[row], 1, problem.capacities[row]});
    if (rules.sense(row) != Sense::at_most)
      sides.push_back({problem.weights[row], -1, -Int128{problem.capacities[row]}});
  }
  // A range that has become finite may let another follow.
  for (std::ptrdiff_t endless = -1, before = -2; endless != before && endless != 0;) {
    for (const Side& side : sides) {
      if (!limit_by_room(side, ranges)) return std::nullopt;
    }
    limit_by_need(problem, rules, sides, spare, ranges);
    before = std::exchange(endless, std::ranges::count(ranges.high, any_number));
  }
  check_range_totals(problem, rules, ranges, sources);
  return ranges;
}

Packing packing_of(const Problem& problem, std::span<const std::int64_t> copies) {
  Packing packing;
  packing.found = true;
  packing.weights.resize(problem.dimensions());
  for (std::uint32_t item = 0; item < problem.size(); ++item) {
    if (copies[item] == 0) continue;
    packing.items.push_back(item);
    packing.counts.push_back(copies[item]);
    packing.value += copies[item] * problem.values[item];
    for (std::size_t row = 0; row < problem.dimensions(); ++row)
      packing.weights[row] += copies[item] * problem.weights[row][item];
  }
  packing.bound = packing.value;
  return packing;
}

std::vector<std::int64_t> copies_in(const Problem& problem, const Packing& packing) {
  std::vector<std::int64_t> copies(problem.size());
  for (std::size_t place = 0; place < packing.items.size(); ++place)
    copies[packing.items[place]] = packing.counts[place];
  return copies;
}

}  // namespace brood::knapsack
