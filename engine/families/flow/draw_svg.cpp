// A board as SVG, in the look of the game.
#include <algorithm>

#include "engine/families/common/picture.hpp"
#include "engine/families/flow/draw.hpp"
#include "engine/families/flow/drawing.hpp"

namespace brood::flow {
namespace {

class SvgPicture {
 public:
  SvgPicture(const Board& board, std::string_view caption, Text& out)
      : board_(board),
        out_(out),
        svg_(out, pitch * board.width + 2 * margin, pitch * board.height + 2 * margin, "#111", caption),
        colours_(choose_colours(board)) {}

  void draw(const Routes& routes) {
    for (int cell = 0; cell < board_.size(); ++cell) {
      if (board_.cells[cell] == Board::hole) continue;
      out_ << R"(<rect x=")" << x_of(cell) - pitch / 2 << R"(" y=")" << y_of(cell) - pitch / 2
           << R"(" width=")" << pitch << R"(" height=")" << pitch << R"(" fill="#222" stroke="#444"/>)";
    }
    for (const auto& [a, b] : board_.warps) {
      stroke("#555", 22, [&] { trace_step(a, b); }, "butt");
    }
    for (const auto& [a, b] : board_.walls) stroke("#ddd", 5, [&] { trace_wall(a, b); });
    for (int pipe = 0; pipe < std::ssize(board_.pipes); ++pipe) draw_route(pipe, routes.of(pipe));
    for (int cell = 0; cell < board_.size(); ++cell) {
      if (board_.cells[cell] == Board::bridge) draw_bridge(cell);
      if (board_.cells[cell] >= 0) draw_end(cell);
    }
    for (const auto& [cell, pipe] : crossings_) {
      stroke(
          colours_[pipe]->svg, 12, [&] { out_ << 'M' << x_of(cell) - 16 << ' ' << y_of(cell) << "h32"; },
          "butt");
    }
    svg_.finish();
  }

 private:
  static constexpr int pitch = 40;
  static constexpr int margin = 16;

  int x_of(int cell) const { return margin + pitch * (cell % board_.width) + pitch / 2; }
  int y_of(int cell) const { return margin + pitch * (cell / board_.width) + pitch / 2; }

  template <class Trace>
  void stroke(std::string_view colour, int width, const Trace& trace, std::string_view cap = "round") {
    out_ << R"(<path fill="none" stroke=")" << colour << R"(" stroke-width=")" << width
         << R"(" stroke-linecap=")" << cap << R"(" d=")";
    trace();
    out_ << R"("/>)";
  }

  // A warp within a row or column shows as a stub at each end, and any other step as a line.
  void trace_step(int a, int b) {
    if (board_.are_neighbours(a, b) || (x_of(a) != x_of(b) && y_of(a) != y_of(b))) {
      out_ << 'M' << x_of(a) << ' ' << y_of(a) << 'L' << x_of(b) << ' ' << y_of(b);
      return;
    }
    for (const auto& [cell, other] : {CellPair(a, b), CellPair(b, a)}) {
      const Side side = side_towards(board_, cell, other);
      out_ << 'M' << x_of(cell) << ' ' << y_of(cell) << 'l' << 29 * side_x[side] << ' ' << 29 * side_y[side];
    }
  }

  void trace_wall(int a, int b) {
    out_ << 'M' << x_of(b) - pitch / 2 << ' ' << y_of(b) - pitch / 2 << (board_.in_one_row(a, b) ? 'v' : 'h')
         << pitch;
  }

  void draw_route(int pipe, std::span<const int> route) {
    if (route.empty()) return;
    stroke(colours_[pipe]->svg, 12, [&] {
      for (std::size_t step = 1; step < route.size(); ++step) {
        trace_step(route[step - 1], route[step]);
        if (board_.cells[route[step]] == Board::bridge && board_.in_one_row(route[step - 1], route[step])) {
          crossings_.emplace_back(route[step], pipe);
        }
      }
    });
  }

  // A deck with railings, which hides the lane below it.
  void draw_bridge(int cell) {
    const auto deck = [&] { out_ << 'M' << x_of(cell) - 14 << ' ' << y_of(cell) << "h28"; };
    stroke("#ddd", 24, deck, "butt");
    stroke("#222", 19, deck, "butt");
  }

  void draw_end(int cell) {
    const int pipe = board_.cells[cell];
    const std::string_view name = board_.pipes[pipe].name;
    out_ << R"(<circle r="15" cx=")" << x_of(cell) << R"(" cy=")" << y_of(cell) << R"(" fill=")"
         << colours_[pipe]->svg << R"("/>)";
    svg_.label(x_of(cell), y_of(cell), std::min(18, 40 / std::max(columns_of(name), 1)), "#111", name);
  }

  const Board& board_;
  Text& out_;
  Svg svg_;
  std::vector<const Colour*> colours_;
  std::vector<std::pair<int, int>> crossings_;  // Each bridge whose lane across is used, and by which pipe.
};

}  // namespace

void draw_as_svg(const Board& board, const Routes& routes, std::string_view caption, Text& out) {
  SvgPicture(board, caption, out).draw(routes);
}

}  // namespace brood::flow
