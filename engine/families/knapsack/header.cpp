#include "engine/families/knapsack/header.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/knapsack/read.hpp"

namespace brood::knapsack {
namespace {

using Names = std::vector<std::string_view>;

constexpr int most_lines_above_header = 20;
constexpr std::size_t most_listed = 50;  // Columns in a message.

Names chosen_or(const std::string& chosen, const Names& usual) {
  return chosen.empty() ? usual : Names{chosen};
}
Names value_names(const Reading& reading) { return chosen_or(reading.value, {"value", "profit"}); }
Names weight_names(const Reading& reading, std::size_t dimension) {
  return reading.capacities.empty() ? Names{"weight"}
                                    : chosen_or(reading.capacities[dimension].column, {"weight"});
}

// How well a row serves as the header. More is better.
struct Fit {
  int columns = 0;  // Of the two needed.
  std::size_t cells = 0;
  char separator = ',';

  bool operator<(const Fit& other) const {
    return std::tie(columns, cells) < std::tie(other.columns, other.cells);
  }
};

Fit fit_of_first_row(const Reading& reading, std::string_view text) {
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
    best = std::max(
        best, Fit{has(value_names(reading)) + has(weight_names(reading, 0)), count_filled(cells), separator});
  }
  return best;
}

bool is_sheet_comment(std::string_view line) {
  return line.starts_with('#') && line.find_first_of(cell_separators) != 1;
}

// Takes lines off the text up to the one that is most like a header.
Fit skip_to_header(const Reading& reading, std::string_view& text) {
  Fit best;
  std::string_view rest = text;
  for (int lines = 0; lines < most_lines_above_header && !rest.empty() && best.columns < 2;) {
    const std::string_view start = rest, line = take_line(rest);
    if (line.empty() || is_sheet_comment(line)) continue;
    ++lines;
    const Fit fit = fit_of_first_row(reading, start);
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
    if (cells.size() == columns.size() && count_filled(cells) > 1) return separator;
  }
  return std::nullopt;
}

bool means_no_column(const std::string& chosen, const Cells& header) {
  return equals_word(chosen, "none") && columns_named(header, chosen).empty();
}

}  // namespace

bool is_header(const Reading& reading, std::string_view line) {
  return fit_of_first_row(reading, line).columns == 2;
}

bool is_sheet_row(std::string_view line) {
  const std::size_t mark = line.find_first_of(",;");
  return mark != line.npos && mark + 1 < line.size() && line[mark + 1] != ' ' &&
         line.find_first_not_of("0123456789.,; ") != line.npos;
}

bool is_sheet_title(const Reading& reading, std::string_view line, std::string_view rest) {
  const Fit fit = fit_of_first_row(reading, line);
  if (fit.columns == 2 || line.starts_with("{\"") || std::ranges::count(line, '"') % 2 != 0) return false;
  if (line.find_first_not_of("0123456789.,; \t") == line.npos) {
    return !reading.columns.empty() && fit.cells == 0;
  }
  if (!reading.columns.empty() && fit.cells < 2) return true;
  return (fit.cells < 2 && fit.columns == 0) || skip_to_header(reading, rest).columns > fit.columns;
}

bool turns_off_a_column(const Reading& reading, std::string_view text) try {
  const Header header(reading, text);
  return std::ranges::any_of(
      std::array{reading.name, reading.count, reading.minimum, reading.group},
      [&](const std::string& chosen) { return means_no_column(chosen, header.cells); });
} catch (const BadRecord&) {
  return false;
}

void Header::take_cells(const Reading& reading, std::string_view& text) {
  const std::string_view whole = text;
  std::string_view rest = text;
  const std::string_view first = take_content_line(rest);
  const Fit fit = skip_to_header(reading, text);
  if (fit.columns < 2 && !reading.columns.empty()) {
    text = whole;
    for (rest = text; !rest.empty() && take_line(rest).find_first_not_of(",;|\t ") == text.npos;) text = rest;
    where = text.data();
    const std::optional<char> found = separator_for(reading.columns, text);
    if (!found) {
      throw BadRecord(where, "--columns names ", reading.columns.size(), " columns, but ", excerpt(first),
                      " is no CSV row of as many cells");
    }
    separator = *found;
    cells = reading.columns;
    return;
  }
  if (fit.columns == 0 && reading.layout != Layout::csv && starts_other_layout(first)) {
    throw BadRecord(first.data(),
                    "this input is not CSV, or has no header: --capacity and the options that name columns "
                    "are for CSV only, as every other layout holds its own capacity");
  }
  separator = fit.separator;
  where = text.data();
  take_row(text, separator, cells);
}

bool Header::is_used(std::size_t column) const {
  return column == value || std::ranges::find(weights, column) != weights.end() || column == count ||
         column == minimum || column == group;
}

Header::Header(const Reading& reading, std::string_view& text) {
  take_cells(reading, text);
  value = require(value_names(reading), "--value COLUMN");
  for (std::size_t dimension = 0; dimension < std::max<std::size_t>(reading.capacities.size(), 1);
       ++dimension)
    weights.push_back(require(weight_names(reading, dimension), "--capacity COLUMN=AMOUNT"));
  if (reading.capacities.empty()) throw BadRecord(where, "a CSV file needs --capacity");

  const auto optional = [&](const std::string& chosen, const Names& usual, std::string_view option) {
    if (means_no_column(chosen, cells)) return std::optional<std::size_t>();
    if (!chosen.empty()) return std::optional(require({chosen}, option));
    const std::optional<std::size_t> column = find(usual);
    // "Min (days)" is data of the user's own, and must not become a rule.
    const bool plain = column && (usual[0] == "name" || equals_word(cells[*column], usual[0]));
    return plain && !is_used(*column) ? column : std::nullopt;
  };
  count = optional(reading.count, {"count"}, "--copies COLUMN");
  minimum = optional(reading.minimum, {"min"}, "--min COLUMN");
  group = optional(reading.group, {"group"}, "--group COLUMN");
  name = optional(reading.name, {"name"}, "--name COLUMN");
  for (std::size_t column = 0; !name && reading.name.empty() && column < cells.size(); ++column) {
    if (!is_used(column) && !cells[column].empty() && cells[column] != "#") name = column;
  }
}

std::string Header::describe(const Reading& reading) const {
  Text text;
  text << "read " << excerpt(cells[value]) << " as the value";
  for (const std::size_t column : weights) text << ", " << excerpt(cells[column]) << " as a weight";
  if (name) text << ", " << excerpt(cells[*name]) << " as the name";
  const auto rule = [&](std::optional<std::size_t> column, std::string_view meaning,
                        std::string_view option) {
    if (column)
      text << "; " << excerpt(cells[*column]) << " is a rule: " << meaning << " (" << option
           << " none turns it off)";
  };
  rule(count, "the most copies of each item", "--copies");
  rule(minimum, "the fewest copies of each item", "--min");
  rule(group,
       reading.groups == GroupRule::exactly_one ? "exactly one item of each group"
                                                : "at most one item of each group",
       "--group");
  std::size_t unused = 0;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (is_used(column) || column == name || cells[column].empty()) continue;
    if (++unused <= most_listed) text << (unused == 1 ? "; unused: " : ", ") << excerpt(cells[column]);
  }
  if (unused > most_listed) text << " and " << unused - most_listed << " more";
  return std::string(text.view());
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

std::size_t Header::require(const Names& names, std::string_view option) const {
  if (const std::optional<std::size_t> column = find(names)) return *column;
  Text found;
  for (std::size_t column = 0; column < std::min(cells.size(), most_listed); ++column) {
    if (!cells[column].empty()) found << (found.empty() ? "" : ", ") << excerpt(cells[column]);
  }
  throw BadRecord(
      where, "there is no column ", excerpt(names[0]), " among ", found.view(), "; name one with ", option,
      std::ranges::any_of(cells, starts_with_number) ? ", or give --columns if there is no header" : "");
}

}  // namespace brood::knapsack
