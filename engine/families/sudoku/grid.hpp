// A sudoku as it was read.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace brood::sudoku {

inline constexpr int largest_side = 25;
inline constexpr std::string_view usual_symbols = ".123456789ABCDEFGHIJKLMNOP";  // By digit; 0 is a blank.

// A solution is a digit for each cell.
struct Grid {
  int box = 3;               // The side of a box: 2 to 5.
  bool hexadecimal = false;  // A 16x16 grid whose digits are written 0 to F.
  std::string label;
  std::array<std::uint8_t, largest_side * largest_side> cells{};  // Row by row.

  std::string_view symbols() const { return hexadecimal ? ".0123456789ABCDEF" : usual_symbols; }
  int side() const { return box * box; }
  int size() const { return side() * side(); }
};

}  // namespace brood::sudoku
