#include "engine/core/team.hpp"

#include <omp.h>

#include <algorithm>

#include "engine/core/deadline.hpp"

namespace brood {
namespace {

// Waking a thread takes longer than most waits, so it does not sleep at once.
void await_change(const std::atomic<unsigned>& counter, unsigned old) {
  const Duration patience = steady_time() + std::chrono::microseconds(100);
  while (counter == old && steady_time() < patience) std::this_thread::yield();
  counter.wait(old);
}

void announce(std::atomic<unsigned>& counter) {
  ++counter;
  counter.notify_all();
}

}  // namespace

void Team::Gate::arrive(int threads) {
  if (++arrived != threads) return;
  arrived = 0;
  announce(openings);
}

Team::~Team() {
  if (!leader_.joinable()) return;
  body_ = nullptr;
  announce(jobs_begun_);
  leader_.join();
}

int Team::available(int most) const {
  const int size = std::min(most, threads_);
  return size > 1 && cores_are_free_() ? size : 1;
}

bool Team::try_run(int most, const Body& body) {
  if (available(most) == 1 || taken_.exchange(true)) return false;
  if (!leader_.joinable()) leader_ = std::thread([this] { lead(); });
  body_ = &body;
  most_ = most;
  const unsigned ended = job_end_.openings;
  announce(jobs_begun_);
  job_end_.openings.wait(ended);
  taken_ = false;
  return true;
}

void Team::meet() {
  const unsigned meetings = meeting_.openings;
  meeting_.arrive(std::min(most_, omp_get_num_threads()));
  await_change(meeting_.openings, meetings);
}

void Team::lead() {
  if (on_start_) on_start_();
#pragma omp parallel num_threads(threads_)
  serve(omp_get_thread_num(), omp_get_num_threads());
}

void Team::serve(int rank, int members) {
  for (unsigned jobs = 0;; ++jobs) {
    await_change(jobs_begun_, jobs);
    if (body_ == nullptr) return;
    if (rank < most_) (*body_)(rank, std::min(most_, members));
    job_end_.arrive(members);
  }
}

}  // namespace brood
