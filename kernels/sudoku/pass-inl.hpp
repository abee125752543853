// One pass of deduction over every lane, with no branch. Included once for each instruction set.
//
//                      lane 0     lane 1     ...        one word, as a band:
//   digit 1, band 0  | cells    | cells    |             0  1  2 |  3  4  5 |  6  7  8     9
//   digit 1, band 1  | cells    | cells    |            10 11 12 | 13 14 15 | 16 17 18    19
//   ...                                                 20 21 22 | 23 24 25 | 26 27 28    29
//
// The bit after each row is its *guard*: it is clear, and takes the carry of a sum over that row. Constants
// for a row are octal, so that a figure is a *triad*: the three cells that a row shares with a box.
#if defined(BROOD_SUDOKU_PASS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_SUDOKU_PASS_INL
#undef BROOD_SUDOKU_PASS_INL
#else
#define BROOD_SUDOKU_PASS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "kernels/sudoku/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::sudoku::HWY_NAMESPACE {

struct Findings {
  // By band and lane: the cells with two digits left, and those with two or more.
  alignas(64) std::array<Words, 3> pairs;
  alignas(64) std::array<Words, 3> open;
  // A bit for each busy lane, in one of these at most.
  std::uint32_t dead;    // It has no solution.
  std::uint32_t solved;  // It holds one.
  std::uint32_t stuck;   // The pass placed no new digit, and forced no cell.
};

constexpr std::uint32_t each_row(std::uint32_t row) { return row | row << 10 | row << 20; }
inline constexpr std::uint32_t whole_band = each_row(0777), guards = each_row(01000);

// Each row gets the one below it, and the last the first. The two highest bits are not cleared.
template <class Cells>
HWY_INLINE Cells down(Cells rows) {
  return shifted<-10>(rows) | shifted<20>(rows);
}

// An entry of a 3x3 matrix is part of some permutation, one entry from each row and column, if the other rows
// and columns hold two such entries. The result says where they do, a row too low: `down` puts it in place.
// A word holds three matrices. Their columns are `step` bits apart, and `last` is the last column.
template <int step, std::uint32_t last, class Cells>
HWY_INLINE Cells completions(Cells matrices) {
  constexpr std::uint32_t first = last >> 2 * step;
  const Cells next =
      (shifted<-step>(matrices) & splat<whole_band ^ last>()) | (shifted<2 * step>(matrices) & splat<last>());
  const Cells after = (shifted<-2 * step>(matrices) & splat<first>()) |
                      (shifted<step>(matrices) & splat<whole_band ^ first>());
  return (next & down(after)) | (after & down(next));
}

// In a band, a digit stands once in each row and once in each box: its triads are a permutation.
template <class Cells>
HWY_INLINE void filter_triads(std::array<Cells, 3>& bands) {
  // A mark in the last cell of each triad that is not empty.
  const auto triads = [](Cells cells) HWY_ATTR {
    const Vector low = splat<each_row(0333)>();
    return (((cells & low) + low) | cells) & splat<each_row(0444)>();
  };
  const Cells kept = down(completions<3, each_row(0700)>(shifted<-2>(triads(bands[0])) |
                                                         shifted<-1>(triads(bands[1])) | triads(bands[2])));
  // Each band's marks are widened to their triads.
  const Cells first = kept & splat<each_row(0111)>();
  const Cells middle = kept & splat<each_row(0222)>();
  const Cells last = kept & splat<each_row(0444)>();
  bands[0] = bands[0] & (shifted<3>(first) - first);
  bands[1] = bands[1] & (shifted<2>(middle) - shifted<-1>(middle));
  bands[2] = bands[2] & (last + last - shifted<-2>(last));
}

// Each cell joined with the others of its column, in the given row. The other rows are not cleared.
template <int row, class Cells>
HWY_INLINE Cells gathered_in(Cells cells) {
  constexpr int to_next = 10 * (row - (row + 1) % 3), to_last = 10 * (row - (row + 2) % 3);
  return cells | shifted<to_next>(cells) | shifted<to_last>(cells);
}

// The cells of the given row, copied to the other two.
template <int row, class Cells>
HWY_INLINE Cells spread_from(Cells cells) {
  return gathered_in<2 - row>(cells & splat<0777 << 10 * row>());
}

// Likewise in a stack of three boxes, a digit stands once in each box and once in each column.
template <class Cells>
HWY_INLINE void filter_columns(std::array<Cells, 3>& bands) {
  const Cells kept = completions<1, each_row(0444)>((gathered_in<0>(bands[0]) & splat<0777>()) |
                                                    (gathered_in<1>(bands[1]) & splat<0777 << 10>()) |
                                                    (gathered_in<2>(bands[2]) & splat<0777 << 20>()));
  bands[0] = bands[0] & spread_from<1>(kept);
  bands[1] = bands[1] & spread_from<2>(kept);
  bands[2] = bands[2] & spread_from<0>(kept);
}

// The whole of each row that has one of the cells.
template <class Cells>
HWY_INLINE Cells rows_of(Cells cells) {
  const Cells marks = (cells + splat<whole_band>()) & splat<guards>();
  return marks - shifted<-9>(marks);
}

// A forced cell is its digit's only place in that row.
template <class Cells>
HWY_INLINE Cells apply_forced(Cells cells, Cells forced) {
  return without(cells, without(rows_of(cells & forced), forced));
}

// The cells that are alone in their row. After the filters a row is empty only if the whole band is.
template <class Cells>
HWY_INLINE Cells alone_in_row(Cells cells) {
  return without(cells, rows_of(cells & (cells - splat<each_row(1)>())));
}

// Of the full lanes, those that hold a solution. A digit is placed at most once in a row, so with 81 cells
// placed each digit has one cell in every row, and no two share one. The filter of triads came last, so a
// digit's cells in a band are in three boxes. Only the columns are in doubt.
template <class Cells>
HWY_INLINE std::uint32_t lanes_with_every_column(const Lanes& lanes) {
  Cells columns = splat<0777>();
  for (int word = 0; word < 27; word += 3) {
    const auto band = [&](int place) HWY_ATTR { return load<Cells>(lanes.words[word + place]); };
    columns = columns & gathered_in<0>(band(0) | band(1) | band(2));
  }
  return lanes_where_equal(columns, splat<0777>());
}

template <class Cells>
HWY_INLINE void run_pass(Lanes& lanes, Findings& found) {
  auto& words = lanes.words;
  const Cells none = hn::Zero(tag);
  const Cells all = splat<whole_band>();

  std::array<Cells, 3> placed = {none, none, none};
  for (int digit = 0; digit < 9; ++digit) {
    std::array<Cells, 3> bands = {none, none, none};
    for (int band = 0; band < 3; ++band) {
      bands[band] =
          without(apply_forced(load<Cells>(words[3 * digit + band]), load<Cells>(words[Node::forced + band])),
                  placed[band]);
    }
    filter_columns(bands);
    filter_triads(bands);
    for (int band = 0; band < 3; ++band) {
      placed[band] = placed[band] | alone_in_row(bands[band]);
      store(bands[band], words[3 * digit + band]);
    }
  }

  Cells faults = none;
  Cells any_forced = none;
  for (int band = 0; band < 3; ++band) {
    // Cells with at least one, two and three digits.
    Cells once = none;
    Cells twice = none;
    Cells thrice = none;
    for (int digit = 9; digit-- > 0;) {
      // Later digits have already lost a placed cell, so the last digit that has it is the one placed.
      const Cells cells = without(load<Cells>(words[3 * digit + band]), placed[band] & once);
      store(cells, words[3 * digit + band]);
      thrice = thrice | (twice & cells);
      twice = twice | (once & cells);
      once = once | cells;
    }
    // A forced cell stays unplaced only if its digit is forced twice in that row.
    faults = faults | (all ^ once) | without(load<Cells>(words[Node::forced + band]), placed[band]);
    const Cells forced = without(once, twice | placed[band]);
    store(forced, words[Node::forced + band]);
    any_forced = any_forced | forced;
    store(without(twice, thrice), found.pairs[band]);
    store(twice, found.open[band]);
  }

  const Cells progress = placed[0] + placed[1] + placed[2];
  const std::uint32_t alive = lanes_where_equal(faults, none) & lanes.busy;
  const std::uint32_t full = lanes_where_equal(placed[0] & placed[1] & placed[2], all) & alive;
  found.solved = full == 0 ? 0 : full & lanes_with_every_column<Cells>(lanes);
  found.dead = (lanes.busy ^ alive) | (full ^ found.solved);
  found.stuck =
      lanes_where_equal(any_forced | (progress ^ load<Cells>(words[Node::progress])), none) & (alive ^ full);
  store(progress, words[Node::progress]);
}

}  // namespace brood::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
