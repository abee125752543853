#include "engine/families/knapsack/remarks.hpp"

#include <gmpxx.h>

#include <algorithm>

namespace brood::knapsack {
namespace {

// No item fits, but one would if its value were its weight.
bool fits_only_swapped(const Instance& instance) {
  const Problem& problem = instance.problem;
  const std::int64_t capacity = problem.capacities[0];
  if (std::ranges::any_of(problem.weights[0], [&](std::int64_t weight) { return weight <= capacity; }))
    return false;
  const std::int64_t most = scaled_down(instance.capacities[0], instance.value_places).value_or(INT64_MAX);
  return std::ranges::any_of(problem.values, [&](std::int64_t value) { return value <= most; });
}

mpz_class power_of_ten(int exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

// Empty unless the packing, at the weights in the file, may weigh more than the capacity in the file.
std::string remark_on_rounding(int decimals, const Instance& instance, const Packing& packing,
                               std::size_t dimension) {
  int places = decimals + sheet::remainder_places;
  const Decimal capacity = instance.capacities[dimension];
  mpz_class excess = packing.weights[dimension] * power_of_ten(places - instance.weight_places[dimension]) -
                     capacity.digits * power_of_ten(places - capacity.places) - capacity.remainder;
  // Each remainder is too high by less than one unit.
  mpz_class doubt = 0;
  for (std::size_t place = 0; place < packing.items.size(); ++place) {
    const std::int64_t remainder = instance.remainders[dimension][packing.items[place]];
    excess += mpz_class(packing.counts[place]) * remainder;
    if (remainder != 0) doubt += packing.counts[place];
  }
  if (excess <= 0) return "";
  const bool certain = excess > doubt;
  for (; !excess.fits_slong_p(); --places) excess /= 10;
  const std::string name = instance.captions
                               ? concat("the capacity for ", excerpt(instance.captions->weights[dimension]))
                           : packing.weights.size() == 1 ? "the capacity"
                                                         : concat("capacity ", dimension);
  return concat("the packing fits only after rounding to ", decimals, " decimals: it ",
                certain ? concat("exceeds ", name, " by ", Decimal{excess.get_si(), std::max(places, 0)})
                        : concat("may exceed ", name, " in the last digits"));
}

}  // namespace

std::vector<std::string> remarks_on(const Reading& reading, const Instance& instance,
                                    const Packing& packing) {
  std::vector<std::string> remarks = instance.remarks;
  if (!packing.found) return remarks;
  if (instance.order_assumed && packing.items.empty() && fits_only_swapped(instance)) {
    remarks.emplace_back(
        "no item fits: each row was read as a value and then a weight; if the weight comes first, give "
        "--columns weight,value");
  }
  for (std::size_t dimension = 0; dimension < instance.remainders.size(); ++dimension) {
    if (std::string remark = remark_on_rounding(reading.decimals, instance, packing, dimension);
        !remark.empty())
      remarks.push_back(std::move(remark));
  }
  return remarks;
}

}  // namespace brood::knapsack
