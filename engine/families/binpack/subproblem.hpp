// A node of the search: can what is left of the order go into the bins that are left?
#pragma once

#include <span>

#include "engine/families/binpack/order.hpp"

namespace brood::binpack {

class Subproblem {
 public:
  // The order must outlive this.
  Subproblem(const Order& order, std::int64_t bins)
      : order_(order),
        demands_(order.demands),
        bins_(bins),
        waste_(order.waste(demands_, bins)),
        excluded_(order.size()) {}

  const Order& order() const { return order_; }
  const Demands& demands() const { return demands_; }
  std::int64_t bins() const { return bins_; }
  // The most room that any one bin can leave empty: what all leave together. Negative if nothing fits.
  std::int64_t most_waste() const {
    return static_cast<std::int64_t>(std::clamp<Int128>(waste_, -1, order_.capacity));
  }

  // Negative times undo it.
  void cut(const Pattern& pattern, std::int64_t times) {
    subtract(pattern, times, demands_);
    bins_ -= times;
    waste_ -= Int128{times} * (order_.capacity - order_.load(pattern));
  }

  // For a pattern that no packing has. Then none has a pattern that it dominates either, as the items of that
  // one could change places with the larger ones.
  void exclude(const Pattern& pattern) {
    excluded_[pattern[0].item].push_back(pattern);
    history_.push_back(pattern[0].item);
  }
  std::size_t exclusions() const { return history_.size(); }
  void keep_exclusions(std::size_t count) {
    for (; history_.size() > count; history_.pop_back()) excluded_[history_.back()].pop_back();
  }

  bool is_excluded(std::span<const Part> pattern) const {
    return std::ranges::any_of(excluded_[pattern[0].item],
                               [&](const Pattern& other) { return dominates(other, pattern); });
  }
  bool allows(const Pattern& pattern) const {
    return std::ranges::all_of(pattern, [&](Part part) { return part.copies <= demands_[part.item]; }) &&
           order_.capacity - order_.load(pattern) <= waste_ && !is_excluded(pattern);
  }

 private:
  // Whether each item of `small` can be matched with an item of its own in `large` that is no smaller.
  static bool dominates(std::span<const Part> large, std::span<const Part> small) {
    std::int64_t unmatched = 0;
    auto next = large.begin();
    for (const Part& part : small) {
      for (; next != large.end() && next->item <= part.item; ++next) unmatched += next->copies;
      unmatched -= part.copies;
      if (unmatched < 0) return false;
    }
    return true;
  }

  const Order& order_;
  Demands demands_;
  std::int64_t bins_;
  Int128 waste_;
  std::vector<std::vector<Pattern>> excluded_;  // By their largest item.
  std::vector<std::uint32_t> history_;
};

}  // namespace brood::binpack
