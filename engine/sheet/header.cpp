#include "engine/sheet/header.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/sheet/decimal.hpp"

namespace brood::sheet {
namespace {

constexpr int most_lines_above_header = 20;
constexpr std::size_t most_listed = 50;  // Columns in a message.

// How well a row serves as the header. More is better.
struct Fit {
  int columns = 0;  // Of the two needed.
  std::size_t cells = 0;
  char separator = ',';

  bool operator<(const Fit& other) const {
    return std::tie(columns, cells) < std::tie(other.columns, other.cells);
  }
};

Fit fit_of_first_row(const Expected& expected, std::string_view text) {
  constexpr std::size_t longest_header = 1 << 16;
  Fit best;
  Cells cells;
  for (const char separator : cell_separators) {
    std::string_view rest = text.substr(0, longest_header);
    if (!take_row(rest, separator, cells)) continue;
    const auto has = [&](const Names& names) {
      return std::ranges::any_of(names,
                                 [&](std::string_view name) { return !columns_named(cells, name).empty(); });
    };
    best = std::max(best, Fit{has(expected.first) + has(expected.second), count_filled(cells), separator});
  }
  return best;
}

bool is_comment(std::string_view line) {
  return line.starts_with('#') && line.find_first_of(cell_separators) != 1;
}

// Takes lines off the text up to the one that is most like a header.
Fit skip_to_header(const Expected& expected, std::string_view& text) {
  Fit best;
  std::string_view rest = text;
  for (int lines = 0; lines < most_lines_above_header && !rest.empty() && best.columns < 2;) {
    const std::string_view start = rest, line = take_line(rest);
    if (line.empty() || is_comment(line)) continue;
    ++lines;
    const Fit fit = fit_of_first_row(expected, start);
    if (fit.columns <= best.columns && (best.cells > 1 || fit.cells <= best.cells)) continue;
    best = fit;
    text = start;
  }
  return best;
}

// The first line of a layout that holds its own capacity: JSON, bare numbers, or Pisinger's name or count.
bool starts_other_layout(std::string_view line) {
  return line.starts_with('{') || line.starts_with("knapPI") ||
         (!line.empty() &&
          line.find_first_not_of("0123456789. \t", line.starts_with("n ") ? 1 : 0) == line.npos);
}

// The separator that gives a first row the number of cells that --columns names. Commas come last, as they
// may be decimal marks.
std::optional<char> separator_for(const Cells& columns, std::string_view text) {
  Cells cells;
  for (const char separator : {'\t', ';', '|', ','}) {
    std::string_view rest = text;
    if (!take_row(rest, separator, cells)) continue;
    while (cells.size() > columns.size() && cells.back().empty()) cells.pop_back();
    if (cells.size() == columns.size() && count_filled(cells) >= std::min<std::size_t>(columns.size(), 2))
      return separator;
  }
  return std::nullopt;
}

}  // namespace

bool is_header(const Expected& expected, std::string_view line) {
  return fit_of_first_row(expected, line).columns == 2;
}

bool is_row(std::string_view line) {
  const std::size_t mark = line.find_first_of(",;");
  return mark != line.npos && mark + 1 < line.size() && line[mark + 1] != ' ' &&
         line.find_first_not_of("0123456789.,; ") != line.npos;
}

bool is_title(const Expected& expected, std::string_view line, std::string_view rest) {
  const Fit fit = fit_of_first_row(expected, line);
  if (fit.columns == 2 || line.starts_with("{\"") || std::ranges::count(line, '"') % 2 != 0) return false;
  if (line.find_first_not_of("0123456789.,; \t") == line.npos) {
    return !expected.columns.empty() && fit.cells == 0;
  }
  if (!expected.columns.empty() && fit.cells < 2) return true;
  return (fit.cells < 2 && fit.columns == 0) || skip_to_header(expected, rest).columns > fit.columns;
}

Header::Header(const Expected& expected, std::string_view& text) {
  const std::string_view whole = text;
  std::string_view rest = text;
  const std::string_view first = take_content_line(rest);
  const Fit fit = skip_to_header(expected, text);
  if (fit.columns < 2 && !expected.columns.empty()) {
    text = whole;
    for (rest = text; !rest.empty() && take_line(rest).find_first_not_of(",;|\t ") == text.npos;) text = rest;
    where = text.data();
    const std::optional<char> found = separator_for(expected.columns, text);
    if (!found) {
      throw BadRecord(where, "--columns names ", expected.columns.size(), " columns, but ", excerpt(first),
                      " is no CSV row of as many cells");
    }
    separator = *found;
    cells = expected.columns;
    return;
  }
  if (fit.columns == 0 && !expected.is_certain && starts_other_layout(first)) {
    throw BadRecord(first.data(),
                    "this input is not CSV, or has no header: --capacity and the options that name columns "
                    "are for CSV only, as every other layout holds its own capacity");
  }
  separator = fit.separator;
  where = text.data();
  take_row(text, separator, cells);
}

std::optional<std::size_t> Header::find(const Names& names) const {
  std::vector<std::size_t> found;
  for (const std::string_view one : names)
    std::ranges::copy(columns_named(cells, one), std::back_inserter(found));
  if (found.size() > 1) {
    throw BadRecord(where, "two columns could be the ", names[0], ": ", excerpt(cells[found[0]]), " and ",
                    excerpt(cells[found[1]]));
  }
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::size_t Header::take(const Names& names, std::string_view option) {
  if (const std::optional<std::size_t> column = find(names)) return taken_.emplace_back(*column);
  Text found;
  for (std::size_t column = 0; column < std::min(cells.size(), most_listed); ++column) {
    if (!cells[column].empty()) found << (found.empty() ? "" : ", ") << excerpt(cells[column]);
  }
  throw BadRecord(
      where, "there is no column ", excerpt(names[0]), " among ", found.view(), "; name one with ", option,
      std::ranges::any_of(cells, starts_with_number) ? ", or give --columns if there is no header" : "");
}

bool Header::is_none(const std::string& chosen) const {
  return equals_word(chosen, "none") && columns_named(cells, chosen).empty();
}

std::optional<std::size_t> Header::take_optional(const std::string& chosen, const Names& usual,
                                                 std::string_view option) {
  if (is_none(chosen)) return std::nullopt;
  if (!chosen.empty()) return take({chosen}, option);
  const std::optional<std::size_t> column = find(usual);
  // "Min (days)" is data of the user's own, and must not become a rule.
  const auto is_plainly = [&](std::string_view word) { return equals_word(cells[*column], word); };
  if (!column || is_taken(*column) || std::ranges::none_of(usual, is_plainly)) return std::nullopt;
  return taken_.emplace_back(*column);
}

void Header::take_name(const std::string& chosen) {
  if (!chosen.empty()) {
    name = take_optional(chosen, {}, "--name COLUMN");
    return;
  }
  name = find({"name"});
  if (name && is_taken(*name)) name.reset();
  for (std::size_t column = 0; !name && column < cells.size(); ++column) {
    if (!is_taken(column) && !cells[column].empty() && cells[column] != "#") name = column;
  }
  if (name) taken_.push_back(*name);
}

void Header::list_unused(Text& text) const {
  std::size_t unused = 0;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (is_taken(column) || cells[column].empty()) continue;
    if (++unused <= most_listed) text << (unused == 1 ? "; unused: " : ", ") << excerpt(cells[column]);
  }
  if (unused > most_listed) text << " and " << unused - most_listed << " more";
}

}  // namespace brood::sheet
