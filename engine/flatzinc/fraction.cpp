#include "engine/flatzinc/fraction.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace brood::flatzinc {
namespace {

struct Decimal {
  Value digits = 0;
  int length = 0;
  int exponent = 0;  // Of its last digit.
  double value = 0;
};

// Of a positive number, rounded to `length` digits, or with 0, to as few as give it back.
Decimal decimal_of(double value, int length) {
  std::array<char, 32> text{};
  constexpr auto format = std::chars_format::scientific;
  char* const end = (length == 0 ? std::to_chars(text.begin(), text.end(), value, format)
                                 : std::to_chars(text.begin(), text.end(), value, format, length - 1))
                        .ptr;
  Decimal decimal;
  const char* at = text.data();
  for (; *at != 'e'; ++at) {
    if (*at == '.') continue;
    decimal.digits = 10 * decimal.digits + (*at - '0');
    ++decimal.length;
  }
  std::from_chars(at + (at[1] == '+' ? 2 : 1), end, decimal.exponent);
  std::from_chars(text.data(), end, decimal.value);
  decimal.exponent -= decimal.length - 1;
  return decimal;
}

std::optional<Fraction> exactly(Decimal decimal) {
  for (; decimal.digits % 10 == 0 && decimal.exponent < 0; ++decimal.exponent) decimal.digits /= 10;
  Fraction fraction{decimal.digits, 1};
  Value& scaled = decimal.exponent > 0 ? fraction.numerator : fraction.denominator;
  for (int left = std::abs(decimal.exponent); left > 0; --left) {
    if (__builtin_mul_overflow(scaled, 10, &scaled)) return std::nullopt;
  }
  const Value divisor = std::gcd(fraction.numerator, fraction.denominator);
  return Fraction{fraction.numerator / divisor, fraction.denominator / divisor};
}

// By the convergents of its continued fraction.
std::optional<Fraction> simple_fraction(double value) {
  constexpr double largest_denominator = 1e4;
  std::array<double, 2> numerators{0, 1};
  std::array<double, 2> denominators{1, 0};
  for (double rest = value;;) {
    const double whole = std::floor(rest);
    numerators = {numerators[1], whole * numerators[1] + numerators[0]};
    denominators = {denominators[1], whole * denominators[1] + denominators[0]};
    if (!(denominators[1] <= largest_denominator && numerators[1] * denominators[1] <= 1e12))
      return std::nullopt;
    if (std::abs(numerators[1] / denominators[1] - value) <= 2e-15 * value)
      return Fraction{static_cast<Value>(numerators[1]), static_cast<Value>(denominators[1])};
    rest = 1 / (rest - whole);
  }
}

std::optional<Fraction> positive_fraction_of(double value) {
  const Decimal shortest = decimal_of(value, 0);
  if (shortest.length < 14 || shortest.exponent >= 0) return exactly(shortest);
  // A difference may have lost digits, so the shorter the decimal, the larger the error may be.
  for (const auto& [length, error] : {std::pair(8, 1e-12), std::pair(12, 2e-15)}) {
    if (const Decimal near = decimal_of(value, length); std::abs(near.value - value) <= error * value)
      return exactly(near);
  }
  const std::optional<Fraction> simple = simple_fraction(value);
  return simple ? simple : exactly(shortest);
}

}  // namespace

std::optional<Fraction> fraction_of(double value) {
  std::optional<Fraction> fraction = positive_fraction_of(std::abs(value));
  if (fraction && value < 0) fraction->numerator = -fraction->numerator;
  return fraction;
}

}  // namespace brood::flatzinc
