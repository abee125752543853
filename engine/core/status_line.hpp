// A few words on a long search, which its solver sets and the progress bar shows. Thread-safe.
#pragma once

#include <mutex>
#include <string>
#include <utility>

namespace brood {

class StatusLine {
 public:
  void set(std::string text) {
    const std::lock_guard lock(mutex_);
    text_ = std::move(text);
  }
  std::string get() const {
    const std::lock_guard lock(mutex_);
    return text_;
  }

 private:
  mutable std::mutex mutex_;
  std::string text_;
};

}  // namespace brood
