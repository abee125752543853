// What a user should know about a result beside the packing: how the record was read, and what rounding hid.
#pragma once

#include <string>
#include <vector>

#include "engine/families/knapsack/instance.hpp"

namespace brood::knapsack {

std::vector<std::string> remarks_on(const Reading& reading, const Instance& instance, const Packing& packing);

}  // namespace brood::knapsack
