#include "batch/output/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "engine/core/text.hpp"

namespace brood::batch {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::string clock_time(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::min(seconds + 0.5, 1e9));
  const auto two_digits = [](std::uint64_t number) { return concat(number / 10, number % 10); };
  if (whole < 3600) return concat(whole / 60, ':', two_digits(whole % 60));
  return concat(whole / 3600, ':', two_digits(whole / 60 % 60), ':', two_digits(whole % 60));
}

int line_width() {
  winsize window = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  return window.ws_col > 1 ? window.ws_col - 1 : 79;
}

}  // namespace

std::string progress_line(Advance start, Advance now, Duration elapsed, int width) {
  const double seconds = std::max(std::chrono::duration<double>(elapsed).count(), 1e-9);
  const double rate = static_cast<double>(now.records - start.records) / seconds;
  std::string line = concat(now.records, " records  ", Fixed{rate, rate < 100 ? 1 : 0}, "/s  ");
  if (!now.fraction) return (line + clock_time(seconds)).substr(0, width);

  const double fraction = std::clamp(*now.fraction, 0.0, 1.0);
  const double gained = fraction - start.fraction.value_or(0);
  line += gained > 0 ? clock_time(seconds * (1 - fraction) / gained) + " left" : clock_time(seconds);
  line = concat(static_cast<int>(100 * fraction), "%  ", line);
  const int cells = std::min(30, width - static_cast<int>(line.size()) - 3);
  if (cells < 5) return line.substr(0, width);
  const int full = static_cast<int>(fraction * cells);
  return concat('[', std::string(full, '#'), std::string(cells - full, '.'), "] ", line);
}

void Console::show_bar(Advance start, Advance now, Duration elapsed, const std::string& status) {
  const std::string head = status.empty() ? "" : status + "  ";
  show_line(head +
            progress_line(start, now, elapsed, std::max(0, line_width() - static_cast<int>(head.size()))));
}

void Console::show_line(const std::string& line) {
  const std::lock_guard lock(mutex_);
  std::fputs(concat(erase_line, line.substr(0, line_width())).c_str(), stderr);
  bar_shown_ = true;
}

std::unique_lock<std::mutex> Console::erase_bar() {
  std::unique_lock lock(mutex_);
  if (std::exchange(bar_shown_, false)) std::fputs(erase_line, stderr);
  return lock;
}

}  // namespace brood::batch
