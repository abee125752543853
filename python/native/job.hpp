// Runs a solver without holding up the interpreter.
//
// The work runs on a thread of its own. The thread that called releases the GIL and waits, and takes the GIL
// back only to run signal handlers, report progress and call callbacks. So Python code always runs on the
// caller's thread, and no state of TBB's is ever tied to that thread.
#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "engine/core/deadline.hpp"

namespace brood::python {

namespace py = pybind11;

// What a call may use. `seconds` is for each instance.
struct Resources {
  // None stands for the defaults: every CPU, no time limit, and most of the memory.
  Resources(std::optional<int> given_threads, std::optional<double> seconds,
            std::optional<std::size_t> bytes);

  int threads;
  std::optional<Duration> time;
  std::size_t memory;
};

class Job {
 public:
  // Call with the GIL. It returns when the work has, with the first exception of the work or of any Python
  // code, which the caller should rethrow once it has saved the results. `progress` is None, or is called now
  // and then with `done`.
  [[nodiscard]] std::exception_ptr run(int threads, const std::function<void()>& work,
                                       const py::object& progress = py::none());

  // For the work: runs `call` on the caller's thread with the GIL, and waits. It does nothing once Python
  // code has raised, which also cancels the job.
  void call_back(const std::function<void()>& call);

  void cancel();
  const std::atomic<bool>& cancelled() const { return cancelled_; }
  std::stop_token stop_token() const { return stop_.get_token(); }

  std::atomic<std::size_t> done = 0;

 private:
  void with_gil(const std::function<void()>& call);
  void take_gil();

  std::atomic<bool> cancelled_ = false;
  std::stop_source stop_;
  PyThreadState* caller_ = nullptr;
  std::exception_ptr raised_;
  std::mutex one_call_;
  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void()>* waiting_call_ = nullptr;
  bool ended_ = false;
};

void bind_jobs(py::module_& module);

}  // namespace brood::python
