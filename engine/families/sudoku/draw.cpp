#include "engine/families/sudoku/draw.hpp"

#include "engine/families/common/picture.hpp"

namespace brood::sudoku {

void draw_for_terminal(const Grid& grid, const search::Solution& solution, std::string_view caption,
                       Text& out) {
  const auto rule = [&](std::string_view left, std::string_view middle, std::string_view right) {
    for (int box = 0; box < grid.box; ++box) {
      out << (box == 0 ? left : middle);
      for (int dash = 0; dash <= 2 * grid.box; ++dash) out << "─";
    }
    out << right << '\n';
  };
  if (!caption.empty()) out << caption << '\n';
  rule("┌", "┬", "┐");
  for (int row = 0; row < grid.side(); ++row) {
    if (row != 0 && row % grid.box == 0) rule("├", "┼", "┤");
    for (int column = 0; column < grid.side(); ++column) {
      const int cell = row * grid.side() + column;
      const bool found = grid.cells[cell] == 0 && !solution.empty();
      if (column % grid.box == 0) out << "│ ";
      out << (found ? "\x1b[36m" : "\x1b[1m") << grid.symbols()[found ? solution[cell] : grid.cells[cell]]
          << "\x1b[0m ";
    }
    out << "│\n";
  }
  rule("└", "┴", "┘");
  out << '\n';
}

void draw_as_svg(const Grid& grid, const search::Solution& solution, std::string_view caption, Text& out) {
  constexpr int pitch = 36;
  constexpr int margin = 6;
  const int length = pitch * grid.side();
  Svg svg(out, length + 2 * margin, length + 2 * margin, "#fff", caption);
  for (const bool thick : {false, true}) {
    out << R"(<path stroke-linecap="square" )"
        << (thick ? R"(stroke="#222" stroke-width="2")" : R"(stroke="#bbb")") << R"( d=")";
    for (int at = margin; at <= margin + length; at += thick ? pitch * grid.box : pitch) {
      out << 'M' << margin << ' ' << at << 'h' << length << 'M' << at << ' ' << margin << 'v' << length;
    }
    out << R"("/>)";
  }
  for (int cell = 0; cell < grid.size(); ++cell) {
    const bool given = grid.cells[cell] != 0;
    if (!given && solution.empty()) continue;
    svg.label(margin + pitch * (cell % grid.side()) + pitch / 2,
              margin + pitch * (cell / grid.side()) + pitch / 2, 22, given ? "#111" : "#1c7ed6",
              grid.symbols().substr(given ? grid.cells[cell] : solution[cell], 1));
  }
  svg.finish();
}

}  // namespace brood::sudoku
