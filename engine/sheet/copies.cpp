#include "engine/sheet/copies.hpp"

#include <algorithm>
#include <initializer_list>

#include "engine/core/scan.hpp"

namespace brood::sheet {

// One word must speak of copies, and no word of anything else.
bool heads_copies(std::string_view heading) {
  bool counts = false, says_number = false;
  while (!heading.empty()) {
    const std::string_view word = heading.substr(0, heading.find_first_of(" \t\r\n.:_-()[]"));
    heading.remove_prefix(std::min(word.size() + 1, heading.size()));
    const auto is_among = [&](std::initializer_list<std::string_view> words) {
      return std::ranges::any_of(words, [&](std::string_view one) { return equals_word(word, one); });
    };
    if (is_among({"count", "counts",   "quantity", "quantities", "qty",      "qnty",  "demand",
                  "pcs",   "pieces",   "copies",   "anzahl",     "menge",    "stück", "stückzahl",
                  "stk",   "quantité", "qté",      "quantità",   "cantidad", "aantal"}) ||
        (says_number && is_among({"of", "off"}))) {
      counts = true;
    } else if (is_among({"no", "nr", "num", "number", "#"})) {
      says_number = true;
    } else if (!is_among({"",        "pc",     "piece",    "part", "parts", "item",  "items",
                          "cut",     "cuts",   "units",    "ea",   "each",  "total", "order",
                          "ordered", "needed", "required", "req",  "reqd",  "req'd"})) {
      return false;
    }
  }
  return counts;
}

}  // namespace brood::sheet
