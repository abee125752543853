// Edges of a graph as they are decided, with what follows from each decision, and a way back.
//
// Used edges join nodes into *groups*. Both ends of a pipe start in one group, numbered as the pipe; any
// other group is a loose fragment. These deductions are made, each a plain consequence of the rules:
//   - an end has one used edge, and any other node two (or none, where cells may stay empty);
//   - an edge between two pipes is unused, and so is one between the tips of a fragment, which would close a
//     loop;
// and where a pipe may not run beside itself:
//   - an edge within a group is used, and so a fragment may have no such edge to spare;
//   - a node with two edges to a group can join it only by using both, so never if the group is a fragment,
//     or if one of them is unused.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/families/flow/graph.hpp"

namespace brood::flow {

// The three rules, and a fourth for finding one sparse solution.
struct Demands {
  bool fill;   // Every node is used.
  bool apart;  // No pipe runs beside itself.

  static constexpr Demands of(Rule rule) { return {rule != Rule::sparse, rule == Rule::strict}; }
};

class Network {
 public:
  enum State : std::uint8_t { open, used, unused };
  enum class Outcome { settled, contradiction, busy };

  // The most that one takes.
  static std::size_t bytes(const Graph& graph);

  Network(std::shared_ptr<const Graph> graph, Demands demands);

  const Graph& graph() const { return *graph_; }
  State state(int edge) const { return states_[edge]; }
  std::size_t decided() const { return trail_.size(); }

  // The edge is open.
  void decide(int edge, State state);
  // Call first. Draws consequences, adding its steps to `work`; stops early, as busy, once that reaches
  // `pause`.
  Outcome settle(std::uint64_t& work, std::uint64_t pause);
  // Goes back to when so many edges were decided, and all was settled. False if it has only gone part of a
  // long way: then nothing but another call may follow.
  bool undo(std::size_t decided);

 private:
  struct Node {
    int group;
    int next;     // In a ring of its group.
    int lacking;  // Used edges.
    int open;     // Edges.
  };
  struct Merge {
    std::size_t decided;  // The place of its edge in the trail.
    int kept_node;
    int moved_node;
    int moved_group;
  };

  static constexpr int steps_at_once = 1 << 16;  // A few milliseconds.

  bool lay_out();
  bool is_pipe(int group) const { return group < graph_->pipe_count(); }
  bool follow(int edge);
  bool check_degree(int node);
  bool merge(int a, int b);
  bool check_neighbours(int node);
  void keep_apart(int node, int group);
  int relabel(int ring, int group);

  std::shared_ptr<const Graph> graph_;
  Demands demands_;
  std::vector<int> first_ends_;  // By pipe, until the nodes are made.
  std::vector<State> states_;
  std::vector<Node> nodes_;
  std::vector<int> sizes_;  // By group.
  std::vector<int> trail_;
  std::vector<Merge> merges_;
  std::size_t followed_ = 0;  // The edges of the trail whose consequences are drawn.
  int inspected_ = 0;         // The nodes that have had their first look.
  std::uint64_t relabelled_ = 0;
};

}  // namespace brood::flow
