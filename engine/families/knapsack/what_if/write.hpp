// The answers to what-ifs, as text, as fields and as a plot.
#pragma once

#include "engine/families/common/fields.hpp"
#include "engine/families/knapsack/answer.hpp"

namespace brood::knapsack {

// These follow the best packing.
void write_what_ifs(const Instance& instance, const Answer& answer, Text& out);
void write_what_ifs(const Instance& instance, const Answer& answer, Fields& fields);

// The sweep, as one SVG document on one line.
void plot_steps(const Instance& instance, const Answer& answer, Text& out);

}  // namespace brood::knapsack
