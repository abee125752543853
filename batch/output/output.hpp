// What solving a chunk yields.
#pragma once

#include <array>
#include <cstdint>

#include "batch/output/tally.hpp"
#include "engine/core/deadline.hpp"
#include "engine/core/text.hpp"

namespace brood::batch {

struct Output {
  std::uint64_t begin = 0;  // The indices of the records that it covers.
  std::uint64_t end = 0;
  Text results;
  Text messages;  // For standard error.
  Tally tally;

  std::size_t footprint() const { return sizeof(Output) + results.capacity() + messages.capacity(); }
};

// The first four run on one thread at a time.
enum class Stage {
  schedule,
  claim,
  frame,
  write,
  serial_end,
  read = serial_end,
  index,
  parse,
  solve,
  format,
  end
};

// Time by stage, summed over threads, and the solvers' own count of their work.
struct Profile {
  std::array<Duration, static_cast<int>(Stage::end)> time = {};
  std::uint64_t work = 0;

  void add(const Profile& other) {
    for (std::size_t stage = 0; stage < time.size(); ++stage) time[stage] += other.time[stage];
    work += other.work;
  }
};

// Charges the time since the last lap to a stage. Reads no clock when it is off.
class Stopwatch {
 public:
  explicit Stopwatch(bool on) : on_(on), last_(on ? steady_time() : Duration()) {}

  void lap(Stage stage) {
    if (!on_) return;
    const Duration now = steady_time();
    profile.time[static_cast<int>(stage)] += now - last_;
    last_ = now;
  }
  // Charges the time since the last lap to nothing.
  void skip() {
    if (on_) last_ = steady_time();
  }

  Profile profile;

 private:
  bool on_;
  Duration last_;
};

}  // namespace brood::batch
