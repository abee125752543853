// What every layout's reader fills in, and the rules that hold whatever the layout.
#pragma once

#include <new>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/core/memory.hpp"
#include "engine/families/knapsack/instance.hpp"

namespace brood::knapsack {

// Any call may throw BadRecord, or std::bad_alloc if the budget is spent. `where` points into the record, for
// the line of a message.
class Draft {
 public:
  Draft(const Reading& reading, MemoryBudget* memory)
      : reading_(reading), memory_(memory), reservation_(memory) {}

  const Reading& reading() const { return reading_; }
  // An empty one, to try another layout with.
  Draft another() const { return {reading_, memory_}; }
  // Counts what a reader keeps beside the numbers.
  void hold(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > reservation_.bytes() + unreserved_bytes && !reservation_.resize(bytes_))
      throw std::bad_alloc();
  }
  static void check_items(std::size_t items, const char* where);
  static void check_dimensions(std::size_t dimensions, const char* where);

  Decimal read(std::string_view word, std::string_view what, const char* where) const {
    return read_decimal(word, reading_.decimals, what, where);
  }

  void add_value(Decimal value, const char* where);
  void add_weight(std::size_t dimension, Decimal weight, const char* where);
  void add_capacity(Decimal capacity, const char* where);
  void add_count(std::int64_t count) {
    hold(number_bytes);
    counts_.push_back(count);
  }
  void add_minimum(std::int64_t minimum) {
    hold(number_bytes);
    minimums_.push_back(minimum);
  }
  void add_group(const std::string& name);  // Empty for none.
  // Notes that a dimension exists, though it may have no items.
  void add_dimensions(std::size_t dimensions, const char* where);

  // Sets the instance's numbers. `rows` has each item's place in the record, or is empty.
  void finish(Instance& instance, const std::vector<const char*>& rows = {});

 private:
  // An array that grows leaves its old storage behind for a while.
  static constexpr std::size_t number_bytes = 3 * sizeof(std::int64_t);
  static constexpr std::size_t unreserved_bytes = 256 << 10;  // Part of what each thread is allowed anyway.

  void check_lengths() const;

  const Reading& reading_;
  MemoryBudget* memory_;
  Reservation reservation_;
  std::size_t bytes_ = 0;
  Column values_;
  std::vector<Column> weights_;
  std::vector<std::vector<std::int64_t>> remainders_;
  std::vector<Decimal> capacities_;
  std::vector<std::int64_t> counts_, minimums_;
  std::vector<std::uint32_t> groups_;
  std::unordered_map<std::string, std::uint32_t> group_numbers_;
};

}  // namespace brood::knapsack
