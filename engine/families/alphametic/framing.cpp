#include "engine/families/alphametic/framing.hpp"

#include <algorithm>
#include <array>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"

namespace brood::alphametic {
namespace {

// FrameState::phase. Its count is the stacks that have joined the span.
enum Phase : std::uint32_t { between_puzzles, above_rule, below_rule, below_total };

constexpr std::uint64_t longest_span = 1000;

constexpr std::array<std::string_view, 6> row_signs = {"+", "-", "*", "\u00d7", "\u2212", "\u2013"};

bool ends_with_sign(std::string_view row) { return without_last_sign(row) != row; }
bool has_sign(std::string_view row) { return starts_with_sign(row) || ends_with_sign(row); }
bool is_stack_row(std::string_view line) {
  return !is_blank_or_comment(line) && !is_one_liner(line) && !is_rule(line);
}
bool multiplies(std::string_view row) {
  return row.starts_with('*') || row.ends_with('*') || row.starts_with("\u00d7") || row.ends_with("\u00d7");
}
std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

std::ptrdiff_t letters_in(std::string_view row) {
  return std::ranges::count_if(row, [](char c) { return !is_space(c) && !continues_character(c); }) -
         (has_sign(row) ? 1 : 0);
}

// Frames the line, taking any bare word below a rule for its total. Keeps the count.
bool starts_by_totals(FrameState& state, std::string_view line) {
  if (is_blank_or_comment(line)) {
    if (state.phase != between_puzzles) state.extra |= line.empty() ? after_blank : after_comment;
    return false;
  }
  const FrameState before = state;
  state = {.count = before.count};
  if (is_one_liner(line)) return true;
  const bool parted = (before.extra & after_blank) != 0;
  const bool commented = (before.extra & after_comment) != 0;
  if (is_rule(line)) {
    state.phase = below_rule;
    if (before.phase != below_total) state.extra = before.extra & in_product;
  } else if (before.phase == below_rule && !ends_with_sign(line)) {
    state.phase = below_total;
    state.extra = before.extra & in_product;
    if (parted) state.extra |= total_parted;
  } else {
    state.phase = above_rule;
    if (ends_with_sign(line)) state.extra = after_sign;
    if (multiplies(line)) state.extra |= in_product;
    if (before.phase == below_rule) return true;
    const bool abuts = (before.extra & abuts_total) != 0;
    // Only a sign joins two rows across a blank line, or across the first comment since a total.
    if (before.phase == above_rule && (parted || (commented && abuts)) && (before.extra & after_sign) == 0 &&
        !starts_with_sign(line)) {
      state.extra |= after_stray;
      return true;
    }
    if (before.phase == above_rule) state.extra |= before.extra & in_product;
    if ((abuts || before.phase == below_total) && !parted && !commented && !has_sign(line))
      state.extra |= abuts_total;
  }
  return before.phase == between_puzzles || before.phase == below_total;
}

enum class Word { total, first_row, either };

// What the word below a rule is, by the text after it. `first_row` is that of the stack above.
Word word_below_rule(std::string_view first_row, bool parted_above, std::string_view rest) {
  bool parted_below = false;
  bool commented = false;
  std::string_view row;
  while (!rest.empty() && is_blank_or_comment(row = take_line(rest)))
    (row.empty() ? parted_below : commented) = true;
  if (!is_stack_row(row)) return Word::total;
  if (parted_below && !parted_above) return Word::total;
  if (parted_above && !parted_below && !commented) return Word::first_row;
  // Without the word, the next stack would have one row, or start otherwise than the one above does.
  if (has_sign(row) && is_rule(take_content_line(rest))) return Word::first_row;
  if (commented && !parted_above) return Word::total;
  return starts_with_sign(row) && !starts_with_sign(first_row) ? Word::either : Word::total;
}

// Removes the partial products of a long multiplication, and the rule below them, if `text` starts with
// such. They are evenly spaced. With signs they could be a total and the next sum, so their sizes must fit.
bool take_partial_products(std::string_view& text, bool parted_above, std::string_view multiplicand,
                           std::string_view multiplier) {
  std::string_view rest = text;
  const std::string_view first = take_line(rest);
  bool signs = has_sign(first);
  for (int rows = 1; !rest.empty(); ++rows) {
    bool parted = false;
    std::string_view row;
    while (!rest.empty() && is_blank_or_comment(row = take_line(rest))) parted = parted || row.empty();
    if (is_rule(row)) {
      const bool fits = rows == letters_in(multiplier) && letters_in(first) <= letters_in(multiplicand) + 1;
      if (rows == 1 || (signs && !fits)) return false;
      text = rest;
      return true;
    }
    if (!is_stack_row(row) || multiplies(row) || parted != parted_above) return false;
    signs = signs || has_sign(row);
  }
  return false;
}

// Whether a stray word is written as a row of the stack that `below` starts with would be.
bool resembles_row(std::string_view untrimmed, std::string_view below) {
  if (is_title_line(trim(untrimmed), below)) return false;
  const std::string_view top = first_line(below);
  take_line(below);
  const bool aligned = is_space(top[0]) && right_edge(top) == right_edge(first_line(below));
  return !aligned || right_edge(untrimmed) == right_edge(top);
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

std::ptrdiff_t right_edge(std::string_view untrimmed) {
  const std::string_view word = without_last_sign(trim(untrimmed));
  if (word.empty()) return 0;
  return std::count_if(untrimmed.data(), word.data() + word.size(),
                       [](char c) { return !continues_character(c); });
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
  bool in_doubt =
      state.phase == above_rule && ((state.extra & after_stray) != 0 || (before.extra & in_product) != 0);
  if (!in_doubt && before.phase == below_total && state.phase == above_rule) {
    const bool parted_above = (before.extra & total_parted) != 0;
    const bool parted_below = (before.extra & after_blank) != 0;
    in_doubt = parted_above == parted_below ? has_sign(line) : parted_above;
    // A row that abuts the total may be a copy of it. So slight a doubt leaves room for the others.
    in_doubt = in_doubt || ((state.extra & abuts_total) != 0 && state.count < longest_span / 2);
  }
  if (in_doubt && ++state.count < longest_span) return false;
  if (std::exchange(state.count, 0) != 0) state.extra |= after_span;
  return true;
}

std::vector<Part> divide_stacks(const Record& span) {
  std::string_view text = span.text;
  std::vector<Part> parts = {{text.data(), span.state}};
  FrameState state = span.state;
  std::string_view last_row = first_line(text);  // Untrimmed.
  std::string_view first_row = take_line(text);
  bool all_bare = !has_sign(first_row);
  std::string_view total;
  while (!text.empty()) {
    const std::string_view from_line = text;
    const std::string_view line = take_line(text);
    Word word = Word::total;
    if (state.phase == below_rule && is_stack_row(line) && !line.starts_with('=')) {
      const bool parted = (state.extra & after_blank) != 0;
      if (std::string_view rest = from_line;
          (state.extra & in_product) != 0 && take_partial_products(rest, parted, first_row, trim(last_row))) {
        parts.back().state.extra |= long_multiplication;
        state.extra = 0;
        text = rest;
        continue;
      }
      word = word_below_rule(first_row, parted, text);
    }
    if (word != Word::total) state = {};
    bool starts = starts_by_totals(state, line);
    if (is_blank_or_comment(line)) continue;
    if (state.phase == below_total) total = line;
    if (starts && (state.extra & after_stray) != 0 && all_bare && trim(last_row) != total &&
        resembles_row(last_row, from_line)) {
      parts.back().state.extra |= has_loose_row;
      starts = false;
    }
    all_bare = (starts || all_bare) && !has_sign(line);
    if (state.phase == above_rule) last_row = first_line(from_line);
    if (!starts) continue;
    if (word == Word::either) {
      parts.back().state.extra |= shares_a_word;
      state.extra |= shares_a_word;
    }
    parts.push_back({from_line.data(), state});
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
