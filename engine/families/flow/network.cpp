#include "engine/families/flow/network.hpp"

#include <algorithm>
#include <utility>

namespace brood::flow {

std::size_t Network::bytes(const Graph& graph) {
  return graph.node_count() * (sizeof(Node) + 2 * sizeof(int) + sizeof(Merge)) +
         graph.edge_count() * (sizeof(State) + sizeof(int));
}

Network::Network(std::shared_ptr<const Graph> graph, Demands demands)
    : graph_(std::move(graph)), demands_(demands), first_ends_(graph_->pipe_count(), -1) {
  states_.reserve(graph_->edge_count());
  nodes_.reserve(graph_->node_count());
  sizes_.reserve(graph_->pipe_count() + graph_->node_count());
}

// Makes some more of the nodes. True once all are made.
bool Network::lay_out() {
  const int end = std::min(graph_->node_count(), static_cast<int>(nodes_.size()) + steps_at_once);
  for (int node = static_cast<int>(nodes_.size()); node < end; ++node) {
    const int pipe = graph_->mark(node);
    const int degree = static_cast<int>(graph_->arcs(node).size());
    nodes_.push_back({pipe >= 0 ? pipe : graph_->pipe_count() + node, node, pipe >= 0 ? 1 : 2, degree});
    if (pipe < 0) continue;
    if (first_ends_[pipe] >= 0) std::swap(nodes_[first_ends_[pipe]].next, nodes_[node].next);
    first_ends_[pipe] = node;
  }
  sizes_.resize(graph_->pipe_count() + end, 1);
  if (end < graph_->node_count()) return false;
  states_.resize(graph_->edge_count(), open);
  first_ends_.clear();
  return true;
}

void Network::decide(int edge, State state) {
  // Reserved here, as a copy of a network does not inherit the room.
  if (trail_.size() == trail_.capacity()) {
    trail_.reserve(graph_->edge_count());
    merges_.reserve(graph_->node_count());
  }
  states_[edge] = state;
  trail_.push_back(edge);
  for (const int node : {graph_->edge(edge).a, graph_->edge(edge).b}) {
    --nodes_[node].open;
    nodes_[node].lacking -= state == used ? 1 : 0;
  }
}

Network::Outcome Network::settle(std::uint64_t& work, std::uint64_t pause) {
  if (std::ssize(nodes_) < graph_->node_count() && !lay_out()) return Outcome::busy;
  for (; work < pause; work += 1 + std::exchange(relabelled_, 0) / 2) {
    if (followed_ < trail_.size()) {
      if (!follow(trail_[followed_++])) return Outcome::contradiction;
    } else if (inspected_ < graph_->node_count()) {
      const int node = inspected_++;
      if (!check_degree(node) || !check_neighbours(node)) return Outcome::contradiction;
    } else {
      return Outcome::settled;
    }
  }
  return Outcome::busy;
}

bool Network::undo(std::size_t decided) {
  // Any place in the trail is one to go back to on the way.
  const std::size_t goal = decided;
  if (trail_.size() > goal + steps_at_once) decided = trail_.size() - steps_at_once;
  for (; !merges_.empty() && merges_.back().decided >= decided; merges_.pop_back()) {
    const Merge& merge = merges_.back();
    std::swap(nodes_[merge.kept_node].next, nodes_[merge.moved_node].next);
    sizes_[nodes_[merge.kept_node].group] -= relabel(merge.moved_node, merge.moved_group);
  }
  for (; trail_.size() > decided; trail_.pop_back()) {
    const int edge = trail_.back();
    for (const int node : {graph_->edge(edge).a, graph_->edge(edge).b}) {
      ++nodes_[node].open;
      nodes_[node].lacking += states_[edge] == used ? 1 : 0;
    }
    states_[edge] = open;
  }
  followed_ = decided;
  return decided == goal;
}

bool Network::follow(int edge) {
  const int a = graph_->edge(edge).a;
  const int b = graph_->edge(edge).b;
  if (!check_degree(a) || !check_degree(b)) return false;
  if (states_[edge] == used) return merge(a, b);
  if (!demands_.apart || !graph_->is_contact(a, b)) return true;
  if (nodes_[a].group == nodes_[b].group) return false;
  keep_apart(a, nodes_[b].group);
  keep_apart(b, nodes_[a].group);
  return true;
}

bool Network::check_degree(int node) {
  const int lacking = nodes_[node].lacking;
  const int left = nodes_[node].open;
  const bool may_stay_empty = !demands_.fill && lacking == 2;
  if (lacking < 0 || (lacking > left && !may_stay_empty)) return false;
  const bool all_unused = lacking == 0 || lacking > left;
  if (left == 0 || (!all_unused && (lacking < left || may_stay_empty))) return true;
  for (const Graph::Arc arc : graph_->arcs(node)) {
    if (states_[arc.edge] == open) decide(arc.edge, all_unused ? unused : used);
  }
  return true;
}

bool Network::merge(int a, int b) {
  // Each half of a pipe has one tip, so an edge within a pipe joins its halves; within a fragment it is a
  // loop.
  if (nodes_[a].group == nodes_[b].group) return is_pipe(nodes_[a].group);
  if (is_pipe(nodes_[a].group) && is_pipe(nodes_[b].group)) return false;
  if (is_pipe(nodes_[b].group) ||
      (!is_pipe(nodes_[a].group) && sizes_[nodes_[a].group] < sizes_[nodes_[b].group])) {
    std::swap(a, b);
  }
  merges_.push_back({followed_ - 1, a, b, nodes_[b].group});
  sizes_[nodes_[a].group] += relabel(b, nodes_[a].group);
  bool possible = true;
  int node = b;
  do {
    possible = check_neighbours(node);
    node = nodes_[node].next;
  } while (possible && node != b);
  std::swap(nodes_[a].next, nodes_[b].next);
  return possible;
}

int Network::relabel(int ring, int group) {
  int count = 0;
  int node = ring;
  do {
    nodes_[node].group = group;
    node = nodes_[node].next;
    ++count;
  } while (node != ring);
  relabelled_ += count;
  return count;
}

// Call when the node has changed its group.
bool Network::check_neighbours(int node) {
  const int group = nodes_[node].group;
  for (const auto [edge, other] : graph_->arcs(node)) {
    if (states_[edge] == used) continue;
    const bool contact = demands_.apart && graph_->is_contact(node, other);
    const int other_group = nodes_[other].group;
    if (other_group == group) {
      if (contact && (states_[edge] == unused || !is_pipe(group))) return false;
      if (states_[edge] == open && (contact || !is_pipe(group))) decide(edge, contact ? used : unused);
    } else if (is_pipe(group) && is_pipe(other_group)) {
      if (states_[edge] == open) decide(edge, unused);
    } else if (contact) {
      keep_apart(other, group);
    }
  }
  return true;
}

void Network::keep_apart(int node, int group) {
  if (nodes_[node].open == 0) return;
  int contacts = 0;
  bool both_usable = is_pipe(group);
  for (const auto [edge, other] : graph_->arcs(node)) {
    if (nodes_[other].group != group || !graph_->is_contact(node, other)) continue;
    ++contacts;
    both_usable = both_usable && states_[edge] != unused;
  }
  if (contacts < 2 || both_usable) return;
  for (const auto [edge, other] : graph_->arcs(node)) {
    if (nodes_[other].group == group && states_[edge] == open) decide(edge, unused);
  }
}

}  // namespace brood::flow
