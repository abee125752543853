#include "cli/threads.hpp"

#include <oneapi/tbb/task_arena.h>
#include <sched.h>

#include <atomic>
#include <utility>

#include "cli/placement.hpp"
#include "engine/search/arena.hpp"

namespace brood::cli {
namespace {

cpu_set_t startup_affinity;

// The loader calls this before the constructor of any library.
void save_affinity(int, char**, char**) { sched_getaffinity(0, sizeof startup_affinity, &startup_affinity); }
[[gnu::section(".preinit_array"), gnu::used]] void (*const save_affinity_first)(int, char**,
                                                                                char**) = save_affinity;

void stand_on(const cpu_set_t& cpus) { sched_setaffinity(0, sizeof cpus, &cpus); }

void pin_thread() {
  static const Placement placement(startup_affinity, 0);
  stand_on(placement.cpu_of(tbb::this_task_arena::current_thread_index()));
}

// Memory lies on the node of the thread that first touches it, and each thread reuses its own. So a thread
// keeps to one node. It starts on a CPU of its own, as Linux may take long to part two busy threads.
void keep_thread_on_node() {
  static const Placement placement(startup_affinity, sched_getcpu());
  static std::atomic<int> threads = 0;
  thread_local bool is_placed = false;
  if (std::exchange(is_placed, true)) return;
  const int thread = threads++;
  stand_on(placement.cpu_of(thread));
  stand_on(placement.node_of(thread));
}

}  // namespace

void restore_affinity() { stand_on(startup_affinity); }

int with_threads(int threads, bool pin, const std::function<int()>& body) {
  // A run that leaves CPUs free cannot know which nodes other programs use. With more CPUs than a set holds,
  // none is known.
  const int cpus = CPU_COUNT(&startup_affinity);
  std::function<void()> place;
  if (cpus > 1 && (pin || threads >= cpus)) place = pin ? pin_thread : keep_thread_on_node;
  const search::OwnArena arena(threads, place);
  if (pin) search::within_arena([] {});
  return body();
}

}  // namespace brood::cli
