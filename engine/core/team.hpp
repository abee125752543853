// OpenMP threads for a table too wide for one core.
//
// libgomp keeps a set of threads for each thread that ever enters `omp parallel`, and those would compete
// with TBB's. So one thread of the team's own enters it, and the team works only while the rest of the run
// has nothing to do. It enters once, and does its own waiting: libgomp's barriers spin for milliseconds,
// which keeps the awaited thread off a core that other programs use too.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace brood {

class Team {
 public:
  // Called with the thread's rank and the number of threads. It may call `meet`, and must not throw.
  using Body = std::function<void(int rank, int size)>;

  // `cores_are_free` says whether the caller of try_run is the only thread at work.
  // `on_start` runs first on the team's own thread, whose affinity the others inherit.
  Team(int threads, std::function<bool()> cores_are_free, std::function<void()> on_start = {})
      : threads_(threads), cores_are_free_(std::move(cores_are_free)), on_start_(std::move(on_start)) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  // The threads that try_run would use now.
  int available(int most) const;

  // Runs `body` on up to `most` threads and waits for it; or returns false, having done nothing.
  bool try_run(int most, const Body& body);

  // Within a body: returns when all its threads have called it.
  void meet();

 private:
  struct alignas(64) Gate {
    // The last of `threads` to arrive opens it.
    void arrive(int threads);

    std::atomic<int> arrived = 0;
    std::atomic<unsigned> openings = 0;
  };

  void lead();
  void serve(int rank, int members);

  int threads_;
  std::function<bool()> cores_are_free_;
  std::function<void()> on_start_;
  std::thread leader_;
  std::atomic<bool> taken_ = false;  // By a caller, who then sets the next two.
  const Body* body_ = nullptr;       // Null to end the team.
  int most_ = 0;
  std::atomic<unsigned> jobs_begun_ = 0;
  Gate job_end_, meeting_;
};

}  // namespace brood
