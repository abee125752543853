// Covers a board with pipes that never run beside themselves, lets them grow at each other's cost, and then
// cuts pipes in two until their ends allow no other solution under the strict rule.
#include <algorithm>
#include <string>
#include <vector>

#include "engine/families/flow/edge_walk.hpp"
#include "engine/families/flow/family.hpp"
#include "engine/families/flow/routes.hpp"
#include "engine/families/flow/sweep.hpp"

namespace brood::flow {
namespace {

constexpr int moves_for_each_cell = 24;
constexpr std::size_t shortest_pipe = 3;  // Where it can be helped: ends side by side are no puzzle.
constexpr std::uint64_t work_for_a_proof = 1 << 16;
constexpr std::string_view pipe_letters = "RGBYOCMmPWAgTbcpDEFHIJKLNQSUVXZadefhijklnoqrstuvwxyz";

class Cover {
 public:
  // Each row starts as pipes of two cells, and one of three if its width is odd.
  Cover(int width, int height) : width_(width), owners_(width * height) {
    for (int cell = 0; cell < width * height; ++cell) {
      if (cell % width % 2 == 0 && cell % width != width - 1) pipes_.emplace_back();
      give(cell, static_cast<int>(pipes_.size()) - 1);
    }
  }

  // An end of this cell's pipe takes a neighbouring cell, and with it that cell's pipe up to one of its ends.
  void move(Random& random, int near) {
    const int pipe = owners_[near];
    if (random.below(2) == 0) std::ranges::reverse(pipes_[pipe]);
    const int tip = pipes_[pipe].back();
    const int next = neighbours(tip)[random.below(4)];
    if (next < 0 || owners_[next] == pipe) return;
    std::vector<int>& other = pipes_[owners_[next]];
    if (random.below(2) == 0) std::ranges::reverse(other);
    const auto taken = std::ranges::find(other, next);
    const std::size_t left = taken - other.begin();
    if (left != 0 && left < std::min(shortest_pipe, pipes_[pipe].size())) return;
    int contacts = 0;
    for (auto cell = taken; cell != other.end(); ++cell) {
      for (const int beside : neighbours(*cell)) contacts += beside >= 0 && owners_[beside] == pipe ? 1 : 0;
    }
    if (contacts == 1) hand_over(owners_[next], left, pipe);
  }

  // Cuts the pipe of a cell as near to it as leaves two pipes. False if it is too short.
  bool cut_near(int cell) {
    const int pipe = owners_[cell];
    const std::size_t size = pipes_[pipe].size();
    if (size < 4) return false;
    const std::size_t least = std::min(shortest_pipe, size / 2);
    const std::size_t place = std::ranges::find(pipes_[pipe], cell) - pipes_[pipe].begin();
    pipes_.emplace_back();
    hand_over(pipe, std::clamp(place, least, size - least), static_cast<int>(pipes_.size()) - 1);
    return true;
  }

  void mark_ends(Board& board) const {
    board.cells.assign(owners_.size(), Board::empty);
    board.pipes.clear();
    for (const std::vector<int>& pipe : pipes_) {
      if (pipe.empty()) continue;
      board.cells[pipe.front()] = board.cells[pipe.back()] = static_cast<int>(board.pipes.size());
      board.pipes.push_back({"", {pipe.front(), pipe.back()}});
    }
  }

  // The cells that are in another pipe under these routes.
  std::vector<int> differences(const Board& board, const Routes& routes) const {
    std::vector<int> cells;
    for (int cell = 0; cell < board.size(); ++cell) {
      if (routes.owner(cell) != board.cells[pipes_[owners_[cell]].front()]) cells.push_back(cell);
    }
    return cells;
  }

 private:
  void give(int cell, int pipe) {
    pipes_[pipe].push_back(cell);
    owners_[cell] = pipe;
  }

  void hand_over(int from, std::size_t kept, int to) {
    for (std::size_t place = kept; place < pipes_[from].size(); ++place) give(pipes_[from][place], to);
    pipes_[from].resize(kept);
  }

  // -1 for those off the board.
  std::array<int, 4> neighbours(int cell) const {
    return {cell - width_, cell + width_ < std::ssize(owners_) ? cell + width_ : -1,
            cell % width_ > 0 ? cell - 1 : -1, (cell + 1) % width_ > 0 ? cell + 1 : -1};
  }

  int width_;
  std::vector<int> owners_;
  std::vector<std::vector<int>> pipes_;
};

void cut_until_unique(Cover& cover, Random& random, Board& board) {
  for (int turn = 0;; turn = (turn + 1) % 8) {
    cover.mark_ends(board);
    // The sweep is best among few ends, and deduction among many.
    const std::unique_ptr<search::Walk> walk =
        turn % 2 == 0 ? make_sweep(board, turn / 2, nullptr)
                      : make_edge_walk(Graph::build(board, turn / 2, {}), Demands::of(Rule::strict), nullptr);
    search::Tally tally;
    std::vector<int> cells;
    // Of two solutions, one is not the cover.
    for (std::uint64_t wanted = 1; cells.empty() && wanted <= 2; ++wanted) {
      search::count_within(*walk, wanted, work_for_a_proof, {}, tally);
      if (tally.count < wanted) break;
      walk->save(tally.solution);
      cells = cover.differences(board, Routes(board, tally.solution));
    }
    if (cells.empty() && tally.status == Status::solved) return;
    if (cells.empty()) {
      // Too hard to decide: more ends anywhere make it easier.
      for (int cuts = board.size() / 128; cuts >= 0; --cuts)
        cover.cut_near(random.between(0, board.size() - 1));
      continue;
    }
    random.shuffle(cells);
    if (std::ranges::any_of(cells, [&](int cell) { return cover.cut_near(cell); })) continue;
    // The pipes in doubt are too short to cut, so they are stirred.
    for (int moves = 0; moves < moves_for_each_cell; ++moves) cover.move(random, random.pick(cells));
  }
}

}  // namespace

void Family::Generator::declare(OptionTable& options) {
  options.number("--width", "columns of a board (default 9)", width, 2, 60);
  options.number("--height", "rows of a board (default: the width)", height, 1, 60);
}

void Family::Generator::write(Random& random, std::uint64_t /*index*/, Text& out) const {
  Board board;
  board.width = width;
  board.height = height == 0 ? width : height;
  Cover cover(board.width, board.height);
  for (int moves = moves_for_each_cell * board.size(); moves > 0; --moves) {
    cover.move(random, random.between(0, board.size() - 1));
  }
  cut_until_unique(cover, random, board);

  const bool numbered = board.pipes.size() > pipe_letters.size();
  out << board.width << ' ' << board.height << '\n';
  for (int cell = 0; cell < board.size(); ++cell) {
    const int pipe = board.cells[cell];
    if (numbered && cell % board.width != 0) out << ' ';
    if (numbered && pipe >= 0) {
      out << pipe + 1;
    } else {
      out << (pipe >= 0 ? pipe_letters[pipe] : '.');
    }
    if ((cell + 1) % board.width == 0) out << '\n';
  }
  out << '\n';
}

}  // namespace brood::flow
