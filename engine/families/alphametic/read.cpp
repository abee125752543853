#include "engine/families/alphametic/read.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/alphametic/framing.hpp"
#include "engine/families/alphametic/grammar.hpp"

namespace brood::alphametic {
namespace {

bool is_cross(const Token& token) { return token.kind == Token::Kind::word && equals_word(token.text, "x"); }

bool has_cross(std::string_view text) {
  for (std::size_t at = 0; (at = text.find_first_of("xX", at)) != text.npos; ++at) {
    if ((at == 0 || !is_letter(text[at - 1])) && (at + 1 == text.size() || !is_letter(text[at + 1])))
      return true;
  }
  return false;
}

// Turns each lone x between two operands into the sign for times.
void read_crosses(std::span<Token> tokens) {
  using enum Token::Kind;
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    const Token::Kind before = tokens[at - 1].kind;
    const Token::Kind after = tokens[at + 1].kind;
    if (is_cross(tokens[at]) && (before == word || before == number || before == close) &&
        (after == word || after == number || after == open))
      tokens[at].kind = times;
  }
}

[[noreturn]] void refuse_many_terms(const char* where) {
  throw BadRecord(where, "the words and operators are past the limit of ", most_terms);
}

// Appends the line's tokens, and returns the one that ends it.
Token append_tokens(std::string_view line, std::vector<Token>& tokens) {
  while (true) {
    const Token token = take_token(line);
    if (token.kind == Token::Kind::end) return token;
    // Brackets make no terms, hence the margin.
    if (tokens.size() > 4 * most_terms) refuse_many_terms(line.data());
    tokens.push_back(token);
  }
}

bool is_row_sign(const Token& token) {
  return token.kind == Token::Kind::plus || token.kind == Token::Kind::minus ||
         token.kind == Token::Kind::times;
}

// How a row is written.
struct RowLook {
  std::string_view text;
  int letter_case;  // A bit each for small letters and for capitals.
  std::ptrdiff_t right_edge;
  bool indented;
};

RowLook look_of(std::string_view untrimmed) {
  const std::string_view row = trim(untrimmed);
  const std::string_view word = without_last_sign(row);
  RowLook look{row, 0, right_edge(untrimmed), is_space(untrimmed[0])};
  for (const char c : word) look.letter_case |= (is_lower(c) ? 1 : 0) | (is_upper(c) ? 2 : 0);
  return look;
}

// A bare word on top of a stack that is whole without it may be a heading. It counts as a row only if it is
// written like the rest.
void refuse_doubtful_rows(std::string_view text, bool follows_stray) {
  std::vector<RowLook> rows;
  for (bool parted = false, ruled = false; !text.empty();) {
    const std::string_view untrimmed = text.substr(0, text.find('\n'));
    const std::string_view line = take_line(text);
    parted = parted || line.empty();
    if (is_blank_or_comment(line)) continue;
    if (is_rule(line)) {
      ruled = true;
      continue;
    }
    if (parted && follows_stray && !ruled)
      throw BadRecord(line.data(),
                      "blank lines leave it unclear where this stack starts: give each row a sign");
    rows.push_back(look_of(untrimmed));
    if (ruled) break;
  }
  for (std::size_t i = 0; i + 3 < rows.size(); ++i) {
    const RowLook& row = rows[i];
    const RowLook& next = rows[i + 1];
    if (starts_with_sign(row.text) || without_last_sign(row.text) != row.text || starts_with_sign(next.text))
      break;
    const auto below = std::span(rows).subspan(i + 1);
    const auto stands_out = [&](auto RowLook::* trait) {
      return row.*trait != next.*trait &&
             std::ranges::all_of(below, [&](const RowLook& other) { return other.*trait == next.*trait; });
    };
    const bool by_case = row.text.size() > 1 && row.letter_case != 0 && next.letter_case != 0 &&
                         stands_out(&RowLook::letter_case);
    if (by_case || (stands_out(&RowLook::right_edge) && std::ranges::any_of(below, &RowLook::indented))) {
      throw BadRecord(row.text.data(), excerpt(row.text), " may be a heading or a row, as its ",
                      by_case ? "letter case" : "alignment", " is not the stack's: start a heading with '#'");
    }
  }
}

// The rows above the rule, as one expression. Two rows with no sign between them take the next sign below,
// as on paper, where only the last row has one.
// With `crosses`, a lone x at the start or end of a row is a sign.
void append_rows(std::string_view& text, bool crosses, std::vector<Token>& tokens) {
  std::vector<std::size_t> unsigned_gaps;
  std::optional<Token> sign;
  std::vector<Token> row;
  std::string_view line;
  while (!is_rule(line = take_content_line(text))) {
    if (line.empty())
      throw BadRecord(nullptr, "expected an equation with '=', or a sum over a rule of dashes");
    row.clear();
    append_tokens(line, row);
    if (crosses && row.size() > 1) {
      if (!tokens.empty() && !is_row_sign(tokens.back()) && is_cross(row.front())) {
        row.front().kind = Token::Kind::times;
      } else if (is_cross(row.back()) && (row.size() == 2 || row.back().text == "x")) {
        row.back().kind = Token::Kind::times;
      }
    }
    if (!tokens.empty() && !is_row_sign(tokens.back()) && (row.empty() || !is_row_sign(row.front()))) {
      unsigned_gaps.push_back(tokens.size());
      tokens.push_back({Token::Kind::end, line});
    }
    const std::size_t start = tokens.size();
    if (start > 4 * most_terms) refuse_many_terms(line.data());
    tokens.insert(tokens.end(), row.begin(), row.end());
    if (start == 0 && !tokens.empty() && tokens[0].kind == Token::Kind::plus) tokens.erase(tokens.begin());
    const auto found = std::find_if(tokens.begin() + start, tokens.end(), is_row_sign);
    if (found == tokens.end()) continue;
    if (sign && !unsigned_gaps.empty()) {
      throw BadRecord(tokens[unsigned_gaps[0]].text.data(),
                      "a row without a sign stands between rows with one: is a rule of dashes missing?");
    }
    sign = *found;
    for (const std::size_t gap : unsigned_gaps) tokens[gap] = *sign;
    unsigned_gaps.clear();
  }
  // A sign after the last row has been given to the rows above, or repeats theirs.
  if (!tokens.empty() && is_row_sign(tokens.back()) &&
      std::any_of(tokens.begin(), tokens.end() - 1,
                  [&](const Token& token) { return token.kind == tokens.back().kind; })) {
    tokens.pop_back();
  }
  if (tokens.empty()) throw BadRecord(line.data(), "no words stand above the rule");
  if (!unsigned_gaps.empty() && !sign) throw BadRecord(nullptr, "no row above the rule has a sign (+ - *)");
  if (!sign) throw BadRecord(nullptr, "only one row stands above the rule: a stack needs two, and a sign");
  for (const std::size_t gap : unsigned_gaps) tokens[gap] = *sign;
  tokens.push_back({Token::Kind::equals, line});
}

void read_equations(std::string_view text, int base, bool crosses, Puzzle& puzzle, const FrameState& state) {
  std::vector<Token> tokens;
  tokens.reserve(64);
  std::string_view rest = text;
  std::string_view last_line = take_content_line(rest);
  const bool stacked = !is_one_liner(last_line);
  const std::string_view stack = text;
  const std::string_view number = list_number(last_line);
  puzzle.label = number.substr(0, number.size() - 1);
  puzzle.has_cross = crosses;
  if (!number.empty()) {
    last_line.remove_prefix(number.size());
    text.remove_prefix(last_line.data() - text.data());
  }
  if (stacked) {
    if ((state.extra & shares_a_word) != 0) {
      throw BadRecord(nullptr,
                      "the word below a rule may be a total, or the next stack's first row: part the stacks "
                      "by a blank line");
    }
    if ((state.extra & long_multiplication) != 0) {
      throw BadRecord(nullptr,
                      "long multiplication is not supported: leave out the partial products, or join their "
                      "equations by '&&'");
    }
    if ((state.extra & repeats_total) != 0) {
      throw BadRecord(nullptr, excerpt(last_line),
                      " repeats the total above it, and may be a copy or this stack's first row: remove it, "
                      "or part the stacks by a blank line");
    }
    append_rows(text, crosses, tokens);
    if ((state.extra & has_loose_row) != 0) {
      throw BadRecord(nullptr, excerpt(last_line),
                      " may be a stray word, or a row of the stack below: remove it or the gap below it");
    }
    last_line = take_content_line(text);
    if (last_line.empty()) throw BadRecord(tokens.back().text.data(), "no word stands below the rule");
    if (!take_content_line(text).empty())
      throw BadRecord(last_line.data(), "more rows follow the word below the rule: is a total missing?");
    if (number.empty()) refuse_doubtful_rows(stack, (state.extra & after_stray) != 0);
    if (last_line[0] == '=') last_line.remove_prefix(1);
  }
  const Token end = append_tokens(last_line, tokens);
  if (!tokens.empty() && tokens.back().text == ";") tokens.pop_back();
  tokens.push_back(end);
  if (crosses && !stacked) read_crosses(tokens);
  build_puzzle(tokens, stacked, base, puzzle);
}

}  // namespace

void read_puzzle(std::string_view text, int base, Puzzle& puzzle, const FrameState& state) {
  try {
    read_equations(text, base, false, puzzle, state);
  } catch (const BadRecord&) {
    if (!has_cross(text)) throw;
    read_equations(text, base, true, puzzle, state);
  }
}

bool is_revised_puzzle(const Record& record, int base) {
  if ((record.state.extra & (repeats_total | has_odd_total)) != 0) return true;
  bool crossed = false;
  for (std::string_view rest = record.text, line; !(line = take_content_line(rest)).empty();) {
    if (!list_number(line).empty() || line.find_first_of("/;") != line.npos ||
        line.find("\u00f7") != line.npos)
      return true;
    if (!is_one_liner(line) && starts_with_cross(line)) return true;
    crossed = crossed || has_cross(line);
  }
  if (!crossed) return false;
  Puzzle puzzle;
  try {
    read_puzzle(record.text, base, puzzle, record.state);
  } catch (const BadRecord&) {
    std::string_view text = record.text;
    return !is_one_liner(take_content_line(text));  // A cross may have moved the bounds of a stack.
  }
  return puzzle.has_cross;
}

}  // namespace brood::alphametic
