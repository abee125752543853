#include "kernels/sudoku/lanes.hpp"

#include <algorithm>
#include <bit>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sudoku/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/sudoku/pass-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::sudoku::HWY_NAMESPACE {
namespace {

// For each cell of a band, the others in its row or box.
constexpr auto band_peers = [] {
  std::array<std::uint32_t, 27> peers{};
  for (int cell = 0; cell < 27; ++cell) peers[cell] = 0777U << cell / 9 * 9 | 07007007U << cell % 9 / 3 * 3;
  return peers;
}();
// And those in its column, in two other bands side by side.
constexpr auto column_peers = [] {
  std::array<std::uint64_t, 27> peers{};
  for (int cell = 0; cell < 27; ++cell) peers[cell] = 01001001001001001ULL << cell % 9;
  return peers;
}();

// A cell with two digits if there is one; of those, the one with the most open peers, where a guess tells
// most. Returns 32 * band + cell. A live lane that is stuck and not full has an open cell: any other is
// empty, placed or forced.
HWY_INLINE int choose_cell(const Findings& found, int lane) {
  int best = 0;
  const bool any_pair = (found.pairs[0][lane] | found.pairs[1][lane] | found.pairs[2][lane]) != 0;
  const auto& candidates = any_pair ? found.pairs : found.open;
  for (int band = 0; band < 3; ++band) {
    const std::uint32_t here = found.open[band][lane];
    const std::uint64_t elsewhere =
        found.open[(band + 1) % 3][lane] | std::uint64_t{found.open[(band + 2) % 3][lane]} << 27;
    for (std::uint32_t left = candidates[band][lane]; left != 0; left &= left - 1) {
      const int cell = std::countr_zero(left);
      const int score =
          std::popcount(here & band_peers[cell]) + std::popcount(elsewhere & column_peers[cell]);
      best = std::max(best, score << 7 | band << 5 | cell);
    }
  }
  return best & 127;
}

// Gives a cell its least digit, and stacks the branch where it has another.
HWY_INLINE void branch(Lanes& lanes, const Findings& found, int lane) {
  const int choice = choose_cell(found, lane);
  const int band = choice / 32;
  const std::uint32_t cell = 1U << choice % 32;
  assert(lanes.depths[lane] < 81 && (found.open[band][lane] & cell) != 0);
  Node& other = lanes.stacks[lane][lanes.depths[lane]++];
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
        if (!std::has_single_bit(cells & 0777U << 9 * third) || (cells & 07007007U << 3 * third) == 0)
          return false;
        columns |= cells >> 9 * third & 0777;
      }
      filled[band] |= cells;
    }
    if (columns != 0777) return false;
  }
  return (filled[0] & filled[1] & filled[2]) == 0777777777;
}

// The cells of a band that hold `digit`. Here the lanes are bytes, one for each cell.
HWY_INLINE std::uint32_t cells_holding(const std::uint8_t* band, std::uint8_t digit) {
  const hn::CappedTag<std::uint8_t, 32> bytes;
  std::uint32_t cells = 0;
  for (std::size_t first = 0; first < 27; first += hn::Lanes(bytes)) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(bytes, hn::LoadU(bytes, band + first) == hn::Set(bytes, digit), bits.data());
    cells |= static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bits)) << first;
  }
  return cells & 0777777777;
}

}  // namespace

Node make_node(const std::uint8_t* cells) {
  Node node;
  for (int band = 0; band < 3; ++band, cells += 27) {
    const std::uint32_t blanks = cells_holding(cells, 0);
    for (int digit = 0; digit < 9; ++digit)
      node.words[3 * digit + band] = cells_holding(cells, digit + 1) | blanks;
    node.words[Node::forced + band] = 0777777777 ^ blanks;
  }
  node.words[Node::progress] = 0;
  return node;
}

void read_solution(const Lanes& lanes, int lane, std::uint8_t* cells) {
  assert(holds_solution(lanes, lane));
  const hn::CappedTag<std::uint8_t, 32> bytes;
  std::array<std::uint8_t, 2 * 27 + 32> padded;
  for (int band = 0; band < 3; ++band) {
    // For each binary place of a digit, the cells that have it set.
    std::array<std::uint64_t, 4> planes{};
    for (int digit = 1; digit <= 9; ++digit) {
      for (int place = 0; place < 4; ++place) {
        if ((digit >> place & 1) != 0) planes[place] |= lanes.words[3 * (digit - 1) + band][lane];
      }
    }
    for (std::size_t first = 0; first < 27; first += hn::Lanes(bytes)) {
      auto digits = hn::Zero(bytes);
      for (int place = 0; place < 4; ++place) {
        const auto bits = std::bit_cast<std::array<std::uint8_t, 8>>(planes[place] >> first);
        digits =
            digits | hn::IfThenElseZero(hn::LoadMaskBits(bytes, bits.data()), hn::Set(bytes, 1 << place));
      }
      hn::StoreU(digits, bytes, &padded[27 * band + first]);
    }
  }
  std::copy_n(padded.begin(), 81, cells);
}

int lane_count() { return static_cast<int>(hn::Lanes(tag)); }

LaneEvents run_lanes(Lanes& lanes, int most_passes) {
  assert(lanes.busy >> lane_count() == 0);
  LaneEvents events{};
  while ((events.solved | events.ended) == 0 && events.passes < most_passes) {
    ++events.passes;
    Findings found;
    run_pass(lanes, found);
    std::uint32_t dead = found.dead & lanes.busy;
    const std::uint32_t alive = lanes.busy & ~dead;
    events.solved = found.full & found.stuck & alive;
    for (std::uint32_t left = found.stuck & alive & ~found.full; left != 0; left &= left - 1) {
      branch(lanes, found, std::countr_zero(left));
    }
    for (; dead != 0; dead &= dead - 1) {
      if (!lanes.backtrack(std::countr_zero(dead))) events.ended |= dead & -dead;
    }
  }
  return events;
}

}  // namespace brood::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::sudoku {

Node make_node(Kernel kernel, const std::uint8_t* cells) { return BROOD_DISPATCH(kernel, make_node)(cells); }

void read_solution(Kernel kernel, const Lanes& lanes, int lane, std::uint8_t* cells) {
  BROOD_DISPATCH(kernel, read_solution)(lanes, lane, cells);
}

int lane_count(Kernel kernel) { return BROOD_DISPATCH(kernel, lane_count)(); }

LaneEvents run_lanes(Kernel kernel, Lanes& lanes, int most_passes) {
  return BROOD_DISPATCH(kernel, run_lanes)(lanes, most_passes);
}

}  // namespace brood::sudoku
#endif
