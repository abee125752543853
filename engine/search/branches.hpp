// Splits one search among the threads of the caller's TBB arena, lazily: a branch is handed over only when
// the last one offered has been taken, so a search that no thread is free to help pays almost nothing.
//
//   Branches::run([&](Branches& branches) { explore(root, branches); });
//
//   // in explore, now and then:
//   if (branches.wanted()) branches.offer([node = shallowest_open_node(), &branches] { explore(node,
//   branches); });
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "engine/search/arena.hpp"

namespace brood::search {

class Branches {
 public:
  // Calls `root`, and returns when it and every branch offered have ended; rethrows what any of them threw.
  // While it waits, the thread takes no task of another record, which could hold this one up for hours.
  static void run(const std::function<void(Branches&)>& root);

  // Cheap enough to ask at every node. Always false on one thread.
  bool wanted() const { return shared_ && untaken_.load(std::memory_order_relaxed) == 0; }

  // Queues `branch`. A free thread steals it, or else this one runs it when its own work ends.
  void offer(std::function<void()> branch);

 private:
  struct Group;
  Branches(Group& group, bool shared) : group_(group), shared_(shared) {}

  Group& group_;
  bool shared_;
  std::atomic<int> untaken_ = 0;
};

// Calls body(0) to body(count - 1), each as a task that can be stolen, and waits as Branches::run does.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& body);

}  // namespace brood::search
