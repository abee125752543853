#include "engine/sheet/rows.hpp"

#include <algorithm>

#include "engine/core/scan.hpp"

namespace brood::sheet {

bool take_row(std::string_view& text, char separator, Cells& cells) {
  cells.clear();
  for (bool more = true; more;) {
    std::string& cell = cells.emplace_back();
    while (!text.empty() && text[0] != separator && (text[0] == ' ' || text[0] == '\t'))
      text.remove_prefix(1);
    for (bool first = true; text.starts_with('"'); first = false) {
      const std::size_t close = text.find('"', 1);
      if (close == text.npos) return false;
      // A quote right after a closing one is the second half of a doubled quote.
      cell += first ? text.substr(1, close - 1) : text.substr(0, close);
      text.remove_prefix(close + 1);
    }
    const std::size_t size =
        std::ranges::find_if(text, [&](char c) { return c == separator || c == '\n'; }) - text.begin();
    cell += text.substr(0, size);
    cell = std::string(trim(cell));
    more = size < text.size() && text[size] == separator;
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  return true;
}

std::size_t count_filled(const Cells& cells) { return cells.size() - std::ranges::count(cells, ""); }

std::vector<std::size_t> columns_named(const Cells& header, std::string_view name) {
  std::vector<std::size_t> found;
  for (const std::string_view unit_starts : {"", "(["}) {
    for (std::size_t column = 0; column < header.size(); ++column) {
      const std::string_view caption = header[column];
      if (std::ranges::equal(trim(caption.substr(0, caption.find_first_of(unit_starts))), trim(name), {},
                             to_lower, to_lower))
        found.push_back(column);
    }
    if (!found.empty()) break;
  }
  return found;
}

}  // namespace brood::sheet
