#include "kernels/knapsack/swaps.hpp"

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/knapsack/swaps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::int16_t rate_swaps(const Swaps& swaps, std::size_t blocks, std::int16_t* sums) {
  const hn::CappedTag<std::int16_t, swap_block> d;
  auto least = Set(d, INT16_MAX);
  for (std::size_t item = 0; item < blocks * swap_block; item += MaxLanes(d)) {
    const std::int16_t* const weights =
        swaps.weights + (item - item % swap_block) * swaps.rows + item % swap_block;
    auto sum = LoadU(d, swaps.floors + item);
    for (std::size_t row = 0; row < swaps.rows; ++row) {
      const auto over = SaturatedAdd(LoadU(d, weights + row * swap_block), Set(d, swaps.excess[row]));
      sum = SaturatedAdd(sum, Max(over, Zero(d)));
    }
    StoreU(sum, d, sums + item);
    least = Min(least, sum);
  }
  return GetLane(MinOfLanes(d, least));
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

std::int16_t rate_swaps(Kernel kernel, const Swaps& swaps, std::size_t blocks, std::int16_t* sums) {
  return BROOD_DISPATCH(kernel, rate_swaps)(swaps, blocks, sums);
}

}  // namespace brood::kernels
#endif
