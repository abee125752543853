// Takes the words, numbers and signs of FlatZinc off a text, past spaces and comments. Throws Error.
#pragma once

#include <string_view>

#include "engine/flatzinc/program.hpp"

namespace brood::flatzinc {

class Lexer {
 public:
  explicit Lexer(std::string_view text);

  int line() const { return line_; }
  bool at_end() const { return rest_.empty(); }
  bool at_name() const { return !at_end() && starts_name(rest_[0]); }
  bool at_number() const;
  bool at(std::string_view sign) const { return rest_.starts_with(sign); }

  // These take the sign or keyword only if it is next.
  bool accept(std::string_view sign) {
    if (!at(sign)) return false;
    advance(sign.size());
    return true;
  }
  bool accept_word(std::string_view word);

  void expect(std::string_view sign) {
    if (!accept(sign)) unexpected(concat('\'', sign, '\''));
  }
  void expect_word(std::string_view word);
  std::string_view name();
  std::string_view next_name() const { return rest_.substr(0, name_length()); }
  // What stands between the quotes, with its escapes as they are.
  std::string_view string();
  // May lie just beyond the solver's range, as a bound may.
  Value integer();

  // A number with or without a point or an exponent.
  double real();
  bool at_real() const;  // It has one of the two.

  // Calls `known` with each annotation's name; if that returns false, the annotation is passed over.
  template <class Known>
  void read_annotations(const Known& known) {
    while (accept("::")) {
      if (at("\"")) {
        skip_token();
      } else if (!known(name())) {
        skip_arguments();
      }
    }
  }
  // Passes the arguments of an annotation, if it has any.
  void skip_arguments();
  // Passes everything up to and including the next ';'.
  void skip_item();
  // Passes a string, or else one character.
  void skip_token();

  [[noreturn]] void unexpected(std::string_view wanted) const;

 private:
  static bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
  std::size_t name_length() const;
  std::size_t string_length() const;
  void advance(std::size_t length);

  std::string_view rest_;
  int line_ = 1;
  int last_line_ = 1;  // Of the last token taken.
};

}  // namespace brood::flatzinc
