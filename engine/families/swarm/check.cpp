#include "engine/families/swarm/check.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <array>

namespace brood::swarm {
namespace {

constexpr int precision = 256;  // Bits.

mpf_class exponential(long exponent) {
  mpf_class sum(1, precision), term(1, precision);
  for (int n = 1; n < 400; ++n) {
    term = term * std::abs(exponent) / n;
    sum += term;
  }
  return exponent >= 0 ? sum : mpf_class(1 / sum, precision);
}

// round(minerals / (1 + e^(63 strength - 10 - 21 zerg))). From 3 zerg either side of the balance on, the
// power is beyond e^53 or e^-53, and moves no rounding.
std::int64_t minerals_won(std::int64_t strength, std::int64_t minerals, std::int64_t zerg) {
  static const std::array<mpf_class, 7> divisors = [] {
    const auto at = [](long offset) { return mpf_class(1 + exponential(-10 - 21 * offset), precision); };
    return std::array{at(-3), at(-2), at(-1), at(0), at(1), at(2), at(3)};
  }();
  const mpf_class& divisor = divisors[std::clamp<std::int64_t>(zerg - 3 * strength, -3, 3) + 3];
  return mpf_class(mpf_class(minerals, precision) / divisor + 0.5, precision).get_si();
}

}  // namespace

Checked check_deployment(const Planet& planet, const Json& row) {
  std::int64_t zerg = 0, minerals = 0, last_base = -1;
  for (const Json& attack : row["attacks"].items()) {
    const std::int64_t base = attack["base"].integer();
    const std::int64_t force = attack["zerg"].integer();
    if (base <= last_base || base >= static_cast<std::int64_t>(planet.bases)) {
      throw WrongResult("base ", base, " does not exist, or is repeated or out of order");
    }
    if (force < 1 || force > planet.zerg - zerg)
      throw WrongResult("there are no ", force, " zerg to send to base ", base);
    zerg += force;
    minerals += minerals_won(planet.strength(base), planet.minerals(base), force);
    last_base = base;
  }
  if (zerg != row["zerg"].integer())
    throw WrongResult("the attacks use ", zerg, " zerg, not ", row["zerg"].integer());
  if (minerals != row["minerals"].integer()) {
    throw WrongResult("the attacks win ", minerals, " minerals, not ", row["minerals"].integer());
  }
  if (row["status"].text() != name_of(Status::optimal) && row["bound"].integer() < minerals)
    throw WrongResult("the bound is below the minerals");
  return Checked::solution;
}

}  // namespace brood::swarm
