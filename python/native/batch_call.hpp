// What the batch calls of all families do: make the columns of the result, and run the library on a job.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "library/batch_call.hpp"
#include "python/native/job.hpp"

namespace brood::python {

// The results go into a dictionary of the caller's, so that it has them even when the call raises.
class BatchCall {
 public:
  BatchCall(std::size_t size, const Resources& resources, py::object progress, py::dict results)
      : size_(size),
        resources_(resources),
        progress_(std::move(progress)),
        results_(std::move(results)),
        statuses_(column<std::uint8_t>("status", size, static_cast<std::uint8_t>(Status::limit))) {}

  template <class T>
  T* column(const char* name, std::size_t size, T initial = {}) {
    // Zeros cost nothing until they are written.
    auto array =
        py::module_::import("numpy").attr("zeros")(size, py::dtype::of<T>()).template cast<py::array_t<T>>();
    results_[name] = array;
    if (initial != T()) std::fill_n(array.mutable_data(), size, initial);
    return array.mutable_data();
  }

  template <class Values>
  void set(const char* name, const Values& values) {
    results_[name] = values;
  }

  // read(record, instance) sets every field that it ever sets, or throws BadRecord. write(record, result)
  // hears of the records that are not errors. Both run on many threads, without the GIL.
  template <class Instance, class Result, class Read, class Write, class... Options>
  void solve(const Read& read, const Write& write, const Options&... options) {
    const auto read_slice = [&](std::size_t first, std::size_t count, std::vector<Instance>& instances) {
      instances.resize(count);
      for (std::size_t record = first; record < first + count; ++record) {
        try {
          read(record, instances[record - first]);
        } catch (const BadRecord& error) {
          statuses_[record] = static_cast<std::uint8_t>(Status::error);
          note(record, error.what());
          instances[record - first] = {};
        }
      }
      return std::span<const Instance>(instances);
    };
    const auto write_slice = [&](std::size_t record, std::span<Result> results) {
      for (Result& result : results) {
        if (statuses_[record] != static_cast<std::uint8_t>(Status::error)) {
          statuses_[record] = static_cast<std::uint8_t>(result.status);
          if (!result.message.empty()) note(record, result.message);
          if (result.status != Status::error) write(record, result);
        }
        ++record;
      }
      job_.done += results.size();
    };
    const library::Batch<Instance, Result> batch{size_, read_slice, write_slice};
    const Limits limits{resources_.time, resources_.memory, job_.stop_token()};
    raised_ = job_.run(resources_.threads, [&] { library::solve(batch, options..., limits); }, progress_);
  }

  // Raises whatever interrupted the solving.
  void finish() {
    py::dict messages;
    for (const auto& [record, message] : messages_)
      messages[py::int_(record)] = py::bytes(message).attr("decode")("utf-8", "replace");
    set("message", messages);
    if (raised_) std::rethrow_exception(raised_);
  }

 private:
  void note(std::size_t record, std::string message) {
    const std::lock_guard lock(mutex_);
    messages_[record] = std::move(message);
  }

  std::size_t size_;
  Resources resources_;
  py::object progress_;
  py::dict results_;
  std::uint8_t* statuses_;
  Job job_;
  std::exception_ptr raised_;
  std::mutex mutex_;
  std::map<std::size_t, std::string> messages_;
};

}  // namespace brood::python
