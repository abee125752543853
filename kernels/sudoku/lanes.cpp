#include "kernels/sudoku/lanes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sudoku/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/sudoku/pass-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::sudoku::HWY_NAMESPACE {
namespace {

// For the cell at 32 * band + bit, its row, column and box: in the first two bands side by side, and in the
// last.
constexpr auto peers = [] {
  std::array<std::array<std::uint64_t, 2>, 96> table{};
  for (int cell = 0; cell < 96; ++cell) {
    const int row = cell % 32 / 10, column = cell % 32 % 10;
    if (row == 3 || column == 9) continue;
    for (int band = 0; band < 3; ++band) {
      const std::uint64_t cells =
          band == cell / 32 ? 0777U << 10 * row | each_row(7U << column / 3 * 3) : each_row(1U << column);
      table[cell][band / 2] |= cells << band % 2 * 32;
    }
  }
  return table;
}();

// A cell with two digits if there is one; of those, the one with the most open peers, where a guess tells
// most. Returns 32 * band + bit. A live lane that is stuck has an open cell: any other is
// empty, placed or forced.
HWY_INLINE int choose_cell(const Findings& found, int lane) {
  const auto joined = [lane](const auto& bands) {
    return std::array<std::uint64_t, 2>{bands[0][lane] | std::uint64_t{bands[1][lane]} << 32, bands[2][lane]};
  };
  const auto open = joined(found.open), pairs = joined(found.pairs);
  const auto candidates = (pairs[0] | pairs[1]) != 0 ? pairs : open;
  std::size_t best = 0;
#pragma GCC unroll 2
  for (const std::size_t half : {0, 1}) {
    for (std::uint64_t left = candidates[half]; left != 0; left &= left - 1) {
      const std::size_t cell = 64 * half + std::countr_zero(left);
      const std::size_t score =
          hwy::PopCount(open[0] & peers[cell][0]) + hwy::PopCount(open[1] & peers[cell][1]);
      best = std::max(best, score << 7 | cell);
    }
  }
  return static_cast<int>(best & 127);
}

// Gives a cell its least digit, and stacks the branch where it has another.
HWY_INLINE void branch(Lanes& lanes, const Findings& found, int lane) {
  const int choice = choose_cell(found, lane);
  const int band = choice / 32;
  const std::uint32_t cell = 1U << choice % 32;
  assert(lanes.depths[lane] < 81 && (found.open[band][lane] & cell) != 0);
  Node& other = lanes.stacks[lane][lanes.depths[lane]++];
#pragma GCC unroll 31
  for (int word = 0; word < Node::size; ++word) other.words[word] = lanes.words[word][lane];
  std::uint32_t digits = 0;
  for (int digit = 0; digit < 9; ++digit)
    digits |= (lanes.words[3 * digit + band][lane] >> choice % 32 & 1) << digit;
  assert(std::popcount(digits) >= 2);
  other.words[3 * std::countr_zero(digits) + band] ^= cell;
  other.words[Node::forced + band] |= cell & found.pairs[band][lane];
  while ((digits &= digits - 1) != 0) lanes.words[3 * std::countr_zero(digits) + band][lane] ^= cell;
  lanes.words[Node::forced + band][lane] |= cell;
}

// For assertions: each cell has one digit, which stands once in its row, its column and its box.
[[maybe_unused]] bool holds_solution(const Lanes& lanes, int lane) {
  std::array<std::uint32_t, 3> filled{};
  for (int digit = 0; digit < 9; ++digit) {
    std::uint32_t columns = 0;
    for (int band = 0; band < 3; ++band) {
      const std::uint32_t cells = lanes.words[3 * digit + band][lane];
      for (int third = 0; third < 3; ++third) {
        if (!std::has_single_bit(cells & 0777U << 10 * third) || (cells & each_row(7U << 3 * third)) == 0)
          return false;
        columns |= cells >> 10 * third & 0777;
      }
      filled[band] |= cells;
    }
    if (columns != 0777) return false;
  }
  return (filled[0] & filled[1] & filled[2]) == whole_band;
}

// A byte for each bit of the three bands' words, and room to copy 16 bytes for each row.
using CellBytes = std::array<std::uint8_t, 3 * 32 + 4>;
constexpr int start_of_row(int row) { return row / 3 * 32 + row % 3 * 10; }

// The cells of a band that hold `digit`. Here the lanes are bytes, one for each cell.
HWY_INLINE std::uint32_t cells_holding(const std::uint8_t* band, std::uint8_t digit) {
  const hn::CappedTag<std::uint8_t, 32> bytes;
  std::uint32_t cells = 0;
  for (std::size_t first = 0; first < 32; first += hn::Lanes(bytes))
    cells |= mask_bits(bytes, hn::Load(bytes, band + first) == hn::Set(bytes, digit)) << first;
  return cells & whole_band;
}

}  // namespace

void start_grid(Lanes& lanes, int lane, const std::uint8_t* cells) {
  alignas(32) CellBytes spaced;
  for (int row = 0; row < 9; ++row) std::memcpy(&spaced[start_of_row(row)], cells + 9 * row, 16);
  for (int band = 0; band < 3; ++band) {
    const std::uint32_t blanks = cells_holding(&spaced[32 * band], 0);
    for (int digit = 0; digit < 9; ++digit)
      lanes.words[3 * digit + band][lane] = cells_holding(&spaced[32 * band], digit + 1) | blanks;
    lanes.words[Node::forced + band][lane] = whole_band ^ blanks;
  }
  lanes.words[Node::progress][lane] = 0;
  lanes.open(lane);
}

void read_solution(const Lanes& lanes, int lane, std::uint8_t* cells) {
  assert(holds_solution(lanes, lane));
  const hn::CappedTag<std::uint8_t, 32> bytes;
  alignas(32) CellBytes spaced;
  for (int band = 0; band < 3; ++band) {
    // For each binary place of a digit, the cells that have it set.
    std::array<std::uint64_t, 4> planes{};
    for (int digit = 1; digit <= 9; ++digit) {
      for (int place = 0; place < 4; ++place) {
        if ((digit >> place & 1) != 0) planes[place] |= lanes.words[3 * (digit - 1) + band][lane];
      }
    }
    for (std::size_t first = 0; first < 32; first += hn::Lanes(bytes)) {
      auto digits = hn::Zero(bytes);
      for (int place = 0; place < 4; ++place) {
        const auto bits = std::bit_cast<std::array<std::uint8_t, 8>>(planes[place] >> first);
        digits =
            digits | hn::IfThenElseZero(hn::LoadMaskBits(bytes, bits.data()), hn::Set(bytes, 1 << place));
      }
      hn::Store(digits, bytes, &spaced[32 * band + first]);
    }
  }
#pragma GCC unroll 9
  for (int row = 0; row < 9; ++row) std::memcpy(cells + 9 * row, &spaced[start_of_row(row)], 9);
}

int lane_count() { return has_two_vectors ? 2 * vector_lanes : vector_lanes; }

LaneEvents run_lanes(Lanes& lanes, int most_passes) {
  assert(lanes.busy >> lane_count() == 0);
  LaneEvents events{};
  while ((events.solved | events.ended) == 0 && events.passes < most_passes) {
    ++events.passes;
    Findings found;
    if constexpr (has_two_vectors) {
      lanes.busy >> vector_lanes != 0 ? run_pass<TwoVectors>(lanes, found) : run_pass<Vector>(lanes, found);
    } else {
      run_pass<Vector>(lanes, found);
    }
    events.solved = found.solved;
    for (std::uint32_t left = found.stuck; left != 0; left &= left - 1) {
      branch(lanes, found, std::countr_zero(left));
    }
    for (std::uint32_t dead = found.dead; dead != 0; dead &= dead - 1) {
      if (!lanes.backtrack(std::countr_zero(dead))) events.ended |= dead & -dead;
    }
  }
  return events;
}

}  // namespace brood::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::sudoku {

void start_grid(Kernel kernel, Lanes& lanes, int lane, const std::uint8_t* cells) {
  BROOD_DISPATCH(kernel, start_grid)(lanes, lane, cells);
}

void read_solution(Kernel kernel, const Lanes& lanes, int lane, std::uint8_t* cells) {
  BROOD_DISPATCH(kernel, read_solution)(lanes, lane, cells);
}

int lane_count(Kernel kernel) { return BROOD_DISPATCH(kernel, lane_count)(); }

LaneEvents run_lanes(Kernel kernel, Lanes& lanes, int most_passes) {
  return BROOD_DISPATCH(kernel, run_lanes)(lanes, most_passes);
}

}  // namespace brood::sudoku
#endif
