#include "kernels/knapsack/tableau.hpp"

#include <type_traits>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/knapsack/tableau.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Block = hn::CappedTag<double, column_block>;
constexpr std::size_t lanes = MaxLanes(Block());

// The usual heights are constants, so that their loops are unrolled.
template <class Body>
HWY_INLINE void with_height(std::size_t height, const Body& body) {
  if (height == 4) return body(std::integral_constant<std::size_t, 4>());
  if (height == 8) return body(std::integral_constant<std::size_t, 8>());
  if (height == 12) return body(std::integral_constant<std::size_t, 12>());
  body(height);
}

void pivot_columns(const Columns& columns, std::size_t row, const double* HWY_RESTRICT pivot) {
  with_height(columns.height, [&](auto height) HWY_ATTR {
    const Block d;
    double* const end = columns.first + columns.count * height;
    for (double* column = columns.first; column != end; column += height) {
      const auto factor = Set(d, column[row]);
      for (std::size_t place = 0; place < height; place += lanes)
        StoreU(LoadU(d, column + place) - factor * LoadU(d, pivot + place), d, column + place);
    }
  });
}

void find_extremes(const Columns& columns, const double* factors, double* highest, double* lowest) {
  const Block d;
  for (std::size_t place = 0; place < columns.height; place += lanes) {
    auto high = Zero(d), low = Zero(d);
    for (std::size_t column = 0; column < columns.count; ++column) {
      const auto entries =
          LoadU(d, columns.first + column * columns.height + place) * Set(d, factors[column]);
      high = Max(high, entries);
      low = Min(low, entries);
    }
    StoreU(high, d, highest + place);
    StoreU(low, d, lowest + place);
  }
}

void price_columns(const double* columns, std::size_t any_height, const std::uint32_t* chosen,
                   std::size_t count, const double* prices, double* HWY_RESTRICT products) {
  with_height(any_height, [&](auto height) HWY_ATTR {
    const Block d;
    for (std::size_t index = 0; index < count; ++index) {
      const double* const column = columns + chosen[index] * height;
      auto sum = LoadU(d, column) * LoadU(d, prices);
      for (std::size_t place = lanes; place < height; place += lanes)
        sum = MulAdd(LoadU(d, column + place), LoadU(d, prices + place), sum);
      products[index] = GetLane(SumOfLanes(d, sum));
    }
  });
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

void pivot_columns(Kernel kernel, const Columns& columns, std::size_t row, const double* pivot) {
  BROOD_DISPATCH(kernel, pivot_columns)(columns, row, pivot);
}

void find_extremes(Kernel kernel, const Columns& columns, const double* factors, double* highest,
                   double* lowest) {
  BROOD_DISPATCH(kernel, find_extremes)(columns, factors, highest, lowest);
}

void price_columns(Kernel kernel, const double* columns, std::size_t height, const std::uint32_t* chosen,
                   std::size_t count, const double* prices, double* products) {
  BROOD_DISPATCH(kernel, price_columns)(columns, height, chosen, count, prices, products);
}

}  // namespace brood::kernels
#endif
