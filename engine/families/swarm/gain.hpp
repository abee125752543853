// The minerals that an attack wins, exactly.
//
// With z = 3s + offset, the gain is round(m / (1 + e^(-10 - 21 offset))). For m up to 10^12:
//   offset -2 or less   m / (1 + e^32) < 0.02, so nothing
//   offset -1           round(m / (1 + e^11)), which is 1 from m = 29,938
//   offset 0            m - round(m / (1 + e^10)), which falls short of m from 11,014
//   offset 1 or more    m less under 0.04, so everything
#pragma once

#include <cstdint>

#include "engine/core/text.hpp"

namespace brood::swarm {

// Below this many minerals, three times the strength wins everything and less wins nothing.
inline constexpr std::int64_t second_force_minerals = 11'014;

// The two fractions are cut at 100 binary places, so a product is off by under 10^-18. Their continued
// fractions show that no product with m up to 10^12 comes within 10^-14 of a half, so no rounding is changed.
constexpr std::int64_t gain(int offset, std::int64_t minerals) {
  constexpr Uint128 one_in_1_plus_e10 = Uint128{0x2f9a65} << 64 | 0xc83bb2bffa473c9a;
  constexpr Uint128 one_in_1_plus_e11 = Uint128{0x118340} << 64 | 0xf85ba3900b763eab;
  const auto share = [minerals](Uint128 fraction) {
    return static_cast<std::int64_t>((fraction * minerals + (Uint128{1} << 99)) >> 100);
  };
  if (offset == -1) return share(one_in_1_plus_e11);
  if (offset == 0) return minerals - share(one_in_1_plus_e10);
  return offset < 0 ? 0 : minerals;
}

static_assert(gain(0, second_force_minerals - 1) == second_force_minerals - 1 &&
              gain(-1, second_force_minerals) == 0);

}  // namespace brood::swarm
