#include "engine/families/common/fields.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace brood {
namespace {

void write_csv_cell(Text& out, std::string_view text) {
  // Spreadsheets run a cell that starts with one of these, unless an apostrophe stands first.
  constexpr std::string_view formula_starts = "=+-@\t\r";
  const bool formula = text.size() > 1 && formula_starts.find(text[0]) != std::string_view::npos;
  if (!formula &&
      std::ranges::none_of(text, [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; })) {
    out << text;
    return;
  }
  out << (formula ? "\"'" : "\"");
  for (const char c : text) {
    if (c == '"') out << '"';
    out << c;
  }
  out << '"';
}

}  // namespace

void write_json_string(Text& out, std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  const auto plain = [](std::uint8_t c) { return c >= ' ' && c < 0x7f && c != '"' && c != '\\'; };
  out << '"';
  while (true) {
    const std::size_t run = std::ranges::find_if_not(text, plain) - text.begin();
    out << text.substr(0, run);
    text.remove_prefix(run);
    if (text.empty()) break;
    const auto byte = static_cast<std::uint8_t>(text.front());
    const std::size_t length = character_length(text);
    const auto last = static_cast<std::uint8_t>(text[std::max<std::size_t>(length, 1) - 1]);
    if (byte == '\n') {
      out << "\\n";
    } else if (control_length(text) == 3) {
      out << (last == 0xbe ? "\\ufffe" : "\\uffff");
    } else if (control_length(text) != 0) {
      out << "\\u00" << hex[last / 16] << hex[last % 16];
    } else if (byte >= 0x80) {
      out << (length == 0 ? "\\ufffd" : text.substr(0, length));
    } else {
      out << '\\' << text.front();
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  out << '"';
}

void Fields::open(std::string_view name) {
  if (json_) {
    out_ << (column_++ == 0 ? '{' : ',') << '"' << name << "\":";
    return;
  }
  for (; column_ < columns_.size() && columns_[column_] != name; ++column_) out_ << ',';
  if (column_ == columns_.size()) throw std::logic_error(concat("the field ", name, " is out of order"));
}

void Fields::text(std::string_view name, std::string_view value) {
  open(name);
  if (json_) {
    write_json_string(out_, value);
  } else {
    write_csv_cell(out_, value);
  }
}

void Fields::end_row() {
  if (json_) {
    out_ << '}';
  } else {
    for (; column_ + 1 < columns_.size(); ++column_) out_ << ',';
  }
  out_ << '\n';
  column_ = 0;
}

}  // namespace brood
