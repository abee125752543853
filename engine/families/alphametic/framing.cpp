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
bool may_start_with_cross(std::string_view row) {
  return row.size() > 2 && to_lower(row[0]) == 'x' && is_space(row[1]);
}
bool multiplies(std::string_view row) {
  return row.starts_with('*') || row.ends_with('*') || row.starts_with("\u00d7") || row.ends_with("\u00d7") ||
         starts_with_cross(row) || (row.ends_with(" x") && ends_with_sign(row));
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
  if (const std::string_view number = list_number(line); !number.empty()) {
    state.phase = above_rule;
    if (number == line || ends_with_sign(line)) state.extra = after_sign;
    if (multiplies(line)) state.extra |= in_product;
    return true;
  }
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
    if (multiplies(line) || may_start_with_cross(line)) state.extra |= in_product;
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
  if (!is_stack_row(row) || !list_number(row).empty()) return Word::total;
  if (parted_below && !parted_above) return Word::total;
  if (parted_above && !parted_below && !commented) return Word::first_row;
  // Without the word, the next stack would have one row, or start otherwise than the one above does.
  if ((has_sign(row) || may_start_with_cross(row)) && is_rule(take_content_line(rest)))
    return Word::first_row;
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
    if (!is_stack_row(row) || multiplies(row) || may_start_with_cross(row) || parted != parted_above)
      return false;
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

// A file's first line, where it is a stack's number: alone, or before a row that the stack needs or aligns
// with.
bool starts_numbered_stack(std::string_view line, std::string_view rest) {
  const std::string_view number = list_number(line);
  const std::string_view below = first_line(rest);
  if (number.empty() || !is_stack_row(trim(below))) return false;
  return number == line || ends_with_sign(line) || starts_with_sign(trim(below)) ||
         (is_space(below[0]) && right_edge(line) == right_edge(below));
}

// The rows above a rule, as witnesses of whether the word below it can be their total.
class Addends {
 public:
  void add(std::string_view untrimmed) {
    std::string_view row = trim(untrimmed);
    row = trim(row.substr(list_number(row).size()));
    if (row.empty()) return;
    aligned_ = aligned_ && (rows_++ == 0 || right_edge(untrimmed) == edge_);
    edge_ = right_edge(untrimmed);
    padded_ = padded_ || is_space(untrimmed[0]);
    only_added_ = only_added_ && (!has_sign(row) || row.starts_with('+') || row.ends_with('+')) &&
                  std::ranges::none_of(row, is_digit);
    longest_ = std::max(longest_, letters_in(row));
  }

  // The word is too short for their sum, or it is in line with the row below it and not with them.
  bool disown(std::string_view word, std::string_view next_row) const {
    if (only_added_ && (aligned_ || !padded_) && letters_in(trim(word)) < longest_) return true;
    return aligned_ && padded_ && right_edge(word) != edge_ && right_edge(word) == right_edge(next_row);
  }

 private:
  int rows_ = 0;
  std::ptrdiff_t edge_ = 0;
  std::ptrdiff_t longest_ = 0;
  bool aligned_ = true;
  bool padded_ = false;
  bool only_added_ = true;
};

// Whether the stack below a bare row would be whole without it, and written as the one above is.
bool is_spare_row(std::string_view first_row_above, std::string_view rest) {
  const std::string_view next = take_content_line(rest);
  return is_stack_row(next) && is_stack_row(take_content_line(rest)) &&
         (!starts_with_sign(next) || starts_with_sign(first_row_above));
}

}  // namespace

std::string_view list_number(std::string_view line) {
  const std::size_t digits = std::ranges::find_if_not(line, is_digit) - line.begin();
  if (digits == 0 || digits == line.size() || (line[digits] != '.' && line[digits] != ')')) return {};
  const bool is_decimal = digits + 1 < line.size() && is_digit(line[digits + 1]);
  return is_decimal ? std::string_view() : line.substr(0, digits + 1);
}

bool starts_with_cross(std::string_view row) {
  if (!may_start_with_cross(row)) return false;
  std::string_view rest = row.substr(1);
  const std::string_view word = take_word(rest);
  return (word.size() > 1 && is_letter(word[0]) && is_letter(word[1])) ||
         (row[0] == 'x' && !word.empty() && is_upper(word[0]));
}

bool starts_with_sign(std::string_view row) {
  return starts_with_cross(row) ||
         std::ranges::any_of(row_signs, [&](std::string_view sign) { return row.starts_with(sign); });
}

std::string_view without_last_sign(std::string_view row) {
  for (const std::string_view sign : row_signs) {
    if (row.ends_with(sign)) return trim(row.substr(0, row.size() - sign.size()));
  }
  if (row.ends_with(" x") && is_upper(row[0])) return trim(row.substr(0, row.size() - 1));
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
    // A row that abuts the total may be a copy of it.
    in_doubt = in_doubt || (state.extra & abuts_total) != 0;
  }
  if (in_doubt && ++state.count < longest_span) return false;
  if (std::exchange(state.count, 0) != 0) state.extra |= after_span;
  if (in_doubt) state.extra |= after_cut;
  return true;
}

// An equation on one line always starts a record, and its state remembers only whether a span lay above.
bool is_puzzle_cut(std::string_view line, int& evidence) {
  if (is_blank_or_comment(line)) return false;
  const bool follows_one = std::exchange(evidence, is_one_liner(line) ? 1 : 0) == 1;
  return follows_one && evidence == 1;
}

std::vector<Part> divide_stacks(const Record& span) {
  std::string_view text = span.text;
  std::vector<Part> parts = {{text.data(), span.state}};
  FrameState state = span.state;
  std::string_view last_row = first_line(text);  // Untrimmed.
  std::string_view first_row = take_line(text);
  bool all_bare = !has_sign(first_row);
  std::string_view total;
  Addends addends;
  addends.add(last_row);
  bool multiplied = multiplies(first_row);  // Beside other signs, a lone X is a letter.
  while (!text.empty()) {
    const std::string_view from_line = text;
    const std::string_view line = take_line(text);
    Word word = Word::total;
    if (state.phase == below_rule && is_stack_row(line) && !line.starts_with('=') &&
        list_number(line).empty()) {
      const bool parted = (state.extra & after_blank) != 0;
      if (std::string_view rest = from_line; (state.extra & in_product) != 0 && (all_bare || multiplied) &&
                                             take_partial_products(rest, parted, first_row, trim(last_row))) {
        parts.back().state.extra |= long_multiplication;
        state.extra = 0;
        text = rest;
        continue;
      }
      word = word_below_rule(first_row, parted, text);
      if (const std::string_view next = first_line(text);
          word == Word::total && !parted && is_stack_row(trim(next)) && list_number(trim(next)).empty() &&
          !has_sign(line) && !starts_with_sign(trim(next)) && addends.disown(first_line(from_line), next)) {
        word = Word::either;
        parts.back().state.extra |= has_odd_total;
      }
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
    all_bare = (starts || all_bare) && (is_rule(line) || !has_sign(line));
    multiplied = (!starts && multiplied) || multiplies(line);
    if (starts) addends = {};
    if (state.phase == above_rule) addends.add(last_row = first_line(from_line));
    if (!starts) continue;
    if ((state.extra & abuts_total) != 0 && line == total && is_spare_row(first_row, text))
      state.extra |= repeats_total;
    if (word == Word::either) {
      parts.back().state.extra |= shares_a_word;
      state.extra |= shares_a_word;
    }
    parts.push_back({from_line.data(), state});
    state.extra &= ~(shares_a_word | repeats_total);
    first_row = line;
  }
  return parts;
}

bool is_title_line(std::string_view line, std::string_view rest) {
  if (is_rule(line) || line.find_first_of("=+*^") != std::string_view::npos) return false;
  if (starts_numbered_stack(line, rest)) return false;
  if (line.ends_with(" x") && std::ranges::count_if(line, is_lower) == 1) return false;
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
