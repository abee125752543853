// Taking lines, words and numbers off the front of a text.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace brood {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr bool continues_character(char c) { return (c & 0xc0) == 0x80; }  // In UTF-8.
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr std::string_view trim_front(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return trim_front(text);
}

// Compares ASCII letters without regard to case; `lower` is in lower case.
constexpr bool starts_with_word(std::string_view text, std::string_view lower) {
  return text.size() >= lower.size() && std::equal(lower.begin(), lower.end(), text.begin(),
                                                   [](char a, char b) { return a == to_lower(b); });
}

constexpr bool equals_word(std::string_view text, std::string_view lower) {
  return text.size() == lower.size() && starts_with_word(text, lower);
}

// Removes the first line from `text`, and returns it without the spaces and line end around it.
constexpr std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return trim(line);
}

constexpr bool is_blank_or_comment(std::string_view trimmed) { return trimmed.empty() || trimmed[0] == '#'; }

// As take_line, but passes blank lines and comments. Empty at the end of the text.
constexpr std::string_view take_content_line(std::string_view& text) {
  while (!text.empty()) {
    if (const std::string_view line = take_line(text); !is_blank_or_comment(line)) return line;
  }
  return text;
}

// Removes and returns the next run of characters other than spaces. Empty at the end of the text.
constexpr std::string_view take_word(std::string_view& text) {
  text = trim_front(text);
  const std::string_view word =
      text.substr(0, std::find_if(text.begin(), text.end(), is_space) - text.begin());
  text.remove_prefix(word.size());
  return word;
}

// Nothing unless all of `word` is a number that the type can hold.
template <class Number = std::uint64_t>
std::optional<Number> as_number(std::string_view word) {
  Number number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

// Reads `word` as a whole number from 0 to `most`, or throws a BadRecord that calls it `what`.
std::uint64_t whole_number(std::string_view word, std::uint64_t most, std::string_view what);

}  // namespace brood
