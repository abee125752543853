#include "engine/families/sudoku/framing.hpp"

#include <algorithm>
#include <bit>

#include "engine/core/scan.hpp"
#include "engine/families/sudoku/lines.hpp"

namespace brood::sudoku {
namespace {

// FrameState::phase. Its count holds the gaps above the last rows, the latest lowest.
struct Progress {
  std::uint32_t rows : 18 = 0;
  std::uint32_t gap : 4 = 0;          // Since the last row.
  std::uint32_t since_apart : 4 = 0;  // The rows since nine last stood apart,
  std::uint32_t streak : 2 = 0;       // and how many such nines followed one another then.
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
};

constexpr int gap_bits = 4;
constexpr int most_span_rows = 9 * 1000;

// Whether the last nine rows have wider gaps around them than between them.
bool stands_apart(std::uint64_t gaps, std::uint32_t below) {
  std::uint64_t inner = 0;
  for (int row = 1; row < 9; ++row, gaps >>= gap_bits) inner = std::max(inner, gaps & Gap::widest);
  return below > inner && (gaps & Gap::widest) > inner;
}

// Asked above each row. `held` is for a row whose grid may have started in the gap above it.
bool ends_span(Progress& at, std::uint64_t gaps, bool held) {
  if (at.rows == most_span_rows) return true;
  if (at.rows < 9 || !stands_apart(gaps, at.gap)) return false;
  // Stray gaps can set nine rows apart too, so it takes several such grids to end a doubt.
  at.streak = at.since_apart == 9 ? at.streak + 1 : 1;
  at.since_apart = 0;
  return !held && (at.rows == 9 || at.streak == 3);
}

}  // namespace

bool starts_grid(FrameState& state, std::string_view line) {
  auto at = std::bit_cast<Progress>(state.phase);
  const Line kind = is_blank_or_comment(line) ? Line::rule : kind_of(line);
  if (kind == Line::rule || (kind == Line::dashes && !at.dash_blanks)) {
    if (kind == Line::dashes && (state.extra & seen_record) == 0) {
      // It may be an empty first row, and lines before the first record are dropped.
      state = {.phase = std::bit_cast<std::uint32_t>(Progress{.gathering = 1}),
               .extra = seen_record | seen_only_dashes | seen_top_dashes};
      return true;
    }
    if (kind == Line::dashes) state.extra |= seen_dashes;
    Gap gap(at.gap);
    gap.add(line);
    at.gap = gap.width();
    state.phase = std::bit_cast<std::uint32_t>(at);
    return false;
  }
  const bool is_row = kind == Line::row || kind == Line::dashes;
  const bool held = (state.extra & seen_dashes) != 0 && dashes_are_blanks(line);
  const bool started = (state.extra & seen_only_dashes) != 0;
  const bool starts = !is_row || !at.gathering || ends_span(at, state.count, held);
  const std::uint32_t top_dashes = state.extra & seen_top_dashes;
  const bool cut = is_row && at.rows == most_span_rows;
  if (starts) {
    state = {};
    at = {.gathering = kind != Line::whole_grid, .after_span = at.rows > 9 || (top_dashes != 0 && !started)};
  }
  if (is_row) {
    state.count = state.count << gap_bits | (at.rows == 0 ? Gap::widest : at.gap);
    at.gap = 0;
    ++at.rows;
    if (at.since_apart <= 9) ++at.since_apart;
    at.dash_blanks = at.rows % 9 != 0 && (at.dash_blanks || dashes_are_blanks(line));
  }
  state.phase = std::bit_cast<std::uint32_t>(at);
  state.extra = seen_record | (starts && !started ? 0 : top_dashes);
  if (cut) state.extra |= seen_cut;
  return starts && !started;
}

bool follows_doubtful_rows(const FrameState& state) {
  return std::bit_cast<Progress>(state.phase).after_span != 0;
}

bool follows_longest_span(const FrameState& state) { return (state.extra & seen_cut) != 0; }

bool starts_with_top_dashes(const FrameState& state) { return (state.extra & seen_top_dashes) != 0; }

bool is_file_title(std::string_view line, std::string_view rest) {
  if (kind_of(line) != Line::text) return false;
  while (!(line = take_content_line(rest)).empty()) {
    const Line kind = kind_of(line);
    if (kind != Line::rule && kind != Line::dashes) return kind != Line::row;
  }
  return true;
}

}  // namespace brood::sudoku
