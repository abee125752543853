// Finds the lines of a text, 64 bytes at a time.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"

namespace brood::kernels {

// Of 64 bytes of text; bit i stands for byte i.
struct LineMarks {
  std::uint64_t newlines;
  std::uint32_t newlines_before;  // In all the text before these bytes.
  // Whether a line here starts with a byte below '$', as every blank line and comment does.
  std::uint32_t doubtful;
};

// Reads 64 bytes of `text` for each mark, of which there is at least one. Returns whether any mark is
// doubtful.
bool mark_lines(Kernel kernel, const char* text, std::span<LineMarks> marks);

}  // namespace brood::kernels
