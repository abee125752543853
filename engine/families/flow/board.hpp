// A Flow Free board as it was read, and the form of its solutions.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

namespace brood::flow {

inline constexpr int longest_side = 2000;
inline constexpr int most_pipes = 100'000;

enum class Rule {
  strict,  // Every cell is used, and no pipe runs beside itself.
  touch,   // Every cell is used.
  sparse,  // Cells may stay empty.
};

// A cell is numbered row * width + column.
using CellPair = std::pair<int, int>;

struct Pipe {
  std::string_view name;
  std::array<int, 2> ends;
};

struct Board {
  // What a cell holds, if not the end of a pipe.
  static constexpr int empty = -1;
  static constexpr int hole = -2;
  static constexpr int bridge = -3;

  int width = 0;
  int height = 0;
  std::vector<int> cells;
  std::vector<Pipe> pipes;  // In the order of their first ends.
  // Sorted, each with its lower cell first. A warp never joins neighbours, and one that ends on a bridge is
  // in line with one of its lanes.
  std::vector<CellPair> walls;
  std::vector<CellPair> warps;
  bool has_holes = false;
  bool has_bridges = false;
  bool numbered = false;      // It is printed as numbers with spaces between them, not as characters.
  std::vector<char> decoded;  // The rows of a board that came as an address; names point into them.

  int size() const { return width * height; }
  // What it draws on the memory budget: its cells, and more for tracing and writing a solution. A small board
  // fits in what each thread is allowed anyway.
  std::size_t bytes() const { return size() <= 1 << 16 ? 0 : 4 * sizeof(int) * size(); }
  bool is_plain() const { return !has_holes && !has_bridges && walls.empty() && warps.empty(); }
  bool in_one_row(int a, int b) const { return a / width == b / width; }
  bool are_neighbours(int a, int b) const { return std::abs(a - b) == (in_one_row(a, b) ? 1 : width); }
};

// A solution has a byte of these for each cell, and then one for each warp, which is not 0 if it is used.
enum Link : std::uint8_t { link_east = 1, link_south = 2 };

}  // namespace brood::flow
