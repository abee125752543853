// Tests that an equation may still hold when only some letters have digits.
//
// Each test is passed by every assignment that can be completed to a solution. Once all letters have digits,
// `may_hold` is exact.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/families/alphametic/linear.hpp"
#include "engine/families/alphametic/puzzle.hpp"

namespace brood::alphametic {

// What is known of each letter's digit.
struct DigitRanges {
  std::array<std::uint8_t, largest_base> least;
  std::array<std::uint8_t, largest_base> most;
};

// A linear equation, added up column by column with a range for each carry. Words of any length stay within
// machine integers, and a column whose letters are all known is tested even while its carry is not.
class ColumnFilter {
 public:
  ColumnFilter(const Linear& linear, int base);

  bool may_hold(const DigitRanges& digits) const;

  // Sets of letters which, once known, let the filter reject most assignments.
  void list_tests(std::vector<Mask>& tests) const;
  std::size_t cost() const { return entries_.size() + column_ends_.size(); }

 private:
  struct Entry {
    std::int64_t factor;
    int letter;
  };

  std::vector<Entry> entries_;  // The units' column first.
  std::vector<std::size_t> column_ends_;
  std::int64_t constant_;
  int base_;
};

// Any equation. Both sides must agree in their last k digits, which depend on the last k letters of each
// word alone; and the ranges of their values must overlap. Last digits cannot be divided, so where the
// equation has a division each term is held as a fraction n / d, with value * d = n, and the sides are
// compared crosswise.
class ValueFilter {
 public:
  ValueFilter(const Puzzle& puzzle, const Equation& equation);

  // `known` are the letters with digits, and `latest` the one that got its digit last.
  bool may_hold(const DigitRanges& digits, Mask known, int latest);

  void list_tests(std::vector<Mask>& tests) const;
  std::size_t cost() const { return cost_; }

 private:
  struct Range {
    double least;
    double most;
  };

  bool endings_agree(const DigitRanges& digits, std::uint32_t length);
  void carry_denominator(const Term& term, std::uint32_t index, std::uint64_t modulus);
  bool ranges_overlap(const DigitRanges& digits);
  Range range_of(const Term& term, const DigitRanges& digits) const;
  bool holds_exactly(const DigitRanges& digits) const;

  const Puzzle* puzzle_;
  Equation equation_;
  Mask letters_ = 0;
  std::vector<Mask> ending_letters_;  // [k]: those in the last k + 1 places, while base^(k + 1) fits 32 bits.
  std::size_t cost_ = 0;
  // Scratch: one for each term, from the equation's first.
  std::vector<std::uint64_t> endings_;
  std::vector<std::uint64_t> denominators_;  // Empty if nothing is divided.
  std::vector<Range> ranges_;
};

}  // namespace brood::alphametic
