// One budget of memory for the whole run, which every table that can grow large draws on.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace brood {

// Thread-safe.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t bytes) : total_(bytes), left_(bytes) {}
  // One user's account with `whole`, which may be null: it has no limit of its own. Its first `free_bytes`
  // are not drawn from `whole`, so that threads with small tables never touch the counter that all share.
  static MemoryBudget within(MemoryBudget* whole, std::size_t free_bytes = 0) { return {whole, free_bytes}; }

  std::size_t total() const { return whole_ != nullptr ? whole_->total() : total_; }
  std::size_t left() const {
    return whole_ != nullptr ? whole_->left() : left_.load(std::memory_order_relaxed);
  }
  // Of an account: the most that was ever taken at once.
  std::size_t peak() const { return peak_.load(std::memory_order_relaxed); }

  bool take(std::size_t bytes) {
    for (std::size_t now = left_.load(std::memory_order_relaxed); now >= bytes;) {
      const std::size_t owed = drawn(now - bytes) - drawn(now);
      if (owed != 0 && !whole_->take(owed)) break;
      const std::size_t after = now - bytes;
      if (left_.compare_exchange_weak(now, after, std::memory_order_relaxed)) {
        if (is_account_) raise_peak(total_ - after);
        return true;
      }
      if (owed != 0) whole_->give_back(owed);
    }
    return false;
  }
  void give_back(std::size_t bytes) {
    if (bytes == 0) return;
    const std::size_t before = left_.fetch_add(bytes, std::memory_order_relaxed);
    if (whole_ != nullptr) whole_->give_back(drawn(before) - drawn(before + bytes));
  }

 private:
  MemoryBudget(MemoryBudget* whole, std::size_t free_bytes)
      : whole_(whole), is_account_(true), total_(SIZE_MAX), free_bytes_(free_bytes), left_(SIZE_MAX) {}

  // What it holds of `whole_` when so much is left.
  std::size_t drawn(std::size_t left) const {
    return whole_ == nullptr ? 0 : std::max(total_ - left, free_bytes_) - free_bytes_;
  }

  void raise_peak(std::size_t taken) {
    for (std::size_t most = peak(); taken > most;) {
      if (peak_.compare_exchange_weak(most, taken, std::memory_order_relaxed)) break;
    }
  }

  MemoryBudget* whole_ = nullptr;
  bool is_account_ = false;
  std::size_t total_;
  std::size_t free_bytes_ = 0;
  std::atomic<std::size_t> left_;
  std::atomic<std::size_t> peak_ = 0;
};

// A share of a budget, given back on destruction. Reserve before allocating; when that is refused, use a
// leaner method or end the record as Status::limit. Without a budget nothing is refused.
class Reservation {
 public:
  explicit Reservation(MemoryBudget* budget) : budget_(budget) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() {
    if (budget_ != nullptr) budget_->give_back(bytes_);
  }

  // Holds `bytes` in all from now on. False, with nothing changed, if the budget cannot spare them.
  [[nodiscard]] bool resize(std::size_t bytes) {
    if (budget_ != nullptr) {
      if (bytes > bytes_ && !budget_->take(bytes - bytes_)) return false;
      if (bytes < bytes_) budget_->give_back(bytes_ - bytes);
    }
    bytes_ = bytes;
    return true;
  }

  std::size_t bytes() const { return bytes_; }

 private:
  MemoryBudget* budget_;
  std::size_t bytes_ = 0;
};

}  // namespace brood
