#include "engine/families/flow/router.hpp"

#include <algorithm>
#include <functional>
#include <queue>

#include "engine/families/flow/fill.hpp"

namespace brood::flow {
namespace {

struct Junction {
  int users = 0;
  int history_cost = 1;
  // Of the latest search that reached it.
  int search = 0;
  int edge_back = 0;
};

using Arrival = std::pair<std::int64_t, int>;  // The cost of a node, and the node.

class Router {
 public:
  Router(const Graph& graph, std::uint64_t budget, const Deadline& deadline)
      : graph_(graph),
        budget_(budget),
        deadline_(deadline),
        starts_(graph.pipe_count()),
        routes_(graph.pipe_count()) {}

  bool negotiate(search::Solution& solution) {
    if (!fill_in_time(junctions_, graph_.node_count(), deadline_)) return false;
    for (int node = 0; node < graph_.node_count(); ++node) {
      if (graph_.mark(node) >= 0) starts_[graph_.mark(node)] = node;
    }
    for (int round = 1, shared = 1; shared != 0; ++round) {
      shared = 0;
      for (int pipe = 0; pipe < graph_.pipe_count(); ++pipe) {
        for (const int edge : routes_[pipe]) use(edge, -1);
        if (!reroute(pipe, round)) return false;
        for (const int edge : routes_[pipe]) use(edge, 1);
      }
      for (Junction& junction : junctions_) {
        if (junction.users <= 2) continue;
        junction.history_cost += round;
        ++shared;
      }
      work_ += junctions_.size() / 16;
      if (shared != 0 && deadline_.passed()) return false;
    }
    std::vector<bool> used(graph_.edge_count());
    for (const std::vector<int>& route : routes_) {
      for (const int edge : route) used[edge] = true;
    }
    graph_.write_solution([&](int edge) { return used[edge]; }, solution);
    return true;
  }

  std::uint64_t work() const { return work_; }

 private:
  // A route through a node counts twice, once for each edge.
  void use(int edge, int change) {
    junctions_[graph_.edge(edge).a].users += change;
    junctions_[graph_.edge(edge).b].users += change;
  }

  // Dijkstra's search. Costs are on nodes, so the first way to reach one is the cheapest.
  bool reroute(int pipe, int round) {
    const int start = starts_[pipe];
    junctions_[start].search = ++searches_;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> queue;
    for (queue.emplace(0, start); !queue.empty();) {
      ++work_;
      if (work_ >= budget_ || (work_ % 4096 == 0 && deadline_.passed())) return false;
      const auto [cost, node] = queue.top();
      queue.pop();
      for (const auto [edge, next] : graph_.arcs(node)) {
        Junction& junction = junctions_[next];
        if (junction.search == searches_ || (graph_.mark(next) >= 0 && graph_.mark(next) != pipe)) continue;
        junction.search = searches_;
        junction.edge_back = edge;
        if (graph_.mark(next) == pipe) return trace_back(pipe, next);
        queue.emplace(cost + junction.history_cost + std::int64_t{junction.users} * round * round, next);
      }
    }
    return false;
  }

  // False once the routes are together too long to lie apart, which also bounds their memory.
  bool trace_back(int pipe, int node) {
    length_ -= routes_[pipe].size();
    routes_[pipe] = std::vector<int>();
    while (node != starts_[pipe]) {
      const int edge = routes_[pipe].emplace_back(junctions_[node].edge_back);
      node = graph_.edge(edge).a + graph_.edge(edge).b - node;
    }
    length_ += routes_[pipe].size();
    return length_ <= 2 * junctions_.size();
  }

  const Graph& graph_;
  std::uint64_t budget_;
  const Deadline& deadline_;
  std::vector<Junction> junctions_;
  std::vector<int> starts_;
  std::vector<std::vector<int>> routes_;  // Edges.
  std::size_t length_ = 0;
  int searches_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

std::size_t router_bytes(const Graph& graph) {
  return graph.node_count() * (sizeof(Junction) + 2 * sizeof(Arrival) + 6 * sizeof(int));
}

std::uint64_t negotiate_routes(const Graph& graph, std::uint64_t budget, const Deadline& deadline,
                               search::Tally& tally) {
  Router router(graph, budget, deadline);
  if (router.negotiate(tally.solution)) {
    tally.count = 1;
    tally.conclude();
  }
  return router.work();
}

}  // namespace brood::flow
