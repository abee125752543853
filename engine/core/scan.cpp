#include "engine/core/scan.hpp"

#include "engine/core/errors.hpp"

namespace brood {

std::uint64_t whole_number(std::string_view word, std::uint64_t most, std::string_view what) {
  const char* where = word.data();
  if (word.empty()) throw BadRecord(where, what, " is missing");
  const auto number = as_number(word);
  if (number && *number <= most) return *number;
  if (!std::ranges::all_of(word, is_digit))
    throw BadRecord(where, what, " must be a whole number, 0 or more, not ", excerpt(word));
  throw BadRecord(where, what, ' ', excerpt(word), " is past the limit of ", most);
}

}  // namespace brood
