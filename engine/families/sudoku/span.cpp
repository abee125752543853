// Each way to divide the rows has a cost for all that it takes to be wrong with the file, and the cheapest is
// a shortest path. Givens are the main witness: nine rows from two grids nearly always clash.
#include "engine/families/sudoku/span.hpp"

#include <algorithm>
#include <span>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/sudoku/cell_walk.hpp"
#include "engine/families/sudoku/framing.hpp"
#include "engine/families/sudoku/read.hpp"
#include "engine/families/sudoku/row_span.hpp"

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

// The rows of one record.
struct Segment {
  int first;
  int end;
  std::uint32_t flags = 0;

  int size() const { return end - first; }
};

template <class Test>
bool any_grid(const RowSpan& rows, const Test& test) {
  for (int first = 0; first < rows.size(); first += rows.side()) {
    if (test(first)) return true;
  }
  return false;
}

bool has_no_fault(RowSpan& rows) {
  return rows.size() % rows.side() == 0 && !any_grid(rows, [&](int first) { return rows.clashes(first); });
}

// Whether the rows are sound as they stand. Among even gaps a clash is just an infeasible grid, unless many
// follow one another: the ends of a very long run of rows are not in view, so its length proves nothing.
bool is_plain(RowSpan& rows) {
  const int side = rows.side();
  if (rows.size() % side != 0) return false;
  if (any_grid(rows, [&](int first) { return !rows.is_even(first); })) return has_no_fault(rows);
  for (int last = rows.size() - side; last >= 3 * side; last -= 4 * side) {
    if (rows.clashes(last) && rows.clashes(last - side) && rows.clashes(last - 2 * side) &&
        rows.clashes(last - 3 * side))
      return false;
  }
  return true;
}

// Of taking these rows for one record.
int cost_of(RowSpan& rows, int first, int end) {
  const int length = end - first;
  const std::uint32_t inner = rows.widest_gap_within(first, end);
  // A few rows across a gap are the ends of two grids.
  if (length <= 3 && inner > std::max(rows.gap(first), rows.gap(end))) return 2 * bad_grid_cost;
  if (length < rows.side()) return bad_grid_cost;
  if (length > rows.side()) {
    const bool end_row_stands_off =
        rows.gap(first + 1) > rows.gap(first + 2) || rows.gap(end - 1) > rows.gap(end - 2);
    return bad_grid_cost + (end_row_stands_off ? 1 : 0);
  }
  const int of_givens = rows.clashes(first) ? clash_cost : 0;
  if (rows.is_even(first)) return of_givens;
  return of_givens + uneven_cost + (inner > std::min(rows.gap(first), rows.gap(end)) ? wide_stray_cost : 0);
}

std::vector<Segment> cheapest_division(RowSpan& rows) {
  const int size = rows.size();
  const auto last_end = [&](int first) { return std::min(first + rows.side() + 1, size); };
  std::vector<int> below(size + 1);  // The least cost of the rows from each on,
  std::vector<int> next(size);       // and where their first record then ends.
  for (int first = size - 1; first >= 0; --first) {
    for (int end = first + 1; end <= last_end(first); ++end) {
      const int cost = cost_of(rows, first, end) + below[end];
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
      if (cost_of(rows, first, end) + below[end] != below[first]) continue;
      starts_one[end] = true;
      for (int row = first; row < end; ++row) ++holders[row];
    }
  }

  std::vector<Segment> segments;
  for (int first = 0; first < size; first = next[first]) {
    const bool unclear =
        next[first] == first + rows.side() && std::ranges::max(std::span(&holders[first], rows.side())) > 1;
    segments.push_back({first, next[first], unclear ? unclear_rows : 0U});
  }
  return segments;
}

FrameState state_of(const RowSpan& rows, const Segment& segment) {
  FrameState state = {.extra = segment.flags};
  for (int row = 0; row < segment.size() && (segment.flags & ruled_by_dashes) != 0; ++row) {
    if (rows[segment.first + row].kind == Line::dashes) state.count |= 1U << row;
  }
  return state;
}

// Whether a short search shows that the rows have no solution, or several.
bool is_improper(const RowSpan& rows, const Segment& segment) {
  constexpr std::uint64_t budget = 1 << 18;
  Grid grid;
  try {
    read_grid(rows.text_of(segment.first, segment.end), grid, state_of(rows, segment));
  } catch (const BadRecord&) {
    return false;  // It is reported for that.
  }
  search::Tally tally;
  search::count_within(*make_cell_walk(grid), 2, budget, {}, tally);
  return tally.status == Status::infeasible || tally.count > 1;
}

// One fault can hide another: two grids that each lack a row also divide as a whole grid and a short one. So
// beside a damaged grid, with no wider gap between them, only a puzzle with one solution is believed.
void doubt_neighbours(RowSpan& rows, std::vector<Segment>& segments) {
  const auto is_damaged = [&](const Segment& segment) {
    return segment.size() != rows.side() ||
           (segment.flags & (unclear_rows | borrows_rows | doubled_row)) != 0;
  };
  const auto doubt = [&](Segment& segment, const Segment& neighbour, int border) {
    if (is_damaged(neighbour) && !is_damaged(segment) &&
        rows.gap(border) <= rows.widest_gap_within(segment.first, segment.end) && is_improper(rows, segment))
      segment.flags |= borrows_rows | revised;
  };
  for (Segment& segment : segments) {
    if (is_damaged(segment) || segments.size() == 1) continue;
    const std::uint32_t inner = rows.widest_gap_within(segment.first, segment.end);
    const auto is_open_at = [&](int border) { return rows.gap(border) <= inner; };
    // A copied row pushes another out to the next grid. Rows that clash across a stray gap are the ends of
    // two grids.
    if ((is_open_at(segment.first) || is_open_at(segment.end)) && rows.repeats_a_row(segment.first) &&
        rows.clashes(segment.first)) {
      segment.flags |= doubled_row | revised;
    } else if (!rows.is_even(segment.first) && rows.clashes(segment.first)) {
      segment.flags |= unclear_rows | revised;
    }
  }
  for (std::size_t at = 1; at < segments.size(); ++at)
    doubt(segments[at], segments[at - 1], segments[at].first);
  for (std::size_t at = segments.size() - 1; at > 0; --at)
    doubt(segments[at - 1], segments[at], segments[at].first);
}

std::vector<Segment> divide_into_grids(RowSpan& rows, std::uint32_t flags) {
  std::vector<Segment> segments;
  if (is_plain(rows)) {
    for (int first = 0; first < rows.size(); first += rows.side())
      segments.push_back({first, first + rows.side()});
  } else {
    segments = cheapest_division(rows);
  }
  for (Segment& segment : segments) segment.flags |= flags;
  doubt_neighbours(rows, segments);
  return segments;
}

// The first line that is no rule, with all after it, and its kind.
std::pair<std::string_view, Line> past_rules(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view start = rest;
    const std::string_view line = take_line(rest);
    const Line kind = is_blank_or_comment(line) ? Line::rule : kind_of(line);
    if (kind != Line::dashes &&
        (kind != Line::rule || (!is_blank_or_comment(line) && wide_kind_of(line, kind) == Wide::row)))
      return {start, kind};
  }
  return {text, Line::rule};
}

bool has_wide_rows(std::string_view text) {
  for (int line_count = 0; line_count < 2; ++line_count) {
    const auto [start, kind] = past_rules(text);
    text = start;
    const std::string_view line = take_line(text);
    if (!is_blank_or_comment(line) && opens_wide_rows(wide_kind_of(line, kind), kind)) return true;
    if (kind != Line::text) break;
  }
  return false;
}

// Lines of sixteen cells are rows where enough of them are no 4x4 grids, and otherwise records of their own.
std::vector<Part> divide_wide_rows(std::string_view text) {
  RowSpan rows(text, 4, Dashes::below_dash_blanks);
  const auto are_rows = [&](int first, int end) {
    int sure = 0;
    int small = 0;
    for (int row = first; row < end; ++row) {
      sure += rows[row].wide == Wide::row ? 1 : 0;
      small += rows[row].wide == Wide::small_grid ? 1 : 0;
    }
    return (end - first) % 16 == 0 && small == 0 ? sure > 0 : sure > 4 && sure > small;
  };
  std::vector<Segment> segments = {{0, rows.size()}};
  if (are_rows(0, rows.size())) segments = divide_into_grids(rows, of_wide_span | sixteen_rows | revised);
  std::vector<Part> parts;
  for (const Segment& segment : segments) {
    if (are_rows(segment.first, segment.end)) {
      parts.push_back(
          {segment.first == 0 ? text.data() : rows.start_of(segment.first), state_of(rows, segment)});
      continue;
    }
    if (segment.first == 0 && (rows.size() == 0 || text.data() != rows.start_of(0)))
      parts.push_back({text.data(), {}});  // A stray label.
    for (int row = segment.first; row < segment.end; ++row) {
      if (rows[row].wide == Wide::dashes) continue;
      parts.push_back({rows.start_of(row),
                       {.extra = of_wide_span | (rows[row].kind == Line::whole_grid ? 0U : revised)}});
    }
  }
  return parts;
}

// Whether dashes are blanks, and lines of nine dashes may have been miscounted.
bool may_have_dash_rules(const RowSpan& rows) {
  bool dash_blanks = false;
  bool doubt = rows.size() % 9 != 0;
  for (int row = 0; row < rows.size() && !(dash_blanks && doubt); ++row) {
    dash_blanks = dash_blanks || dashes_are_blanks(rows[row].text);
    doubt = doubt || rows[row].kind == Line::dashes;
  }
  return dash_blanks && doubt;
}

std::vector<Part> divide_nine_rows(std::string_view text, const char* start) {
  RowSpan rows(text, 3, Dashes::below_dash_blanks);
  const bool labelled = rows.size() == 0 || start != rows.start_of(0);
  if (rows.size() <= 9) {
    if (start == text.data() || (!labelled && needs_all_dashes(text))) return {};
    return {{start, {}}};
  }
  std::uint32_t flags = 0;
  if (may_have_dash_rules(rows)) {
    RowSpan fuller(text, 3, Dashes::all);
    const bool completes =
        rows.size() % 9 != 0 && fuller.size() - rows.size() < 9 && is_plain(fuller) && fuller.dashes_fit();
    // Where another reading has no fault, it takes a rule between all bands of all grids to overturn it.
    if (fuller.remove_band_rules(has_no_fault(rows) || (completes && has_no_fault(fuller))))
      flags = ruled_by_dashes | revised;
    if (completes || flags != 0) rows = std::move(fuller);
  }
  std::vector<Part> parts;
  for (const Segment& segment : divide_into_grids(rows, flags))
    parts.push_back({rows.start_of(segment.first), state_of(rows, segment)});
  if (labelled) parts[0].start = start;
  return parts;
}

}  // namespace

std::vector<Part> divide_rows(const Record& record) {
  // The dashes at the top of a file may turn out to be a rule.
  const std::string_view text =
      starts_with_top_dashes(record.state) ? past_rules(record.text).first : record.text;
  const bool wide = (record.state.extra & of_wide_span) != 0 || has_wide_rows(text);
  std::vector<Part> parts = wide ? divide_wide_rows(text) : divide_nine_rows(record.text, text.data());
  if (!parts.empty()) parts[0].state.extra |= record.state.extra & revised;
  return parts;
}

}  // namespace brood::sudoku
