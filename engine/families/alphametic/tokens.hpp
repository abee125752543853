// The words, numbers and signs of one line.
#pragma once

#include <string_view>

namespace brood::alphametic {

struct Token {
  enum class Kind { word, number, plus, minus, times, divide, power, open, close, equals, also, end };

  Kind kind;
  std::string_view text;  // Within the record; of a number, without its quotes.
};

// Removes the next token from `line`. Throws BadRecord for a character that has no meaning.
Token take_token(std::string_view& line);

// Removes the first letter from a word, and returns it in upper case.
char32_t take_letter(std::string_view& word);

}  // namespace brood::alphametic
