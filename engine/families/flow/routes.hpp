// Following the links of a solution from end to end.
#pragma once

#include <span>
#include <vector>

#include "engine/families/flow/board.hpp"
#include "engine/search/walk.hpp"

namespace brood::flow {

class Routes {
 public:
  // An empty solution gives empty routes.
  Routes(const Board& board, const search::Solution& solution);

  // From the pipe's first end to its second.
  std::span<const int> of(int pipe) const {
    return {cells_.begin() + starts_[pipe], cells_.begin() + starts_[pipe + 1]};
  }
  // The pipe that fills a cell; otherwise Board::empty, hole or bridge.
  int owner(int cell) const { return owners_[cell]; }

  // Whether two neighbouring cells of one pipe are not linked, with or without a wall between them.
  bool run_beside_themselves() const;

 private:
  void follow_across_bridges();
  void follow_by_sums();
  int step(int before, int cell) const;

  const Board& board_;
  const search::Solution& links_;
  std::vector<CellPair> jumps_;  // The warps in use, both ways, sorted.
  std::vector<int> owners_;
  std::vector<int> cells_;
  std::vector<int> starts_;
};

}  // namespace brood::flow
