// Checks a solution against the rules and the givens. It shares nothing with the searches.
#include <set>
#include <tuple>

#include "engine/families/sudoku/family.hpp"

namespace brood::sudoku {

Checked Family::check(const Grid& grid, const Json& row) const {
  if (!claims_solution(row, "solution")) return Checked::nothing;
  const std::string& solution = row["solution"].text();
  if (std::ssize(solution) != grid.size()) {
    throw WrongResult("the solution has ", solution.size(), " cells, not ", grid.size());
  }
  // No unit holds a symbol twice, and each has as many cells as there are symbols.
  std::set<std::tuple<std::string_view, int, char>> seen;
  for (int cell = 0; cell < grid.size(); ++cell) {
    const char symbol = solution[cell];
    const int line = cell / grid.side();
    const int column = cell % grid.side();
    if (grid.symbols().substr(1, grid.side()).find(symbol) == std::string_view::npos) {
      throw WrongResult("row ", line, ", column ", column, " holds no digit of this grid");
    }
    if (grid.cells[cell] != 0 && grid.symbols()[grid.cells[cell]] != symbol) {
      throw WrongResult("row ", line, ", column ", column, " differs from its given");
    }
    const int box = line / grid.box * grid.box + column / grid.box;
    for (const auto& [unit, number] :
         {std::pair("row", line), std::pair("column", column), std::pair("box", box)}) {
      if (!seen.emplace(unit, number, symbol).second)
        throw WrongResult(unit, ' ', number, " has ", symbol, " twice");
    }
  }
  return Checked::solution;
}

std::string Family::canonical(const Grid& /*grid*/, const Json& row) const { return row["solution"].text(); }

}  // namespace brood::sudoku
