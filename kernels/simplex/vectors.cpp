#include "kernels/simplex/vectors.hpp"

#include <bit>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/simplex/vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE int* append_places(std::uint64_t bits, std::size_t first, int* places) {
  for (; bits != 0; bits &= bits - 1) *places++ = static_cast<int>(first) + std::countr_zero(bits);
  return places;
}

// Lanes only sift: a block is looked at one by one if some lane comes near the best so far.
int steepest_violation(const BasicValues& basic, double tolerance) {
  const hn::ScalableTag<double> d;
  int best = -1;
  double best_score = 0;
  for (std::size_t i = 0; i < basic.size; i += Lanes(d)) {
    const auto values = LoadU(d, basic.values + i);
    const auto violation = Max(LoadU(d, basic.lower + i) - values, values - LoadU(d, basic.upper + i));
    const auto promising =
        And(violation > Set(d, tolerance),
            violation * violation > Set(d, 0.999 * best_score) * LoadU(d, basic.weights + i));
    for (std::uint64_t bits = mask_bits(d, promising); bits != 0; bits &= bits - 1) {
      const std::size_t place = i + std::countr_zero(bits);
      const double own =
          HWY_MAX(basic.lower[place] - basic.values[place], basic.values[place] - basic.upper[place]);
      if (const double score = own * own / basic.weights[place]; score > best_score) {
        best_score = score;
        best = static_cast<int>(place);
      }
    }
  }
  return best;
}

std::size_t list_nonzeros(double* values, std::size_t size, double tiny, int* places) {
  const hn::ScalableTag<double> d;
  int* end = places;
  for (std::size_t i = 0; i < size; i += Lanes(d)) {
    const auto block = LoadU(d, values + i);
    const auto kept = Abs(block) > Set(d, tiny);
    StoreU(IfThenElseZero(kept, block), d, values + i);
    end = append_places(mask_bits(d, kept), i, end);
  }
  return end - places;
}

void add_multiple(double* to, double factor, const double* from, std::size_t size) {
  const hn::ScalableTag<double> d;
  for (std::size_t i = 0; i < size; i += Lanes(d))
    StoreU(LoadU(d, to + i) + Set(d, factor) * LoadU(d, from + i), d, to + i);
}

std::size_t list_blocking(const double* entries, const double* sides, double sign, double least,
                          std::size_t size, int* places) {
  const hn::ScalableTag<double> d;
  int* end = places;
  for (std::size_t i = 0; i < size; i += Lanes(d))
    end = append_places(
        mask_bits(d, Set(d, sign) * LoadU(d, entries + i) * LoadU(d, sides + i) > Set(d, least)), i, end);
  return end - places;
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

int steepest_violation(Kernel kernel, const BasicValues& basic, double tolerance) {
  return BROOD_DISPATCH(kernel, steepest_violation)(basic, tolerance);
}

std::size_t list_nonzeros(Kernel kernel, double* values, std::size_t size, double tiny, int* places) {
  return BROOD_DISPATCH(kernel, list_nonzeros)(values, size, tiny, places);
}

void add_multiple(Kernel kernel, double* to, double factor, const double* from, std::size_t size) {
  BROOD_DISPATCH(kernel, add_multiple)(to, factor, from, size);
}

std::size_t list_blocking(Kernel kernel, const double* entries, const double* sides, double sign,
                          double least, std::size_t size, int* places) {
  return BROOD_DISPATCH(kernel, list_blocking)(entries, sides, sign, least, size, places);
}

}  // namespace brood::kernels
#endif
