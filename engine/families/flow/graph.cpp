#include "engine/families/flow/graph.hpp"

#include <algorithm>
#include <numeric>

#include "engine/families/flow/fill.hpp"

namespace brood::flow {
namespace {

bool is_late_at(int step, const Deadline& deadline) { return step % 65'536 == 65'535 && deadline.passed(); }

}  // namespace

std::shared_ptr<const Graph> Graph::build(const Board& board, int corner, const SearchLimits& limits) {
  const auto& [deadline, memory] = limits;
  auto graph = std::make_shared<Graph>(memory);
  const std::size_t nodes = board.size() + std::ranges::count(board.cells, Board::bridge);
  const std::size_t edges = 2 * board.size() + board.warps.size();
  if (!graph->reservation_.resize(nodes * 3 * sizeof(int) + edges * (sizeof(Edge) + 2 * sizeof(Arc))))
    return nullptr;
  graph->pipe_count_ = static_cast<int>(board.pipes.size());
  graph->solution_size_ = board.size() + board.warps.size();
  graph->marks_.reserve(nodes);
  graph->edges_.reserve(edges);
  return graph->connect(board, corner, deadline) && graph->index_arcs(deadline) ? graph : nullptr;
}

bool Graph::connect(const Board& board, int corner, const Deadline& deadline) {
  const int width = board.width;
  const int down = (corner & 2) != 0 ? -width : width;
  const int right = (corner & 1) != 0 ? -1 : 1;
  const int origin = (down < 0 ? board.size() - width : 0) + (right < 0 ? width - 1 : 0);
  // Visits each cell that is no hole; false if time runs out.
  const auto sweep = [&](const auto& visit) {
    for (int diagonal = 0; diagonal < width + board.height - 1; ++diagonal) {
      if (diagonal % 32 == 31 && deadline.passed()) return false;
      for (int row = std::max(0, diagonal - width + 1); row <= std::min(diagonal, board.height - 1); ++row) {
        const int cell = origin + row * down + (diagonal - row) * right;
        if (board.cells[cell] != Board::hole) visit(cell, row, diagonal - row);
      }
    }
    return true;
  };

  std::vector<int> nodes;  // Of a bridge, its lane across; the lane down is the next.
  if (!fill_in_time(nodes, board.size(), deadline)) return false;
  const auto number = [&](int cell, int /*row*/, int /*column*/) {
    nodes[cell] = node_count();
    marks_.insert(marks_.end(), board.cells[cell] == Board::bridge ? 2 : 1, board.cells[cell]);
  };
  const auto join = [&](int a, int b, bool across, int slot) {
    const auto node = [&](int cell) {
      return nodes[cell] + (board.cells[cell] == Board::bridge && !across ? 1 : 0);
    };
    edges_.push_back({node(a), node(b), slot});
  };
  const auto join_neighbours = [&](int cell, int next, bool across) {
    const CellPair pair = std::minmax(cell, next);
    if (board.cells[next] == Board::hole || std::ranges::binary_search(board.walls, pair)) return;
    join(cell, next, across, 2 * pair.first + (across ? 0 : 1));
  };
  const auto join_onward = [&](int cell, int row, int column) {
    if (column + 1 < width) join_neighbours(cell, cell + right, true);
    if (row + 1 < board.height) join_neighbours(cell, cell + down, false);
  };
  if (!sweep(number) || !sweep(join_onward)) return false;

  // Warps come last: by the time a node's other edges are decided, its warp mostly is too.
  for (int warp = 0; warp < std::ssize(board.warps); ++warp) {
    if (is_late_at(warp, deadline)) return false;
    const auto [a, b] = board.warps[warp];
    join(a, b, board.in_one_row(a, b), 2 * (board.size() + warp));
  }
  return true;
}

bool Graph::index_arcs(const Deadline& deadline) {
  if (!fill_in_time(first_arcs_, node_count() + 1, deadline)) return false;
  for (int index = 0; index < edge_count(); ++index) {
    if (is_late_at(index, deadline)) return false;
    ++first_arcs_[edges_[index].a];
    ++first_arcs_[edges_[index].b];
  }
  std::partial_sum(first_arcs_.begin(), first_arcs_.end(), first_arcs_.begin());
  if (!fill_in_time(arcs_, 2 * edges_.size() + 1, deadline)) return false;
  for (int index = edge_count(); index-- > 0;) {
    if (is_late_at(index, deadline)) return false;
    arcs_[--first_arcs_[edges_[index].a]] = {index, edges_[index].b};
    arcs_[--first_arcs_[edges_[index].b]] = {index, edges_[index].a};
  }
  return true;
}

}  // namespace brood::flow
