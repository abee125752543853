#include "engine/families/alphametic/linear.hpp"

#include <cstdlib>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"

namespace brood::alphametic {
namespace {

// 10,000 such factors, times a digit, stay far below 2^63.
constexpr std::int64_t largest_factor = std::int64_t{1} << 40;

std::optional<std::int64_t> if_small(Int128 value) {
  if (value < -largest_factor || value > largest_factor) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

// The value of a term that holds no letter, if it is small; `known` has those of the terms before it.
std::optional<std::int64_t> small_value(const Puzzle& puzzle, const Term& term,
                                        const std::vector<std::optional<std::int64_t>>& known) {
  if (term.kind == Term::Kind::word) return std::nullopt;
  if (term.kind == Term::Kind::constant) {
    const auto value = as_number<std::int64_t>(puzzle.text_of(term));
    return value ? if_small(*value) : std::nullopt;
  }
  if (!known[term.first]) return std::nullopt;
  const Int128 first = *known[term.first];
  if (term.kind == Term::Kind::negate) return if_small(-first);
  if (term.kind == Term::Kind::power) {
    std::optional<std::int64_t> power = 1;
    for (std::uint32_t done = 0; done < term.second && power; ++done) power = if_small(*power * first);
    return power;
  }
  if (!known[term.second]) return std::nullopt;
  const Int128 second = *known[term.second];
  if (term.kind == Term::Kind::divide)
    return second != 0 && first % second == 0 ? if_small(first / second) : std::nullopt;
  return if_small(term.kind == Term::Kind::add        ? first + second
                  : term.kind == Term::Kind::subtract ? first - second
                                                      : first * second);
}

}  // namespace

std::optional<Linear> as_linear(const Puzzle& puzzle, const Equation& equation) {
  std::vector<std::optional<std::int64_t>> known(equation.right + 1);
  for (std::uint32_t index = equation.begin; index <= equation.right; ++index) {
    known[index] = small_value(puzzle, puzzle.terms[index], known);
    // A division must come out even, also where its quotient is then multiplied by 0.
    if (!known[index] && puzzle.terms[index].kind == Term::Kind::divide) return std::nullopt;
  }

  // Each term hands its factor down to its operands.
  Linear linear;
  linear.addends.reserve(equation.right - equation.begin);
  std::vector<std::int64_t> factors(equation.right + 1);
  factors[equation.left] = 1;
  factors[equation.right] = -1;
  for (std::uint32_t index = equation.right + 1; index-- > equation.begin;) {
    const Term& term = puzzle.terms[index];
    const std::int64_t factor = factors[index];
    if (factor == 0) continue;
    if (known[index]) {
      const auto constant = if_small(linear.constant + Int128{factor} * *known[index]);
      if (!constant) return std::nullopt;
      linear.constant = *constant;
    } else if (term.kind == Term::Kind::word) {
      linear.addends.push_back({factor, puzzle.text_of(term)});
    } else if (term.kind == Term::Kind::negate) {
      factors[term.first] = -factor;
    } else if (term.kind == Term::Kind::add || term.kind == Term::Kind::subtract) {
      factors[term.first] = factor;
      factors[term.second] = term.kind == Term::Kind::add ? factor : -factor;
    } else if (term.kind == Term::Kind::multiply && (known[term.first] || known[term.second])) {
      const bool first_known = known[term.first].has_value();
      const auto scaled = if_small(Int128{factor} * *known[first_known ? term.first : term.second]);
      if (!scaled) return std::nullopt;
      factors[first_known ? term.second : term.first] = *scaled;
    } else {
      return std::nullopt;
    }
  }
  return linear;
}

std::optional<Weights> as_weights(const Linear& linear, int base) {
  Weights weights;
  weights.constant = linear.constant;
  // Each place of each word takes its most from what is left of 2^61.
  std::int64_t room = ((std::int64_t{1} << 61) - std::abs(linear.constant)) / base;
  for (const auto& [factor, word] : linear.addends) {
    std::int64_t place = factor;
    for (auto letter = word.rbegin(); letter != word.rend(); ++letter, place *= base) {
      room -= std::abs(place);
      if (room <= 0) return std::nullopt;
      weights.of_letter[Puzzle::letter_of(*letter)] += place;
    }
  }
  return weights;
}

}  // namespace brood::alphametic
