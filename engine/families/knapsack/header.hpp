// Which of a spreadsheet's columns mean what to a knapsack.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/families/knapsack/instance.hpp"
#include "engine/sheet/header.hpp"

namespace brood::knapsack {

// A header names the value's column and the first weight's.
sheet::Expected expected_header(const Reading& reading);
// Whether the line has all the columns that a header needs.
bool is_sheet_header(const Reading& reading, std::string_view line);
// Whether an option such as `--group none` means no column, as the sheet has none of that name.
bool turns_off_a_column(const Reading& reading, std::string_view text);

struct Header : sheet::Header {
  // Takes the header, and all above it, off the text. Throws BadRecord.
  Header(const Reading& reading, std::string_view& text);

  // Which column was taken for what, as a sentence.
  std::string describe(const Reading& reading) const;

  // Without an objective, the value is a column whose total is fixed, so every packing is as good.
  bool has_objective = true;
  std::size_t value = 0;
  std::vector<std::size_t> weights;  // Beside the options' capacities.
  std::optional<std::size_t> count, minimum, group, required, excluded;
};

}  // namespace brood::knapsack
