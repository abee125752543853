// The layouts that programs write. Each reader takes one record's text and an empty draft, and throws
// BadRecord. Optima and solutions in a file are passed over.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/families/knapsack/draft.hpp"

namespace brood::knapsack {

// The words of a line that stand for numbers: not a note after them, nor a rule of plus signs.
std::size_t count_numbers(std::string_view line);

// Plain or Jooken's, as the options or else the lines' shapes say.
void read_items(std::string_view text, Draft& draft, Instance& instance);
// Whether a plain record's first two numbers fit its rows only as CAPACITY N.
bool has_capacity_first(std::string_view text);
void read_pisinger(std::string_view text, Draft& draft, Instance& instance);
void read_orlib(std::string_view text, Draft& draft, Instance& instance);
void read_orlib2(std::string_view text, Draft& draft, Instance& instance);
void read_json(std::string_view text, Draft& draft, Instance& instance);
// Whether it has a field that release 0.1.0 did not know.
bool has_later_field(std::string_view json);

}  // namespace brood::knapsack
