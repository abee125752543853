// Decimal numbers, read and written exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/text.hpp"

namespace brood::sheet {

inline constexpr int most_places = 30;
inline constexpr int no_rounding = -1;

inline constexpr int remainder_places = 18;
inline constexpr std::int64_t remainder_unit = 1'000'000'000'000'000'000;

// digits / 10^places.
struct Decimal {
  std::int64_t digits = 0;
  int places = 0;
  // What rounding to N places took off its size, in units of 10^-(N + remainder_places), rounded up.
  std::int64_t remainder = 0;
};

// With no zeros at the end of its fraction.
Text& operator<<(Text& out, Decimal number);

// Reads a number as programs write it: -12, 0.5, 1.5e6. Rounds to `decimals` places, halves away from zero.
// Throws a BadRecord that calls it `what` and points to `where`. If the word is what Amount::plain made of
// a user's text, that text is `written`, and the message quotes it.
Decimal read_decimal(std::string_view word, int decimals, std::string_view what, const char* where,
                     std::string_view written = {});

// A whole number that is not negative; with `may_be_endless`, also `inf`, which is INT64_MAX.
std::int64_t read_copies(std::string_view word, bool may_be_endless, std::string_view what, const char* where,
                         std::string_view written = {});

bool starts_with_number(std::string_view line);

// Numbers brought to the places of the finest among them.
struct Column {
  std::vector<std::int64_t> numbers;
  int places = 0;

  void add(Decimal number, const char* where) {
    if (number.places != places) number.digits = align(number, where);
    numbers.push_back(number.digits);
  }

 private:
  std::int64_t align(Decimal number, const char* where);
};

// The number times 10^places, rounded down, unless that is past 64 bits.
std::optional<std::int64_t> scaled_down(Decimal number, int places);

// Which of the two marks is the decimal one in a spreadsheet's column.
enum class Mark { automatic, point, comma };

// A spreadsheet's number, without its currency sign.
struct Amount {
  explicit Amount(std::string_view cell);

  // The decimal mark, if this number alone shows which it is.
  Mark shown_mark() const;
  // Whether it is another number under each mark, as 1,250 is.
  bool reads_two_ways() const;
  // As read_decimal wants it; or nothing if its thousands are not properly grouped.
  std::optional<std::string> plain(Mark mark) const;

  bool negative = false;
  std::string_view currency;
  std::string body;  // Spaces and apostrophes between thousands have become one space.
};

}  // namespace brood::sheet
