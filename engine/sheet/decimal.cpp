#include "engine/sheet/decimal.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::sheet {
namespace {

using namespace std::string_view_literals;

// The last three are the euro, pound and yen signs of Windows-1252.
constexpr std::array currencies = {"US$"sv, "R$"sv,  "$"sv,   "€"sv,   "£"sv,    "¥"sv,    "￥"sv,  "₹"sv,
                                   "₩"sv,   "₽"sv,   "₺"sv,   "₪"sv,   "zł"sv,   "Kč"sv,   "kr"sv,  "USD"sv,
                                   "EUR"sv, "GBP"sv, "CHF"sv, "JPY"sv, "\x80"sv, "\xa3"sv, "\xa5"sv};
// Plain, no-break, narrow no-break and thin spaces, and the no-break space of Windows-1252.
constexpr std::array spaces = {" "sv, "\u00a0"sv, "\u202f"sv, "\u2009"sv, "\xa0"sv};
constexpr std::array apostrophes = {"'"sv, "’"sv};
constexpr std::array minus_signs = {"-"sv, "−"sv};

template <std::size_t size>
std::string_view take_prefix(std::string_view& text, const std::array<std::string_view, size>& prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    return prefix;
  }
  return {};
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

bool times_ten(std::int64_t& number, int times) {
  for (; times > 0 && number != 0; --times) {
    if (__builtin_mul_overflow(number, 10, &number)) return false;
  }
  return true;
}

// The digits from `first` on as a fraction, in units of 10^-remainder_places, rounded up. There are zeros
// before the first digit.
std::int64_t fraction_from(std::string_view digits, std::ptrdiff_t first) {
  std::int64_t fraction = 0;
  for (std::ptrdiff_t place = first; place < first + remainder_places; ++place)
    fraction = 10 * fraction + (place >= 0 && place < std::ssize(digits) ? digits[place] - '0' : 0);
  const std::size_t rest = std::max<std::ptrdiff_t>(first + remainder_places, 0);
  return fraction + (digits.find_first_not_of('0', rest) == digits.npos ? 0 : 1);
}

}  // namespace

bool starts_with_number(std::string_view line) {
  if (line.starts_with('-') || line.starts_with('+')) line.remove_prefix(1);
  if (line.starts_with('.')) line.remove_prefix(1);
  return !line.empty() && is_digit(line[0]);
}

Text& operator<<(Text& out, Decimal number) {
  for (; number.places > 0 && number.digits % 10 == 0; --number.places) number.digits /= 10;
  if (number.places == 0) return out << number.digits;
  std::string digits = concat(number.digits < 0 ? -number.digits : number.digits);
  digits.insert(0, std::max<std::ptrdiff_t>(number.places + 1 - std::ssize(digits), 0), '0');
  return out << (number.digits < 0 ? "-" : "") << digits.insert(digits.size() - number.places, ".");
}

Decimal read_decimal(std::string_view word, int decimals, std::string_view what, const char* where,
                     std::string_view written) {
  Decimal number;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number.digits);
  if (error == std::errc() && end == word.data() + word.size() && number.digits != INT64_MIN) return number;

  if (written.empty()) written = word;
  std::string_view rest = word, fraction;
  const bool negative = take_sign(rest);
  const std::string_view whole = take_digits(rest);
  if (rest.starts_with('.')) fraction = take_digits(rest = rest.substr(1));
  std::ptrdiff_t places = std::ssize(fraction);
  if (rest.size() > 1 && to_lower(rest[0]) == 'e' && is_digit(rest.back())) {
    const bool smaller = take_sign(rest = rest.substr(1));
    std::ptrdiff_t exponent = 0;
    for (const char digit : take_digits(rest))
      exponent = std::min<std::ptrdiff_t>(10 * exponent + (digit - '0'), 1 << 30);
    places += smaller ? exponent : -exponent;
  }
  if (!rest.empty() || whole.size() + fraction.size() == 0)
    throw BadRecord(where, "expected a number for ", what, ", not ", excerpt(written));

  std::string digits = concat(whole, fraction);
  bool round_up = false;
  number = {};
  if (decimals != no_rounding && places > decimals) {
    const std::ptrdiff_t kept = std::ssize(digits) - (places - decimals);
    round_up = kept >= 0 && digits[kept] >= '5';
    number.remainder = fraction_from(digits, kept) - (round_up ? remainder_unit : 0);
    digits.resize(std::max<std::ptrdiff_t>(kept, 0));
    places = decimals;
  }
  for (; !round_up && digits.ends_with('0'); --places) digits.pop_back();
  if (digits.empty() && !round_up) return number;
  const bool fits =
      (digits.empty() ||
       std::from_chars(digits.data(), digits.data() + digits.size(), number.digits).ec == std::errc()) &&
      !__builtin_add_overflow(number.digits, round_up ? 1 : 0, &number.digits) &&
      times_ten(number.digits, static_cast<int>(-places));
  if (!fits || places > most_places) {
    throw BadRecord(where, what, ' ', excerpt(written), " is past the limit of ",
                    fits ? concat(most_places, " decimals") : "2^63 in its digits",
                    places > 0 ? "; --decimals N rounds" : "");
  }
  return {negative ? -number.digits : number.digits, static_cast<int>(std::max<std::ptrdiff_t>(places, 0)),
          number.remainder};
}

std::int64_t read_copies(std::string_view word, bool may_be_endless, std::string_view what, const char* where,
                         std::string_view written) {
  if (may_be_endless && (equals_word(word, "inf") || equals_word(word, "infinity") || word == "∞"))
    return INT64_MAX;
  const Decimal copies = read_decimal(word, no_rounding, what, where, written);
  if (copies.places != 0 || copies.digits < 0)
    throw BadRecord(where, "expected a whole number from 0 for ", what, ", not ",
                    excerpt(written.empty() ? word : written));
  return copies.digits;
}

std::int64_t Column::align(Decimal number, const char* where) {
  std::int64_t digits = number.digits;
  bool fits = times_ten(digits, places - number.places);
  if (number.places > places) {
    for (std::int64_t& earlier : numbers) fits = fits && times_ten(earlier, number.places - places);
    places = number.places;
  }
  if (!fits) {
    throw BadRecord(where, "with ", places, " decimals, a number in the column of ", number,
                    " is past the limit of 2^63; --decimals N rounds");
  }
  return digits;
}

std::optional<std::int64_t> scaled_down(Decimal number, int places) {
  for (; number.places > places; --number.places)
    number.digits = number.digits / 10 - (number.digits % 10 < 0 ? 1 : 0);
  return times_ten(number.digits, places - number.places) ? std::optional(number.digits) : std::nullopt;
}

Amount::Amount(std::string_view cell) {
  // Accountants put a loss in brackets.
  negative = cell.starts_with('(') && cell.ends_with(')');
  if (negative) cell = cell.substr(1, cell.size() - 2);
  const auto take_spaces = [&] {
    const std::size_t size = cell.size();
    while (!take_prefix(cell, spaces).empty()) continue;
    return cell.size() != size;
  };
  bool dash = false;
  const auto take_minus = [&] { dash = dash || (!negative && !take_prefix(cell, minus_signs).empty()); };
  take_minus();
  currency = take_prefix(cell, currencies);
  take_spaces();
  take_minus();
  while (!cell.empty()) {
    const bool parted = take_spaces() || !take_prefix(cell, apostrophes).empty();
    if (currency.empty() && std::ranges::find(currencies, cell) != currencies.end()) {
      currency = cell;
      break;
    }
    if (cell.empty()) break;
    if (parted) body += ' ';
    body += cell.front();
    cell.remove_prefix(1);
  }
  // They write zero as a dash beside the currency sign. A dash alone may as well mean "unknown".
  if (dash && body.empty() && !currency.empty()) {
    body = "0";
  } else if (dash) {
    negative = true;
  }
}

bool Amount::reads_two_ways() const {
  const std::size_t mark = body.find_first_of(".,");
  return mark >= 1 && mark <= 3 && body.size() == mark + 4 && body[0] != '0' &&
         std::ranges::count_if(body, is_digit) == std::ssize(body) - 1;
}

Mark Amount::shown_mark() const {
  const std::size_t last = body.find_last_of(".,");
  if (last == std::string::npos || reads_two_ways()) return Mark::automatic;
  const bool repeated = body.find(body[last]) != last;
  return (body[last] == '.') != repeated ? Mark::point : Mark::comma;
}

std::optional<std::string> Amount::plain(Mark mark) const {
  const char decimal = mark == Mark::comma ? ',' : '.';
  const std::size_t whole = std::min(body.find(decimal), body.size());
  std::string digits = negative ? "-" : "";
  std::size_t run = 0, groups = 0;
  for (const char c : std::string_view(body).substr(0, whole)) {
    if (c != ' ' && c != '.' && c != ',') {
      digits += c;
      ++run;
      continue;
    }
    // India groups by two before the last three.
    if (run > 3 || run < (groups++ == 0 ? 1 : 2) || body[0] == '0') return std::nullopt;
    run = 0;
  }
  if (groups != 0 && run != 3) return std::nullopt;
  return whole == body.size() ? digits : concat(digits, '.', std::string_view(body).substr(whole + 1));
}

}  // namespace brood::sheet
