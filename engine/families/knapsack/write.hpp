// A packing as text, as a table for a spreadsheet's user, and as fields.
#pragma once

#include "engine/families/common/fields.hpp"
#include "engine/families/knapsack/instance.hpp"

namespace brood::knapsack {

// As INDEX or INDEXxCOUNT.
void write_items(const Packing& packing, Text& out);
void write_packing(const Instance& instance, const Packing& packing, Text& out);
void write_packing(const Instance& instance, const Packing& packing, Fields& fields);

}  // namespace brood::knapsack
