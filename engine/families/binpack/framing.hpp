// Tells a file's layout from its first lines, and where its records start.
#pragma once

#include <string>
#include <string_view>

#include "engine/core/memory.hpp"
#include "engine/families/binpack/instance.hpp"
#include "engine/families/common/framing.hpp"

namespace brood::binpack {

bool starts_instance(const Reading& reading, FrameState& state, std::string_view line);
// Whether the line starts a record anywhere in a file that has a record in this state.
bool is_instance_cut(const FrameState& sample, std::string_view line);
bool is_title(const Reading& reading, std::string_view line, std::string_view rest);
std::string missing_instances(const FrameState& state);

// Sets the whole instance. Throws BadRecord, or std::bad_alloc if the budget is spent.
void parse_instance(const Reading& reading, const Record& record, MemoryBudget* memory, Instance& instance);

}  // namespace brood::binpack
