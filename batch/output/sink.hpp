// Where a pipeline's results go.
#pragma once

#include <string_view>

#include "batch/output/output.hpp"

namespace brood::batch {

// Called in input order, by one thread at a time.
class Sink {
 public:
  virtual ~Sink() = default;

  // The start of the results of the chunk whose turn it is, when they are too long to hold.
  virtual void write_part(std::string_view results) = 0;
  virtual void write(const Output& output) = 0;
  // A remark for the user that belongs to no record. It may come at any time, from any thread.
  virtual void note(std::string_view message) = 0;
};

}  // namespace brood::batch
