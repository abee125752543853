#include "cli/interrupt.hpp"

#include <csignal>

#include "engine/core/deadline.hpp"

namespace brood::cli {
namespace {

std::atomic<bool> interrupt_flag = false;
std::atomic<Duration::rep> first_interrupt = 0;

// timeout(1) and some terminals send the signal twice in quick succession.
void on_interrupt(int /*signal*/) {
  const Duration now = steady_time();
  Duration::rep first = 0;
  if (!first_interrupt.compare_exchange_strong(first, now.count()) &&
      now - Duration(first) > std::chrono::seconds(1))
    end_by_interrupt();
  interrupt_flag = true;
}

}  // namespace

std::atomic<bool>& catch_interrupt() {
  // A shell ignores the signal for the jobs that it runs in the background.
  if (std::signal(SIGINT, on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
  return interrupt_flag;
}

void end_by_interrupt() {
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

}  // namespace brood::cli
