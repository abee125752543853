#include "engine/families/flow/write.hpp"

#include "engine/families/common/fields.hpp"

namespace brood::flow {

void write_rows(const Board& board, const Routes& routes, Text& out) {
  if (!board.numbered &&
      std::ranges::all_of(board.pipes, [](const Pipe& pipe) { return pipe.name.size() == 1; })) {
    // The usual case: a byte for each cell, looked up by its owner.
    static_assert(Board::bridge == -3 && Board::hole == -2 && Board::empty == -1);
    std::string symbols = "+#.";
    for (const Pipe& pipe : board.pipes) symbols += pipe.name[0];
    const char* const symbol_of = symbols.data() + 3;
    const int width = board.width, size = board.size();
    char* next = out.extend(size + board.height);
    for (int row = 0; row < size; row += width, *next++ = '\n') {
      for (int cell = row; cell < row + width; ++cell) *next++ = symbol_of[routes.owner(cell)];
    }
    return;
  }
  for (int cell = 0; cell < board.size();) {
    for (int column = 0; column < board.width; ++column, ++cell) {
      if (board.numbered && column != 0) out << ' ';
      const int owner = routes.owner(cell);
      if (owner < 0) {
        out << (owner == Board::hole ? '#' : owner == Board::bridge ? '+' : board.numbered ? '-' : '.');
      } else {
        out << board.pipes[owner].name;
      }
    }
    out << '\n';
  }
}

void write_routes(const Board& board, const Routes& routes, std::string_view separator, Text& out) {
  for (int pipe = 0; pipe < std::ssize(board.pipes); ++pipe) {
    out << (pipe == 0 ? "" : separator) << board.pipes[pipe].name << ':';
    for (const int cell : routes.of(pipe)) out << ' ' << cell / board.width << ',' << cell % board.width;
  }
}

void write_routes_as_json(const Board& board, const Routes& routes, Text& out) {
  out << '{';
  for (int pipe = 0; pipe < std::ssize(board.pipes); ++pipe) {
    if (pipe != 0) out << ',';
    write_json_string(out, board.pipes[pipe].name);
    out << ':';
    char before = '[';
    for (const int cell : routes.of(pipe)) {
      out << std::exchange(before, ',') << '[' << cell / board.width << ',' << cell % board.width << ']';
    }
    out << ']';
  }
  out << '}';
}

}  // namespace brood::flow
