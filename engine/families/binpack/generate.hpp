// Random bin packings, as JSON Lines.
#pragma once

#include "engine/families/binpack/problem.hpp"
#include "engine/families/common/family.hpp"

namespace brood::binpack {

class Generator {
 public:
  enum class Kind {
    uniform,   // From a seventh to two thirds of the capacity.
    triplets,  // Every three fill a bin exactly, and no two or four do.
    cutting,   // From a twentieth to a half of the capacity, with 1 to 100 copies each.
  };

  void declare(OptionTable& options);
  Problem draw(Random& random) const;
  void write(Random& random, std::uint64_t index, Text& out) const;

  Kind kind = Kind::uniform;
  std::int64_t items = 50;
  std::int64_t capacity = 1000;
};

}  // namespace brood::binpack
