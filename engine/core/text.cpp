#include "engine/core/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>

namespace brood {
namespace {

// Moves `length` bytes from the front of `text` to `out`; for a length of 0, one byte in hexadecimal.
void move_or_escape(std::string_view& text, std::size_t length, Text& out) {
  constexpr std::string_view hex = "0123456789abcdef";
  const auto byte = static_cast<std::uint8_t>(text.front());
  if (length == 0) out << "\\x" << hex[byte / 16] << hex[byte % 16];
  out << text.substr(0, length);
  text.remove_prefix(std::max<std::size_t>(length, 1));
}

}  // namespace

Text& Text::operator<<(Int128 number) {
  if (number < 0) *this << '-';
  Uint128 rest = number < 0 ? -static_cast<Uint128>(number) : static_cast<Uint128>(number);
  const std::size_t start = size_;
  do {
    *this << static_cast<char>('0' + rest % 10);
    rest /= 10;
  } while (rest != 0);
  std::reverse(data() + start, data() + size_);
  return *this;
}

Text& Text::operator<<(Fixed number) {
  const std::size_t longest = 320 + number.decimals;
  char* start = extend(longest);
  size_ = std::to_chars(start, start + longest, number.value, std::chars_format::fixed, number.decimals).ptr -
          data();
  return *this;
}

void Text::grow(std::size_t count) {
  capacity_ = std::max({size_ + count, 2 * capacity_, std::size_t{256}});
  auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
  if (size_ != 0) std::memcpy(larger.get(), bytes_.get(), size_);
  bytes_ = std::move(larger);
}

std::size_t character_length(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  return length < 0 ? 0 : length;
}

std::string escape_controls(std::string_view text, Colours colours) {
  Text shown;
  while (!text.empty()) {
    std::size_t length = text[0] == '\n' || text[0] == '\t' ? 1 : printable_length(text);
    if (colours == Colours::keep && text.starts_with("\x1b[")) {
      const std::size_t end = text.find_first_not_of("0123456789;", 2);
      if (end != std::string_view::npos && text[end] == 'm') length = end + 1;
    }
    move_or_escape(text, length, shown);
  }
  return std::string(shown.view());
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  Text shown;
  while (!text.empty() && shown.size() < longest) {
    // These would look like a space, or like nothing.
    const bool unseen =
        text.starts_with("\u00a0") || text.starts_with("\u200b") || text.starts_with("\ufeff");
    move_or_escape(text, unseen ? 0 : printable_length(text), shown);
  }
  return concat('\'', shown.view(), text.empty() ? "'" : "...'");
}

}  // namespace brood
