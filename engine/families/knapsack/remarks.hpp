// What a user should know about a result beside the packing: how the record was read, and what rounding hid.
#pragma once

#include <string>
#include <vector>

#include "engine/families/knapsack/answer.hpp"

namespace brood::knapsack {

std::vector<std::string> remarks_on(const Reading& reading, const Instance& instance, const Answer& answer);

// A rule in the user's words.
std::string describe(const Instance& instance, RuleName rule);

}  // namespace brood::knapsack
