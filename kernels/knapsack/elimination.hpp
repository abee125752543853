// The row operation of a dense simplex method.
#pragma once

#include <cstddef>

#include "kernels/kernel.hpp"

namespace brood::kernels {

// Rows are whole blocks.
inline constexpr std::size_t elimination_block = 8;

// Subtracts `factor` times `source` from `row`, and returns the sum of the squares of what is left. Every
// kernel adds in the same order, and so rounds alike.
double eliminate(Kernel kernel, double* row, const double* source, double factor, std::size_t size);

}  // namespace brood::kernels
