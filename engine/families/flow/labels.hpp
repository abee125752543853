// For the sweep: which pipe, or which loose fragment of pipe, each cell of each diagonal is in.
//
//   row                 0    1    2    3    4      A pipe's label is its index. A cell that takes no link
//   last diagonal     | A  | 70 | 70 | B  | C |    starts a fragment, with a label of its own above those.
//   link from           W    N    -    N    N,W    Where two links meet, or one meets an end, the greater
//   this diagonal     | A  | A  | 82 | 70 | ! |    label gives way to the lesser in every lane.
//
// The vectors are the compiler's own, 16 bytes wide, which every target has.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "engine/families/flow/row_set.hpp"

namespace brood::flow {

template <class Label>
struct LabelVector;
template <>
struct LabelVector<std::uint16_t> {
  using Type = std::uint16_t __attribute__((vector_size(16)));
  static constexpr Type row_bits = {1, 2, 4, 8, 16, 32, 64, 128};
  static Type one_lane_on(Type labels, Type before) {
    return __builtin_shufflevector(labels, Type{}, 8, 0, 1, 2, 3, 4, 5, 6) |
           __builtin_shufflevector(before, Type{}, 7, 8, 9, 10, 11, 12, 13, 14);
  }
};
template <>
struct LabelVector<std::uint32_t> {
  using Type = std::uint32_t __attribute__((vector_size(16)));
  static constexpr Type row_bits = {1, 2, 4, 8};
  static Type one_lane_on(Type labels, Type before) {
    return __builtin_shufflevector(labels, Type{}, 4, 0, 1, 2) |
           __builtin_shufflevector(before, Type{}, 3, 4, 5, 6);
  }
};

template <class Label>
class Labels {
 public:
  static bool suffice(int rows, int diagonals, int pipes) {
    return pipes + count_for(rows, diagonals) < std::numeric_limits<Label>::max();
  }
  static std::size_t bytes(int rows, int diagonals) { return 2 * sizeof(Label) * count_for(rows, diagonals); }

  Labels(int rows, int diagonals, int pipes)
      : stride_(stride_for(rows)),
        first_loose_(pipes),
        own_(stride_ * diagonals),
        current_(stride_ * diagonals) {
    std::iota(own_.begin(), own_.end(), first_loose_);
    std::copy_n(own_.begin(), stride_, current_.begin());
  }

  void set_end(int diagonal, int row, int pipe) { own_[diagonal * stride_ + row] = static_cast<Label>(pipe); }

  std::span<const Label> of(int diagonal) const {
    return {&current_[diagonal * stride_], static_cast<std::size_t>(stride_)};
  }
  bool is_loose(Label label) const { return label >= first_loose_; }

  // Labels a diagonal from the one before. False if the links join two pipes or close a loop, or if they
  // leave a cell beside its own pipe or fragment.
  template <class Rows>
  bool carry(int diagonal, const Rows& from_west, const Rows& from_north, const Rows& ends) {
    const Label* own = &own_[diagonal * stride_];
    Label* current = &current_[diagonal * stride_];
    const Label* last = current - stride_;
    const auto join = [&](int row) {
      const Label one = last[row - (has_row(from_west, row) ? 0 : 1)];
      const Label other = has_row(ends, row) ? own[row] : last[row - 1];
      const Label kept = std::min(one, other);
      const Label dropped = std::max(one, other);
      // A pipe's two halves may meet; a fragment's two ends may not.
      if (is_loose(dropped) == (kept == dropped)) return false;
      for (int at = 0; at < stride_; at += lanes) {
        const Vector labels = load(last + at);
        store(labels == dropped ? kept : labels, current + at);
      }
      last = current;
      return true;
    };
    if (!all_rows((from_west & from_north) | (ends & (from_west | from_north)), join)) return false;

    Vector before = ~Vector{};
    Vector beside_itself{};
    for (int at = 0; at < stride_; at += lanes) {
      const Vector west = load(last + at);
      const Vector north = LabelVector<Label>::one_lane_on(west, before);
      const auto lacking = [&](Label links) { return (LabelVector<Label>::row_bits & links) == 0; };
      const auto no_west = lacking(bits_from(from_west, at));
      const auto no_north = lacking(bits_from(from_north, at));
      const Vector labels = no_west ? (no_north ? load(own + at) : north) : west;
      beside_itself |= (no_west & (labels == west)) | (no_north & (labels == north));
      store(labels, current + at);
      before = west;
    }
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(beside_itself);
    return (halves[0] | halves[1]) == 0;
  }

 private:
  using Vector = typename LabelVector<Label>::Type;
  static constexpr int lanes = sizeof(Vector) / sizeof(Label);

  static constexpr int stride_for(int rows) { return (rows + lanes - 1) / lanes * lanes; }
  static constexpr std::size_t count_for(int rows, int diagonals) {
    return std::size_t{1} * stride_for(rows) * diagonals;
  }

  static Vector load(const Label* from) {
    Vector labels;
    std::memcpy(&labels, from, sizeof labels);
    return labels;
  }
  static void store(Vector labels, Label* to) { std::memcpy(to, &labels, sizeof labels); }

  int stride_;
  Label first_loose_;
  std::vector<Label> own_;
  std::vector<Label> current_;
};

}  // namespace brood::flow
