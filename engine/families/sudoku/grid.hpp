// A sudoku as it was read.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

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

// Writes a symbol for each cell. It goes by arithmetic, not by the table of symbols, so that the loop
// vectorises.
inline void spell_cells(const Grid& grid, const std::vector<std::uint8_t>& solution, char* text) {
  if (solution.size() == 81) {
    std::array<char, 81> symbols;
    for (int cell = 0; cell < 81; ++cell) symbols[cell] = static_cast<char>(solution[cell] + '0');
    std::memcpy(text, symbols.data(), symbols.size());
    return;
  }
  std::ranges::transform(solution, text, [shift = grid.hexadecimal ? 1 : 0](std::uint8_t digit) {
    digit -= shift;
    return static_cast<char>(digit + (digit > 9 ? 'A' - 10 : '0'));
  });
}

}  // namespace brood::sudoku
