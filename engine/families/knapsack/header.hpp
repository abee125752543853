// Finds a spreadsheet's header, its separator, and the columns that the options ask for.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/families/knapsack/instance.hpp"
#include "engine/families/knapsack/rows.hpp"

namespace brood::knapsack {

// It names the value's column and the first weight's.
bool is_header(const Reading& reading, std::string_view line);
// It has cells parted by commas or semicolons, and is not prose.
bool is_sheet_row(std::string_view line);
bool is_sheet_title(const Reading& reading, std::string_view line, std::string_view rest);
// Whether an option such as `--group none` means no column, as the sheet has none of that name.
bool turns_off_a_column(const Reading& reading, std::string_view text);

struct Header {
  // Takes the header, and all above it, off the text. Throws BadRecord.
  Header(const Reading& reading, std::string_view& text);

  // Which column was taken for what, as a sentence.
  std::string describe(const Reading& reading) const;

  const char* where = nullptr;
  char separator = ',';
  Cells cells;
  std::size_t value = 0;
  std::vector<std::size_t> weights;  // Beside the options' capacities.
  std::optional<std::size_t> name, count, minimum, group;

 private:
  void take_cells(const Reading& reading, std::string_view& text);
  bool is_used(std::size_t column) const;
  std::optional<std::size_t> find(const std::vector<std::string_view>& names) const;
  std::size_t require(const std::vector<std::string_view>& names, std::string_view option) const;
};

}  // namespace brood::knapsack
