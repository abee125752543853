// What every layout's reader fills in, and the rules that hold whatever the layout.
#pragma once

#include "engine/core/memory.hpp"
#include "engine/families/binpack/instance.hpp"

namespace brood::binpack {

// Any call may throw BadRecord, or std::bad_alloc if the budget is spent. `where` points into the record, for
// the line of a message.
class Draft {
 public:
  explicit Draft(MemoryBudget* memory) : reservation_(memory) {}

  // Counts what a reader keeps beside the numbers.
  void hold(std::size_t bytes);

  void set_capacity(Decimal capacity, const char* where);
  void set_kerf(Decimal kerf, const char* where);
  void add_weight(Decimal weight, const char* where);
  // For all items or for none, which leaves one copy of each.
  void add_count(std::int64_t count, const char* where);

  // Sets the instance's numbers.
  void finish(Instance& instance);

 private:
  Decimal checked(Decimal number, std::string_view what, const char* where);

  Reservation reservation_;
  std::size_t bytes_ = 0;
  Decimal capacity_, kerf_;
  sheet::Column weights_;
  std::vector<std::int64_t> counts_;
  std::int64_t copies_ = 0;
  bool was_rounded_ = false;
};

}  // namespace brood::binpack
