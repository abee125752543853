// Subtour elimination (Dantzig, Fulkerson and Johnson, 1954). A circuit through all nodes uses fewer arcs
// within a proper subset than that has nodes. The sets are the cuts that the phases of Stoer and Wagner's
// minimum cut algorithm (1997) end with.
#include <map>
#include <queue>

#include "engine/cp/cuts/separation.hpp"

namespace brood::cp {
namespace {

void offer_subtour(Separation& separation, const Tour& tour, const std::vector<int>& members) {
  // The smaller side gives the shorter row.
  const bool small = 2 * std::ssize(members) <= tour.nodes;
  std::vector<bool> within(tour.nodes, !small);
  for (const int node : members) within[node] = small;
  LinearSum sum{{}, 1 - (small ? std::ssize(members) : tour.nodes - std::ssize(members))};
  for (const Tour::Arc& arc : tour.arcs) {
    if (within[arc.from] && within[arc.to]) sum.add(1, arc.used);
  }
  separation.worker.spend(tour.arcs.size());
  sum.merge();
  separation.offer(std::move(sum));
}

void cut_tour(Separation& separation, const Tour& tour) {
  std::vector<std::map<int, double>> edges(tour.nodes);
  for (const Tour::Arc& arc : tour.arcs) {
    auto value = static_cast<double>(arc.used.constant);
    for (const auto& [column, weight] : arc.used.parts)
      value += static_cast<double>(weight) * separation.values[column];
    if (value < 1e-6 || arc.from == arc.to) continue;
    edges[arc.from][arc.to] += value;
    edges[arc.to][arc.from] += value;
  }
  separation.worker.spend(4 * tour.arcs.size());
  for (int node = 0; node < tour.nodes && tour.nodes > 2; ++node) {
    for (const auto& [other, value] : edges[node]) {
      if (node < other && value > 1.01) offer_subtour(separation, tour, {node, other});
    }
  }
  std::vector<std::vector<int>> members(tour.nodes);
  for (int node = 0; node < tour.nodes; ++node) members[node] = {node};
  for (int left = tour.nodes; left > 1; --left) {
    std::vector<double> attached(tour.nodes);
    std::vector<bool> added(tour.nodes);
    std::priority_queue<std::pair<double, int>> queue;
    for (int node = 0; node < tour.nodes; ++node) {
      if (!members[node].empty()) queue.emplace(0, node);
    }
    int previous = -1;
    int last = -1;
    while (!queue.empty()) {
      const int node = queue.top().second;
      queue.pop();
      if (added[node]) continue;
      added[node] = true;
      previous = std::exchange(last, node);
      for (const auto& [other, value] : edges[node]) {
        if (!added[other]) queue.emplace(attached[other] += value, other);
      }
    }
    separation.worker.spend(40 * static_cast<std::uint64_t>(left));
    if (attached[last] < 1.98) offer_subtour(separation, tour, members[last]);
    for (const auto& [other, value] : std::exchange(edges[last], {})) {
      edges[other].erase(last);
      if (other == previous) continue;
      edges[other][previous] += value;
      edges[previous][other] += value;
    }
    // A whole component is left out, as its unions with others cut less.
    if (attached[last] > 0)
      members[previous].insert(members[previous].end(), members[last].begin(), members[last].end());
    members[last].clear();
  }
}

}  // namespace

void separate_subtours(Separation& separation) {
  for (const Tour& tour : separation.linear.tours) cut_tour(separation, tour);
}

}  // namespace brood::cp
