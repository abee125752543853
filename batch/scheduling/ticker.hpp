// Calls a function again and again, on a thread of its own, until it is destroyed.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace brood::batch {

class Ticker {
 public:
  // `tick` must not throw.
  explicit Ticker(std::function<void()> tick,
                  std::chrono::milliseconds pause = std::chrono::milliseconds(100))
      : thread_([pause, tick = std::move(tick)](const std::stop_token& stop) {
          std::mutex mutex;
          std::condition_variable_any never;
          std::unique_lock lock(mutex);
          while (!never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
            tick();
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace brood::batch
