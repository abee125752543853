#include "batch/input/stream.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>

#include "batch/input/unpack.hpp"
#include "engine/core/errors.hpp"

namespace brood::batch {
namespace {
constexpr std::size_t read_size = 64 << 10;
}

Stream::Stream(std::shared_ptr<const File> file, const std::atomic<bool>& cancelled,
               std::uint64_t most_window)
    : file_(std::move(file)), cancelled_(cancelled) {
  fcntl(file_->descriptor(), F_SETPIPE_SZ, 1 << 20);  // Fewer switches between the two ends; may be refused.
  look_ahead(magic_size);
  unpacker_ = Unpacker::for_file(unread_, file_->name(), most_window);
}

Stream::~Stream() = default;

bool Stream::wait_for_bytes(int milliseconds) const {
  pollfd request = {file_->descriptor(), POLLIN, 0};
  return poll(&request, 1, milliseconds) > 0;
}

bool Stream::has_more_now() const { return !unread_.empty() || file_ended_ || wait_for_bytes(0); }

std::size_t Stream::read_file(char* to, std::size_t size) {
  while (!file_ended_ && !wait_for_bytes(50)) file_ended_ = cancelled_;
  const std::size_t count = file_ended_ ? 0 : file_->read_some(to, size);
  file_ended_ = count == 0;
  bytes_read_ += count;
  return count;
}

// Reads until so many bytes are unread, or the file ends.
void Stream::look_ahead(std::size_t size) {
  while (unread_.size() < size && !file_ended_) {
    const std::size_t kept = unread_.size();
    buffer_ = std::string(unread_);
    buffer_.resize(read_size);
    unread_ = {buffer_.data(), kept + read_file(buffer_.data() + kept, read_size - kept)};
  }
}

// Archives joined end to end are one archive. Tapes and some tools pad one with zeros.
bool Stream::has_another_member() {
  for (look_ahead(magic_size); unread_.starts_with('\0'); look_ahead(magic_size)) unread_.remove_prefix(1);
  if (unread_.empty()) return false;
  if (unpacker_->may_start_member(unread_)) return true;
  throw TrailingBytes("cannot unpack all of ", file_->name(), ": the archive is followed by ",
                      excerpt(unread_));
}

std::size_t Stream::read_some(char* to, std::size_t size) {
  if (!unpacker_) {
    if (unread_.empty()) return read_file(to, size);
    const std::size_t count = unread_.copy(to, size);
    unread_.remove_prefix(count);
    return count;
  }
  while (!unpacker_->at_end() || has_another_member()) {
    if (const std::size_t count = unpacker_->unpack(unread_, to, size); count != 0) return count;
    if (unpacker_->at_end()) continue;
    look_ahead(1);
    if (unread_.empty()) throw FatalError("cannot unpack ", file_->name(), ": the archive is cut short");
  }
  return 0;
}

LineReader::LineReader(const std::string& name)
    : stream_(std::make_shared<File>(File::open_to_read(name)), never_) {}

bool LineReader::next(std::string_view& line) {
  std::size_t end = buffer_.find('\n', position_);
  while (end == std::string::npos) {
    buffer_.erase(0, std::exchange(position_, 0));
    const std::size_t size = buffer_.size();
    buffer_.resize(size + read_size);
    buffer_.resize(size + stream_.read_some(buffer_.data() + size, read_size));
    if (buffer_.empty()) return false;
    if (buffer_.size() == size) buffer_ += '\n';
    end = buffer_.find('\n', size);
  }
  line = std::string_view(buffer_).substr(position_, end - position_);
  position_ = end + 1;
  ++line_number_;
  return true;
}

}  // namespace brood::batch
