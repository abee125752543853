// Telling the lines of a file of alphametics apart, and finding where each puzzle starts.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/families/common/spans.hpp"

namespace brood::alphametic {

// FrameState::extra.
enum StackFlags : std::uint32_t {
  after_blank = 1,
  after_sign = 2,      // The last row ended in a sign.
  after_stray = 4,     // A blank line parts this stack from rows that had no rule.
  after_span = 8,      // Several stacks may stand in the record above.
  total_parted = 16,   // A blank line stood above the last total.
  shares_a_word = 32,  // This stack and one beside it could each claim the word between them.
  after_comment = 64,
  abuts_total = 128,  // The rows so far are bare, and nothing parts them from the total above.
  in_product = 256,
  has_loose_row = 512,  // The words on top may be strays, or rows that a gap cuts off.
  long_multiplication = 1024,
  after_cut = 2048,      // The span above reached its bound.
  repeats_total = 4096,  // The first row is a copy of the total above, and the stack is whole without it.
  has_odd_total = 8192,  // The word below the rule does not fit the rows, and may start the next stack.
};

// The `1.` or `2)` that a line starts with, if any.
std::string_view list_number(std::string_view line);
// Whether a row starts with an `x` for times that could not well be one of its letters, spaced out.
bool starts_with_cross(std::string_view row);
bool starts_with_sign(std::string_view row);
std::string_view without_last_sign(std::string_view row);
bool is_rule(std::string_view line);
// A row of a stacked sum has a sign at one end at most; an equation, even a broken one, has more.
bool is_one_liner(std::string_view line);

// The column at which a row's word ends.
std::ptrdiff_t right_edge(std::string_view untrimmed);

// The word below a rule may be the next stack's first row or a partial product, and a stray word may belong
// to the stack below. Where the line after it suggests so, the stacks are framed as a span.
bool starts_puzzle(FrameState& state, std::string_view line);
std::vector<Part> divide_stacks(const Record& span);
// See `is_cut` in the Family concept.
bool is_puzzle_cut(std::string_view line, int& evidence);

// `rest` is the text that follows the line.
bool is_title_line(std::string_view line, std::string_view rest);

}  // namespace brood::alphametic
