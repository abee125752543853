// Checks digits by working the equations out in big integers. It shares nothing with the searches.
#include <gmpxx.h>

#include <set>

#include "engine/families/alphametic/family.hpp"

namespace brood::alphametic {
namespace {

std::vector<int> read_digits(const Puzzle& puzzle, const Json& claimed) {
  if (puzzle.letter_count() > puzzle.base) throw WrongResult("there are more letters than digits");
  if (claimed.items().size() != puzzle.letters.size()) throw WrongResult("the letters are not the puzzle's");
  std::vector<int> digits;
  std::set<std::int64_t> taken;
  for (const char32_t letter : puzzle.letters) {
    const std::int64_t digit = claimed[spell(letter)].integer();
    if (digit < 0 || digit >= puzzle.base) throw WrongResult(digit, " is no digit in base ", puzzle.base);
    if (!taken.insert(digit).second) throw WrongResult("two letters have the digit ", digit);
    digits.push_back(static_cast<int>(digit));
  }
  return digits;
}

mpz_class value_of(const Puzzle& puzzle, const Term& term, const std::vector<int>& digits,
                   const std::vector<mpz_class>& earlier) {
  mpz_class value;
  switch (term.kind) {
    case Term::Kind::word: {
      std::string numeral;
      for (const char byte : puzzle.text_of(term)) numeral += digit_symbols[digits[Puzzle::letter_of(byte)]];
      if (numeral.size() > 1 && numeral[0] == '0') throw WrongResult("the word ", numeral, " starts with 0");
      return mpz_class(numeral, puzzle.base);
    }
    case Term::Kind::constant:
      return mpz_class(std::string(puzzle.text_of(term)), 10);
    case Term::Kind::add:
      return earlier[term.first] + earlier[term.second];
    case Term::Kind::subtract:
      return earlier[term.first] - earlier[term.second];
    case Term::Kind::multiply:
      return earlier[term.first] * earlier[term.second];
    case Term::Kind::divide:
      if (earlier[term.second] == 0 || earlier[term.first] % earlier[term.second] != 0)
        throw WrongResult("a division is by 0, or leaves a remainder");
      return earlier[term.first] / earlier[term.second];
    case Term::Kind::negate:
      return -earlier[term.first];
    case Term::Kind::power:
      mpz_pow_ui(value.get_mpz_t(), earlier[term.first].get_mpz_t(), term.second);
  }
  return value;
}

}  // namespace

Checked Family::check(const Puzzle& puzzle, const Json& row) const {
  if (!claims_solution(row, "digits")) return Checked::nothing;
  const std::vector<int> digits = read_digits(puzzle, row["digits"]);
  std::vector<mpz_class> values;
  values.reserve(puzzle.terms.size());
  for (const Term& term : puzzle.terms) values.push_back(value_of(puzzle, term, digits, values));
  for (const Equation& equation : puzzle.equations) {
    if (values[equation.left] != values[equation.right]) {
      throw WrongResult("one side is ", excerpt(values[equation.left].get_str(puzzle.base)),
                        " and the other ", excerpt(values[equation.right].get_str(puzzle.base)));
    }
  }
  return Checked::solution;
}

std::string Family::canonical(const Puzzle& puzzle, const Json& row) const {
  const std::vector<int> digits = read_digits(puzzle, row["digits"]);
  return {digits.begin(), digits.end()};
}

}  // namespace brood::alphametic
