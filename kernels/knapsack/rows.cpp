#include "kernels/knapsack/rows.hpp"

#include <algorithm>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/knapsack/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

//   from[c]            [ a0  a1  a2  a3 ]    one cell a lane
//   from[c - w] + v    [ b0  b1  b2  b3 ]    the same row, loaded w cells lower
//   to[c]              the larger of each pair; the comparison's mask is the decisions
//
// A block is read whole before any of it is stored, and blocks go downwards, so a row can be filled in place.
template <class Cell, bool one_item, bool decide>
HWY_INLINE void fill_blocks(const RowStep<Cell> step, std::size_t first, std::size_t end) {
  const hn::CappedTag<Cell, row_block> d;
  constexpr std::size_t lanes = MaxLanes(d);
  const Item lightest = step.item_class[0];
  const std::size_t changed = std::clamp<std::size_t>(lightest.weight / row_block, first, end);
  for (std::size_t block = end; block-- > changed;) {
    const Cell* const from = step.from + block * row_block;
    hn::Vec<decltype(d)> best[row_block / lanes];
    for (std::size_t part = 0; part < row_block / lanes; ++part) best[part] = LoadU(d, from + part * lanes);
    for (std::size_t place = 0; place < (one_item ? 1 : step.item_class.size()); ++place) {
      const Item item = one_item ? lightest : step.item_class[place];
      if (!one_item && item.weight / row_block > block) break;
      std::uint64_t better = 0;
      for (std::size_t part = 0; part < row_block / lanes; ++part) {
        const auto with_item =
            LoadU(d, from + part * lanes - item.weight) + Set(d, static_cast<Cell>(item.value));
        if (decide) better |= mask_bits(d, with_item > best[part]) << part * lanes;
        best[part] = Max(best[part], with_item);
      }
      if (decide) step.decisions[place * step.stride + block] = static_cast<std::uint32_t>(better);
    }
    for (std::size_t part = 0; part < row_block / lanes; ++part)
      StoreU(best[part], d, step.to + block * row_block + part * lanes);
  }
  if (step.to != step.from)
    std::copy(step.from + first * row_block, step.from + changed * row_block, step.to + first * row_block);
}

template <class Cell>
void fill_row(const RowStep<Cell>& step, std::size_t first, std::size_t end) {
  if (step.decisions == nullptr) {
    return step.item_class.size() == 1 ? fill_blocks<Cell, true, false>(step, first, end)
                                       : fill_blocks<Cell, false, false>(step, first, end);
  }
  return step.item_class.size() == 1 ? fill_blocks<Cell, true, true>(step, first, end)
                                     : fill_blocks<Cell, false, true>(step, first, end);
}

template <class Cell>
void fill_rows(RowStep<Cell> step, std::span<const std::uint32_t> starts) {
  const Item* items = step.item_class.data();
  step.from = step.to;
  for (std::size_t item_class = 0; item_class + 1 < starts.size(); ++item_class) {
    step.item_class = {items, starts[item_class + 1] - starts[item_class]};
    if (step.item_class.size() == 1) {
      fill_blocks<Cell, true, true>(step, 0, step.stride);
    } else {
      fill_blocks<Cell, false, true>(step, 0, step.stride);
    }
    items += step.item_class.size();
    step.decisions += step.item_class.size() * step.stride;
  }
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

template <class Cell>
void fill_row(Kernel kernel, const RowStep<Cell>& step, std::size_t first, std::size_t end) {
  BROOD_DISPATCH(kernel, fill_row<Cell>)(step, first, end);
}

template <class Cell>
void fill_rows(Kernel kernel, const RowStep<Cell>& step, std::span<const std::uint32_t> starts) {
  BROOD_DISPATCH(kernel, fill_rows<Cell>)(step, starts);
}

template void fill_rows(Kernel, const RowStep<std::int16_t>&, std::span<const std::uint32_t>);
template void fill_rows(Kernel, const RowStep<std::int32_t>&, std::span<const std::uint32_t>);
template void fill_rows(Kernel, const RowStep<std::int64_t>&, std::span<const std::uint32_t>);
template void fill_row(Kernel, const RowStep<std::int16_t>&, std::size_t, std::size_t);
template void fill_row(Kernel, const RowStep<std::int32_t>&, std::size_t, std::size_t);
template void fill_row(Kernel, const RowStep<std::int64_t>&, std::size_t, std::size_t);

}  // namespace brood::kernels
#endif
