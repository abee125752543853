// Tells a file's layout from its first lines, and where its records start.
#pragma once

#include <string>
#include <string_view>

#include "engine/core/memory.hpp"
#include "engine/families/common/framing.hpp"
#include "engine/families/knapsack/instance.hpp"

namespace brood::knapsack {

bool starts_knapsack(const Reading& reading, FrameState& state, std::string_view line);
// Whether the line starts a record anywhere in a file that has a record in this state.
bool is_knapsack_cut(const Reading& reading, const FrameState& sample, std::string_view line);
bool is_knapsack_title(const Reading& reading, std::string_view line, std::string_view rest);
void pass_over_numbers(FrameState& state, std::uint64_t numbers);
std::string missing_knapsacks(const FrameState& state);

// Sets the whole instance. Throws BadRecord, or std::bad_alloc if the budget is spent.
void parse_knapsack(const Reading& reading, const Record& record, MemoryBudget* memory, Instance& instance);
bool is_revised_knapsack(const Reading& reading, const Record& record);

}  // namespace brood::knapsack
