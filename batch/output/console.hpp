// The progress bar, which shares the terminal with messages and perhaps with results.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "engine/core/deadline.hpp"

namespace brood::batch {

struct Advance {
  std::uint64_t records = 0;
  std::optional<double> fraction;  // Of the whole input, where its size is known.
};

// The bar's text, in at most `width` columns. The rate counts from `start`, which was `elapsed` ago.
std::string progress_line(Advance start, Advance now, Duration elapsed, int width);

// Thread-safe.
class Console {
 public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_bar(); }

  // A status, if there is one, comes first.
  void show_bar(Advance start, Advance now, Duration elapsed, const std::string& status);
  void show_line(const std::string& line);
  // Takes the bar off the screen, and keeps it off while the lock is held.
  std::unique_lock<std::mutex> erase_bar();

 private:
  std::mutex mutex_;
  bool bar_shown_ = false;
};

}  // namespace brood::batch
