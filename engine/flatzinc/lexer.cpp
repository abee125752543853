#include "engine/flatzinc/lexer.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "engine/core/scan.hpp"

namespace brood::flatzinc {

Lexer::Lexer(std::string_view text) : rest_(text) { advance(at("\xef\xbb\xbf") ? 3 : 0); }

void Lexer::advance(std::size_t length) {
  last_line_ = line_;
  while (length < rest_.size()) {
    if (rest_[length] == '%') {
      length = std::min(rest_.find('\n', length), rest_.size());
    } else if (is_space(rest_[length])) {
      line_ += rest_[length++] == '\n' ? 1 : 0;
    } else {
      break;
    }
  }
  rest_.remove_prefix(length);
}

bool Lexer::at_number() const {
  return !at_end() && (is_digit(rest_[0]) || rest_[0] == '-' || rest_[0] == '+');
}

std::size_t Lexer::name_length() const {
  return std::ranges::find_if(rest_, [](char c) { return !starts_name(c) && !is_digit(c); }) - rest_.begin();
}

bool Lexer::accept_word(std::string_view word) {
  return at(word) && name_length() == word.size() && accept(word);
}

void Lexer::expect_word(std::string_view word) {
  if (!accept_word(word)) unexpected(concat('\'', word, '\''));
}

std::string_view Lexer::name() {
  if (!at_name()) unexpected("a name");
  const std::string_view word = rest_.substr(0, name_length());
  advance(word.size());
  return word;
}

Value Lexer::integer() {
  const bool negative = at("-");
  std::string_view digits = rest_.substr(negative || at("+") ? 1 : 0);
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : 10;
  if (base != 10) digits.remove_prefix(2);
  std::uint64_t size = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
  if (fault == std::errc::invalid_argument) unexpected("a number");
  const std::size_t length = end - rest_.data();
  if (base == 10 && at_real()) throw Error(line_, "expected an integer, not a float");
  if (fault != std::errc() || size > (std::uint64_t{1} << 63) - (negative ? 0 : 1))
    throw Error(line_, "integer overflow: ", excerpt(rest_.substr(0, length)), " does not fit in 64 bits");
  advance(length);
  return static_cast<Value>(negative ? 0 - size : size);
}

bool Lexer::at_real() const {
  if (!at_number()) return false;
  const std::string_view after =
      rest_.substr(std::min(rest_.find_first_not_of("0123456789", 1), rest_.size()));
  return (after.starts_with('.') && !after.starts_with("..")) || after.starts_with('e') ||
         after.starts_with('E');
}

double Lexer::real() {
  if (!at_real()) return static_cast<double>(integer());
  double value = 0;
  const auto [end, fault] =
      std::from_chars(rest_.data() + (at("+") ? 1 : 0), rest_.data() + rest_.size(), value);
  if (fault != std::errc()) unexpected("a float");
  advance(end - rest_.data());
  return value;
}

// With both its quotes.
std::size_t Lexer::string_length() const {
  std::size_t length = 1;
  while (length < rest_.size() && rest_[length] != '"' && rest_[length] != '\n')
    length += rest_[length] == '\\' ? 2 : 1;
  if (length >= rest_.size() || rest_[length] != '"') throw Error(line_, "a string is not closed");
  return length + 1;
}

std::string_view Lexer::string() {
  if (!at("\"")) unexpected("a string");
  const std::string_view quoted = rest_.substr(0, string_length());
  advance(quoted.size());
  return quoted.substr(1, quoted.size() - 2);
}

void Lexer::skip_token() {
  if (at_end()) unexpected("';'");
  advance(at("\"") ? string_length() : 1);
}

void Lexer::skip_arguments() {
  if (!accept("(")) return;
  for (int depth = 1; depth > 0; skip_token()) {
    if (at_end() || at(";")) unexpected("')'");
    depth += at("(") ? 1 : at(")") ? -1 : 0;
  }
}

void Lexer::skip_item() {
  while (!accept(";")) skip_token();
}

void Lexer::unexpected(std::string_view wanted) const {
  if (at_end()) throw Error(last_line_, "expected ", wanted, ", but the file ends");
  const std::size_t length = std::max<std::size_t>({name_length(), character_length(rest_), 1});
  throw Error(line_, "expected ", wanted, ", not ", excerpt(rest_.substr(0, length)));
}

}  // namespace brood::flatzinc
