#include "engine/families/binpack/draft.hpp"

#include <new>

#include "engine/core/errors.hpp"

namespace brood::binpack {

void Draft::hold(std::size_t bytes) {
  constexpr std::size_t unreserved_bytes = 256 << 10;  // Part of what each thread is allowed anyway.
  bytes_ += bytes;
  if (bytes_ > reservation_.bytes() + unreserved_bytes && !reservation_.resize(bytes_))
    throw std::bad_alloc();
}

Decimal Draft::checked(Decimal number, std::string_view what, const char* where) {
  if (number.digits < 0) throw BadRecord(where, what, ' ', number, " is negative");
  was_rounded_ |= number.remainder != 0;
  return number;
}

void Draft::set_capacity(Decimal capacity, const char* where) {
  capacity_ = checked(capacity, "the capacity", where);
}

void Draft::set_kerf(Decimal kerf, const char* where) { kerf_ = checked(kerf, "the kerf", where); }

void Draft::add_weight(Decimal weight, const char* where) {
  if (weights_.numbers.size() == most_items)
    throw BadRecord(where, "past the limit of ", most_items, " items");
  // With its count. An array that grows leaves its old storage behind for a while.
  hold(6 * sizeof(std::int64_t));
  weights_.add(checked(weight, "the weight", where), where);
}

void Draft::add_count(std::int64_t count, const char* where) {
  if (counts_.size() == most_items) throw BadRecord(where, "past the limit of ", most_items, " items");
  if (count < 0) throw BadRecord(where, "the count ", count, " is negative");
  if (count > copy_limit - copies_) throw BadRecord(where, "past the limit of ", copy_limit, " copies");
  copies_ += count;
  counts_.push_back(count);
}

void Draft::finish(Instance& instance) {
  const std::size_t items = weights_.numbers.size();
  if (counts_.empty()) counts_.assign(items, 1);
  if (counts_.size() != items)
    throw BadRecord(nullptr, "there are ", items, " weights, but ", counts_.size(), " counts");
  weights_.add(capacity_, nullptr);
  weights_.add(kerf_, nullptr);
  const std::int64_t capacity = weights_.numbers[items], kerf = weights_.numbers[items + 1];
  weights_.numbers.resize(items);
  Int128 total = 0;
  for (std::size_t item = 0; item < items; ++item)
    total += (Int128{weights_.numbers[item]} + kerf) * counts_[item];
  if (total >= INT64_MAX || Int128{capacity} + kerf >= INT64_MAX) {
    throw BadRecord(
        nullptr, total >= INT64_MAX ? "the total of the weights" : "the capacity",
        kerf == 0 ? "" : " with the kerf", " overflows the limit of 2^63 - 1",
        weights_.places == 0 ? "" : concat(", counting ", weights_.places, " decimals; --decimals N rounds"));
  }
  instance.problem = {capacity, kerf, std::move(weights_.numbers), std::move(counts_)};
  instance.places = weights_.places;
  instance.was_rounded = was_rounded_;
}

}  // namespace brood::binpack
