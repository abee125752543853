#include "engine/families/sudoku/family.hpp"

#include "engine/families/sudoku/draw.hpp"

namespace brood::sudoku {

void Family::write_text(const Grid& grid, const Result& result, const Quota& quota, Text& out) const {
  switch (picture_.kind()) {
    case PictureOption::Kind::none:
      return write_tally(result, quota, out,
                         [&] { spell_cells(grid, result.solution, out.extend(grid.size())); });
    case PictureOption::Kind::terminal:
      return draw_for_terminal(grid, result.solution, caption_of(result, quota), out);
    case PictureOption::Kind::svg:
      return draw_as_svg(grid, result.solution, caption_of(result, quota), out);
  }
}

void Family::write(const Grid& grid, const Result& result, Fields& fields) const {
  if (result.solution.empty()) return;
  std::array<char, largest_side * largest_side> text;
  spell_cells(grid, result.solution, text.data());
  fields.text("solution", {text.data(), result.solution.size()});
}

}  // namespace brood::sudoku
