#include "batch/output/writer.hpp"

#include <unistd.h>

namespace brood::batch {

Writer::Writer(const File& file, Console& console, bool gather, Position start, std::optional<Hasher> hasher,
               std::size_t gather_bytes)
    : file_(file),
      console_(console),
      to_terminal_(isatty(file.descriptor()) != 0),
      gather_bytes_(gather && !to_terminal_ ? gather_bytes : 0),
      bytes_(start.bytes),
      hasher_(std::move(hasher)),
      position_(std::move(start)) {}

void Writer::send(std::string_view bytes) {
  // After a failed write the file no longer holds what the position says.
  if (failure_) std::rethrow_exception(failure_);
  if (bytes.empty()) return;
  const auto bar_erased = to_terminal_ ? console_.erase_bar() : std::unique_lock<std::mutex>();
  try {
    file_.write(to_terminal_ ? escape_controls(bytes, Colours::keep) : bytes);
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

void Writer::send_gathered() {
  send(gathered_.view());
  gathered_.clear();
}

void Writer::append(std::string_view bytes) {
  bytes_ += bytes.size();
  if (hasher_) hasher_->add(bytes);
  if (gathered_.size() + bytes.size() > gather_bytes_) {
    send_gathered();
    if (bytes.size() > gather_bytes_ / 2) return send(bytes);
  }
  gathered_ << bytes;
}

void Writer::mark_position() {
  position_.bytes = bytes_;
  if (hasher_) position_.hash = hasher_->digest();
}

void Writer::write_part(std::string_view results) {
  const std::lock_guard lock(mutex_);
  append(results);
}

void Writer::write_plain(std::string_view text) {
  const std::lock_guard lock(mutex_);
  append(text);
  mark_position();
}

void Writer::write(const Output& output) {
  const std::lock_guard lock(mutex_);
  append(output.results.view());
  mark_position();
  position_.records = output.end;
  position_.tally.add(output.tally);
  if (!output.messages.empty()) note(output.messages.view());
}

void Writer::note(std::string_view message) {
  const auto bar_erased = console_.erase_bar();
  tell_user(message);
}

Position Writer::flush() {
  const std::lock_guard lock(mutex_);
  send_gathered();
  return position_;
}

}  // namespace brood::batch
