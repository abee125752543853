// An alphametic as it was read: equations over words and constants.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace brood::alphametic {

inline constexpr int largest_base = 36;
inline constexpr int longest_word = 60;
inline constexpr int most_terms = 10'000;
inline constexpr int most_value_bits = 10'000;

// A bit for each digit, or for each letter.
using Mask = std::uint64_t;

struct Term {
  enum class Kind : std::uint8_t { word, constant, add, subtract, multiply, divide, negate, power };

  Kind kind;
  // Of a word or a constant: its start and length in the shape. Of a power: the base's term and the
  // exponent. Otherwise the terms of the operands.
  std::uint32_t first;
  std::uint32_t second;
};

// Its terms are those from `begin` to `right`. Operands come before the term that uses them.
struct Equation {
  std::uint32_t begin;
  std::uint32_t left;
  std::uint32_t right;
};

// A solution is a digit for each of the letters, in their order.
struct Puzzle {
  static constexpr int first_letter_byte = 128;

  int base = 10;
  std::string_view label;  // Its number in a list.
  bool has_cross = false;  // A lone `x` was read as the sign for times.
  // In upper case, as they first appear. One more than the base is enough to show that there are too many,
  // and the last then stands for all the rest.
  std::vector<char32_t> letters;
  Mask leading = 0;  // The letters that cannot be 0.
  // The equations as they are printed, with `first_letter_byte` + its index for each letter.
  std::string shape;
  std::vector<Term> terms;
  std::vector<Equation> equations;

  int letter_count() const { return static_cast<int>(letters.size()); }
  std::string_view text_of(const Term& term) const { return {shape.data() + term.first, term.second}; }
  static constexpr int letter_of(char byte) { return static_cast<std::uint8_t>(byte) - first_letter_byte; }

  Mask digits_allowed(int letter) const { return ((Mask{1} << base) - 1) & ~(leading >> letter & 1); }
};

// A letter as UTF-8.
std::string spell(char32_t letter);

}  // namespace brood::alphametic
