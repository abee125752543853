// One pass of deduction over every lane, with no branch. Included once for each instruction set.
//
//                      lane 0     lane 1     ...        one word, as a band:
//   digit 1, band 0  | cells    | cells    |             0  1  2 |  3  4  5 |  6  7  8
//   digit 1, band 1  | cells    | cells    |             9 10 11 | 12 13 14 | 15 16 17
//   ...                                                 18 19 20 | 21 22 23 | 24 25 26
//
// Constants are octal, so that a figure is a *triad*: the three cells that a row shares with a box.
#if defined(BROOD_SUDOKU_PASS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_SUDOKU_PASS_INL
#undef BROOD_SUDOKU_PASS_INL
#else
#define BROOD_SUDOKU_PASS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "kernels/sudoku/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::sudoku::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::uint32_t, Lanes::most> tag;
using Cells = hn::Vec<decltype(tag)>;

struct Findings {
  // By band and lane: the cells with two digits left, and those with two or more.
  alignas(64) std::array<std::array<std::uint32_t, Lanes::most>, 3> pairs;
  alignas(64) std::array<std::array<std::uint32_t, Lanes::most>, 3> open;
  // A bit for each lane.
  std::uint32_t dead;   // It has no solution.
  std::uint32_t stuck;  // The pass placed no new digit, and forced no cell.
  // Every cell is placed. Only if the lane is also stuck has the whole grid been through the filters.
  std::uint32_t full;
};

HWY_INLINE Cells splat(std::uint32_t cells) { return hn::Set(tag, cells); }
HWY_INLINE Cells without(Cells cells, Cells removed) { return hn::AndNot(removed, cells); }

HWY_INLINE std::uint32_t lanes_where_equal(Cells a, Cells b) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, a == b, bytes.data());
  return bytes[0] | bytes[1] << 8;
}

// In a 3x3 matrix, the entries that are part of some permutation: one entry from each row and column.
// A word holds three matrices. Their rows are 9 bits apart, and their columns `step` bits; `last` is the
// last column.
template <int step, std::uint32_t last>
HWY_INLINE Cells in_permutations(Cells matrices) {
  constexpr std::uint32_t first = last >> 2 * step;
  const Cells next = without(hn::ShiftRight<step>(matrices), splat(last)) |
                     (hn::ShiftLeft<2 * step>(matrices) & splat(last));
  const Cells after = (hn::ShiftRight<2 * step>(matrices) & splat(first)) |
                      (hn::ShiftLeft<step>(matrices) & splat(0777777777 ^ first));
  // The other two entries are one row down in one of these columns, and two rows down in the other.
  const auto down = [](Cells rows) HWY_ATTR { return hn::ShiftRight<9>(rows) | hn::ShiftLeft<18>(rows); };
  return matrices & down((next & down(after)) | (after & down(next)));
}

// In a band, a digit stands once in each row and once in each box: its triads are a permutation.
HWY_INLINE void filter_triads(std::array<Cells, 3>& bands) {
  const Cells firsts = splat(0111111111);
  const auto triads = [&](Cells cells) HWY_ATTR {
    return (cells | hn::ShiftRight<1>(cells) | hn::ShiftRight<2>(cells)) & firsts;
  };
  const auto widen = [&](Cells marks) HWY_ATTR { return (marks & firsts) * splat(7); };
  const Cells kept = in_permutations<3, 0700700700>(triads(bands[0]) | hn::ShiftLeft<1>(triads(bands[1])) |
                                                    hn::ShiftLeft<2>(triads(bands[2])));
  bands[0] = bands[0] & widen(kept);
  bands[1] = bands[1] & widen(hn::ShiftRight<1>(kept));
  bands[2] = bands[2] & widen(hn::ShiftRight<2>(kept));
}

// Likewise in a stack of three boxes, a digit stands once in each box and once in each column.
HWY_INLINE void filter_columns(std::array<Cells, 3>& bands) {
  const Cells top = splat(0777);
  const auto widen = [&](Cells row) HWY_ATTR { return row * splat(01001001); };
  const Cells kept = in_permutations<1, 0444444444>(
      ((bands[0] | hn::ShiftRight<9>(bands[0]) | hn::ShiftRight<18>(bands[0])) & top) |
      ((bands[1] | hn::ShiftRight<9>(bands[1]) | hn::ShiftLeft<9>(bands[1])) & splat(0777000)) |
      ((bands[2] | hn::ShiftLeft<9>(bands[2]) | hn::ShiftLeft<18>(bands[2])) & splat(0777000000)));
  bands[0] = bands[0] & widen(kept & top);
  bands[1] = bands[1] & widen(hn::ShiftRight<9>(kept) & top);
  bands[2] = bands[2] & widen(hn::ShiftRight<18>(kept));
}

// Whole rows, from a mark in the last cell of each.
HWY_INLINE Cells rows_marked(Cells marks) { return marks + marks - hn::ShiftRight<8>(marks); }

// A forced cell is its digit's only place in that row.
HWY_INLINE Cells apply_forced(Cells cells, Cells forced) {
  const Cells mine = cells & forced;
  const Cells low = splat(0377377377);
  return without(cells, rows_marked((((mine & low) + low) | mine) & splat(0400400400))) | mine;
}

// The cells that are alone in their row. After the filters a row is empty only if the whole band is.
HWY_INLINE Cells alone_in_row(Cells cells) {
  const Cells others = cells & (cells - splat(01001001));
  return without(cells, rows_marked((hn::ShiftRight<1>(others) + splat(0377377377)) & splat(0400400400)));
}

HWY_INLINE void run_pass(Lanes& lanes, Findings& found) {
  const auto load = [&](int word) HWY_ATTR { return hn::Load(tag, lanes.words[word].data()); };
  const auto store = [&](Cells cells, int word) HWY_ATTR { hn::Store(cells, tag, lanes.words[word].data()); };
  const Cells none = hn::Zero(tag);
  const Cells all = splat(0777777777);

  std::array<Cells, 3> placed = {none, none, none};
  for (int digit = 0; digit < 9; ++digit) {
    std::array<Cells, 3> bands = {none, none, none};
    for (int band = 0; band < 3; ++band) {
      bands[band] = without(apply_forced(load(3 * digit + band), load(Node::forced + band)), placed[band]);
    }
    filter_columns(bands);
    filter_triads(bands);
    for (int band = 0; band < 3; ++band) {
      placed[band] = placed[band] | alone_in_row(bands[band]);
      store(bands[band], 3 * digit + band);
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
      const Cells cells = without(load(3 * digit + band), placed[band] & once);
      store(cells, 3 * digit + band);
      thrice = thrice | (twice & cells);
      twice = twice | (once & cells);
      once = once | cells;
    }
    // A forced cell stays unplaced only if its digit is forced twice in that row.
    faults = faults | (all ^ once) | without(load(Node::forced + band), placed[band]);
    const Cells forced = without(once, twice | placed[band]);
    store(forced, Node::forced + band);
    any_forced = any_forced | forced;
    hn::Store(without(twice, thrice), tag, found.pairs[band].data());
    hn::Store(twice, tag, found.open[band].data());
  }

  const Cells progress = placed[0] + placed[1] + placed[2];
  found.dead = ~lanes_where_equal(faults, none);
  found.full = lanes_where_equal(placed[0] & placed[1] & placed[2], all);
  found.stuck = lanes_where_equal(any_forced | (progress ^ load(Node::progress)), none);
  store(progress, Node::progress);
}

}  // namespace brood::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
