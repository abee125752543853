// Finds a spreadsheet's header, its separator, and the columns that the options ask for.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/sheet/rows.hpp"

namespace brood::sheet {

// What one column may be called.
using Names = std::vector<std::string_view>;

inline Names chosen_or(const std::string& chosen, const Names& usual) {
  return chosen.empty() ? usual : Names{chosen};
}

// What tells the header from other lines.
struct Expected {
  Names first, second;   // Two columns that it must have. They may be the same.
  const Cells& columns;  // The names of the columns if there is no header; or empty.
  bool is_certain;       // The user said that the input is a spreadsheet.
};

bool is_header(const Expected& expected, std::string_view line);
// It has cells parted by commas or semicolons, and is not prose.
bool is_row(std::string_view line);
bool is_title(const Expected& expected, std::string_view line, std::string_view rest);

// Any call may throw BadRecord. `option` is the one that names a column, for the message.
class Header {
 public:
  // Takes the header, and all above it, off the text.
  Header(const Expected& expected, std::string_view& text);

  std::size_t take(const Names& names, std::string_view option);
  // The chosen column; or if none was chosen, one of the usual names that is not taken.
  std::optional<std::size_t> take_optional(const std::string& chosen, const Names& usual,
                                           std::string_view option);
  void take(std::size_t column) { taken_.push_back(column); }
  // Call last, as it falls back on the first column that is not taken.
  void take_name(const std::string& chosen);

  std::optional<std::size_t> find(const Names& names) const;
  bool is_taken(std::size_t column) const { return std::ranges::find(taken_, column) != taken_.end(); }
  // Whether an option such as `--group none` means no column, as the sheet has none of that name.
  bool is_none(const std::string& chosen) const;
  // Appends a clause that names the columns not taken, if there are any.
  void list_unused(Text& text) const;

  const char* where = nullptr;
  char separator = ',';
  Cells cells;
  std::optional<std::size_t> name;

 private:
  std::vector<std::size_t> taken_;
};

}  // namespace brood::sheet
