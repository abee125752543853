// Condenses what the compiler says on several lines into a message of one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace brood::minizinc {

struct Diagnosis {
  std::string message;
  std::size_t data_line = 0;  // Where in the data file the fault is; 0 if it is elsewhere.
};

// The compiler knew the data file as `data_path`.
Diagnosis diagnose(std::string_view output, std::string_view data_path);

}  // namespace brood::minizinc
