// Counts the work of the knapsack methods, and stops them at their limits by throwing Stopped.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include "engine/core/context.hpp"

namespace brood::knapsack {

// Steps between looks at the clock. Tests take 1, to stop a small problem wherever a large one can be.
inline constexpr std::int64_t usual_stride = 1 << 14;

// For a method's record of decisions. Past it a method keeps some rows and computes the others again.
inline constexpr std::size_t usual_most_bytes = std::size_t{256} << 20;

inline void hold(Reservation& reservation, std::size_t bytes) {
  if (!reservation.resize(bytes)) throw Stopped();
}

// A small problem's arrays are part of what each thread is allowed anyway.
inline void hold_if_large(Reservation& reservation, std::size_t bytes) {
  if (bytes > 512 << 10) hold(reservation, bytes);
}

// Counts one thread's work, in steps of 1 to 500 ns, and looks at the clock now and then. Any call may throw
// Stopped. With millions of items one pass takes longer than a limit may be late, and so does the first touch
// of an array's pages; so passes, fills and copies go through it too.
class Meter {
  template <class Iterator>
  class Pass;

 public:
  // The context gives the kernel and the team, and must outlive the meter.
  Meter(const Context& context, const SearchLimits& limits, std::int64_t stride = usual_stride,
        std::size_t most_bytes = usual_most_bytes)
      : context_(context), limits_(limits), stride_(stride), most_bytes_(most_bytes) {}

  // The same limits for another thread, with no work done.
  Meter fork() const { return {context_, limits_, stride_, most_bytes_}; }

  void spend(std::uint64_t steps = 1) {
    work_ += steps;
    if (work_ >= next_look_) look();
  }
  // As `spend`, but it never looks at the clock.
  void count(std::uint64_t steps) { work_ += steps; }

  // For a range-based loop, which then looks at the clock after each stride. It counts no work.
  template <std::ranges::borrowed_range Range>
  auto over(Range&& range) {
    return Pass<std::ranges::iterator_t<Range>>(range.begin(), range.end(), *this);
  }
  // The same over the places from 0.
  auto up_to(std::size_t end) {
    return over(std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(end)));
  }

  template <class T>
  void resize(std::vector<T>& array, std::size_t size, const T& value = {}) {
    array.reserve(size);
    for (const std::size_t stride = stride_; size > array.size() + stride; look())
      array.resize(array.size() + stride, value);
    array.resize(size, value);
  }
  template <class T>
  std::vector<T> filled(std::size_t size, const T& value = {}) {
    std::vector<T> array;
    resize(array, size, value);
    return array;
  }

  template <class From, class To>
  void copy(const std::vector<From>& from, std::vector<To>& to) {
    to.clear();
    to.reserve(from.size());
    auto next = from.begin();
    for (; from.end() - next > stride_; next += stride_, look()) to.insert(to.end(), next, next + stride_);
    to.insert(to.end(), next, from.end());
  }

  template <class T, class Unwanted>
  void erase_if(std::vector<T>& array, const Unwanted& unwanted) {
    auto end = array.begin();
    for (const T& element : over(array)) {
      *end = element;
      end += unwanted(*end) ? 0 : 1;
    }
    array.erase(end, array.end());
  }

  // The same order, for an algorithm of the library: each comparison is a step.
  template <class Before>
  auto counting(Before before) {
    return [this, before](const auto& a, const auto& b) {
      spend();
      return before(a, b);
    };
  }
  // Libraries differ in where they leave equals.
  template <class Range, class Before>
  void sort(Range& range, const Before& before) {
    std::sort(range.begin(), range.end(), counting(before));
  }

  std::uint64_t work() const { return work_; }
  bool is_late() const { return limits_.deadline.passed(); }
  const SearchLimits& limits() const { return limits_; }
  MemoryBudget* memory() const { return limits_.memory; }
  const Context& context() const { return context_; }
  std::int64_t stride() const { return stride_; }
  std::size_t most_bytes() const { return most_bytes_; }

 private:
  // Its own iterator. Within a stride it costs what a plain loop does: one comparison.
  template <class Iterator>
  class Pass {
   public:
    Pass(Iterator first, Iterator end, Meter& meter) : next_(first), end_(end), meter_(meter) { aim(); }

    Pass begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }

    decltype(auto) operator*() const { return *next_; }
    void operator++() { ++next_; }
    bool operator!=(std::default_sentinel_t /*end*/) {
      if (next_ != pause_) [[likely]]
        return true;
      if (next_ == end_) return false;
      meter_.look();
      aim();
      return true;
    }

   private:
    void aim() { pause_ = next_ + std::min<std::int64_t>(end_ - next_, meter_.stride_); }

    Iterator next_, pause_, end_;
    Meter& meter_;
  };

  void look();

  const Context& context_;
  SearchLimits limits_;
  std::int64_t stride_;
  std::size_t most_bytes_;
  std::uint64_t work_ = 0;
  std::uint64_t next_look_ = stride_;
};

}  // namespace brood::knapsack
