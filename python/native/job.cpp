#include "python/native/job.hpp"

#include <oneapi/tbb/global_control.h>
#include <pybind11/stl.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "engine/core/cgroups.hpp"
#include "engine/search/arena.hpp"

namespace brood::python {
namespace {

// The GIL guards these.
int shared_jobs = 0;  // Running now, on more than one thread.
bool has_tbb_threads = false;
// While it is attached, TBB keeps its threads between jobs. It is never destroyed, as a job may outlive
// Python.
tbb::task_scheduler_handle& scheduler = *new tbb::task_scheduler_handle();
bool tbb_is_broken = false;  // This process was forked while they were there.

// A child has none of its parent's threads, but would have TBB's records of them, and perhaps its locks.
void end_tbb_threads() {
  if (!has_tbb_threads || shared_jobs > 0 || tbb_is_broken) return;
  if (scheduler) has_tbb_threads = !tbb::finalize(scheduler, std::nothrow);
}

}  // namespace

Resources::Resources(std::optional<int> given_threads, std::optional<double> seconds,
                     std::optional<std::size_t> bytes) {
  constexpr int most_threads = 4096;
  constexpr double longest = 3e9;
  static const CgroupLimits cgroup = CgroupLimits::read();
  static const std::size_t usual_memory = usable_memory(cgroup) / 10 * 8;
  threads = given_threads ? *given_threads : default_jobs(cgroup);
  if (threads < 1 || threads > most_threads) throw py::value_error("the threads must number from 1 to 4096");
  if (seconds && !(*seconds >= 0)) throw py::value_error("a time limit must be 0 or more");
  if (seconds)
    time = std::chrono::duration_cast<Duration>(std::chrono::duration<double>(std::min(*seconds, longest)));
  memory = bytes.value_or(usual_memory);
}

void Job::cancel() {
  cancelled_ = true;
  stop_.request_stop();
}

// At exit, Python ends a daemon thread that asks for the GIL by unwinding its stack, which the work still
// uses.
void Job::take_gil() {
  try {
    PyEval_RestoreThread(caller_);
  } catch (...) {
    cancel();
    while (true) pause();
  }
}

void Job::with_gil(const std::function<void()>& call) {
  if (raised_) return;
  take_gil();
  try {
    call();
  } catch (const std::exception&) {
    raised_ = std::current_exception();
    cancel();
  }
  caller_ = PyEval_SaveThread();
}

void Job::call_back(const std::function<void()>& call) {
  const std::lock_guard turn(one_call_);
  std::unique_lock lock(mutex_);
  waiting_call_ = &call;
  changed_.notify_all();
  changed_.wait(lock, [&] { return waiting_call_ == nullptr; });
}

std::exception_ptr Job::run(int threads, const std::function<void()>& work, const py::object& progress) {
  using namespace std::chrono_literals;
  if (tbb_is_broken) threads = 1;
  if (threads > 1 && !scheduler) scheduler = tbb::task_scheduler_handle(tbb::attach());
  std::exception_ptr failure;
  std::thread worker([&] {
    try {
      const search::OwnArena arena(threads);
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    ended_ = true;
    changed_.notify_all();
  });
  shared_jobs += threads > 1 ? 1 : 0;
  has_tbb_threads = has_tbb_threads || threads > 1;

  Duration next_report = steady_time() + 100ms;
  const std::function<void()> look_around = [&] {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (progress.is_none() || steady_time() < next_report) return;
    progress(done.load());
    next_report = steady_time() + 100ms;
  };
  caller_ = PyEval_SaveThread();
  for (std::unique_lock lock(mutex_); !ended_;) {
    changed_.wait_for(lock, 10ms, [&] { return ended_ || waiting_call_ != nullptr; });
    if (ended_) break;
    const std::function<void()>* const call = waiting_call_;
    lock.unlock();
    with_gil(call != nullptr ? *call : look_around);
    lock.lock();
    if (call == nullptr) continue;
    waiting_call_ = nullptr;
    changed_.notify_all();
  }
  worker.join();
  take_gil();
  shared_jobs -= threads > 1 ? 1 : 0;
  return raised_ ? raised_ : failure;
}

void bind_jobs(py::module_& module) {
  py::class_<Resources>(module, "Resources")
      .def(py::init<std::optional<int>, std::optional<double>, std::optional<std::size_t>>());
  py::module_::import("os").attr("register_at_fork")(
      py::arg("before") = py::cpp_function(end_tbb_threads),
      py::arg("after_in_child") = py::cpp_function([] { tbb_is_broken = has_tbb_threads; }));
}

}  // namespace brood::python
