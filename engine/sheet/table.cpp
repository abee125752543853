#include "engine/sheet/table.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "engine/sheet/decimal.hpp"

namespace brood::sheet {
namespace {

// In a terminal's cells. A stray byte takes one.
std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &character);
    width += length > 0 ? utf8proc_charwidth(character) : 1;
    text.remove_prefix(length > 0 ? length : 1);
  }
  return width;
}

}  // namespace

std::string in_column(std::int64_t digits, int places) {
  std::string text = concat(Decimal{digits, places});
  if (places == 0) return text;
  if (text.find('.') == std::string::npos) text += '.';
  return text.append(places - (text.size() - text.find('.') - 1), '0');
}

std::string on_one_line(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (const std::size_t length = control_length(std::string_view(text).substr(at)))
      text.replace(at, length, " ");
  }
  return text;
}

void write_table(const Lines& lines, std::initializer_list<std::size_t> columns_of_words, Text& out) {
  constexpr std::size_t widest = 60;  // One long name must not widen every line.
  std::vector<std::size_t> widths;
  lines([&](const Cells& line) {
    widths.resize(std::max(widths.size(), line.size()));
    for (std::size_t column = 0; column < line.size(); ++column)
      widths[column] = std::max(widths[column], std::min(width_of(on_one_line(line[column])), widest));
  });
  lines([&](const Cells& line) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      const std::string cell = on_one_line(line[column]);
      const std::string padding(widths[column] - std::min(widths[column], width_of(cell)), ' ');
      const bool is_words = std::ranges::find(columns_of_words, column) != columns_of_words.end();
      out << (column == 0 ? "" : "  ") << (is_words ? "" : padding) << cell;
      if (is_words && column + 1 < line.size()) out << padding;
    }
    out << '\n';
  });
}

}  // namespace brood::sheet
