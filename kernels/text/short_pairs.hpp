// Reads lines that each hold two short numbers and nothing else, a whole line in each lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "kernels/kernel.hpp"

namespace brood::kernels {

// The pairs past those wanted that read_short_pairs may write.
inline constexpr std::size_t short_pairs_slack = 64;

// Reads `count` lines of at most 8 bytes and a line end: a number of 1 to 4 digits, a separator, and another
// such number. The separator is a space, tab, comma or semicolon, and the end is LF or CRLF; both are the
// same in all lines. A pair is the first number times 65,536 plus the second.
//
// False if `text` is anything else, and always on the scalar kernel, which has no lanes to gain from. `text`
// follows a newline; 16 bytes before it and 128 after it are read.
bool read_short_pairs(Kernel kernel, std::string_view text, std::size_t count, std::uint32_t* pairs);

}  // namespace brood::kernels
