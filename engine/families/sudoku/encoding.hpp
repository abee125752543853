// A grid for the general solver. A fact is a digit in a cell; exactly one holds for each cell, and for each
// digit of each row, column and box.
#pragma once

#include "engine/families/common/learning.hpp"
#include "engine/families/sudoku/grid.hpp"

namespace brood::sudoku {

class GridEncoding final : public Encoding {
 public:
  explicit GridEncoding(const Grid& grid) : grid_(grid) {}

  std::vector<cp::Lit> build(cp::Encoder& encoder) const override;
  void write(const std::vector<bool>& facts, search::Solution& solution) const override;

 private:
  const Grid& grid_;
};

}  // namespace brood::sudoku
