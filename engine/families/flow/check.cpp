// Checks routes against the rules, cell by cell. It shares nothing with the searches.
#include <algorithm>
#include <cstdlib>
#include <vector>

#include "engine/families/flow/family.hpp"

namespace brood::flow {
namespace {

class RouteChecker {
 public:
  explicit RouteChecker(const Board& board) : board_(board), visits_(2 * board.cells.size()) {}

  int mark_at(const Json& place) const { return board_.cells[cell_at(place)]; }

  void add(int pipe, const Json& places) {
    const std::string name = excerpt(board_.pipes[pipe].name);
    std::vector<int> route;
    for (const Json& place : places.items()) route.push_back(cell_at(place));
    if (route.size() < 2 || std::array{std::min(route.front(), route.back()),
                                       std::max(route.front(), route.back())} != board_.pipes[pipe].ends) {
      throw WrongResult("the pipe ", name, " does not join its ends");
    }
    for (int step = 0; step < std::ssize(route); ++step) {
      const int cell = route[step];
      if (step > 0 && !are_joined(route[step - 1], cell))
        throw WrongResult("the pipe ", name, " jumps to ", shown(cell));
      int lane = 0;
      if (board_.cells[cell] == Board::bridge) {
        const int before = route[step - 1];
        const int after = route[step + 1];
        lane = before / board_.width == after / board_.width ? 0 : 1;
        if (before == after || (lane == 1 && before % board_.width != after % board_.width)) {
          throw WrongResult("the pipe ", name, " turns on the bridge ", shown(cell));
        }
      }
      if (visits_[2 * cell + lane].pipe >= 0) throw WrongResult(shown(cell), " is used twice");
      visits_[2 * cell + lane] = {pipe, step};
    }
  }

  void require_full() const {
    for (int cell = 0; cell < board_.size(); ++cell) {
      const int lanes = board_.cells[cell] == Board::hole ? 0 : board_.cells[cell] == Board::bridge ? 2 : 1;
      for (int lane = 0; lane < lanes; ++lane) {
        if (visits_[2 * cell + lane].pipe < 0) throw WrongResult(shown(cell), " is left empty");
      }
    }
  }

  void require_apart() const {
    const auto require = [&](int a, int b) {
      if (b >= board_.size() || board_.cells[a] == Board::bridge || board_.cells[b] == Board::bridge) return;
      const Visit one = visits_[2 * a];
      const Visit other = visits_[2 * b];
      if (one.pipe == other.pipe && std::abs(one.step - other.step) > 1 && are_joined(a, b)) {
        throw WrongResult("a pipe runs beside itself at ", shown(a));
      }
    };
    for (int cell = 0; cell < board_.size(); ++cell) {
      require(cell, cell + 1);
      require(cell, cell + board_.width);
    }
    for (const auto& [a, b] : board_.warps) require(a, b);
  }

 private:
  struct Visit {
    int pipe = -1;
    int step = 0;
  };

  std::string shown(int cell) const { return concat(cell / board_.width, ',', cell % board_.width); }

  int cell_at(const Json& place) const {
    if (place.items().size() != 2) throw WrongResult("a place is not a row and a column");
    const std::int64_t row = place.items()[0].integer();
    const std::int64_t column = place.items()[1].integer();
    if (row < 0 || row >= board_.height || column < 0 || column >= board_.width ||
        board_.cells[row * board_.width + column] == Board::hole) {
      throw WrongResult(row, ',', column, " is no cell of the board");
    }
    return static_cast<int>(row * board_.width + column);
  }

  bool are_joined(int a, int b) const {
    const CellPair pair = std::minmax(a, b);
    const int distance =
        std::abs(a / board_.width - b / board_.width) + std::abs(a % board_.width - b % board_.width);
    return distance == 1 ? !std::ranges::binary_search(board_.walls, pair)
                         : std::ranges::binary_search(board_.warps, pair);
  }

  const Board& board_;
  std::vector<Visit> visits_;  // Two lanes for each cell; only a bridge has a second.
};

}  // namespace

Checked Family::check(const Board& board, const Json& row) const {
  if (!claims_solution(row, "paths")) return Checked::nothing;
  const std::vector<Json>& paths = row["paths"].items();
  if (paths.size() != board.pipes.size()) throw WrongResult("the pipes are not those of the board");
  // A path starts on an end of its pipe, and no end can be used twice; so each pipe has one path.
  RouteChecker checker(board);
  for (const Json& path : paths) {
    const int pipe = path.items().empty() ? -1 : checker.mark_at(path.items().front());
    if (pipe < 0 || board.pipes[pipe].name != path.key()) {
      throw WrongResult("the pipe ", excerpt(path.key()), " does not start on one of its ends");
    }
    checker.add(pipe, path);
  }
  if (rule_ != Rule::sparse) checker.require_full();
  if (rule_ == Rule::strict) checker.require_apart();
  return Checked::solution;
}

// The pipes may be listed in any order, and each from either end.
std::string Family::canonical(const Board& board, const Json& row) const {
  std::vector<std::vector<std::int64_t>> routes;
  for (const Json& path : row["paths"].items()) {
    std::vector<std::int64_t>& route = routes.emplace_back();
    for (const Json& place : path.items())
      route.push_back(place.items()[0].integer() * board.width + place.items()[1].integer());
    if (route.back() < route.front()) std::ranges::reverse(route);
  }
  std::ranges::sort(routes, {}, [](const std::vector<std::int64_t>& route) { return route.front(); });
  Text text;
  for (const auto& route : routes) {
    for (const std::int64_t cell : route) text << cell << ' ';
  }
  return std::string(text.view());
}

}  // namespace brood::flow
