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
      : reading_(reading), memory_(memory), reservation_(memory) {
    rules_.minimize = reading.minimize;
  }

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
  // The layouts that programs write have no negative weights, so one there is a fault.
  void allow_negative_weights() { allows_negative_ = true; }
  void add_sense(Sense sense, const char* where);  // For every dimension, or for none.
  void set_minimize(bool minimize) { rules_.minimize = minimize; }
  void add_requirement(ItemPair pair) {
    hold(number_bytes);
    rules_.requirements.push_back(pair);
  }
  void add_exclusion(ItemPair pair) {
    hold(number_bytes);
    rules_.exclusions.push_back(pair);
  }
  // Notes that a dimension exists, though it may have no items.
  void add_dimensions(std::size_t dimensions, const char* where);

  // Sets the instance's numbers. `rows` has each item's place in the record, or is empty.
  void finish(Instance& instance, const std::vector<const char*>& rows = {});

 private:
  // An array that grows leaves its old storage behind for a while.
  static constexpr std::size_t number_bytes = 3 * sizeof(std::int64_t);
  static constexpr std::size_t unreserved_bytes = 256 << 10;  // Part of what each thread is allowed anyway.

  void check_lengths() const;
  void check_pairs() const;
  std::int64_t scale_capacity(std::size_t dimension);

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
  Rules rules_;
  bool allows_negative_ = false, has_negative_ = false;
};

}  // namespace brood::knapsack
