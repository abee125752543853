// The two ways in which `solve` spreads a search over threads.
#pragma once

#include "engine/cp/solve.hpp"

namespace brood::cp {

// One tree, whose branches the threads steal from each other.
Verdict enumerate(const Build& build, const Settings& settings, const Report& report);

// Subsolvers that take turns on each thread, and share what they find.
Verdict run_portfolio(const Build& build, const Settings& settings, const Report& report);

}  // namespace brood::cp
