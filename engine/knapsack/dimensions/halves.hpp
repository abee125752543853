// Meets in the middle (Horowitz and Sahni, 1974): lists the packings of one half of a region's open kinds,
// and looks up the best partner for each packing of the other. It needs no bound, so it suits flat ones.
#pragma once

#include "engine/knapsack/dimensions/descent.hpp"

namespace brood::knapsack {

// The work of `meet_in_the_middle`, at worst; nothing if the region has too many open kinds.
std::optional<std::uint64_t> halves_work(const PresolvedProblem& presolved, const Region& region);

// Offers the incumbent the region's best solution, or one that meets its bound. The number of copies is not
// restricted. Runs on all free threads, and throws Stopped.
void meet_in_the_middle(const PresolvedProblem& presolved, const Region& region, Meter& meter,
                        Incumbent& incumbent);

}  // namespace brood::knapsack
