// A plan as text, as a table for a spreadsheet's user, as fields, and as a picture.
#pragma once

#include "engine/families/binpack/instance.hpp"
#include "engine/families/common/fields.hpp"

namespace brood::binpack {

void write_plan(const Instance& instance, const Plan& plan, Text& out);
void write_plan(const Instance& instance, const Plan& plan, Fields& fields);
// One SVG document, on one line.
void draw_plan(const Instance& instance, const Plan& plan, Text& out);
std::vector<std::string> remarks_on(const Instance& instance, const Plan& plan);

// The item's name, or else its index.
std::string caption_of(const Instance& instance, std::size_t item);
// What a bin has left after its items and the kerfs between them.
std::int64_t room_left(const Problem& problem, const Pattern& pattern);

}  // namespace brood::binpack
