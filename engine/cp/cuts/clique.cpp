#include "engine/cp/cuts/clique.hpp"

#include <iterator>

namespace brood::cp {

CliqueSeparator::CliqueSeparator(const LinearModel& linear) : excluded_(2 * linear.columns.size()) {
  for (const Column& column : linear.columns) {
    const bool is_literal = column.width == 1 && !column.is_auxiliary();
    for (const Lit lit : {column.at_least(1), column.at_most(0)}) {
      if (is_literal) nodes_on_.emplace(lit.view, static_cast<int>(lits_.size()));
      lits_.push_back(is_literal ? lit : never);
    }
  }
}

const std::vector<int>& CliqueSeparator::excluded_by(Separation& separation, int node) {
  constexpr std::size_t most_stored = 2'000'000;
  if (excluded_[node]) return *excluded_[node];
  std::vector<int>& excluded = excluded_[node].emplace();
  Worker& worker = separation.worker;
  const Solver& solver = worker.solver();
  if (stored_ > most_stored || !solver.is_open(lits_[node])) return excluded;
  if (!worker.try_assuming(lits_[node])) {
    separation.offer({{{node / 2, node % 2 == 0 ? 1 : -1}}, node % 2});
    return excluded;
  }
  for (const Event& event : solver.events()) {
    const auto [first, end] = nodes_on_.equal_range(opposite(event.view));
    for (auto other = first; other != end; ++other) {
      if (other->second / 2 != node / 2 && solver.is_false(lits_[other->second]))
        excluded.push_back(other->second);
    }
  }
  worker.spend(30 * solver.events().size());
  worker.restart();
  std::ranges::sort(excluded);
  excluded.erase(std::unique(excluded.begin(), excluded.end()), excluded.end());
  stored_ += excluded.size();
  return excluded;
}

void CliqueSeparator::separate(Separation& separation) {
  const auto value_of = [&](int node) {
    return node % 2 == 0 ? separation.values[node / 2] : 1 - separation.values[node / 2];
  };
  std::vector<int> starts;
  for (const int column : separation.relaxation.fractional()) {
    if (separation.linear.columns[column].width == 1)
      starts.insert(starts.end(), {2 * column, 2 * column + 1});
  }
  separation.worker.random().shuffle(starts);
  std::vector<int> common;
  for (auto start = starts.begin(); start != starts.end() && separation.has_time(); ++start) {
    std::vector<int> candidates = excluded_by(separation, *start);
    LinearSum sum{{}, -1};
    double total = 0;
    for (int node = *start;;) {
      sum.parts.push_back({node / 2, node % 2 == 0 ? 1 : -1});
      sum.constant += node % 2;
      total += value_of(node);
      if (candidates.empty() || !separation.has_time()) break;
      node = std::ranges::max(candidates, {}, value_of);
      // Literals that are 0 only strengthen a clique that cuts already.
      if (value_of(node) < 1e-6 && total < 1.01) break;
      const std::vector<int>& excluded = excluded_by(separation, node);
      separation.worker.spend(2 * candidates.size() + excluded.size());
      common.clear();
      std::ranges::set_intersection(candidates, excluded, std::back_inserter(common));
      candidates.swap(common);
    }
    if (total >= 1.01) separation.offer(std::move(sum));
  }
}

}  // namespace brood::cp
