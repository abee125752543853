#include "engine/families/sudoku/lines.hpp"

#include <algorithm>
#include <array>

#include "engine/core/scan.hpp"

namespace brood::sudoku {
namespace {

constexpr bool is_mark(char c) { return is_digit(c) || c == '.'; }

struct CharacterCounts {
  int marks = 0;  // Digits and dots.
  int dashes = 0;
  int underscores = 0;
  int others = 0;
  bool has_word = false;     // Two different letters side by side.
  bool has_crosses = false;  // Its crosses stand among cells, and count as marks.

  explicit CharacterCounts(std::string_view line) {
    int crosses = 0;
    for (char before = ' '; !line.empty();) {
      const char c = line[0];
      const std::size_t divider = is_mark(c) ? 0 : divider_length(line);
      if (divider == 0 && !continues_character(c))
        ++(is_mark(c)                ? marks
           : c == '-'                ? dashes
           : c == '_'                ? underscores
           : cross_length(line) != 0 ? crosses
                                     : others);
      has_word = has_word || (is_letter(c) && is_letter(before) && c != before);
      before = c;
      line.remove_prefix(std::max<std::size_t>(divider, 1));
    }
    if (crosses == 0) return;
    // Not in a label such as `16x16`, nor in a rule of crosses.
    const int cells = marks + dashes + underscores + crosses;
    has_crosses = others == 0 && (marks == 0 ? cells == 9 || cells == 16 || cells == 81 : cells >= 8);
    (has_crosses ? marks : others) += crosses;
    has_word = has_word && !has_crosses;
  }
};

bool resembles_whole_grid(std::string_view field) {
  if (field.size() < 14) return false;
  const CharacterCounts counts(field);
  if (counts.marks == 0 && counts.others == 0) return counts.dashes + counts.underscores == 81;
  return field.size() >= 64 || (counts.marks > counts.others && field.find('|') == std::string_view::npos);
}

// Too long for a 4x4 grid or an id, and mostly cells.
bool resembles_large_grid(std::string_view field) {
  if (field.size() <= 40 || !resembles_whole_grid(field)) return false;
  const CharacterCounts counts(field);
  return counts.marks + counts.dashes + counts.underscores > counts.others || field.size() == 81 ||
         field.size() == 256 || field.size() == 625;
}

// As `id,puzzle` or `c1,c2,...,c9`.
bool is_csv_header(std::string_view line, const CharacterCounts& counts) {
  if (line.find_first_of(",;\t") == std::string_view::npos) return false;
  int columns = 0;
  bool numbered = true;
  while (!line.empty()) {
    const std::string_view field = take_field(line);
    if (counts.marks == 0 && (starts_with_word(field, "quiz") || starts_with_word(field, "puzzle")))
      return true;
    ++columns;
    numbered = numbered && field.size() >= 2 && is_letter(field[0]) && field.back() == '0' + columns;
  }
  return numbered && columns == 9;
}

// A spreadsheet's row, whatever its cells hold. It is no header of letters, nor a label in the first field.
bool has_one_cell_fields(std::string_view line, const CharacterCounts& counts) {
  const auto tabs = std::ranges::count(line, '\t');  // Those at the ends are not in view.
  const char separator = std::ranges::count(line, ',') == 8   ? ','
                         : std::ranges::count(line, ';') == 8 ? ';'
                                                              : '\t';
  if (separator == '\t' && (tabs < (is_mark(line[0]) ? 1 : 2) || tabs > 8)) return false;
  if (counts.marks == 0 && line[0] != separator) return false;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find(separator), line.size());
    const CharacterCounts field(line.substr(0, end));
    if (field.marks + field.dashes + field.underscores + field.others > 1) return false;
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return true;
}

// As `.-------.-------.` or `'---'---'---'`. Nine dots and dashes are a row, and sixteen a 4x4 grid.
bool is_frame(std::string_view line) {
  constexpr std::string_view corners = ".:'*";
  if (line.size() < 9 || (line[1] != '-' && line[1] != '=') || corners.find(line.front()) == corners.npos ||
      corners.find(line.back()) == corners.npos)
    return false;
  if ((line.size() == 9 || line.size() == 16) && line.find_first_not_of(".-") == line.npos) return false;
  return line.find_first_not_of(".:'*-=+| ") == line.npos && line.find("..") == line.npos;
}

bool is_statistic(std::string_view line) {
  constexpr std::array<std::string_view, 13> starts = {"Number of Givens: ",
                                                       "Number of Singles: ",
                                                       "Number of Hidden Singles: ",
                                                       "Number of Naked Pairs: ",
                                                       "Number of Hidden Pairs: ",
                                                       "Number of Pointing Pairs/Triples: ",
                                                       "Number of Box/Line Intersections: ",
                                                       "Number of Guesses: ",
                                                       "Number of Backtracks: ",
                                                       "The solution to the puzzle is unique",
                                                       "Puzzle has no solution",
                                                       "Puzzle is not possible",
                                                       "No solve instructions"};
  if (std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); }))
    return true;
  if (line.starts_with("There are ")) return line.ends_with(" solutions to the puzzle.");
  if (line.starts_with("Time: ")) return line.ends_with(" milliseconds");
  return is_digit(line[0]) && (line.find(". Round: ") != line.npos ||
                               (line.find(" puzzle") != line.npos && line.ends_with(" seconds.")));
}

// Frames, pencil marks and statistics aside.
Line usual_kind_of(std::string_view line) {
  if (line.size() >= 64 && std::all_of(line.begin(), line.begin() + 4, is_mark)) return Line::whole_grid;
  if (!grid_field(line).empty()) return Line::whole_grid;

  const CharacterCounts counts(line);
  if (counts.others != 0 && is_csv_header(line, counts)) return Line::rule;
  if (line == ",,,,,,,," || line == ";;;;;;;;") return Line::row;
  if (counts.marks == 0 && !counts.has_word) {
    if (counts.underscores == 9) return Line::row;
    if (counts.dashes == 9 && line.find('+') == std::string_view::npos) return Line::dashes;
    if (counts.others == 0 || counts.dashes >= 9) return Line::rule;
  }
  const int cells = counts.marks + counts.dashes + counts.underscores;
  // As `??3?2?6??`: a row with the wrong sign for a blank.
  const bool row_shaped = cells + counts.others >= 8 && cells + counts.others <= 10 && counts.marks != 0;
  if (counts.has_word) return Line::text;
  if (counts.others != 0 && cells < 5 && !row_shaped)
    return has_one_cell_fields(line, counts) ? Line::row : Line::text;
  if (counts.dashes > 9 && counts.marks <= 4 && counts.marks == std::ranges::count(line, '.'))
    return Line::rule;
  return counts.marks + counts.underscores > 20 ? Line::whole_grid : Line::row;
}

}  // namespace

std::size_t cross_length(std::string_view text) {
  return to_lower(text[0]) == 'x' ? 1 : text.starts_with("\u00b7") ? 2 : 0;
}

bool has_pencil_marks(std::string_view line) {
  int cells = 0;
  int candidates = 0;
  for (char before = ' '; !line.empty();) {
    const char c = line[0];
    const std::size_t divider = is_digit(c) ? 0
                                : c == ':' || c == '(' || c == ')' || c == '{' || c == '}'
                                    ? 1
                                    : divider_length(line);
    if (divider == 0) {
      // A cell's candidates ascend.
      if (c < '1' || c > '9' || (is_digit(before) && c <= before)) return false;
      cells += is_digit(before) ? 0 : 1;
      ++candidates;
    }
    before = c;
    line.remove_prefix(std::max<std::size_t>(divider, 1));
  }
  return cells == 9 && candidates > 9;
}

std::string_view take_cell_field(std::string_view& line, char separator) {
  const std::size_t end = std::min(line.find(separator), line.size());
  const std::string_view field = trim(line.substr(0, end));
  line.remove_prefix(std::min(end + 1, line.size()));
  return field.size() >= 2 && field.front() == '"' && field.back() == '"' ? field.substr(1, field.size() - 2)
                                                                          : field;
}

std::size_t divider_length(std::string_view text) {
  if (const char c = text[0]; static_cast<unsigned char>(c) < 128)
    return is_space(c) || c == '|' || c == '+' || c == ',' || c == ';' || c == '=' || c == '"' || c == '[' ||
                   c == ']'
               ? 1
               : 0;
  if (text.starts_with("\xe2\x94") || text.starts_with("\xe2\x95"))
    return std::min<std::size_t>(3, text.size());
  return text.starts_with("\u00a0") ? 2 : 0;
}

std::string_view take_field(std::string_view& line) {
  const auto ends_field = [](char c) { return c == ':' || c == ',' || c == ';' || is_space(c); };
  std::string_view field = line.substr(0, std::ranges::find_if(line, ends_field) - line.begin());
  line = trim_front(line.substr(std::min(line.size(), field.size() + 1)));
  if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
    field = field.substr(1, field.size() - 2);
  return field;
}

std::string_view grid_field(std::string_view line) {
  std::string_view small;
  // A label in the first field of a CSV row may hold spaces, and in quotes commas.
  const std::size_t label = line.find_first_of(",;\t", line.starts_with('"') ? line.find('"', 1) : 0);
  const char* const second = label == line.npos ? nullptr : trim_front(line.substr(label + 1)).data();
  for (int column = 0; !line.empty(); ++column) {
    const bool is_early = column < 2 || line.data() == second;
    const std::string_view field = take_field(line);
    // A puzzle that is cut short must not give way to the solution beside it.
    if (resembles_large_grid(field) || (field.size() > 20 && std::ranges::all_of(field, is_mark)))
      return field;
    if (small.empty() && is_early && resembles_whole_grid(field)) small = field;
  }
  return small;
}

bool starts_as_usual_grid(std::string_view line) {
  if (line.size() < 64) return false;
  // Without a branch, as blanks and givens follow no pattern.
  std::uint8_t others = 0;
  for (int place = 0; place < 16; ++place)
    others |=
        (static_cast<std::uint8_t>(line[place] - '.') > '9' - '.' ? 1 : 0) | (line[place] == '/' ? 1 : 0);
  return others == 0;
}

Line kind_of(std::string_view line) {
  if (starts_as_usual_grid(line)) return Line::whole_grid;
  if (is_frame(line)) return Line::rule;
  const Line kind = usual_kind_of(line);
  if (kind == Line::whole_grid && has_pencil_marks(line)) return Line::row;
  return kind == Line::text && is_statistic(line) ? Line::statistic : kind;
}

bool is_revised_line(std::string_view line) {
  return kind_of(line) != usual_kind_of(line) || (line.size() < 64 && CharacterCounts(line).has_crosses);
}

bool dashes_are_blanks(std::string_view row) {
  if (row.find('-') == std::string_view::npos) return false;
  const CharacterCounts counts(row);
  return counts.marks + counts.underscores + counts.others < 9;
}

bool needs_all_dashes(std::string_view text) {
  std::array<std::string_view, 9> rows;
  std::size_t count = 0;
  for (std::string_view line; !(line = take_content_line(text)).empty();) {
    const Line kind = kind_of(line);
    if (kind == Line::text) count = 0;
    if (kind != Line::row && kind != Line::dashes) continue;
    if (count < 9) rows[count] = line;
    ++count;
  }
  const auto is_spaced_as_a_row = [&](std::string_view line) {
    return kind_of(line) != Line::dashes || std::ranges::any_of(rows, [&](std::string_view row) {
             return row.size() == line.size() && kind_of(row) == Line::row && dashes_are_blanks(row);
           });
  };
  return count == 9 && std::ranges::all_of(rows, is_spaced_as_a_row);
}

}  // namespace brood::sudoku
