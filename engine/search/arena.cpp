#include "engine/search/arena.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>

#include <utility>

#ifdef BROOD_ADDRESS_SANITIZER
#include <sanitizer/lsan_interface.h>
#endif

namespace brood::search {
namespace {

// This thread's own arena, while the thread stands outside it.
thread_local OwnArena* arena_to_enter = nullptr;

}  // namespace

class EntryObserver final : public tbb::task_scheduler_observer {
 public:
  EntryObserver(tbb::task_arena& arena, const std::function<void()>& on_entry)
      : task_scheduler_observer(arena), on_entry_(on_entry) {
#ifdef BROOD_ADDRESS_SANITIZER
    // TBB frees its link to an observer only when every worker has let go of it, which may be never.
    const __lsan::ScopedDisabler no_leak_report;
#endif
    observe(on_entry != nullptr);
  }
  ~EntryObserver() override { observe(false); }

  void on_scheduler_entry(bool /*is_worker*/) override { on_entry_(); }

 private:
  const std::function<void()>& on_entry_;
};

struct OwnArena::Started {
  // Without the control, TBB starts no more threads than there are CPUs.
  Started(int threads, const std::function<void()>& on_entry)
      : control(tbb::global_control::max_allowed_parallelism, threads),
        arena(threads),
        observer(arena, on_entry) {}

  tbb::global_control control;
  tbb::task_arena arena;
  EntryObserver observer;
};

OwnArena::OwnArena(int threads, std::function<void()> on_entry)
    : threads_(threads), on_entry_(std::move(on_entry)) {
  arena_to_enter = this;
}

OwnArena::~OwnArena() { arena_to_enter = nullptr; }

int thread_count() {
  return arena_to_enter != nullptr ? arena_to_enter->threads_ : tbb::this_task_arena::max_concurrency();
}

void within_arena(const std::function<void()>& body) {
  if (arena_to_enter == nullptr) return body();
  const auto step_out = [](OwnArena* own) { arena_to_enter = own; };
  const std::unique_ptr<OwnArena, decltype(step_out)> own(std::exchange(arena_to_enter, nullptr));
  if (!own->started_) own->started_ = std::make_unique<OwnArena::Started>(own->threads_, own->on_entry_);
  own->started_->arena.execute(body);
}

void on_one_thread(const std::function<void()>& body) {
  if (thread_count() == 1) return body();
  within_arena([&] { tbb::task_arena(1).execute(body); });
}

}  // namespace brood::search
