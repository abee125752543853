#include "engine/families/alphametic/framing.hpp"

#include <algorithm>
#include <array>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"

namespace brood::alphametic {
namespace {

// FrameState::phase. Its count is the stacks that have joined the passage.
enum Phase : std::uint32_t { between_puzzles, above_rule, below_rule, below_total };

constexpr std::uint64_t longest_passage = 1000;

constexpr std::array<std::string_view, 6> row_signs = {"+", "-", "*", "\u00d7", "\u2212", "\u2013"};

bool ends_with_sign(std::string_view row) { return without_last_sign(row) != row; }
bool has_sign(std::string_view row) { return starts_with_sign(row) || ends_with_sign(row); }
bool is_stack_row(std::string_view line) {
  return !is_blank_or_comment(line) && !is_one_liner(line) && !is_rule(line);
}

// Frames the line, taking any bare word below a rule for its total. Keeps the count.
bool starts_by_totals(FrameState& state, std::string_view line) {
  if (line.empty() && state.phase != between_puzzles) state.extra |= after_blank;
  if (is_blank_or_comment(line)) return false;
  const FrameState before = state;
  state = {.count = before.count};
  if (is_one_liner(line)) return true;
  const bool parted = (before.extra & after_blank) != 0;
  if (is_rule(line)) {
    state.phase = below_rule;
  } else if (before.phase == below_rule && !ends_with_sign(line)) {
    state.phase = below_total;
    if (parted) state.extra = total_parted;
  } else {
    state.phase = above_rule;
    if (ends_with_sign(line)) state.extra = after_sign;
    if (before.phase == below_rule) return true;
    // Only a sign joins two rows across a blank line.
    if (before.phase == above_rule && parted && (before.extra & after_sign) == 0 && !starts_with_sign(line)) {
      state.extra |= after_stray;
      return true;
    }
  }
  return before.phase == between_puzzles || before.phase == below_total;
}

enum class Word { total, first_row, either };

// What the word below a rule is, by the text after it. `first_row` is that of the stack above.
Word word_below_rule(std::string_view first_row, bool parted_above, std::string_view rest) {
  bool parted_below = false;
  std::string_view row;
  while (!rest.empty() && is_blank_or_comment(row = take_line(rest)))
    parted_below = parted_below || row.empty();
  if (!is_stack_row(row)) return Word::total;
  if (parted_above != parted_below) return parted_above ? Word::first_row : Word::total;
  // Without the word, the next stack would have one row, or start otherwise than the one above does.
  if (has_sign(row) && is_rule(take_content_line(rest))) return Word::first_row;
  return starts_with_sign(row) && !starts_with_sign(first_row) ? Word::either : Word::total;
}

}  // namespace

bool starts_with_sign(std::string_view row) {
  return std::ranges::any_of(row_signs, [&](std::string_view sign) { return row.starts_with(sign); });
}

std::string_view without_last_sign(std::string_view row) {
  for (const std::string_view sign : row_signs) {
    if (row.ends_with(sign)) return trim(row.substr(0, row.size() - sign.size()));
  }
  return row;
}

bool is_rule(std::string_view line) {
  constexpr std::array<std::string_view, 12> strokes = {
      "-", "=", "_", " ", "\t", "\u2500", "\u2501", "\u2550", "\u2013", "\u2014", "\u2015", "\u2212"};
  if (line.size() < 2) return false;
  while (!line.empty()) {
    const auto stroke =
        std::ranges::find_if(strokes, [&](std::string_view one) { return line.starts_with(one); });
    if (stroke == strokes.end()) return false;
    line.remove_prefix(stroke->size());
  }
  return true;
}

bool is_one_liner(std::string_view line) {
  if (is_rule(line)) return false;
  return line.find('=', 1) != std::string_view::npos || line.find_first_of("+-*^(", 1) < line.size() - 1;
}

bool starts_puzzle(FrameState& state, std::string_view line) {
  const FrameState before = state;
  if (!starts_by_totals(state, line)) return false;
  if (before.phase == below_total && state.phase == above_rule) {
    const bool parted_above = (before.extra & total_parted) != 0;
    const bool parted_below = (before.extra & after_blank) != 0;
    const bool in_doubt = parted_above == parted_below ? has_sign(line) : parted_above;
    if (in_doubt && ++state.count < longest_passage) return false;
  }
  if (std::exchange(state.count, 0) != 0) state.extra |= after_passage;
  return true;
}

std::vector<Part> divide_stacks(const Record& passage) {
  std::string_view text = passage.text;
  std::vector<Part> parts = {{text.data(), passage.state}};
  FrameState state = passage.state;
  std::string_view first_row = take_line(text);
  while (!text.empty()) {
    const char* start = text.data();
    const std::string_view line = take_line(text);
    Word word = Word::total;
    if (state.phase == below_rule && is_stack_row(line) && !line.starts_with('='))
      word = word_below_rule(first_row, (state.extra & after_blank) != 0, text);
    if (word != Word::total) state = {};
    if (!starts_by_totals(state, line)) continue;
    if (word == Word::either) {
      parts.back().state.extra |= shares_a_word;
      state.extra |= shares_a_word;
    }
    parts.push_back({start, state});
    first_row = line;
  }
  return parts;
}

bool is_title_line(std::string_view line, std::string_view rest) {
  if (is_rule(line) || line.find_first_of("=+*^") != std::string_view::npos) return false;
  const std::string_view next = take_content_line(rest);
  if (!next.empty() && is_one_liner(next)) return true;
  // Above a stack, a row is one word, whole or spaced out letter by letter, and not in small letters if the
  // next is in capitals.
  if (std::ranges::any_of(line, is_lower) && std::ranges::none_of(next, is_lower) &&
      std::ranges::count_if(next, is_upper) > 1) {
    return true;
  }
  int words = 0;
  bool spaced_out = true;
  for (std::string_view word; !(word = take_word(line)).empty(); ++words) {
    if (word.find_first_of(":.,;") != std::string_view::npos) return true;
    spaced_out = spaced_out && character_length(word) == word.size();
  }
  return words > 1 && !spaced_out;
}

}  // namespace brood::alphametic
