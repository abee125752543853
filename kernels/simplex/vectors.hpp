// The dense loops of the simplex method. Every kernel gives the same bits, so the search does not depend on
// it.
#pragma once

#include <cstddef>

#include "kernels/kernel.hpp"

namespace brood::kernels {

// Sizes are multiples of this.
inline constexpr std::size_t simplex_block = 8;

struct BasicValues {
  const double* values;
  const double* lower;
  const double* upper;
  const double* weights;  // Positive.
  std::size_t size;
};

// The first place with the greatest squared violation over its weight; -1 if none passes `tolerance`.
int steepest_violation(Kernel kernel, const BasicValues& basic, double tolerance);

// Zeroes the values within `tiny` of zero, lists the places of the others, and returns their number.
std::size_t list_nonzeros(Kernel kernel, double* values, std::size_t size, double tiny, int* places);

// to += factor * from
void add_multiple(Kernel kernel, double* to, double factor, const double* from, std::size_t size);

// Lists the places where sign * entries * sides passes `least`, and returns their number.
std::size_t list_blocking(Kernel kernel, const double* entries, const double* sides, double sign,
                          double least, std::size_t size, int* places);

}  // namespace brood::kernels
