#include "engine/families/alphametic/grammar.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::alphametic {
namespace {

constexpr int deepest_nesting = 100;

class Grammar {
 public:
  Grammar(std::span<const Token> tokens, bool spaced_words, Puzzle& puzzle)
      : next_(tokens.data()),
        spaced_words_(spaced_words),
        puzzle_(puzzle),
        digit_bits_(std::log2(puzzle.base)) {}

  void system() {
    do {
      chain();
    } while (accept(Token::Kind::also, " && "));
    if (next_->kind != Token::Kind::end) reject_after_value();
  }

 private:
  // A term, and the most bits that its value can have.
  struct Value {
    std::uint32_t term;
    double bits;
  };

  void chain() {
    auto begin = static_cast<std::uint32_t>(puzzle_.terms.size());
    std::uint32_t left = sum().term;
    if (next_->kind == Token::Kind::end || next_->kind == Token::Kind::also) fail("the equation has no '='");
    if (next_->kind != Token::Kind::equals) reject_after_value();
    while (accept(Token::Kind::equals, " = ")) {
      const std::uint32_t right = sum().term;
      puzzle_.equations.push_back({begin, left, right});
      begin = left + 1;
      left = right;
    }
  }

  Value sum() {
    Value total = product();
    double widest = total.bits;
    for (int operands = 2;; ++operands) {
      const bool plus = accept(Token::Kind::plus, " + ");
      if (!plus && !accept(Token::Kind::minus, " - ")) return total;
      const Value more = product();
      widest = std::max(widest, more.bits);
      total = add_term({plus ? Term::Kind::add : Term::Kind::subtract, total.term, more.term},
                       widest + std::ilogb(operands) + 1);
    }
  }

  Value product() {
    Value total = factor();
    while (true) {
      const bool times = accept(Token::Kind::times, " * ");
      if (!times && !accept(Token::Kind::divide, " / ")) return total;
      const Value more = factor();
      total = add_term({times ? Term::Kind::multiply : Term::Kind::divide, total.term, more.term},
                       total.bits + (times ? more.bits : 0));
    }
  }

  Value factor() {
    if (++depth_ > deepest_nesting) fail("brackets and signs nest past the limit of ", deepest_nesting);
    Value value{};
    if (accept(Token::Kind::minus, "-")) {
      value = factor();
      value = add_term({Term::Kind::negate, value.term, value.term}, value.bits);
    } else {
      value = operand();
      if (accept(Token::Kind::power, " ^ ")) value = raise(value);
    }
    --depth_;
    return value;
  }

  Value raise(Value base) {
    if (next_->kind != Token::Kind::number) fail("a power must be a constant, not ", shown());
    const auto exponent = static_cast<std::uint32_t>(whole_number(next_->text, most_value_bits, "the power"));
    puzzle_.shape += next_++->text;
    if (next_->kind == Token::Kind::power) fail("a power of a power needs brackets");
    return add_term({Term::Kind::power, base.term, exponent}, std::max(base.bits * exponent, 1.0));
  }

  Value operand() {
    const auto start = static_cast<std::uint32_t>(puzzle_.shape.size());
    if (next_->kind == Token::Kind::word) return word(start);
    if (next_->kind == Token::Kind::number) {
      const auto length = static_cast<std::uint32_t>(next_->text.size());
      puzzle_.shape += next_++->text;
      return add_term({Term::Kind::constant, start, length}, length * std::numbers::ln10 / std::numbers::ln2);
    }
    const Token& open = *next_;
    if (!accept(Token::Kind::open, "(")) fail("expected a word or a number, not ", shown());
    const Value inside = sum();
    if (next_->kind == Token::Kind::word || next_->kind == Token::Kind::number) reject_after_value();
    if (!accept(Token::Kind::close, ")")) throw BadRecord(open.text.data(), "a bracket '(' is never closed");
    return inside;
  }

  Value word(std::uint32_t start) {
    const Token& first = *next_;
    do {
      for (std::string_view rest = next_++->text; !rest.empty();) {
        puzzle_.shape += static_cast<char>(Puzzle::first_letter_byte + index_of(take_letter(rest)));
      }
    } while (spaced_words_ && next_->kind == Token::Kind::word);
    const auto length = static_cast<std::uint32_t>(puzzle_.shape.size()) - start;
    if (length > longest_word) {
      throw BadRecord(first.text.data(), "a word of ", length, " letters is past the limit of ",
                      longest_word);
    }
    if (length > 1) puzzle_.leading |= Mask{1} << Puzzle::letter_of(puzzle_.shape[start]);
    return add_term({Term::Kind::word, start, length}, length * digit_bits_);
  }

  int index_of(char32_t letter) {
    const auto index = static_cast<int>(std::ranges::find(puzzle_.letters, letter) - puzzle_.letters.begin());
    if (index > puzzle_.base) return puzzle_.base;
    if (index == puzzle_.letter_count()) puzzle_.letters.push_back(letter);
    return index;
  }

  Value add_term(Term term, double bits) {
    if (bits > most_value_bits) fail("a value can grow past the limit of ", most_value_bits, " bits");
    if (puzzle_.terms.size() == most_terms)
      fail("the words and operators are past the limit of ", most_terms);
    puzzle_.terms.push_back(term);
    return {static_cast<std::uint32_t>(puzzle_.terms.size() - 1), bits};
  }

  bool accept(Token::Kind kind, std::string_view printed) {
    if (next_->kind != kind) return false;
    ++next_;
    puzzle_.shape += printed;
    return true;
  }

  [[noreturn]] void reject_after_value() const {
    if (next_->kind == Token::Kind::close) fail("a bracket ')' closes nothing");
    fail("an operator is missing before ", shown());
  }

  std::string shown() const {
    return next_->kind == Token::Kind::end ? "the end of the line" : excerpt(next_->text);
  }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    throw BadRecord(next_->text.data(), parts...);
  }

  const Token* next_;
  bool spaced_words_;
  Puzzle& puzzle_;
  double digit_bits_;
  int depth_ = 0;
};

}  // namespace

void build_puzzle(std::span<const Token> tokens, bool spaced_words, int base, Puzzle& puzzle) {
  puzzle.base = base;
  puzzle.letters.clear();
  puzzle.leading = 0;
  puzzle.shape.clear();
  puzzle.terms.clear();
  puzzle.equations.clear();
  Grammar(tokens, spaced_words, puzzle).system();
  if (puzzle.letters.empty()) throw BadRecord(nullptr, "the equation has no letters");
}

}  // namespace brood::alphametic
