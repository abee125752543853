// For the sweep: a set of a diagonal's cells, a bit for each row. Up to 63 rows it is one machine word; a
// RowSet behaves as a longer unsigned integer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>

namespace brood::flow {

template <int size>
struct RowSet {
  std::array<std::uint64_t, size> words{};

  RowSet() = default;
  RowSet(std::uint64_t lowest_word) : words{lowest_word} {}  // NOLINT(google-explicit-constructor)

  bool operator==(const RowSet&) const = default;
  RowSet operator~() const {
    return combined(*this, [](std::uint64_t word, std::uint64_t) { return ~word; });
  }
  RowSet operator&(const RowSet& other) const { return combined(other, std::bit_and()); }
  RowSet operator|(const RowSet& other) const { return combined(other, std::bit_or()); }
  RowSet operator^(const RowSet& other) const { return combined(other, std::bit_xor()); }
  RowSet& operator&=(const RowSet& other) { return *this = *this & other; }
  RowSet& operator|=(const RowSet& other) { return *this = *this | other; }
  RowSet& operator^=(const RowSet& other) { return *this = *this ^ other; }

  RowSet operator+(const RowSet& other) const {
    RowSet sum;
    std::uint64_t carry = 0;
    for (int at = 0; at < size; ++at) {
      const std::uint64_t part = words[at] + other.words[at];
      sum.words[at] = part + carry;
      carry = part < words[at] || sum.words[at] < part ? 1 : 0;
    }
    return sum;
  }

 private:
  template <class Combine>
  RowSet combined(const RowSet& other, const Combine& combine) const {
    RowSet result;
    for (int at = 0; at < size; ++at) result.words[at] = combine(words[at], other.words[at]);
    return result;
  }
};

// The same operations on both kinds of set.
template <class Rows>
inline constexpr int words_in = sizeof(Rows) / 8;

inline std::uint64_t& word_of(std::uint64_t& rows, int /*at*/) { return rows; }
inline std::uint64_t word_of(const std::uint64_t& rows, int /*at*/) { return rows; }
template <int size>
std::uint64_t& word_of(RowSet<size>& rows, int at) {
  return rows.words[at];
}
template <int size>
std::uint64_t word_of(const RowSet<size>& rows, int at) {
  return rows.words[at];
}

template <class Rows>
bool is_empty(const Rows& rows) {
  std::uint64_t all = 0;
  for (int at = 0; at < words_in<Rows>; ++at) all |= word_of(rows, at);
  return all == 0;
}

// The bits from `row` to the end of its word.
template <class Rows>
std::uint64_t bits_from(const Rows& rows, unsigned row) {
  return word_of(rows, row / 64) >> row % 64;
}

template <class Rows>
bool has_row(const Rows& rows, int row) {
  return (bits_from(rows, row) & 1) != 0;
}

template <class Rows>
Rows only_row(unsigned row) {
  Rows rows{};
  word_of(rows, row / 64) = std::uint64_t{1} << row % 64;
  return rows;
}

template <class Rows>
Rows rows_below(unsigned end) {
  Rows rows{};
  for (unsigned at = 0; words_in<Rows> > 1 && at < end / 64; ++at) word_of(rows, at) = ~std::uint64_t{0};
  word_of(rows, end / 64) = (std::uint64_t{1} << end % 64) - 1;
  return rows;
}

// Each cell moves to the next row.
template <class Rows>
Rows one_row_on(const Rows& rows) {
  Rows moved{};
  word_of(moved, 0) = word_of(rows, 0) << 1;
  for (int at = 1; at < words_in<Rows>; ++at)
    word_of(moved, at) = word_of(rows, at) << 1 | word_of(rows, at - 1) >> 63;
  return moved;
}

template <class Rows>
Rows one_row_back(const Rows& rows) {
  constexpr int last = words_in<Rows> - 1;
  Rows moved{};
  for (int at = 0; at < last; ++at) word_of(moved, at) = word_of(rows, at) >> 1 | word_of(rows, at + 1) << 63;
  word_of(moved, last) = word_of(rows, last) >> 1;
  return moved;
}

// The set is not empty.
template <class Rows>
int first_row(const Rows& rows) {
  int at = 0;
  while (at + 1 < words_in<Rows> && word_of(rows, at) == 0) ++at;
  return 64 * at + std::countr_zero(word_of(rows, at));
}

// One past the last row; 0 if the set is empty.
template <class Rows>
int end_row(const Rows& rows) {
  int at = words_in<Rows> - 1;
  while (at > 0 && word_of(rows, at) == 0) --at;
  return 64 * at + static_cast<int>(std::bit_width(word_of(rows, at)));
}

// Calls `test` on each row in order, until it returns false.
template <class Rows, class Test>
[[gnu::always_inline]] inline bool all_rows(const Rows& rows, const Test& test) {
  for (int at = 0; at < words_in<Rows>; ++at) {
    for (std::uint64_t word = word_of(rows, at); word != 0; word &= word - 1) {
      if (!test(64 * at + std::countr_zero(word))) return false;
    }
  }
  return true;
}

}  // namespace brood::flow
