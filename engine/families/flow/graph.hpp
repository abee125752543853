// Any board as a graph: a node for each cell, and a second one for each bridge, whose lanes never meet.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/core/limits.hpp"
#include "engine/families/flow/board.hpp"
#include "engine/search/walk.hpp"

namespace brood::flow {

// Nodes and edges are numbered diagonal by diagonal from a corner, a good order to decide them in.
class Graph {
 public:
  struct Edge {
    int a;
    int b;
    int slot;  // 2 * the byte of a solution, + 1 for Link::link_south.
  };
  struct Arc {
    int edge;
    int to;
  };

  // Null if time or memory runs out. The corner is as for make_sweep.
  static std::shared_ptr<const Graph> build(const Board& board, int corner, const SearchLimits& limits);

  explicit Graph(MemoryBudget* memory) : reservation_(memory) {}

  int node_count() const { return static_cast<int>(marks_.size()); }
  int edge_count() const { return static_cast<int>(edges_.size()); }
  int pipe_count() const { return pipe_count_; }
  // A pipe's index for an end; otherwise Board::empty or Board::bridge.
  int mark(int node) const { return marks_[node]; }
  const Edge& edge(int index) const { return edges_[index]; }
  std::span<const Arc> arcs(int node) const {
    return {&arcs_[first_arcs_[node]], &arcs_[first_arcs_[node + 1]]};
  }

  // Whether the strict rule forbids one pipe to hold both nodes without using the edge.
  bool is_contact(int a, int b) const { return marks_[a] != Board::bridge && marks_[b] != Board::bridge; }

  template <class IsUsed>
  void write_solution(const IsUsed& is_used, search::Solution& solution) const {
    solution.assign(solution_size_, 0);
    for (int index = 0; index < edge_count(); ++index) {
      if (is_used(index)) solution[edges_[index].slot / 2] |= 1 << edges_[index].slot % 2;
    }
  }

 private:
  bool connect(const Board& board, int corner, const Deadline& deadline);
  bool index_arcs(const Deadline& deadline);

  Reservation reservation_;
  int pipe_count_ = 0;
  std::size_t solution_size_ = 0;
  std::vector<int> marks_;
  std::vector<Edge> edges_;
  std::vector<int> first_arcs_;
  std::vector<Arc> arcs_;
};

}  // namespace brood::flow
