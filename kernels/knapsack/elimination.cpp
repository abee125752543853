#include "kernels/knapsack/elimination.hpp"

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/knapsack/elimination.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double eliminate(double* row, const double* source, double factor, std::size_t size) {
  const hn::CappedTag<double, elimination_block> d;
  constexpr std::size_t lanes = MaxLanes(d), parts = elimination_block / lanes;
  hn::Vec<decltype(d)> squares[parts];
  for (auto& square : squares) square = Zero(d);
  for (std::size_t block = 0; block < size; block += elimination_block) {
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t place = block + part * lanes;
      const auto left = LoadU(d, row + place) - Set(d, factor) * LoadU(d, source + place);
      StoreU(left, d, row + place);
      squares[part] = squares[part] + left * left;
    }
  }
  double sums[elimination_block];
  for (std::size_t part = 0; part < parts; ++part) StoreU(squares[part], d, sums + part * lanes);
  return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

double eliminate(Kernel kernel, double* row, const double* source, double factor, std::size_t size) {
  return BROOD_DISPATCH(kernel, eliminate)(row, source, factor, size);
}

}  // namespace brood::kernels
#endif
