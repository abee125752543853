// An equation with everything moved to one side, where that leaves a sum of words with constant factors.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/families/alphametic/puzzle.hpp"

namespace brood::alphametic {

// constant + the sum of factor * word = 0. The constant and the factors, in all, are small enough that
// no column's sum, with its carry, can overflow.
struct Linear {
  struct Addend {
    std::int64_t factor;
    std::string_view word;  // Within the puzzle's shape.
  };
  std::vector<Addend> addends;
  std::int64_t constant = 0;
};

// Nothing if letters are multiplied together, divided or raised, or the constants are too large.
std::optional<Linear> as_linear(const Puzzle& puzzle, const Equation& equation);

// constant + the sum of weight * digit = 0, and no part of that sum reaches 2^61.
struct Weights {
  std::array<std::int64_t, largest_base> of_letter{};
  std::int64_t constant = 0;
};

// Nothing if the words are too long.
std::optional<Weights> as_weights(const Linear& linear, int base);

}  // namespace brood::alphametic
