// The loops of a simplex method on a small dense tableau. It is stored by columns, each of `height` doubles.
// Every kernel gives the same results.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/kernel.hpp"

namespace brood::kernels {

// A height is whole blocks.
inline constexpr std::size_t column_block = 4;

struct Columns {
  double* first;
  std::size_t count;
  std::size_t height;
};

// From each column, subtracts `pivot` times that column's entry in `row`.
void pivot_columns(Kernel kernel, const Columns& columns, std::size_t row, const double* pivot);

// For each row, the highest and the lowest of zero and its entries, each times its column's factor.
void find_extremes(Kernel kernel, const Columns& columns, const double* factors, double* highest,
                   double* lowest);

// The product of `prices` with each chosen column. The order of adding is open, so the numbers must be whole,
// and the sizes of their products sum to less than 2^53.
void price_columns(Kernel kernel, const double* columns, std::size_t height, const std::uint32_t* chosen,
                   std::size_t count, const double* prices, double* products);

}  // namespace brood::kernels
