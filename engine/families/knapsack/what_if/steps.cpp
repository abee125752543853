#include "engine/families/knapsack/what_if/steps.hpp"

#include <algorithm>
#include <array>

#include "engine/families/knapsack/rules/ranges.hpp"
#include "engine/knapsack/presolve.hpp"

namespace brood::knapsack {
namespace {

// The undominated pairs of weight and value, one choice after the other (Nemhauser and Ullmann, 1969).
class Frontier {
 public:
  Frontier(SweepStep start, std::int64_t capacity, RuledSolver& solver)
      : capacity_(capacity),
        meter_(solver.context(), solver.limits()),
        reservation_(meter_.memory()),
        states_{start} {}

  // Each state takes one of the options.
  void choose(std::span<const SweepStep> options) {
    chosen_.clear();
    for (const SweepStep& option : options) {
      hold(reservation_, 6 * (states_.size() + chosen_.size()) * sizeof(SweepStep));
      merged_.clear();
      const auto add = [&](SweepStep state) {
        if (!merged_.empty() && state.value <= merged_.back().value) return;
        if (!merged_.empty() && state.amount == merged_.back().amount) merged_.pop_back();
        merged_.push_back(state);
      };
      auto other = chosen_.begin();
      for (const SweepStep& state : meter_.over(states_)) {
        if (option.amount > capacity_ - state.amount) break;
        for (; other != chosen_.end() && other->amount <= state.amount + option.amount; ++other) add(*other);
        add({state.amount + option.amount, state.value + option.value});
      }
      std::for_each(other, chosen_.end(), add);
      meter_.spend(1 + merged_.size());
      chosen_.swap(merged_);
    }
    states_.swap(chosen_);
  }

  const std::vector<SweepStep>& states() const { return states_; }

 private:
  std::int64_t capacity_;
  Meter meter_;
  Reservation reservation_;
  std::vector<SweepStep> states_, chosen_, merged_;  // By ascending weight and value.
};

void steps_by_frontier(const Problem& problem, const SweepRange& range, RuledSolver& solver,
                       std::vector<SweepStep>& steps) {
  const std::optional<Ranges> ranges = find_ranges(problem, {});
  if (!ranges) return;
  const Packing forced = packing_of(problem, ranges->low);
  Frontier frontier({forced.weights[0], forced.value}, range.to, solver);
  std::vector<std::vector<SweepStep>> groups(problem.group_count);
  std::vector<std::int64_t> given(problem.group_count);
  for (std::size_t item = 0; item < problem.size(); ++item) {
    const std::int64_t weight = problem.weights[0][item], value = problem.values[item];
    if (const std::uint32_t group = problem.group(item); group != no_group) {
      given[group] += ranges->low[item];
      if (given[group] > 1) return;
      if (ranges->high[item] != 0) groups[group].push_back({weight, value});
      continue;
    }
    split_in_powers(ranges->high[item] - ranges->low[item], [&](std::int64_t copies) {
      frontier.choose(std::array{SweepStep{0, 0}, SweepStep{copies * weight, copies * value}});
    });
  }
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (!problem.exactly_one) groups[group].push_back({0, 0});
    if (given[group] == 0) frontier.choose(groups[group]);
  }
  for (const SweepStep& state : std::views::reverse(frontier.states())) {
    steps.push_back({std::max(state.amount, range.from), state.value});
    if (state.amount <= range.from) break;
  }
}

// A best packing stays the best down to its own weight, so the next amount to try lies just beyond that.
// Where that only gives the same value again, the strides double.
void steps_by_solving(Problem& problem, const Rules& rules, const SweepRange& range, RuledSolver& solver,
                      std::vector<SweepStep>& steps) {
  const int sign = rules.sense(range.dimension) == Sense::at_most ? 1 : -1;
  const Int128 tightest = sign > 0 ? range.from : -Int128{range.to};
  // Amounts are times the sign here, so that less is tighter.
  const auto solve_at = [&](Int128 amount) -> std::optional<std::pair<Int128, std::int64_t>> {
    if (amount < tightest) return std::nullopt;
    if (solver.is_late()) throw Stopped();
    problem.capacities[range.dimension] = static_cast<std::int64_t>(sign * amount);
    const Packing packing = solver.solve(problem, rules);
    if (packing.status == Status::limit) throw Stopped();
    if (!packing.found) return std::nullopt;
    return std::pair(std::max(Int128{sign} * packing.weights[range.dimension], tightest), packing.value);
  };
  Reservation list(solver.limits().memory);
  Int128 stride = 1;
  for (auto step = solve_at(Int128{sign} * range.loosest(rules)); step;) {
    const auto next = solve_at(step->first - stride);
    if (next && next->second == step->second) {
      step = next;
      stride *= 2;
    } else if (stride > 1) {
      stride = std::max<Int128>(stride / 4, 1);
    } else {
      hold(list, 3 * steps.size() * sizeof(SweepStep));
      steps.push_back({static_cast<std::int64_t>(sign * step->first), step->second});
      step = next;
    }
  }
}

}  // namespace

void find_steps(Problem problem, const Rules& rules, bool is_plain, const SweepRange& range,
                RuledSolver& solver, std::vector<SweepStep>& steps) {
  if (range.from > range.to) return;
  problem.capacities[range.dimension] = range.loosest(rules);
  // The frontier always starts at no weight, which a narrow range does not repay.
  if (is_plain && problem.dimensions() == 1 && range.from < range.to - range.to / 64)
    return steps_by_frontier(problem, range, solver, steps);
  steps_by_solving(problem, rules, range, solver, steps);
}

}  // namespace brood::knapsack
