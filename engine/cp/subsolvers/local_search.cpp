// Local search for a first solution, on the rows of the relaxation. It moves one column at a time, to the
// value that mends a violated row, if that lowers the weighted violation; otherwise the violated rows weigh
// more (Luteberget and Sartor, "Feasibility Jump", 2023). The solver then completes, or repairs, the point.
#include <cmath>
#include <vector>

#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class LocalSearch final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "local_search"; }
  double share() const override {
    if (thread_.incumbent || !thread_.relaxation) return 0;
    return thread_.share_of(thread_.parameters.local_search_share) *
           std::pow(thread_.relaxation->linear().coverage, 4) / (1 + turns_ / 8);
  }

  bool run(std::uint64_t work) override {
    const std::uint64_t end = solver_.work() + work;
    if (turns_++ == 0) read_rows();
    while (!violated_.empty() && solver_.work() < end) step();
    if (!violated_.empty() && violated_.size() >= fewest_violated_) return false;
    fewest_violated_ = violated_.size();
    std::vector<Lit> lits;
    for (const Variable& variable : variables_) {
      if (variable.column.is_auxiliary()) continue;
      if (variable.value > 0) lits.push_back(variable.column.at_least(variable.value));
      if (variable.value < variable.column.width) lits.push_back(variable.column.at_most(variable.value));
    }
    if (thread_.complete(lits, work / 2)) return true;
    // The rows do not say everything, so the search goes on from elsewhere.
    for (std::size_t moves = 0; violated_.empty() && moves < variables_.size(); moves += 4) {
      Variable& variable = variables_[worker_.random().below(variables_.size())];
      move(variable, worker_.random().between(variable.bounds.min, variable.bounds.max) - variable.value);
    }
    return false;
  }

  std::size_t bytes() const override {
    return 2 * terms_ * sizeof(Coefficient) + sizeof(Variable) * variables_.size() +
           sizeof(Sum) * sums_.size();
  }

 private:
  struct Variable {
    Column column;
    Range bounds;
    Value value;
    std::uint64_t moved = 0;             // The step at which it last was.
    std::vector<Coefficient> uses = {};  // With rows for columns.
  };
  struct Sum {
    Row row;
    double unit;  // The inverse of its mean weight.
    Value activity = 0;
    double weight = 1;
    int place = -1;  // In `violated_`.

    Value violation(Value sum) const { return std::max<Value>({row.lower - sum, sum - row.upper, 0}); }
  };

  void read_rows() {
    const LinearModel& linear = thread_.relaxation->linear();
    for (std::size_t index = 0; index < linear.columns.size(); ++index) {
      const Range bounds = linear.columns[index].root_bounds(solver_);
      variables_.push_back(
          {linear.columns[index], bounds, linear.costs[index] < 0 ? bounds.max : bounds.min});
    }
    for (int index = 0; index < std::ssize(linear.rows); ++index) {
      const Row& row = linear.rows[index];
      if (thread_.relaxation->is_cut(index) || row.terms.empty()) continue;
      const int place = static_cast<int>(sums_.size());
      sums_.push_back({row, std::sqrt(static_cast<double>(row.terms.size())) / row.norm()});
      for (const auto& [column, weight] : row.terms) {
        variables_[column].uses.push_back({place, weight});
        sums_.back().activity += weight * variables_[column].value;
      }
      terms_ += row.terms.size();
      refile(place);
    }
    worker_.spend(12 * terms_);
  }

  void refile(int index) {
    Sum& sum = sums_[index];
    if ((sum.violation(sum.activity) > 0) == (sum.place >= 0)) return;
    if (sum.place < 0) {
      sum.place = static_cast<int>(violated_.size());
      return violated_.push_back(index);
    }
    sums_[violated_[sum.place] = violated_.back()].place = sum.place;
    violated_.pop_back();
    sum.place = -1;
  }

  void move(Variable& variable, Value change) {
    variable.value += change;
    variable.moved = steps_;
    for (const auto& [row, weight] : variable.uses) {
      sums_[row].activity += weight * change;
      refile(row);
    }
  }

  void step() {
    constexpr std::size_t most_tried = 24;
    constexpr std::uint64_t tenure = 3;
    Random& random = worker_.random();
    Sum& target = sums_[random.pick(violated_)];
    const Value need = std::clamp(target.activity, target.row.lower, target.row.upper) - target.activity;
    const std::size_t size = target.row.terms.size();
    Variable* best = nullptr;
    Value best_change = 0;
    double best_gain = 0;
    std::size_t read = 20;
    ++steps_;
    for (std::size_t tried = 0; tried < std::min(size, most_tried); ++tried) {
      const auto [column, weight] = target.row.terms[size > most_tried ? random.below(size) : tried];
      Variable& variable = variables_[column];
      const Value wanted = (need > 0) == (weight > 0) ? ceil_div(need, weight) : floor_div(need, weight);
      const Value change =
          std::clamp(wanted, variable.bounds.min - variable.value, variable.bounds.max - variable.value);
      if (change == 0 || variable.moved + tenure > steps_) continue;
      double gain = 0;
      for (const auto& [row, factor] : variable.uses) {
        const Sum& sum = sums_[row];
        gain +=
            sum.weight * sum.unit *
            static_cast<double>(sum.violation(sum.activity) - sum.violation(sum.activity + factor * change));
      }
      read += 4 + 2 * variable.uses.size();
      if (gain <= best_gain) continue;
      best = &variable;
      best_change = change;
      best_gain = gain;
    }
    worker_.spend(read);
    if (best != nullptr) return move(*best, best_change);
    ++target.weight;
  }

  std::vector<Variable> variables_;
  std::vector<Sum> sums_;
  std::vector<int> violated_;
  std::size_t fewest_violated_ = SIZE_MAX;
  std::size_t terms_ = 0;
  std::uint64_t steps_ = 10;
  double turns_ = 0;
};

}  // namespace

std::unique_ptr<Subsolver> make_local_search(SearchThread& thread) {
  return std::make_unique<LocalSearch>(thread);
}

}  // namespace brood::cp
