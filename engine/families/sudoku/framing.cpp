#include "engine/families/sudoku/framing.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/core/scan.hpp"
#include "engine/families/sudoku/wide_rows.hpp"

namespace brood::sudoku {
namespace {

// FrameState::phase. Its count holds the gaps above the last rows, the latest lowest.
struct Progress {
  std::uint32_t rows : 17 = 0;
  std::uint32_t gap : 4 = 0;          // Since the last row.
  std::uint32_t since_apart : 5 = 0;  // The rows since a grid last stood apart,
  std::uint32_t streak : 2 = 0;       // and how many such grids followed one another then.
  std::uint32_t gathering : 1 = 0;
  std::uint32_t dash_blanks : 1 = 0;
  std::uint32_t after_span : 2 = 0;
};

// FrameState::extra.
enum Seen : std::uint32_t {
  seen_record = 1,
  seen_only_dashes = 2,  // The file's first record has nothing else yet.
  seen_top_dashes = 4,   // This record starts with them, so it is a span.
  seen_dashes = 8,       // Since the last row.
  seen_cut = 16,         // Just above this row, a span reached its bound.
  seen_wide = 32,        // The rows have sixteen cells,
  seen_no_small = 64,    // and one of them is no 4x4 grid.
  seen_statistic = 128,  // Since the last row.
};

constexpr int gap_bits = 4;
constexpr int most_span_grids = 1000;

// Whether the last `side` rows have wider gaps around them than between them.
bool stands_apart(std::uint64_t gaps, std::uint32_t below, int side) {
  std::uint64_t inner = 0;
  for (int row = 1; row < side; ++row, gaps >>= gap_bits) inner = std::max(inner, gaps & Gap::widest);
  return below > inner && (gaps & Gap::widest) > inner;
}

// Asked above each row. `held` is for a row whose grid may have started in the gap above it.
bool ends_span(Progress& at, std::uint64_t gaps, bool held, int side) {
  if (at.rows == most_span_grids * side) return true;
  if (at.rows < side || !stands_apart(gaps, at.gap, side)) return false;
  // Stray gaps can set rows apart too, so it takes several such grids to end a doubt.
  at.streak = at.since_apart == side ? at.streak + 1 : 1;
  at.since_apart = 0;
  return !held && (at.rows == side || at.streak == 3);
}

// Whether the line is taken for a row of sixteen cells.
bool is_wide_row(Wide wide, Line kind, const Progress& at, std::uint32_t seen) {
  const bool amid_grid = at.gathering && at.rows % ((seen & seen_wide) != 0 ? 16 : 9) != 0;
  if (!amid_grid) return opens_wide_rows(wide, kind);
  if ((seen & seen_wide) == 0) return kind != Line::row && opens_wide_rows(wide, kind);
  if (wide == Wide::small_grid) return (seen & seen_no_small) != 0;
  return wide == Wide::dashes ? at.dash_blanks : wide != Wide::none;
}

// Passes over a line that is no part of a grid. True if a record starts there all the same.
bool pass_over(FrameState& state, Progress at, std::string_view line, Line kind) {
  const bool at_top = (state.extra & seen_record) == 0;
  if (kind == Line::dashes && at_top) {
    // It may be an empty first row, and lines before the first record are dropped.
    state = {.phase = std::bit_cast<std::uint32_t>(Progress{.gathering = 1}),
             .extra = seen_record | seen_only_dashes | seen_top_dashes | (state.extra & revised)};
    return true;
  }
  if (at_top && !is_blank_or_comment(line) && is_revised_line(line)) state.extra |= revised;
  if (kind == Line::dashes) state.extra |= seen_dashes;
  if (kind == Line::statistic) {
    state.extra = (state.extra | seen_statistic) & ~seen_only_dashes;
    at.gathering = at.dash_blanks = 0;
  }
  Gap gap(at.gap);
  gap.add(line);
  at.gap = gap.width();
  state.phase = std::bit_cast<std::uint32_t>(at);
  return false;
}

// A blank line counts as a rule, and any line whose meaning depends on its neighbours as dashes.
Line plain_kind_of(std::string_view line) {
  if (is_blank_or_comment(line)) return Line::rule;
  const Line kind = kind_of(line);
  const bool is_plain = wide_kind_of(line, kind) == Wide::none && !line.starts_with("Difficulty: ") &&
                        (kind != Line::row || !dashes_are_blanks(line));
  return is_plain ? kind : Line::dashes;
}

// The evidence counts grids of nine rows with blank lines only around them. Each stands apart, so `ends_span`
// ends any span by the fifth. If the span meets its bound before that, the next ends by the eighth, and from
// the ninth on each grid is a record with no span above it.
bool is_cut_at_row(std::string_view line, Line kind, int& evidence) {
  constexpr int each_grid = 10, grids = 10;
  const int rows = evidence == 0 ? -1 : (evidence - 1) % each_grid;  // Since the blank line.
  if (line.empty()) {
    if (rows != 0) evidence = rows == 9 ? evidence + 1 : 1;
  } else if (kind != Line::rule) {
    evidence = kind == Line::row && rows >= 0 && rows < 9 ? evidence + 1 : 0;
  }
  return evidence == grids * each_grid + 2;
}

bool starts_any_grid(FrameState& state, std::string_view line) {
  auto at = std::bit_cast<Progress>(state.phase);
  const std::uint32_t seen = state.extra;
  if (is_blank_or_comment(line)) return pass_over(state, at, line, Line::rule);
  Line kind = kind_of(line);
  // Elsewhere this line is a label.
  if ((seen & seen_statistic) != 0 && line.starts_with("Difficulty: ")) kind = Line::statistic;
  const Wide wide_kind = wide_kind_of(line, kind);
  const bool wide = is_wide_row(wide_kind, kind, at, seen);
  const bool was_wide = (seen & seen_wide) != 0;
  if (!wide && (kind == Line::rule || kind == Line::statistic ||
                (kind == Line::dashes && (!at.dash_blanks || was_wide))))
    return pass_over(state, at, line, kind);

  const int side = wide ? 16 : 9;
  const bool is_row = wide || kind == Line::row || kind == Line::dashes;
  const bool held = (seen & seen_dashes) != 0 && !wide && dashes_are_blanks(line);
  const bool started = (seen & seen_only_dashes) != 0;
  const bool goes_on = is_row && at.gathering && (at.rows == 0 || wide == was_wide);
  const bool cut = goes_on && at.rows == most_span_grids * side;
  const bool starts = !goes_on || ends_span(at, state.count, held, side);
  const std::uint32_t top_dashes = seen & seen_top_dashes;
  if (starts) {
    state = {};
    at = {.gathering = is_row || kind != Line::whole_grid,
          .after_span = at.rows > 9 || was_wide || (top_dashes != 0 && !started)};
  }
  if (is_row) {
    state.count = state.count << gap_bits | (at.rows == 0 ? Gap::widest : at.gap);
    at.gap = 0;
    ++at.rows;
    if (at.since_apart <= side) ++at.since_apart;
    at.dash_blanks =
        at.rows % side != 0 && (at.dash_blanks || (wide ? has_dash_blanks(line) : dashes_are_blanks(line)));
  }
  state.phase = std::bit_cast<std::uint32_t>(at);
  state.extra = seen_record | (starts && !started ? 0 : top_dashes);
  if ((seen & seen_record) == 0) state.extra |= seen & revised;
  if (wide)
    state.extra |= seen_wide | (wide_kind == Wide::row ? seen_no_small : starts ? 0 : seen & seen_no_small);
  if (cut) state.extra |= seen_cut;
  return starts && !started;
}

}  // namespace

bool starts_grid(FrameState& state, std::string_view line) {
  // Nearly every line is a whole grid below another, which leaves the state as it is.
  return (state == FrameState{.extra = seen_record} && starts_as_usual_grid(line)) ||
         starts_any_grid(state, line);
}

// A whole grid or a label always starts a record, and its state remembers only whether a span lay above. So
// the evidence is 1 after such a line, and grows with each of nine rows below a label. A strip that ends at
// a label may end in rows with no gap below them, so a file has cuts at labels or at rows, and never both.
bool is_grid_cut(std::string_view sample, std::string_view line, int& evidence) {
  const Line kind = plain_kind_of(line);
  if (plain_kind_of(take_line(sample)) == Line::row) return is_cut_at_row(line, kind, evidence);
  if (kind == Line::whole_grid || kind == Line::text) return std::exchange(evidence, 1) != 0;
  if (kind != Line::rule) evidence = kind == Line::row && evidence != 0 && evidence <= 9 ? evidence + 1 : 0;
  return false;
}

bool follows_doubtful_rows(const FrameState& state) {
  return std::bit_cast<Progress>(state.phase).after_span != 0;
}

bool follows_longest_span(const FrameState& state) { return (state.extra & seen_cut) != 0; }

bool starts_with_top_dashes(const FrameState& state) { return (state.extra & seen_top_dashes) != 0; }

bool is_file_title(std::string_view line, std::string_view rest) {
  if (kind_of(line) != Line::text || wide_kind_of(line, Line::text) == Wide::row) return false;
  while (!(line = take_content_line(rest)).empty()) {
    const Line kind = kind_of(line);
    if (kind != Line::rule && kind != Line::dashes)
      return kind != Line::row && wide_kind_of(line, kind) != Wide::row;
  }
  return true;
}

}  // namespace brood::sudoku
