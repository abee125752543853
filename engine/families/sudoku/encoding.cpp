#include "engine/families/sudoku/encoding.hpp"

#include <algorithm>

namespace brood::sudoku {

std::vector<cp::Lit> GridEncoding::build(cp::Encoder& encoder) const {
  const int side = grid_.side();
  // The four groups that a fact is in: its cell's, and its digit's in its row, column and box.
  const auto groups_of = [&](int cell, int digit) {
    const int row = cell / side;
    const int column = cell % side;
    const int box = row / grid_.box * grid_.box + column / grid_.box;
    return std::array{cell, (side + row) * side + digit, (2 * side + column) * side + digit,
                      (3 * side + box) * side + digit};
  };
  std::vector<bool> has_given(4 * grid_.size());
  for (int cell = 0; cell < grid_.size(); ++cell) {
    if (grid_.cells[cell] == 0) continue;
    for (const int group : groups_of(cell, grid_.cells[cell] - 1)) has_given[group] = true;
  }

  std::vector<cp::Lit> facts(grid_.size() * side, cp::never);
  std::vector<std::vector<cp::Lit>> groups(has_given.size());
  for (int fact = 0; fact < std::ssize(facts); ++fact) {
    const std::array members = groups_of(fact / side, fact % side);
    const bool given = grid_.cells[fact / side] == fact % side + 1;
    if (!given && std::ranges::any_of(members, [&](int group) { return has_given[group]; })) continue;
    facts[fact] = encoder.new_bool();
    for (const int group : members) groups[group].push_back(facts[fact]);
  }
  for (const std::vector<cp::Lit>& group : groups) {
    encoder.clause(group);
    encoder.at_most_one(group);
  }
  return facts;
}

void GridEncoding::write(const std::vector<bool>& facts, search::Solution& solution) const {
  solution.clear();
  for (int fact = 0; fact < std::ssize(facts); ++fact) {
    if (facts[fact]) solution.push_back(fact % grid_.side() + 1);
  }
}

}  // namespace brood::sudoku
