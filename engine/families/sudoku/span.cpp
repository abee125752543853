// Each way to divide the rows has a cost for all that it takes to be wrong with the file, and the cheapest is
// a shortest path. Givens are the main witness: nine rows from two grids nearly always clash.
#include "engine/families/sudoku/span.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/sudoku/framing.hpp"
#include "engine/families/sudoku/lines.hpp"
#include "engine/families/sudoku/read.hpp"

namespace brood::sudoku {
namespace {

// Nine rows never cost as much as two bad grids, so a stray gap alone does not break a grid. But two short
// grids with a gap between them cost less than nine rows across that gap, and the rest.
constexpr int bad_grid_cost = 6;
constexpr int clash_cost = 4;
constexpr int uneven_cost = 4;
constexpr int wide_stray_cost = 3;  // An uneven gap is also wider than one around the grid.
static_assert(clash_cost + uneven_cost + wide_stray_cost < 2 * bad_grid_cost);
static_assert(uneven_cost + wide_stray_cost > bad_grid_cost);

constexpr int longest_bad_grid = 10;

class RowSpan {
 public:
  // With `all_dashes`, each line of nine dashes is an empty row.
  RowSpan(std::string_view text, bool all_dashes) {
    Gap gap;
    for (bool dash_blanks = false; !text.empty();) {
      const std::string_view untrimmed = text.substr(0, text.find('\n'));
      const std::string_view line = take_line(text);
      const Line kind = is_blank_or_comment(line) ? Line::rule : kind_of(line);
      if (kind == Line::row || (kind == Line::dashes && (dash_blanks || all_dashes))) {
        rows_.push_back({untrimmed, rows_.empty() ? Gap::widest : std::exchange(gap, Gap()).width(), {}});
        dash_blanks = size() % 9 != 0 && (dash_blanks || dashes_are_blanks(line));
      } else if (kind == Line::text) {
        rows_.clear();  // Only rules stand above a label.
        gap = Gap();
      } else if (!rows_.empty()) {
        gap.add(line);
      }
    }
  }

  int size() const { return static_cast<int>(rows_.size()); }
  const char* start_of(int row) const { return rows_[row].text.data(); }

  // Whether each line of nine dashes can be a row: its grid has dashes for blanks, and it is not all that
  // parts two grids.
  bool dashes_fit() const {
    for (int first = 0; first + 9 <= size(); first += 9) {
      const auto rows = std::span(rows_).subspan(first, 9);
      if (kind_of(trim(rows[0].text)) == Line::dashes && gap(first) == 0) return false;
      if (std::ranges::none_of(rows, [](const Row& row) { return kind_of(trim(row.text)) == Line::dashes; }))
        continue;
      if (!needs_all_dashes({rows[0].text.data(), rows[8].text.data() + rows[8].text.size()})) return false;
    }
    return true;
  }

  // Whether the rows are sound as they stand. Among even gaps a clash is just an infeasible grid, unless many
  // follow one another: the ends of a very long run of rows are not in view, so its length proves nothing.
  bool is_plain() {
    if (size() % 9 != 0) return false;
    const auto any_grid = [&](const auto& test) {
      for (int first = 0; first < size(); first += 9) {
        if (test(first)) return true;
      }
      return false;
    };
    if (any_grid([&](int first) { return !is_even(first); }))
      return !any_grid([&](int first) { return clashes(first); });
    for (int last = size() - 9; last >= 27; last -= 36) {
      if (clashes(last) && clashes(last - 9) && clashes(last - 18) && clashes(last - 27)) return false;
    }
    return true;
  }

  // Of taking these rows for one record.
  int cost(int first, int end) {
    const int length = end - first;
    std::uint32_t inner = 0;
    for (int row = first + 1; row < end; ++row) inner = std::max(inner, gap(row));
    // A few rows across a gap are the ends of two grids.
    if (length <= 3 && inner > std::max(gap(first), gap(end))) return 2 * bad_grid_cost;
    if (length < 9) return bad_grid_cost;
    if (length > 9) {
      const bool end_row_stands_off = gap(first + 1) > gap(first + 2) || gap(end - 1) > gap(end - 2);
      return bad_grid_cost + (end_row_stands_off ? 1 : 0);
    }
    const int of_givens = clashes(first) ? clash_cost : 0;
    if (is_even(first)) return of_givens;
    return of_givens + uneven_cost + (inner > std::min(gap(first), gap(end)) ? wide_stray_cost : 0);
  }

 private:
  using Digits = std::array<std::uint8_t, 9>;

  struct Row {
    std::string_view text;
    std::uint32_t gap;  // Above it.
    std::optional<Digits> digits;
  };

  std::uint32_t gap(int row) const { return row == size() ? Gap::widest : rows_[row].gap; }

  // Whether the nine rows have one gap between bands, and one that is no wider within them.
  bool is_even(int first) const {
    for (int row = 2; row < 9; ++row) {
      if (gap(first + row) != gap(first + (row % 3 == 0 ? 3 : 1))) return false;
    }
    return gap(first + 3) >= gap(first + 1);
  }

  const Digits& digits(int row) {
    std::optional<Digits>& known = rows_[row].digits;
    try {
      return known ? *known : known.emplace(read_row(rows_[row].text));
    } catch (const BadRecord&) {
      return known.emplace();  // It bears no witness here, and is reported when its grid is read.
    }
  }

  // In a column or a box. A clash within a row is there however the rows are divided.
  bool clashes(int first) {
    std::array<unsigned, 9> columns{};
    std::array<unsigned, 9> boxes{};
    for (int row = 0; row < 9; ++row) {
      const std::array<unsigned, 9> boxes_above = boxes;
      for (int column = 0; column < 9; ++column) {
        const unsigned given = 1U << digits(first + row)[column] >> 1;
        const int box = row / 3 * 3 + column / 3;
        if (((columns[column] | boxes_above[box]) & given) != 0) return true;
        columns[column] |= given;
        boxes[box] |= given;
      }
    }
    return false;
  }

  std::vector<Row> rows_;
};

std::vector<Part> cheapest_division(RowSpan& rows) {
  const int size = rows.size();
  const auto last_end = [&](int first) { return std::min(first + longest_bad_grid, size); };
  std::vector<int> below(size + 1);  // The least cost of the rows from each on,
  std::vector<int> next(size);       // and where their first record then ends.
  for (int first = size - 1; first >= 0; --first) {
    for (int end = first + 1; end <= last_end(first); ++end) {
      const int cost = rows.cost(first, end) + below[end];
      if (end > first + 1 && cost > below[first]) continue;
      below[first] = cost;
      next[first] = end;
    }
  }

  // How many records of cheapest divisions hold each row.
  std::vector<int> holders(size);
  std::vector<bool> starts_one(size + 1);
  starts_one[0] = true;
  for (int first = 0; first < size; ++first) {
    for (int end = first + 1; starts_one[first] && end <= last_end(first); ++end) {
      if (rows.cost(first, end) + below[end] != below[first]) continue;
      starts_one[end] = true;
      for (int row = first; row < end; ++row) ++holders[row];
    }
  }

  std::vector<Part> parts;
  for (int first = 0; first < size; first = next[first]) {
    const bool unclear = next[first] == first + 9 && std::ranges::max(std::span(&holders[first], 9)) > 1;
    parts.push_back({rows.start_of(first), {.phase = unclear ? unclear_rows : 0}});
  }
  return parts;
}

// The first line that is no rule: the dashes at the top of a file may turn out to be one.
const char* past_rules(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const char* start = rest.data();
    const std::string_view line = take_line(rest);
    const Line kind = is_blank_or_comment(line) ? Line::rule : kind_of(line);
    if (kind != Line::rule && kind != Line::dashes) return start;
  }
  return text.data();
}

}  // namespace

std::vector<Part> divide_rows(const Record& record) {
  const std::string_view text = record.text;
  RowSpan rows(text, false);
  const char* start =
      starts_with_top_dashes(record.state) ? past_rules(text) : text.data();  // With any label.
  const bool labelled = rows.size() == 0 || start != rows.start_of(0);
  if (rows.size() <= 9) {
    if (start == text.data() || (!labelled && needs_all_dashes(text))) return {};
    return {{start, {}}};
  }
  if (rows.size() % 9 != 0) {
    RowSpan fuller(text, true);
    if (fuller.size() % 9 == 0 && fuller.size() - rows.size() < 9 && fuller.dashes_fit() && fuller.is_plain())
      rows = std::move(fuller);
  }
  std::vector<Part> parts;
  if (rows.is_plain()) {
    for (int first = 0; first < rows.size(); first += 9) parts.push_back({rows.start_of(first), {}});
  } else {
    parts = cheapest_division(rows);
  }
  if (labelled) parts[0].start = start;
  return parts;
}

}  // namespace brood::sudoku
