#include "engine/families/alphametic/filters.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace brood::alphametic {
namespace {

std::int64_t floor_of(std::int64_t value, int divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

// Ranges are doubles. Each is widened after its operation by far more than rounding can have cost: a
// constant's 3,000 digits take 6,000 roundings of 2^-53.
constexpr double rounding_margin = 0x1p-36;
// Past this a range is taken for unbounded, so that no product overflows or is undefined.
constexpr double largest_tracked = 0x1p500;

template <class Number, class Multiply>
Number power_of(Number base, std::uint32_t exponent, const Multiply& multiply) {
  Number power = 1;
  for (; exponent != 0; exponent /= 2, base = multiply(base, base)) {
    if (exponent % 2 == 1) power = multiply(power, base);
  }
  return power;
}

}  // namespace

ColumnFilter::ColumnFilter(const Linear& linear, int base) : constant_(linear.constant), base_(base) {
  std::size_t columns = 0;
  for (const auto& addend : linear.addends) columns = std::max(columns, addend.word.size());
  for (std::size_t column = 0; column < columns; ++column) {
    std::array<std::int64_t, largest_base> factors{};
    for (const auto& [factor, word] : linear.addends) {
      if (column < word.size()) factors[Puzzle::letter_of(word[word.size() - 1 - column])] += factor;
    }
    for (int letter = 0; letter < largest_base; ++letter) {
      if (factors[letter] != 0) entries_.push_back({factors[letter], letter});
    }
    column_ends_.push_back(entries_.size());
  }
}

bool ColumnFilter::may_hold(const DigitRanges& digits) const {
  std::int64_t least = constant_;
  std::int64_t most = constant_;
  std::size_t next = 0;
  for (const std::size_t end : column_ends_) {
    for (; next < end; ++next) {
      const auto [factor, letter] = entries_[next];
      least += factor * (factor > 0 ? digits.least : digits.most)[letter];
      most += factor * (factor > 0 ? digits.most : digits.least)[letter];
    }
    // The column and the carry into it come to a whole multiple of the base, which is the next carry.
    least = -floor_of(-least, base_);
    most = floor_of(most, base_);
    if (least > most) return false;
  }
  return least <= 0 && most >= 0;
}

void ColumnFilter::list_tests(std::vector<Mask>& tests) const {
  Mask so_far = 0;
  std::size_t next = 0;
  for (const std::size_t end : column_ends_) {
    Mask column = 0;
    std::int64_t carries = 0;
    for (; next < end; ++next) {
      column |= Mask{1} << entries_[next].letter;
      carries += std::abs(entries_[next].factor);
    }
    tests.push_back(so_far |= column);
    // Alone, a column rejects little unless its carry has few values.
    if (2 * carries <= base_) tests.push_back(column);
  }
}

ValueFilter::ValueFilter(const Puzzle& puzzle, const Equation& equation)
    : puzzle_(&puzzle),
      equation_(equation),
      endings_(equation.right - equation.begin + 1),
      ranges_(endings_.size()) {
  for (std::uint64_t modulus = puzzle.base; modulus >> 32 == 0; modulus *= puzzle.base)
    ending_letters_.push_back(0);
  for (std::uint32_t index = equation.begin; index <= equation.right; ++index) {
    const Term& term = puzzle.terms[index];
    cost_ += term.kind <= Term::Kind::constant ? term.second : 1;
    if (term.kind == Term::Kind::divide) denominators_.resize(endings_.size());
    if (term.kind != Term::Kind::word) continue;
    std::size_t place = term.second;
    for (const char byte : puzzle.text_of(term)) {
      const Mask letter = Mask{1} << Puzzle::letter_of(byte);
      letters_ |= letter;
      for (std::size_t length = --place; length < ending_letters_.size(); ++length)
        ending_letters_[length] |= letter;
    }
  }
}

void ValueFilter::list_tests(std::vector<Mask>& tests) const {
  tests.insert(tests.end(), ending_letters_.begin(), ending_letters_.end());
  tests.push_back(letters_);
}

bool ValueFilter::may_hold(const DigitRanges& digits, Mask known, int latest) {
  // Nothing new is known of an equation that lacks the letter. One of constants is tested with the first.
  const Mask news = Mask{1} << latest;
  if (letters_ == 0 ? known != news : (letters_ & news) == 0) return true;
  std::uint32_t length = 0;
  while (length < ending_letters_.size() && (ending_letters_[length] & ~known) == 0) ++length;
  if (length > 0 && (ending_letters_[length - 1] & news) != 0 && !endings_agree(digits, length)) return false;
  return ranges_overlap(digits) && ((letters_ & ~known) != 0 || holds_exactly(digits));
}

bool ValueFilter::endings_agree(const DigitRanges& digits, std::uint32_t length) {
  const std::uint64_t modulus = power_of<std::uint64_t>(puzzle_->base, length, std::multiplies());
  const auto times = [modulus](std::uint64_t a, std::uint64_t b) { return a * b % modulus; };
  const auto ending = [&](std::uint32_t term) { return endings_[term - equation_.begin]; };
  for (std::uint32_t index = equation_.begin; index <= equation_.right; ++index) {
    const Term& term = puzzle_->terms[index];
    std::uint64_t value = 0;
    switch (term.kind) {
      case Term::Kind::word:
        for (const char byte : puzzle_->text_of(term).substr(term.second - std::min(length, term.second))) {
          value = value * puzzle_->base + digits.least[Puzzle::letter_of(byte)];
        }
        break;
      case Term::Kind::constant:
        for (const char digit : puzzle_->text_of(term)) value = (value * 10 + (digit - '0')) % modulus;
        break;
      case Term::Kind::add:
        value = (ending(term.first) + ending(term.second)) % modulus;
        break;
      case Term::Kind::subtract:
        value = (ending(term.first) + modulus - ending(term.second)) % modulus;
        break;
      case Term::Kind::multiply:
        value = times(ending(term.first), ending(term.second));
        break;
      case Term::Kind::divide:
        break;
      case Term::Kind::negate:
        value = (modulus - ending(term.first)) % modulus;
        break;
      case Term::Kind::power:
        value = power_of(ending(term.first), term.second, times);
        break;
    }
    endings_[index - equation_.begin] = value;
    if (!denominators_.empty()) carry_denominator(term, index, modulus);
  }
  if (denominators_.empty()) return ending(equation_.left) == ending(equation_.right);
  return times(ending(equation_.left), denominators_.back()) ==
         times(ending(equation_.right), denominators_[equation_.left - equation_.begin]);
}

// Sets the term's denominator, and mends its numerator where the operands' denominators bear on that.
void ValueFilter::carry_denominator(const Term& term, std::uint32_t index, std::uint64_t modulus) {
  const auto times = [modulus](std::uint64_t a, std::uint64_t b) { return a * b % modulus; };
  std::uint64_t& numerator = endings_[index - equation_.begin];
  std::uint64_t& denominator = denominators_[index - equation_.begin] = 1;
  if (term.kind <= Term::Kind::constant) return;
  denominator = denominators_[term.first - equation_.begin];
  if (term.kind == Term::Kind::power) denominator = power_of(denominator, term.second, times);
  if (term.kind == Term::Kind::power || term.kind == Term::Kind::negate) return;
  const std::uint64_t above = endings_[term.second - equation_.begin];
  const std::uint64_t below = denominators_[term.second - equation_.begin];
  const std::uint64_t first = times(endings_[term.first - equation_.begin], below);
  const std::uint64_t second = times(above, denominator);
  if (term.kind == Term::Kind::add) numerator = (first + second) % modulus;
  if (term.kind == Term::Kind::subtract) numerator = (first + modulus - second) % modulus;
  if (term.kind == Term::Kind::divide) numerator = first;
  denominator = term.kind == Term::Kind::divide ? second : times(denominator, below);
}

bool ValueFilter::ranges_overlap(const DigitRanges& digits) {
  for (std::uint32_t index = equation_.begin; index <= equation_.right; ++index) {
    const auto [least, most] = range_of(puzzle_->terms[index], digits);
    if (!(least > -largest_tracked && most < largest_tracked)) return true;
    ranges_[index - equation_.begin] = {least - std::abs(least) * rounding_margin,
                                        most + std::abs(most) * rounding_margin};
  }
  const Range& left = ranges_[equation_.left - equation_.begin];
  const Range& right = ranges_.back();
  return left.least <= right.most && right.least <= left.most;
}

ValueFilter::Range ValueFilter::range_of(const Term& term, const DigitRanges& digits) const {
  Range range{0, 0};
  if (term.kind == Term::Kind::word) {
    for (const char byte : puzzle_->text_of(term)) {
      range.least = range.least * puzzle_->base + digits.least[Puzzle::letter_of(byte)];
      range.most = range.most * puzzle_->base + digits.most[Puzzle::letter_of(byte)];
    }
    return range;
  }
  if (term.kind == Term::Kind::constant) {
    for (const char digit : puzzle_->text_of(term)) range.least = range.least * 10 + (digit - '0');
    return {range.least, range.least};
  }
  const Range& a = ranges_[term.first - equation_.begin];
  if (term.kind == Term::Kind::negate) return {-a.most, -a.least};
  if (term.kind == Term::Kind::power) {
    const double low = power_of(a.least, term.second, std::multiplies());
    const double high = power_of(a.most, term.second, std::multiplies());
    // A power is monotonic on each side of 0.
    return {std::min({low, high, a.least < 0 && a.most > 0 ? 0.0 : low}), std::max(low, high)};
  }
  const Range& b = ranges_[term.second - equation_.begin];
  if (term.kind == Term::Kind::add) return {a.least + b.least, a.most + b.most};
  if (term.kind == Term::Kind::subtract) return {a.least - b.most, a.most - b.least};
  if (term.kind == Term::Kind::divide) {
    // A divisor is a whole number other than 0, so no quotient is larger than its dividend.
    const double size = std::max(-a.least, a.most);
    if (b.least < 0.5 && b.most > -0.5) return {a.least >= 0 && b.least >= 0 ? 0 : -size, size};
    const auto [least, most] =
        std::minmax({a.least / b.least, a.least / b.most, a.most / b.least, a.most / b.most});
    return {least, most};
  }
  const auto [least, most] =
      std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
  return {least, most};
}

bool ValueFilter::holds_exactly(const DigitRanges& digits) const {
  // Operands come just before their use, so a stack serves; it ends with the two sides.
  std::vector<mpz_class> stack;
  for (std::uint32_t index = equation_.begin; index <= equation_.right; ++index) {
    const Term& term = puzzle_->terms[index];
    if (term.kind == Term::Kind::word) {
      mpz_class& value = stack.emplace_back();
      for (const char byte : puzzle_->text_of(term)) {
        value = value * puzzle_->base + digits.least[Puzzle::letter_of(byte)];
      }
    } else if (term.kind == Term::Kind::constant) {
      stack.emplace_back(std::string(puzzle_->text_of(term)), 10);
    } else if (term.kind == Term::Kind::negate) {
      stack.back() = -stack.back();
    } else if (term.kind == Term::Kind::power) {
      mpz_pow_ui(stack.back().get_mpz_t(), stack.back().get_mpz_t(), term.second);
    } else {
      mpz_class& first = stack[stack.size() - 2];
      if (term.kind == Term::Kind::add) first += stack.back();
      if (term.kind == Term::Kind::subtract) first -= stack.back();
      if (term.kind == Term::Kind::multiply) first *= stack.back();
      if (term.kind == Term::Kind::divide) {
        if (stack.back() == 0 || first % stack.back() != 0) return false;
        first /= stack.back();
      }
      stack.pop_back();
    }
  }
  return stack[0] == stack[1];
}

}  // namespace brood::alphametic
