// The dynamic program over lists of undominated (weight, value) pairs (Nemhauser and Ullmann, 1969). Its cost
// does not depend on the capacity, so it serves where a table's row could never fit.
#pragma once

#include <cstdint>

#include "engine/knapsack/multiple_choice.hpp"
#include "engine/knapsack/price.hpp"

namespace brood::knapsack {

// Some selection is known to have `known_value`. Any price is sound, and that of PriceFinder prunes most.
// False if memory ran out, or after `most_pairs` pairs. Throws Stopped when time does.
bool solve_by_lists(const ItemClasses& classes, Price price, std::int64_t known_value, Ceiling ceiling,
                    double most_pairs, Meter& meter, Selection& best);

}  // namespace brood::knapsack
