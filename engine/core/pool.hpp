// Scratch objects that are leased, not thread_local: a TBB task that waits may start another on its stack.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace brood {

// Threads get 0, 1, 2 and so on, as they first ask.
inline std::size_t thread_number() {
  static std::atomic<std::size_t> threads = 0;
  thread_local const std::size_t number = threads++;
  return number;
}

// Thread-safe. The pool must outlive its leases.
//
// Each thread has a shelf of its own, so an object stays in one core's cache and on one NUMA node.
template <class T>
class Pool {
  struct Shelf {
    std::mutex mutex;
    std::vector<std::unique_ptr<T>> idle;
  };
  struct GiveBack {
    Shelf* shelf;
    void operator()(T* object) const {
      const std::lock_guard lock(shelf->mutex);
      shelf->idle.emplace_back(object);
    }
  };

 public:
  using Lease = std::unique_ptr<T, GiveBack>;

  // The object is as its last user left it, or new.
  Lease lease() {
    Shelf& shelf = shelves_[thread_number() % shelves_.size()];
    {
      const std::lock_guard lock(shelf.mutex);
      if (!shelf.idle.empty()) {
        Lease used(shelf.idle.back().release(), {&shelf});
        shelf.idle.pop_back();
        return used;
      }
    }
    return Lease(new T(), {&shelf});
  }

 private:
  std::array<Shelf, 256> shelves_;  // Further threads share them.
};

}  // namespace brood
