// The TBB arena that parallel work runs in: the caller's, unless the thread has set up one of its own.
#pragma once

#include <functional>
#include <memory>

namespace brood::search {

// While it lives, this thread's parallel work gets exactly `threads`. Starting TBB takes longer than a small
// file does, so that is put off until some work is to be shared.
class OwnArena {
 public:
  // Each thread calls `on_entry` whenever it joins the arena.
  explicit OwnArena(int threads, std::function<void()> on_entry = {});
  OwnArena(const OwnArena&) = delete;
  OwnArena& operator=(const OwnArena&) = delete;
  ~OwnArena();

 private:
  friend int thread_count();
  friend void within_arena(const std::function<void()>& body);
  struct Started;

  int threads_;
  std::function<void()> on_entry_;
  std::unique_ptr<Started> started_;
};

// The threads that parallel work may use.
int thread_count();

// Every use of TBB goes through this.
void within_arena(const std::function<void()>& body);

// Runs `body` so that its parallel work gets only this thread.
void on_one_thread(const std::function<void()>& body);

}  // namespace brood::search
