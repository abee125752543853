#include "engine/families/sudoku/row_span.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/sudoku/framing.hpp"
#include "engine/families/sudoku/read.hpp"

namespace brood::sudoku {

RowSpan::RowSpan(std::string_view text, int box, Dashes dashes) : box_(box) {
  Gap gap;
  for (bool dash_blanks = false; !text.empty();) {
    const std::string_view untrimmed = text.substr(0, text.find('\n'));
    const std::string_view line = take_line(text);
    const bool skipped = is_blank_or_comment(line);
    const Line kind = skipped ? Line::rule : kind_of(line);
    if (kind == Line::statistic) break;
    const Wide wide = box == 4 && !skipped ? wide_kind_of(line, kind) : Wide::none;
    const bool is_dashes = box == 4 ? wide == Wide::dashes : kind == Line::dashes;
    const bool is_row =
        box == 4 ? wide != Wide::none && (size() != 0 || wide != Wide::damaged || kind != Line::text)
                 : kind == Line::row;
    if (is_dashes ? dash_blanks || dashes == Dashes::all : is_row) {
      rows_.push_back(
          {untrimmed, rows_.empty() ? Gap::widest : std::exchange(gap, Gap()).width(), kind, wide});
      dash_blanks = size() % side() != 0 &&
                    (dash_blanks || (box == 4 ? has_dash_blanks(line) : dashes_are_blanks(line)));
    } else if (kind == Line::text) {
      rows_.clear();  // Only rules stand above a label.
      gap = Gap();
    } else if (!rows_.empty()) {
      gap.add(line);
    }
  }
}

std::uint32_t RowSpan::gap(int row) const { return row == size() ? Gap::widest : rows_[row].gap; }

std::uint32_t RowSpan::widest_gap_within(int first, int end) const {
  std::uint32_t widest = 0;
  for (int row = first + 1; row < end; ++row) widest = std::max(widest, gap(row));
  return widest;
}

bool RowSpan::is_even(int first) const {
  for (int row = 2; row < side(); ++row) {
    if (gap(first + row) != gap(first + (row % box_ == 0 ? box_ : 1))) return false;
  }
  return gap(first + box_) >= gap(first + 1);
}

bool RowSpan::repeats_a_row(int first) const {
  for (int row = std::max(first, 1); row < std::min(first + side() + 1, size()); ++row) {
    const std::string_view text = rows_[row].text;
    if (text == rows_[row - 1].text && text.find_first_of("123456789") != text.npos) return true;
  }
  return false;
}

const std::array<std::uint8_t, 16>& RowSpan::digits(int row) {
  auto& known = rows_[row].digits;
  if (known) return *known;
  known.emplace();
  // A bad row bears no witness here, and is reported when its grid is read. Nor does a 0, which may be a
  // blank.
  if (box_ == 4) {
    if (const WideRow wide(rows_[row].text); wide.count == 16)
      std::ranges::replace_copy_if(wide.cells, known->begin(), [](int digit) { return digit > 16; }, 0);
    return *known;
  }
  try {
    std::ranges::copy(read_row(rows_[row].text), known->begin());
  } catch (const BadRecord&) {
    known->fill(0);
  }
  return *known;
}

bool RowSpan::clashes(int first, int rows_between_bands) {
  std::array<unsigned, 16> columns{};
  for (int band = 0; band < box_; ++band, first += rows_between_bands) {
    std::array<unsigned, 4> boxes{};
    for (const int end = first + box_; first < end; ++first) {
      const std::array<unsigned, 4> boxes_above = boxes;
      const auto& row = digits(first);
      for (int box = 0, column = 0; box < box_; ++box) {
        for (; column < (box + 1) * box_; ++column) {
          const unsigned given = 1U << row[column] >> 1;
          if (((columns[column] | boxes_above[box]) & given) != 0) return true;
          columns[column] |= given;
          boxes[box] |= given;
        }
      }
    }
  }
  return false;
}

bool RowSpan::dashes_fit() const {
  for (int first = 0; first + 9 <= size(); first += 9) {
    const auto rows = std::span(rows_).subspan(first, 9);
    if (rows[0].kind == Line::dashes && gap(first) == 0) return false;
    if (std::ranges::count(rows, Line::dashes, &Row::kind) != 0 &&
        !needs_all_dashes(text_of(first, first + 9)))
      return false;
  }
  return true;
}

bool RowSpan::remove_band_rules(bool only_if_all) {
  constexpr int length = 11;  // Of a grid with its two rules.
  const auto is_dashes = [&](int row) { return rows_[row].kind == Line::dashes; };
  const auto is_ruled = [&](int first) {
    return first + length <= size() && is_dashes(first + 3) && is_dashes(first + 7);
  };
  std::vector<bool> kept(size());
  int grids = 0;
  for (int row = 0, last_end = 0; row < size();) {
    // A line of dashes above a grid is a rule too, and there is no doubt about a grid that directly follows
    // another.
    const bool starts =
        is_ruled(row) && !(is_dashes(row) && is_ruled(row + 1)) &&
        (!clashes(row, 1) || (row <= last_end + 1 && (row + length >= size() - 1 || is_ruled(row + length) ||
                                                      is_ruled(row + length + 1))));
    if (!starts) {
      kept[row] = !is_dashes(row);
      ++row;
      continue;
    }
    for (int line = 0; line < length; ++line) kept[row++] = line % 4 != 3;
    last_end = row;
    ++grids;
  }
  if (grids == 0 || 3 * grids * length < size()) return false;
  if (only_if_all && std::ranges::count(kept, true) != 9 * grids) return false;

  std::vector<Row> rows;
  Gap gap;
  for (int row = 0; row < size(); ++row) {
    gap.add(Gap(rows_[row].gap));
    if (!kept[row]) {
      gap.add(rows_[row].text);
      continue;
    }
    rows.push_back(rows_[row]);
    rows.back().gap = std::exchange(gap, Gap()).width();
  }
  rows.front().gap = Gap::widest;
  rows_ = std::move(rows);
  return true;
}

}  // namespace brood::sudoku
