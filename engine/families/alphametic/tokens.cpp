#include "engine/families/alphametic/tokens.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/alphametic/puzzle.hpp"

namespace brood::alphametic {
namespace {

// Longer spellings first. Word processors put in the last four.
constexpr std::array<std::pair<std::string_view, Token::Kind>, 15> signs = {{
    {"+", Token::Kind::plus},
    {"==", Token::Kind::equals},
    {"=", Token::Kind::equals},
    {"-", Token::Kind::minus},
    {"*", Token::Kind::times},
    {"^", Token::Kind::power},
    {"(", Token::Kind::open},
    {")", Token::Kind::close},
    {"&&", Token::Kind::also},
    {";", Token::Kind::also},
    {"/", Token::Kind::divide},
    {"\u00f7", Token::Kind::divide},
    {"\u00d7", Token::Kind::times},
    {"\u2212", Token::Kind::minus},
    {"\u2013", Token::Kind::minus},
}};

utf8proc_category_t category_at(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  if (utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                       static_cast<utf8proc_ssize_t>(text.size()), &code_point) < 0) {
    throw BadRecord(text.data(), "the text is not UTF-8 at ", excerpt(text));
  }
  return utf8proc_category(code_point);
}

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 128; }

// The bytes of the letter that `text` starts with, or 0. Marks count, as Indic vowels are marks; so do
// pictures, which children's puzzles use.
std::size_t letter_length(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text[0])) return is_letter(text[0]) ? 1 : 0;
  const utf8proc_category_t category = category_at(text);
  const bool letter = (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME) ||
                      category == UTF8PROC_CATEGORY_SO;
  return letter ? character_length(text) : 0;
}

std::string_view take_bytes(std::string_view& text, std::size_t count) {
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_digits(std::string_view& text) {
  return take_bytes(text, std::ranges::find_if_not(text, is_digit) - text.begin());
}

}  // namespace

Token take_token(std::string_view& line) {
  while (!(line = trim_front(line)).empty() && !is_ascii(line[0]) &&
         category_at(line) == UTF8PROC_CATEGORY_ZS) {
    line.remove_prefix(character_length(line));
  }
  if (line.empty()) return {Token::Kind::end, line};

  std::size_t length = 0;
  while (const std::size_t more = letter_length(line.substr(length))) length += more;
  if (length != 0) return {Token::Kind::word, take_bytes(line, length)};

  for (const auto& [spelling, kind] : signs) {
    if (line.starts_with(spelling)) return {kind, take_bytes(line, spelling.size())};
  }
  if (is_digit(line[0])) return {Token::Kind::number, take_digits(line)};
  if (line[0] == '\'') {
    const std::string_view quoted = line;
    line.remove_prefix(1);
    const std::string_view digits = take_digits(line);
    if (digits.empty() || take_bytes(line, 1) != "'") {
      throw BadRecord(quoted.data(), "quotes must enclose a whole number, as '10', at ", excerpt(quoted));
    }
    return {Token::Kind::number, digits};
  }
  throw BadRecord(line.data(), excerpt(line.substr(0, character_length(line))),
                  " is no letter, number or operator (+ - * / ^ = &&)");
}

char32_t take_letter(std::string_view& word) {
  utf8proc_int32_t code_point = static_cast<unsigned char>(word[0]);
  if (is_ascii(word[0])) {
    word.remove_prefix(1);
    return code_point >= 'a' ? code_point - 'a' + 'A' : code_point;
  }
  word.remove_prefix(utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(word.data()),
                                      static_cast<utf8proc_ssize_t>(word.size()), &code_point));
  // Turkish has i with and without a dot, and both have I for a capital outside Turkish. Unicode's case
  // folding keeps them apart, so the dotless one is left as it is.
  constexpr char32_t dotless_i = U'\u0131';
  return code_point == dotless_i ? dotless_i : utf8proc_toupper(code_point);
}

std::string spell(char32_t letter) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

}  // namespace brood::alphametic
