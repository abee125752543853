#include "engine/families/common/options.hpp"

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood {

void OptionTable::flag(std::string names, std::string help, bool& target) {
  add({std::move(names), "", std::move(help), [&target](std::string_view) { target = true; }});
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
