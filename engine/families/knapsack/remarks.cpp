#include "engine/families/knapsack/remarks.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <array>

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

bool was_rounded(const Instance& instance) {
  const auto has_remainder = [](const std::vector<std::int64_t>& row) {
    return std::ranges::count(row, 0) != std::ssize(row);
  };
  return std::ranges::any_of(instance.remainders, has_remainder) ||
         std::ranges::any_of(instance.capacities, [](Decimal capacity) { return capacity.remainder != 0; });
}

std::string remark_on_conflict(const Instance& instance, const Conflict& conflict) {
  constexpr std::size_t most_named = 20;
  const std::size_t count = conflict.rules.size();
  Text text;
  text << (count == 1 ? "no packing keeps this rule" : "no packing keeps these rules together")
       << (conflict.minimal ? ": " : ", and perhaps not even fewer: ");
  for (std::size_t place = 0; place < std::min(count, most_named); ++place)
    text << (place == 0 ? "" : "; ") << describe(instance, conflict.rules[place]);
  if (count > most_named) text << "; and " << count - most_named << " more";
  return std::string(text.view());
}

}  // namespace

std::string describe(const Instance& instance, RuleName rule) {
  const auto pair = [&](const std::vector<ItemPair>& pairs, std::string_view verb) {
    return concat(instance.caption_of(pairs[rule.index].first), verb,
                  instance.caption_of(pairs[rule.index].second));
  };
  switch (rule.kind) {
    case RuleName::Kind::dimension: {
      constexpr std::array<std::string_view, 3> senses = {" at most ", " at least ", " exactly "};
      return concat(instance.caption_of_dimension(rule.index),
                    senses[static_cast<int>(instance.rules.sense(rule.index))],
                    instance.capacities[rule.index]);
    }
    case RuleName::Kind::minimum:
      return concat("at least ", instance.problem.minimums[rule.index], " of ",
                    instance.caption_of(rule.index));
    case RuleName::Kind::group:
      return concat(instance.problem.exactly_one ? "exactly" : "at most", " one of the group ",
                    excerpt(instance.group_names[rule.index]));
    case RuleName::Kind::requirement:
      return pair(instance.rules.requirements, " requires ");
    default:
      return pair(instance.rules.exclusions, " excludes ");
  }
}

std::vector<std::string> remarks_on(const Reading& reading, const Instance& instance, const Answer& answer) {
  std::vector<std::string> remarks = instance.remarks;
  if (!answer.conflict.rules.empty()) remarks.push_back(remark_on_conflict(instance, answer.conflict));
  if (!answer.found) return remarks;
  if (instance.order_assumed && instance.is_plain && answer.items.empty() && fits_only_swapped(instance)) {
    remarks.emplace_back(
        "no item fits: each row was read as a value and then a weight; if the weight comes first, give "
        "--columns weight,value");
  }
  if (!instance.is_plain && was_rounded(instance)) {
    remarks.push_back(concat("the packing keeps the rules after rounding to ", reading.decimals,
                             " decimals, but may not at the weights as given"));
  }
  for (std::size_t dimension = 0; instance.is_plain && dimension < instance.remainders.size(); ++dimension) {
    if (std::string remark = remark_on_rounding(reading.decimals, instance, answer, dimension);
        !remark.empty())
      remarks.push_back(std::move(remark));
  }
  return remarks;
}

}  // namespace brood::knapsack
