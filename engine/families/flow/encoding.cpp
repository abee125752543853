#include "engine/families/flow/encoding.hpp"

#include <algorithm>

namespace brood::flow {

bool GraphEncoding::is_small_enough(const Graph& graph) {
  if (std::int64_t{graph.node_count()} * (graph.pipe_count() + 4) > 250'000) return false;
  for (int node = 0; node < graph.node_count(); ++node) {
    if (graph.arcs(node).size() > 8) return false;
  }
  return true;
}

std::vector<cp::Lit> GraphEncoding::build(cp::Encoder& encoder) const {
  std::vector<cp::Lit> used(graph_.edge_count());
  std::ranges::generate(used, [&] { return encoder.new_bool(); });
  for (int node = 0; node < graph_.node_count(); ++node) {
    add_degree(encoder, used, node);
    add_squares(encoder, used, node);
  }
  add_pipes(encoder, used);
  return used;
}

void GraphEncoding::add_degree(cp::Encoder& encoder, const std::vector<cp::Lit>& used, int node) const {
  std::vector<cp::Lit> edges;
  for (const Graph::Arc arc : graph_.arcs(node)) edges.push_back(used[arc.edge]);
  if (demands_.fill || graph_.mark(node) >= 0) encoder.clause(edges);
  if (graph_.mark(node) >= 0) return encoder.at_most_one(edges);
  for (std::size_t first = 0; first < edges.size(); ++first) {
    // One edge needs another, and no three go together.
    std::vector<cp::Lit> another = edges;
    another[first] = demands_.fill ? cp::never : ~edges[first];
    encoder.clause(another);
    for (std::size_t second = 0; second < first; ++second) {
      for (std::size_t third = 0; third < second; ++third)
        encoder.clause({~edges[first], ~edges[second], ~edges[third]});
    }
  }
}

// Four edges round a square are a loop, and any three a pipe beside itself. The model would find both out,
// but only pipe by pipe.
void GraphEncoding::add_squares(cp::Encoder& encoder, const std::vector<cp::Lit>& used, int node) const {
  for (const auto [closing, last] : graph_.arcs(node)) {
    if (last < node) continue;
    for (const auto [first, second_node] : graph_.arcs(node)) {
      for (const auto [second, third_node] : graph_.arcs(second_node)) {
        for (const auto [third, reached] : graph_.arcs(third_node)) {
          if (reached != last || second_node == last || third_node == node) continue;
          const bool beside = demands_.apart && graph_.is_contact(node, last);
          encoder.clause({~used[first], ~used[second], ~used[third], beside ? cp::never : ~used[closing]});
        }
      }
    }
  }
}

void GraphEncoding::add_pipes(cp::Encoder& encoder, const std::vector<cp::Lit>& used) const {
  const int pipes = graph_.pipe_count();
  std::vector<cp::Lit> in_pipe;
  for (int node = 0; node < graph_.node_count(); ++node) {
    const int end = graph_.mark(node);
    for (int pipe = 0; pipe < pipes; ++pipe) {
      in_pipe.push_back(end < 0 ? encoder.new_bool() : end == pipe ? cp::always : cp::never);
    }
    if (end >= 0) continue;
    encoder.at_most_one(std::span(in_pipe).last(pipes));
    if (demands_.fill) encoder.clause(std::span(in_pipe).last(pipes));
  }
  for (int edge = 0; edge < graph_.edge_count(); ++edge) {
    const auto [a, b, slot] = graph_.edge(edge);
    for (int pipe = 0; pipe < pipes; ++pipe) {
      const cp::Lit here = in_pipe[a * pipes + pipe];
      const cp::Lit there = in_pipe[b * pipes + pipe];
      encoder.clause({~used[edge], ~here, there});
      encoder.clause({~used[edge], here, ~there});
      if (demands_.apart && graph_.is_contact(a, b)) encoder.clause({used[edge], ~here, ~there});
    }
  }
}

std::vector<std::vector<int>> GraphEncoding::flaws(const std::vector<bool>& used) const {
  std::vector<bool> left = used;
  const auto take_run = [&](int node) {
    std::vector<int> edges;
    while (true) {
      const auto arcs = graph_.arcs(node);
      const auto onward = std::ranges::find_if(arcs, [&](Graph::Arc arc) { return left[arc.edge]; });
      if (onward == arcs.end()) return edges;
      left[onward->edge] = false;
      edges.push_back(onward->edge);
      node = onward->to;
    }
  };
  for (int node = 0; node < graph_.node_count(); ++node) {
    if (graph_.mark(node) >= 0) take_run(node);
  }
  std::vector<std::vector<int>> loops;
  for (int edge = 0; edge < graph_.edge_count(); ++edge) {
    if (left[edge]) loops.push_back(take_run(graph_.edge(edge).a));
  }
  return loops;
}

}  // namespace brood::flow
