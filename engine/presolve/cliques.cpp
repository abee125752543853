// Rows that forbid two literals at once are the edges of a graph. Each is grown into a clique, whose
// at-most-one says the same as all the edges within it, and gives a tighter relaxation.
#include <algorithm>
#include <utility>

#include "engine/presolve/reduction.hpp"

namespace brood::presolve {
namespace {

// Literal 2v is the 0-1 variable v, and 2v + 1 its negation. Empty unless the row allows at most one.
std::vector<int> exclusive_literals(const Reduction& reduction, const Row& row) {
  constexpr std::size_t longest = 30;
  if (row.dropped || row.entries.size() > longest || row.bound - reduction.activity(row).min != 1) return {};
  std::vector<int> literals;
  for (const auto [variable, weight] : row.entries) {
    if (magnitude(weight) != 1 || !reduction.is_binary(variable)) return {};
    literals.push_back(2 * variable + (weight < 0 ? 1 : 0));
  }
  return literals;
}

}  // namespace

void merge_cliques(Reduction& reduction) {
  // By literal: the other end of each edge, and the row that is just that edge, or -1.
  std::vector<std::vector<std::pair<int, int>>> edges(2 * reduction.bounds.size());
  std::vector<int> pairs;
  for (int index = 0; index < std::ssize(reduction.rows); ++index) {
    const std::vector<int> literals = exclusive_literals(reduction, reduction.rows[index]);
    const bool is_pair = literals.size() == 2 && !reduction.rows[index].is_equation;
    if (is_pair) pairs.push_back(index);
    for (const int from : literals) {
      for (const int to : literals) {
        if (from != to) edges[from].emplace_back(to, is_pair ? index : -1);
      }
    }
    reduction.tick();
  }
  if (pairs.empty()) return;
  for (auto& list : edges) std::ranges::sort(list);
  const auto between = [&](int from, int to) {
    return std::ranges::equal_range(edges[from], to, {}, &std::pair<int, int>::first);
  };
  auto budget = static_cast<std::ptrdiff_t>(50'000 + 4 * reduction.entry_count());
  for (auto index = pairs.begin(); index != pairs.end() && budget > 0; ++index) {
    std::vector<int> clique = exclusive_literals(reduction, reduction.rows[*index]);
    if (clique.empty()) continue;
    if (edges[clique[0]].size() > edges[clique[1]].size()) std::swap(clique[0], clique[1]);
    for (const auto& edge : edges[clique[0]]) {
      const int candidate = edge.first;
      if (std::all_of(clique.begin() + 1, clique.end(), [&](int member) {
            --budget;
            return !between(member, candidate).empty();
          }))
        clique.push_back(candidate);
    }
    if (clique.size() < 3) continue;
    std::ranges::sort(clique);
    Row row{.entries = {}, .bound = 1, .source = reduction.rows[*index].source};
    for (const int member : clique) {
      row.entries.push_back({member / 2, member % 2 == 0 ? 1 : -1});
      row.bound -= member % 2;
      for (const int other : clique) {
        for (const auto& [to, edge] : between(member, other)) {
          if (edge >= 0) reduction.drop(reduction.rows[edge]);
        }
      }
    }
    budget -= std::ssize(clique) * std::ssize(clique) / 2;
    reduction.add_row(std::move(row));
    reduction.tick();
  }
  reduction.index_rows();
}

}  // namespace brood::presolve
