// A growing buffer for output, and for the text of messages.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace brood {

using Int128 = __int128;
using Uint128 = unsigned __int128;

// A number to print with this many decimals.
struct Fixed {
  double value;
  int decimals;
};

class Text {
 public:
  Text() = default;
  Text(Text&& other) noexcept { *this = std::move(other); }
  Text& operator=(Text&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }

  Text& operator<<(char c) {
    *extend(1) = c;
    return *this;
  }
  Text& operator<<(std::string_view text) {
    if (!text.empty()) std::memcpy(extend(text.size()), text.data(), text.size());
    return *this;
  }
  template <std::integral Integer>
  Text& operator<<(Integer number) {
    constexpr std::size_t longest = 20;
    char* start = extend(longest);
    size_ = std::to_chars(start, start + longest, number).ptr - bytes_.get();
    return *this;
  }
  Text& operator<<(Int128 number);
  Text& operator<<(Fixed number);

  // Appends `count` bytes for the caller to fill.
  char* extend(std::size_t count) {
    if (capacity_ - size_ < count) grow(count);
    size_ += count;
    return bytes_.get() + size_ - count;
  }
  void reserve(std::size_t more) {
    if (capacity_ - size_ < more) grow(more);
  }
  void truncate(std::size_t size) { size_ = size; }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  char* data() { return bytes_.get(); }
  std::string_view view() const { return {bytes_.get(), size_}; }

 private:
  void grow(std::size_t count);

  std::unique_ptr<char[]> bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

template <class... Parts>
std::string concat(const Parts&... parts) {
  Text text;
  (text << ... << parts);
  return std::string(text.view());
}

// A user's text for a message: in quotes, shortened, with control characters and stray bytes escaped.
std::string excerpt(std::string_view text);

// The length of the UTF-8 character that `text` starts with, or 0 if it is not valid.
std::size_t character_length(std::string_view text);

// The length of the control character (C0, DEL or C1), U+FFFE or U+FFFF that `text` starts with, or 0. A
// terminal may obey these, and XML forbids most of them.
constexpr std::size_t control_length(std::string_view text) {
  const auto byte = [&](std::size_t place) { return static_cast<unsigned char>(text[place]); };
  if (text.empty()) return 0;
  if (byte(0) < ' ' || byte(0) == 0x7f) return 1;
  if (byte(0) == 0xc2) return text.size() > 1 && byte(1) >= 0x80 && byte(1) < 0xa0 ? 2 : 0;
  return text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf") ? 3 : 0;
}

// As character_length, but also 0 for what control_length finds.
inline std::size_t printable_length(std::string_view text) {
  return control_length(text) != 0 ? 0 : character_length(text);
}

enum class Colours { escape, keep };

// The text with each byte that is not printable written as \xNN. Newlines and tabs stay, and so may the
// sequences that set a terminal's colours.
std::string escape_controls(std::string_view text, Colours colours = Colours::escape);

}  // namespace brood
