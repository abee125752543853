// A graph for the general solver. A fact is a used edge, and each node has a Boolean for each pipe.
// Detached loops are not modelled: each is forbidden when it first turns up.
#pragma once

#include "engine/families/common/learning.hpp"
#include "engine/families/flow/network.hpp"

namespace brood::flow {

class GraphEncoding final : public Encoding {
 public:
  // Clauses grow with nodes times pipes, and with the cube of a node's edges.
  static bool is_small_enough(const Graph& graph);

  GraphEncoding(const Graph& graph, Demands demands) : graph_(graph), demands_(demands) {}

  std::vector<cp::Lit> build(cp::Encoder& encoder) const override;
  std::vector<std::vector<int>> flaws(const std::vector<bool>& used) const override;
  void write(const std::vector<bool>& used, search::Solution& solution) const override {
    graph_.write_solution([&](int edge) { return used[edge]; }, solution);
  }

 private:
  void add_degree(cp::Encoder& encoder, const std::vector<cp::Lit>& used, int node) const;
  void add_squares(cp::Encoder& encoder, const std::vector<cp::Lit>& used, int node) const;
  void add_pipes(cp::Encoder& encoder, const std::vector<cp::Lit>& used) const;

  const Graph& graph_;
  Demands demands_;
};

}  // namespace brood::flow
