// Mixed-integer rounding cuts: of short sums of rows (Marchand and Wolsey, 2001), and of the rows of the
// simplex tableau, which gives Gomory's cuts.
#include <cmath>
#include <numeric>

#include "engine/cp/cuts/combination.hpp"

namespace brood::cp {
namespace {

// Tries the weights of the parts that are off their bounds as divisors. True if some rounding cuts.
bool offer_best_rounding(Combination& sum) {
  constexpr std::size_t most_tried = 6;
  std::vector<Combination::Part*> inside;
  for (Combination::Part& part : sum.parts) {
    if (!part.is_slack && part.value > 1e-4) inside.push_back(&part);
  }
  std::ranges::stable_sort(inside, std::greater(), [](const Combination::Part* part) { return part->value; });
  inside.resize(std::min(inside.size(), most_tried));
  Wide divisor = 0;
  double depth = 1e-4;
  std::vector<Wide> tried;
  const auto try_divisor = [&](Wide other) {
    if (other < 2 || std::ranges::find(tried, other) != tried.end()) return;
    tried.push_back(other);
    if (const double reached = sum.depth(other); reached > depth) {
      divisor = other;
      depth = reached;
    }
  };
  Wide largest = 0;
  for (const Combination::Part& part : sum.parts) largest = std::max(largest, magnitude(part.weight));
  for (const Combination::Part* part : inside) try_divisor(magnitude(part->weight));
  try_divisor(largest);
  if (divisor == 0) return false;
  for (const Wide first = divisor; const int parts : {2, 4, 8}) try_divisor(first / parts);
  for (Combination::Part* part : inside) {
    sum.complement(*part);
    const double reached = sum.depth(divisor);
    if (reached <= depth) sum.complement(*part);
    depth = std::max(depth, reached);
  }
  sum.offer_rounding(divisor);
  return true;
}

class Aggregator {
 public:
  explicit Aggregator(Separation& separation)
      : separation_(separation), sum_(separation), rows_of_(separation.bounds.size()) {
    for (int place = 0; const int index : separation.relaxation.active_rows()) {
      if (!separation.relaxation.is_tight(place++) || separation.relaxation.is_cut(index)) continue;
      for (const auto& [column, weight] : separation.linear.rows[index].terms) {
        if (separation.inset(column) > 1e-4) rows_of_[column].push_back({index, weight});
      }
      separation.worker.spend(separation.linear.rows[index].terms.size());
    }
  }

  void start_from(int row) {
    constexpr std::size_t most_rows = 5;
    multiples_.assign(1, {row, 1});
    do {
      sum_.assign(multiples_);
      const bool found = offer_best_rounding(sum_);
      sum_.negate();
      if (offer_best_rounding(sum_) || found) return;
      sum_.negate();
    } while (multiples_.size() < most_rows && eliminate());
  }

 private:
  // Adds a tight row that cancels the column which lies farthest from its bounds.
  bool eliminate() {
    constexpr Wide largest_factor = Wide{1} << 30;
    const Combination::Part* chosen = nullptr;
    Multiple entry{};
    for (const Combination::Part& part : sum_.parts) {
      if (part.is_slack || rows_of_[part.index].empty() || (chosen != nullptr && part.value <= chosen->value))
        continue;
      const Multiple other = separation_.worker.random().pick(rows_of_[part.index]);
      if (std::ranges::find(multiples_, other.row, &Multiple::row) != multiples_.end()) continue;
      chosen = &part;
      entry = other;
    }
    if (chosen == nullptr || magnitude(chosen->weight) > largest_factor) return false;
    const auto weight = static_cast<Value>(chosen->from_max ? -chosen->weight : chosen->weight);
    const Value divisor = std::gcd(weight, entry.factor);
    for (Multiple& multiple : multiples_) {
      if (magnitude(Wide{multiple.factor} * (entry.factor / divisor)) > largest_factor) return false;
      multiple.factor *= entry.factor / divisor;
    }
    multiples_.push_back({entry.row, -weight / divisor});
    return true;
  }

  Separation& separation_;
  Combination sum_;
  std::vector<std::vector<Multiple>> rows_of_;  // By column, with its weight in each.
  std::vector<Multiple> multiples_;
};

}  // namespace

void separate_roundings(Separation& separation) {
  constexpr std::size_t most_starts = 500;
  Aggregator aggregator(separation);
  std::vector<int> starts;
  for (int place = 0; const int row : separation.relaxation.active_rows()) {
    const auto is_weighted = [](const Coefficient& term) { return magnitude(term.weight) > 1; };
    if (separation.relaxation.is_tight(place++) &&
        std::ranges::any_of(separation.linear.rows[row].terms, is_weighted))
      starts.push_back(row);
  }
  separation.worker.random().shuffle(starts);
  starts.resize(std::min(starts.size(), most_starts));
  for (auto row = starts.begin(); row != starts.end() && separation.has_time(); ++row)
    aggregator.start_from(*row);
}

void separate_gomory(Separation& separation) {
  constexpr std::size_t most_tried = 60;
  const auto offset = [&](int column) {
    return std::abs(separation.values[column] - std::floor(separation.values[column]) - 0.5);
  };
  std::vector<int> columns = separation.relaxation.fractional();
  std::erase_if(columns, [&](int column) { return offset(column) > 0.49; });
  separation.worker.random().shuffle(columns);
  std::ranges::stable_sort(columns, {}, [&](int column) { return std::floor(8 * offset(column)); });
  columns.resize(std::min(columns.size(), most_tried));
  Combination sum(separation);
  std::vector<lp::Entry> multipliers;
  std::vector<Multiple> multiples;
  for (const int column : columns) {
    if (!separation.has_time()) break;
    separation.relaxation.tableau_row(column, multipliers);
    double size = 1;
    for (const lp::Entry& multiplier : multipliers) size += std::abs(multiplier.value);
    if (!(size < 1e8)) continue;
    const Value scale = Value{1} << (58 - std::ilogb(size));
    multiples.clear();
    for (const auto& [row, value] : multipliers)
      multiples.push_back({row, static_cast<Value>(value * static_cast<double>(scale))});
    sum.assign(multiples);
    if (sum.depth(scale) > 1e-5) sum.offer_rounding(scale);
  }
}

}  // namespace brood::cp
