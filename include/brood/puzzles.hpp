// Sudoku, Flow Free and alphametics. A puzzle is one record, written as in a file; text that holds
// more is an error.
#pragma once

#include <brood/common.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace brood {

struct PuzzleOptions {
  std::uint64_t count = 1;  // Solutions are counted up to this, which is 1 or more; 2 tests uniqueness.
};

struct Sudoku {
  std::string cells;  // As "53..7....6..195...", from 4x4 to 25x25.
};

struct SudokuSolution {
  Status status = Status::limit;
  std::string message;
  std::uint64_t count = 0;
  std::string cells;  // Empty if no solution was found.
};

SudokuSolution solve(const Sudoku& sudoku, const PuzzleOptions& options = {}, const Limits& limits = {});
std::vector<SudokuSolution> solve(std::span<const Sudoku> sudokus, const PuzzleOptions& options = {},
                                  const Limits& limits = {});

struct FlowBoard {
  enum class Rule : std::uint8_t {
    strict,  // Every cell is used, and no pipe runs beside itself.
    touch,   // Every cell is used.
    sparse,  // Cells may stay empty.
  };

  std::string rows;  // As "R..R\nG..G", then any walls and warps.
  Rule rule = Rule::strict;
};

struct FlowSolution {
  struct Cell {
    int row, column;  // From 0.
  };

  Status status = Status::limit;
  std::string message;
  std::uint64_t count = 0;
  std::map<std::string, std::vector<Cell>> paths;  // Each pipe, from end to end.
};

FlowSolution solve(const FlowBoard& board, const PuzzleOptions& options = {}, const Limits& limits = {});
std::vector<FlowSolution> solve(std::span<const FlowBoard> boards, const PuzzleOptions& options = {},
                                const Limits& limits = {});

struct Alphametic {
  std::string equation;  // As "SEND + MORE = MONEY", in UTF-8.
  int base = 10;         // From 2 to 36.
};

struct AlphameticSolution {
  Status status = Status::limit;
  std::string message;
  std::uint64_t count = 0;
  std::map<std::string, int> digits;  // By letter, in upper case.
};

AlphameticSolution solve(const Alphametic& alphametic, const PuzzleOptions& options = {},
                         const Limits& limits = {});
std::vector<AlphameticSolution> solve(std::span<const Alphametic> alphametics,
                                      const PuzzleOptions& options = {}, const Limits& limits = {});

}  // namespace brood
