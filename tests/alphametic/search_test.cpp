// The searches against trying every assignment, on random equations.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "engine/core/random.hpp"
#include "engine/families/alphametic/letter_walk.hpp"
#include "engine/families/alphametic/read.hpp"
#include "engine/families/alphametic/solve.hpp"
#include "tests/support/walks.hpp"

namespace brood::alphametic {
namespace {

using Digits = std::array<int, 26>;

// Text, and its value worked out with no help from the reader.
struct Expression {
  std::string text;
  std::function<Int128(const Digits&)> value;
};

struct Drawer {
  Random& random;
  int base;
  int letters;
  bool linear;
  std::string leading;
  bool* uneven;  // Set when a division does not come out even.

  Expression word() {
    std::string text;
    for (int left = random.between(1, 3); left > 0; --left)
      text += static_cast<char>('A' + random.below(letters));
    if (text.size() > 1) leading += text[0];
    return {text, [text, radix = base](const Digits& digits) {
              Int128 value = 0;
              for (const char letter : text) value = value * radix + digits[letter - 'A'];
              return value;
            }};
  }

  Expression draw(int depth) {
    if (depth == 0) return word();
    const Expression a = draw(depth - 1);
    const int number = random.between(0, 3);
    const std::uint64_t kind = random.below(linear ? 4 : 7);
    if (kind == 2)
      return {concat('(', a.text, ")*'", number, '\''), [=](const Digits& d) { return a.value(d) * number; }};
    if (kind == 3)
      return {concat("-(", a.text, ")+", number), [=](const Digits& d) { return number - a.value(d); }};
    if (kind == 5) {
      return {concat('(', a.text, ")^", number % 3), [=](const Digits& d) {
                const Int128 value = a.value(d);
                return number % 3 == 0 ? 1 : number == 1 ? value : value * value;
              }};
    }
    const Expression b = draw(random.between(0, depth - 1));
    if (kind == 6) {
      return {concat('(', a.text, ")/(", b.text, ')'), [=, flag = uneven](const Digits& d) {
                const Int128 dividend = a.value(d);
                const Int128 divisor = b.value(d);
                *flag = *flag || divisor == 0 || dividend % divisor != 0;
                return *flag ? 0 : dividend / divisor;
              }};
    }
    return {concat('(', a.text,
                   kind == 0   ? ")+("
                   : kind == 1 ? ")-("
                               : ")*(",
                   b.text, ')'),
            [=](const Digits& d) {
              return kind == 0   ? a.value(d) + b.value(d)
                     : kind == 1 ? a.value(d) - b.value(d)
                                 : a.value(d) * b.value(d);
            }};
  }
};

std::vector<search::Solution> try_everything(const Puzzle& puzzle,
                                             const std::function<bool(const Digits&)>& holds) {
  std::vector<search::Solution> solutions;
  search::Solution chosen;
  Digits digits{};
  const std::function<void()> extend = [&] {
    if (chosen.size() == puzzle.letters.size()) {
      if (holds(digits)) solutions.push_back(chosen);
      return;
    }
    for (int digit = 0; digit < puzzle.base; ++digit) {
      if (std::ranges::count(chosen, digit) != 0) continue;
      digits[puzzle.letters[chosen.size()] - 'A'] = digit;
      chosen.push_back(digit);
      extend();
      chosen.pop_back();
    }
  };
  extend();
  return solutions;
}

TEST(AlphameticSearch, AgreesWithTryingEverything) {
  Random random(1);
  int solvable = 0;
  for (int round = 0; round < 6000; ++round) {
    const int base = round % 10 == 0 ? random.between(11, 36) : random.between(2, 10);
    bool uneven = false;
    Drawer drawer{random, base, base > 10 ? 2 + base % 2 : base > 7 ? 4 : 6, round % 3 != 0, "", &uneven};
    // One equation, a chain or a system.
    std::vector<Expression> sides = {drawer.draw(random.between(1, 2)), drawer.draw(random.between(0, 1))};
    std::string text = sides[0].text + "=" + sides[1].text;
    if (round % 7 < 2) {
      sides.push_back(round % 7 == 0 ? sides[1] : drawer.draw(1));
      sides.push_back(drawer.draw(1));
      text += (round % 7 == 0 ? "" : " && " + sides[2].text) + " == " + sides[3].text;
    }
    SCOPED_TRACE(concat(text, " in base ", base));
    Puzzle puzzle;
    read_puzzle(text, base, puzzle);
    const auto right = try_everything(puzzle, [&](const Digits& digits) {
      uneven = false;
      return std::ranges::none_of(drawer.leading, [&](char letter) { return digits[letter - 'A'] == 0; }) &&
             sides[0].value(digits) == sides[1].value(digits) &&
             (sides.size() == 2 || sides[2].value(digits) == sides[3].value(digits)) && !uneven;
    });
    solvable += right.empty() ? 0 : 1;

    for (const bool general : {false, puzzle.letter_count() <= base}) {
      const auto make = [&] { return general ? make_letter_walk(puzzle) : make_walk(puzzle, nullptr); };
      const auto found = testing::solutions_of(make());
      ASSERT_EQ(testing::solutions_of(make(), true), found);
      ASSERT_EQ(testing::sorted(found), right);
    }
  }
  EXPECT_GT(solvable, 200);
}

std::size_t count_of(const std::string& text, int base = 10, MemoryBudget* memory = nullptr) {
  Puzzle puzzle;
  read_puzzle(text, base, puzzle);
  return testing::solutions_of(make_walk(puzzle, memory), true).size();
}

TEST(AlphameticSearch, LongWordsAreExact) {
  // In 64 bits 2^64 is 0; in doubles the last digit of 60 is lost.
  EXPECT_EQ(count_of("A * 18446744073709551616 = 0"), 1);
  EXPECT_EQ(count_of(std::string(60, 'A') + " + 1 = " + std::string(59, 'A') + "B"), 8);
  EXPECT_EQ(count_of(std::string(60, 'A') + " + 1 = " + std::string(59, 'A') + "B", 36), 34);
  EXPECT_EQ(count_of(std::string(60, 'A') + " ^ 3 = " + std::string(60, 'B') + " ^ 3 * 8"), 4);
  EXPECT_EQ(count_of("A * B * 10^40 + 10^20 = B * A * 10^40"), 0);
}

TEST(AlphameticSearch, NeedsNoTable) {
  MemoryBudget nothing(0);
  EXPECT_EQ(count_of("NUM + BER = PLAY", 10, &nothing), 96);
  EXPECT_EQ(count_of("NUM + BER = PLAY"), 96);
}

}  // namespace
}  // namespace brood::alphametic
