// Sets of cells, one in each lane of a vector or of two. Included once for each instruction set.
//
// Most steps of a pass wait for the step before. Taking each step in two vectors by turns fills those waits.
#if defined(BROOD_SUDOKU_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_SUDOKU_CELLS_INL
#undef BROOD_SUDOKU_CELLS_INL
#else
#define BROOD_SUDOKU_CELLS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "kernels/mask_bits-inl.hpp"
#include "kernels/sudoku/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::sudoku::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using kernels::HWY_NAMESPACE::mask_bits;

inline constexpr hn::CappedTag<std::uint32_t, Lanes::most> tag;
inline constexpr int vector_lanes = hn::MaxLanes(tag);
inline constexpr bool has_two_vectors = vector_lanes > 1 && 2 * vector_lanes <= Lanes::most;

using Vector = hn::Vec<decltype(tag)>;
using Words = std::array<std::uint32_t, Lanes::most>;  // One for each lane.

struct TwoVectors {
  TwoVectors() = default;
  HWY_INLINE TwoVectors(Vector both) : low(both), high(both) {}
  HWY_INLINE TwoVectors(Vector first, Vector second) : low(first), high(second) {}

  Vector low, high;
};

HWY_INLINE TwoVectors operator&(TwoVectors a, TwoVectors b) { return {a.low & b.low, a.high & b.high}; }
HWY_INLINE TwoVectors operator|(TwoVectors a, TwoVectors b) { return {a.low | b.low, a.high | b.high}; }
HWY_INLINE TwoVectors operator^(TwoVectors a, TwoVectors b) { return {a.low ^ b.low, a.high ^ b.high}; }
HWY_INLINE TwoVectors operator+(TwoVectors a, TwoVectors b) { return {a.low + b.low, a.high + b.high}; }
HWY_INLINE TwoVectors operator-(TwoVectors a, TwoVectors b) { return {a.low - b.low, a.high - b.high}; }

HWY_INLINE Vector without(Vector cells, Vector removed) { return hn::AndNot(removed, cells); }
HWY_INLINE TwoVectors without(TwoVectors cells, TwoVectors removed) {
  return {without(cells.low, removed.low), without(cells.high, removed.high)};
}

// To higher bits, or to lower ones if `bits` is negative.
template <int bits>
HWY_INLINE Vector shifted(Vector cells) {
  if constexpr (bits < 0) {
    return hn::ShiftRight<-bits>(cells);
  } else {
    return hn::ShiftLeft<bits>(cells);
  }
}
template <int bits>
HWY_INLINE TwoVectors shifted(TwoVectors cells) {
  return {shifted<bits>(cells.low), shifted<bits>(cells.high)};
}

template <class Cells>
HWY_INLINE Cells load(const Words& words) {
  if constexpr (std::is_same_v<Cells, Vector>) {
    return hn::Load(tag, words.data());
  } else {
    return {hn::Load(tag, words.data()), hn::Load(tag, words.data() + vector_lanes)};
  }
}

HWY_INLINE void store(Vector cells, Words& words) { hn::Store(cells, tag, words.data()); }
HWY_INLINE void store(TwoVectors cells, Words& words) {
  store(cells.low, words);
  hn::Store(cells.high, tag, words.data() + vector_lanes);
}

// A bit for each lane.
HWY_INLINE std::uint32_t lanes_where_equal(Vector a, Vector b) { return mask_bits(tag, a == b); }
HWY_INLINE std::uint32_t lanes_where_equal(TwoVectors a, TwoVectors b) {
  return lanes_where_equal(a.low, b.low) | lanes_where_equal(a.high, b.high) << vector_lanes;
}

// There are more constants than registers. These are not const, so that GCC 12 reads them from memory, and
// does not build each again in three instructions.
template <std::uint32_t cells>
alignas(64) inline constinit Words in_each_lane = [] {
  Words words{};
  words.fill(cells);
  return words;
}();

template <std::uint32_t cells>
HWY_INLINE Vector splat() {
  return load<Vector>(in_each_lane<cells>);
}

}  // namespace brood::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
