// Filling an array for the largest boards takes longer than a time limit may be late.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/core/deadline.hpp"

namespace brood::flow {

// Grows the array to `size` default elements. False if time ran out first.
template <class T>
bool fill_in_time(std::vector<T>& array, std::size_t size, const Deadline& deadline) {
  constexpr std::size_t stride = 1 << 16;
  array.reserve(size);
  while (array.size() + stride < size) {
    if (deadline.passed()) return false;
    array.resize(array.size() + stride);
  }
  array.resize(size);
  return true;
}

}  // namespace brood::flow
