// Turns the options of the what-ifs into questions about one record.
#pragma once

#include "engine/families/knapsack/instance.hpp"

namespace brood::knapsack {

// Throws FatalError.
SweepOption parse_sweep(std::string_view word);
// Throws FatalError if the range is reversed.
void check_order(const SweepOption& option, sheet::Mark mark);

// Sets the instance's questions. Throws BadRecord if it lacks an item or a column that they name.
void pose_questions(const Reading& reading, Instance& instance);

}  // namespace brood::knapsack
