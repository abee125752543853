// The ways in which a run or a record can fail. Each takes the parts of its message, as `concat` does.
#pragma once

#include <stdexcept>

#include "engine/core/text.hpp"

namespace brood {

// The call is wrong, or a file cannot be read or written. It ends the run with status 2.
class FatalError : public std::runtime_error {
 public:
  template <class... Parts>
  explicit FatalError(const Parts&... parts) : std::runtime_error(concat(parts...)) {}
};

// One record cannot be solved as it stands. The run goes on.
class BadRecord : public std::runtime_error {
 public:
  // `where` points into the record's text, and decides the line reported; null stands for its first line.
  template <class... Parts>
  explicit BadRecord(const char* where, const Parts&... parts)
      : std::runtime_error(concat(parts...)), where_(where) {}

  const char* where() const { return where_; }

 private:
  const char* where_;
};

// Unwinds a search whose time or memory has run out, or whose work another thread has finished. Whoever holds
// the best solution so far catches it.
struct Stopped {};

// A checker found that a result does not hold.
class WrongResult : public std::runtime_error {
 public:
  template <class... Parts>
  explicit WrongResult(const Parts&... parts) : std::runtime_error(concat(parts...)) {}
};

}  // namespace brood
