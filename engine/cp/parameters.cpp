#include "engine/cp/parameters.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <variant>

#include "engine/core/errors.hpp"

namespace brood::cp {
namespace {

struct ParameterRow {
  std::string_view name;
  std::variant<bool Parameters::*, std::uint64_t Parameters::*, double Parameters::*, Share Parameters::*>
      field;
  double least;
  double most;
  std::string_view meaning;
};

#define BROOD_PARAMETER_ROW(type, name, least, most, meaning, ...) \
  {#name, &Parameters::name, least, most, meaning},
constexpr ParameterRow parameter_rows[] = {BROOD_PARAMETERS(BROOD_PARAMETER_ROW)};
#undef BROOD_PARAMETER_ROW

std::string shortest(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}
std::string shortest(Share share) {
  return concat(shortest(share.alone), ',', shortest(share.even), ',', shortest(share.odd));
}

template <class Number>
void parse_value(const ParameterRow& row, std::string_view word, Number& target) {
  constexpr bool whole = std::is_integral_v<Number>;
  double number = 0;
  const auto [end, fault] = std::from_chars(word.begin(), word.end(), number);
  if (fault != std::errc() || end != word.end() || !(number >= row.least && number <= row.most) ||
      (whole && number != std::floor(number))) {
    throw FatalError(row.name, " takes a ", whole ? "whole " : "", "number from ", shortest(row.least),
                     " to ", shortest(row.most), ", not ", excerpt(word));
  }
  target = static_cast<Number>(number);
}

void parse_value(const ParameterRow& row, std::string_view word, Share& target) {
  const bool three = std::ranges::count(word, ',') == 2;
  for (double* part : {&target.alone, &target.even, &target.odd}) {
    parse_value(row, three ? word.substr(0, word.find(',')) : word, *part);
    if (three) word.remove_prefix(word.find(',') + 1);
  }
}

}  // namespace

void Parameters::set(std::string_view setting) {
  const std::size_t sign = setting.find('=');
  if (sign == std::string_view::npos) throw FatalError("expected NAME=VALUE, not ", excerpt(setting));
  const auto* row = std::ranges::find(parameter_rows, setting.substr(0, sign), &ParameterRow::name);
  if (row == std::end(parameter_rows))
    throw FatalError("no parameter is named ", excerpt(setting.substr(0, sign)),
                     "; 'brood fzn --params' lists them");
  std::visit([&](auto field) { parse_value(*row, setting.substr(sign + 1), this->*field); }, row->field);
}

std::string Parameters::describe() const {
  Text text;
  for (const ParameterRow& row : parameter_rows) {
    text << row.name << '=' << std::visit([&](auto field) { return shortest(this->*field); }, row.field)
         << "\n    " << row.meaning << " (" << shortest(row.least) << " to " << shortest(row.most) << ")\n";
  }
  return std::string(text.view());
}

}  // namespace brood::cp
