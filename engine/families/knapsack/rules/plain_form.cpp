#include "engine/families/knapsack/rules/plain_form.hpp"

#include <algorithm>

namespace brood::knapsack {
namespace {

// Past this total the search of several dimensions rounds the values, and would lose them beside the rewards.
constexpr std::int64_t most_rewarded_total = std::int64_t{1} << 36;

bool is_proportional(const std::vector<std::int64_t>& values, const std::vector<std::int64_t>& weights) {
  const std::size_t some = std::ranges::max_element(weights) - weights.begin();
  for (std::size_t item = 0; item < values.size(); ++item) {
    if (weights[some] == 0 || Int128{values[item]} * weights[some] != Int128{values[some]} * weights[item])
      return false;
  }
  return true;
}

}  // namespace

std::optional<PlainForm> PlainForm::of(const Problem& problem, const Rules& rules, const Ranges& ranges) {
  if (!rules.requirements.empty() || !rules.exclusions.empty()) return std::nullopt;
  PlainForm form(problem, rules, ranges);
  if (!form.orient(1) && !form.orient(-1)) return std::nullopt;
  form.add_rows();
  if (form.plain_ && !form.add_values()) return std::nullopt;
  return form;
}

// False if an item would have weights of both signs, or one of a group would have to be turned.
bool PlainForm::orient(int sign_of_equations) {
  rows_.clear();
  turns_.assign(problem_.size(), 0);
  for (std::size_t row = 0; row < problem_.dimensions(); ++row) {
    const Sense sense = rules_.sense(row);
    const int sign = sense == Sense::exactly ? sign_of_equations : sense == Sense::at_most ? 1 : -1;
    std::int64_t most = 0;
    for (std::size_t item = 0; item < problem_.size(); ++item) {
      const std::int64_t weight = sign * problem_.weights[row][item];
      most += weight * (weight > 0 ? ranges_.high[item] : ranges_.low[item]);
    }
    if (sense != Sense::exactly && most <= Int128{sign} * problem_.capacities[row]) continue;
    rows_.emplace_back(row, sign);
    for (std::size_t item = 0; item < problem_.size(); ++item) {
      const std::int64_t weight = sign * problem_.weights[row][item];
      if (weight == 0 || ranges_.low[item] == ranges_.high[item]) continue;
      const int turn = weight > 0 ? 1 : -1;
      if (turns_[item] == -turn || (turn < 0 && problem_.group(item) != no_group)) return false;
      turns_[item] = turn;
    }
  }
  for (std::size_t item = 0; item < problem_.size(); ++item) {
    if (turns_[item] == 0 && ranges_.low[item] != ranges_.high[item]) turns_[item] = 1;
  }
  return true;
}

void PlainForm::add_rows() {
  Problem plain;
  plain.groups = problem_.groups;
  plain.group_count = problem_.group_count;
  plain.exactly_one = problem_.exactly_one;
  for (std::size_t item = 0; item < problem_.size(); ++item) {
    // A forced item still serves its group, with no weight and no value.
    const bool serves = problem_.group(item) != no_group && ranges_.low[item] != 0;
    plain.counts.push_back(serves ? 1 : ranges_.high[item] - ranges_.low[item]);
    if (!problem_.groups.empty()) plain.minimums.push_back(serves ? 1 : 0);
  }
  for (const auto& [row, sign] : rows_) {
    Int128 capacity = Int128{sign} * problem_.capacities[row];
    std::vector<std::int64_t>& weights = plain.weights.emplace_back();
    for (std::size_t item = 0; item < problem_.size(); ++item) {
      capacity -= Int128{sign} * problem_.weights[row][item] * origin(item);
      weights.push_back(sign * turns_[item] * problem_.weights[row][item]);
    }
    if (capacity < 0) return;
    plain.capacities.push_back(static_cast<std::int64_t>(std::min<Int128>(capacity, INT64_MAX)));
  }
  if (rows_.empty()) {
    plain.weights.emplace_back(problem_.size());
    plain.capacities.push_back(0);
  }
  plain_ = std::move(plain);
}

// False if the rewards are too large.
bool PlainForm::add_values() {
  Problem& plain = *plain_;
  Int128 offset = 0, spread = 0;
  for (std::size_t item = 0; item < problem_.size(); ++item) {
    const std::int64_t gain = rules_.direction() * problem_.values[item];
    offset += Int128{gain} * origin(item);
    spread += Int128{std::abs(plain.values.emplace_back(turns_[item] * gain))} * plain.counts[item];
  }
  std::vector<std::size_t> equations;
  for (std::size_t place = 0; place < rows_.size(); ++place) {
    if (rules_.sense(rows_[place].first) == Sense::exactly) equations.push_back(place);
  }
  // If the values follow the weights, all full packings are equally good: a subset sum.
  const bool is_sum = equations.size() == 1 && is_proportional(plain.values, plain.weights[equations[0]]);
  if (is_sum) std::ranges::fill(plain.values, 0);
  const Int128 reward = is_sum ? 1 : spread + 1;
  const Int128 most = equations.empty() || rows_.size() == 1 ? INT64_MAX - 1 : most_rewarded_total;
  Int128 total = 0;
  for (std::size_t item = 0; item < problem_.size(); ++item) {
    Int128 value = plain.values[item];
    for (const std::size_t place : equations) {
      value += reward * plain.weights[place][item];
      if (value > most) return false;
    }
    total += (value < 0 ? -value : value) * plain.counts[item];
    if (total > most) return false;
    plain.values[item] = static_cast<std::int64_t>(value);
  }
  plain.most_value = static_cast<std::int64_t>(total);
  // Taking off less than the reward for a full packing only loosens the bound.
  for (const std::size_t place : equations) offset -= std::min(reward * plain.capacities[place], total);
  if (!is_sum) gain_offset_ = offset;
  return true;
}

Packing PlainForm::translate(const Packing& answer, std::int64_t loosest) const {
  Packing packing;
  if (answer.found && answer.status != Status::infeasible) {
    std::vector<std::int64_t> copies = copies_in(*plain_, answer);
    for (std::size_t item = 0; item < copies.size(); ++item)
      copies[item] = origin(item) + turns_[item] * copies[item];
    packing = packing_of(problem_, copies);
    for (const auto& [row, sign] : rows_) {
      if (rules_.sense(row) == Sense::exactly && packing.weights[row] != problem_.capacities[row])
        packing.found = false;
    }
  }
  packing.status = answer.status == Status::limit ? Status::limit
                   : packing.found                ? Status::optimal
                                                  : Status::infeasible;
  if (answer.status != Status::limit) return packing;
  const Int128 most_gain = Int128{rules_.direction()} * loosest;
  const Int128 gain =
      gain_offset_ ? std::clamp<Int128>(answer.bound + *gain_offset_, -INT64_MAX, most_gain) : most_gain;
  packing.bound = static_cast<std::int64_t>(rules_.direction() * gain);
  return packing;
}

}  // namespace brood::knapsack
