#include "engine/families/common/options.hpp"

#include <charconv>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood {

void OptionTable::flag(std::string names, std::string help, bool& target) {
  add({std::move(names), "", std::move(help), [&target](std::string_view) { target = true; }});
}

void OptionTable::share(std::string names, std::string help, double& target) {
  add({std::move(names), "SHARE", std::move(help), [&target](std::string_view word) {
         const auto [end, fault] = std::from_chars(word.begin(), word.end(), target);
         const std::string_view unit(end, word.end());
         if (unit == "%") target /= 100;
         if (fault != std::errc() || (!unit.empty() && unit != "%") || !(target >= 0 && target <= 1))
           throw FatalError("expected a share from 0 to 1, as 0.05 or 5%, not ", excerpt(word));
       }});
}

std::uint64_t OptionTable::parse_number(std::string_view word, std::uint64_t least, std::uint64_t most) {
  const auto number = as_number(word);
  if (!number || *number < least || *number > most) {
    throw FatalError("expected a whole number from ", least, " to ", most, ", not ", excerpt(word));
  }
  return *number;
}

std::size_t OptionTable::parse_choice(std::string_view word, const std::vector<std::string_view>& words) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (equals_word(word, words[index])) return index;
  }
  throw FatalError("expected ", join(words), ", not ", excerpt(word));
}

std::string OptionTable::join(const std::vector<std::string_view>& words) {
  Text joined;
  for (const std::string_view word : words) joined << (joined.empty() ? "" : "|") << word;
  return std::string(joined.view());
}

}  // namespace brood
