// The two formats of the pzprjs editor: pzprv3 files, and the addresses of puzz.link and its other sites.
#pragma once

#include <string_view>
#include <vector>

namespace brood::flow {

bool starts_pzpr_file(std::string_view line);
bool is_pzpr_address(std::string_view line);

// Rows of numbers with spaces between them, where `.` is an empty cell.
struct NumberRows {
  int width = 0;
  std::vector<std::string_view> rows;
};

// Both throw BadRecord. The rows point into `text`, or into `storage`.
NumberRows read_pzpr_file(std::string_view text);
NumberRows read_pzpr_address(std::string_view line, std::vector<char>& storage);

}  // namespace brood::flow
