// Telling the kinds of line in a file of sudoku apart.
#pragma once

#include <string_view>

namespace brood::sudoku {

enum class Line {
  whole_grid,
  row,
  dashes,  // Nine of them: an empty row where dashes are blanks, and otherwise a rule.
  rule,    // Also a CSV header, which is skipped just the same.
  text,
  statistic,  // One that qqwing prints below a grid.
};

// The line is neither blank nor a comment. A damaged line is of the kind that it most resembles.
Line kind_of(std::string_view line);
// A long line that starts with 16 digits and dots, which can only be a whole grid.
bool starts_as_usual_grid(std::string_view line);

// Whether release 0.1.0 took the line for another kind.
bool is_revised_line(std::string_view line);

// Whether a row lists several candidates in some of its nine cells.
bool has_pencil_marks(std::string_view line);

// The bytes of the `X`, `x` or middle dot that `text` starts with, or 0. They are blanks.
std::size_t cross_length(std::string_view text);

// Whether a row's dashes are cells, as in `53--7----`, and not dividers, as in `530-070-000`.
bool dashes_are_blanks(std::string_view row);

// Whether it takes every line of nine dashes to make nine rows, and each is spaced as a row with dashes for
// blanks is.
bool needs_all_dashes(std::string_view text);

// The bytes of the divider that `text` starts with, or 0. Box-drawing characters are dividers too.
std::size_t divider_length(std::string_view text);

// Removes and returns the text up to the next `:`, `,`, `;` or space, without quotes.
std::string_view take_field(std::string_view& line);

// Removes and returns the text up to the next separator, without quotes and spaces.
std::string_view take_cell_field(std::string_view& line, char separator);

// The field of a line that holds a whole grid, even a damaged one; a large grid goes before what may be an
// id. Empty if there is none.
std::string_view grid_field(std::string_view line);

}  // namespace brood::sudoku
