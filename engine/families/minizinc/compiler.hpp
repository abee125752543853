// One run of the `minizinc` program, which compiles an instance and later prints its solution.
//
// Most of a small run is MiniZinc parsing its own standard library, and a second process for the output would
// do that again. So one process does both, and waits while this one solves.
#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/limits.hpp"

namespace brood::minizinc {

// The path of `minizinc`, from PATH. Throws FatalError if there is none.
std::string find_compiler();

// The major and minor version of that program; 0.0 if it does not say.
std::pair<int, int> version_of(const std::string& compiler);

// The compiler refused its input, or crashed. `text` is what it wrote on standard error.
struct CompilerError {
  std::string text;
};

class Compiler {
 public:
  // `command` must choose the temporary folder's configuration as the solver. The process's memory counts
  // against the limits. Throws FatalError if it cannot be started.
  Compiler(std::vector<std::string> command, const SearchLimits& limits);
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;
  // Ends the process at once.
  ~Compiler();

  // None if the compiler itself found that there is no solution. Throws CompilerError, or Stopped at a limit.
  std::optional<std::string> flatzinc();

  // What MiniZinc prints for a FlatZinc solution. It is not cut short by the deadline. Throws CompilerError.
  std::string present(std::string_view solution);

  // For a command that solves nothing: all that it prints. Throws CompilerError if it fails.
  std::string answer();

 private:
  enum Channel { out, err, relay };

  bool listen();
  void count_memory();
  int wait_for_end();
  [[noreturn]] void complain();

  pid_t process_ = -1;
  std::array<int, 3> descriptors_{-1, -1, -1};  // By channel; -1 once closed.
  std::array<std::string, 3> received_;
  Deadline deadline_;
  Reservation reservation_;
};

}  // namespace brood::minizinc
