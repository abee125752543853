// Fills a grid at random, then takes out givens, in random order, as long as the solution stays the only one.
#include <numeric>
#include <vector>

#include "engine/families/sudoku/cell_walk.hpp"
#include "engine/families/sudoku/family.hpp"

namespace brood::sudoku {
namespace {

// A given stays if proving that it can go takes more work than this, which keeps large grids quick to make.
constexpr std::uint64_t work_for_each_proof = 2048;

// Boxes on the diagonal share no line, so any digits fit there; the solver does the rest. 25x25 grids are too
// hard to complete that way, and start from a pattern whose lines and digits are then shuffled.
void fill(Random& random, Grid& grid) {
  const int box = grid.box;
  const int side = grid.side();
  std::vector<std::uint8_t> digits(side);
  std::iota(digits.begin(), digits.end(), 1);
  search::Tally tally;
  while (box < 5 && tally.count == 0) {
    for (int corner = 0; corner < side; corner += box) {
      random.shuffle(digits);
      for (int cell = 0; cell < side; ++cell) {
        grid.cells[(corner + cell / box) * side + corner + cell % box] = digits[cell];
      }
    }
    search::count_within(*make_cell_walk(grid), 1, 16 * work_for_each_proof, {}, tally);
  }
  if (tally.count != 0) {
    std::ranges::copy(tally.solution, grid.cells.begin());
    return;
  }
  const auto shuffled_lines = [&] {
    std::vector<int> bands(box);
    std::iota(bands.begin(), bands.end(), 0);
    std::vector<int> within = bands;
    std::vector<int> lines;
    random.shuffle(bands);
    for (const int band : bands) {
      random.shuffle(within);
      for (const int line : within) lines.push_back(band * box + line);
    }
    return lines;
  };
  random.shuffle(digits);
  const std::vector<int> columns = shuffled_lines();
  int cell = 0;
  for (const int row : shuffled_lines()) {
    for (const int column : columns) grid.cells[cell++] = digits[(row * box + row / box + column) % side];
  }
}

}  // namespace

void Family::Generator::declare(OptionTable& options) {
  options.choice("--size", "the side of a grid (default 9)", size, {"4", "9", "16", "25"});
  options.number("--givens", "keep at least this many (default: as few as it can)", givens, 0,
                 largest_side * largest_side);
}

void Family::Generator::write(Random& random, std::uint64_t /*index*/, Text& out) const {
  Grid grid;
  grid.box = size + 2;
  fill(random, grid);
  std::vector<int> order(grid.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);

  Solver solver;
  search::Tally tally;
  int left = grid.size();
  for (const int cell : order) {
    if (left <= givens) break;
    const std::uint8_t digit = std::exchange(grid.cells[cell], 0);
    tally.reset();
    if (grid.box == 3) {
      solver.count({&grid, 1}, 2, {}, {&tally, 1});
    } else {
      search::count_within(*make_cell_walk(grid), 2, work_for_each_proof, {}, tally);
    }
    if (tally.status == Status::solved && tally.count == 1) {
      --left;
    } else {
      grid.cells[cell] = digit;
    }
  }
  for (int cell = 0; cell < grid.size(); ++cell) out << grid.symbols()[grid.cells[cell]];
  out << '\n';
}

}  // namespace brood::sudoku
