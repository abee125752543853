#include "batch/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "engine/core/errors.hpp"

namespace brood::batch {

File::File(std::string name, int descriptor, bool owned)
    : name_(std::move(name)), descriptor_(descriptor), owned_(owned) {
  if (descriptor < 0) fail("open");
}

File File::open_to_read(const std::string& name) {
  if (name == "-") return {name, STDIN_FILENO, false};
  return {name, ::open(name.c_str(), O_RDONLY | O_CLOEXEC), true};
}

File File::open_to_write(const std::string& name, bool readable) {
  return {name, ::open(name.c_str(), (readable ? O_RDWR : O_WRONLY) | O_CREAT | O_CLOEXEC, 0666), true};
}

File File::standard_output() { return {"standard output", STDOUT_FILENO, false}; }

File::File(File&& other) noexcept
    : name_(std::move(other.name_)),
      descriptor_(other.descriptor_),
      owned_(std::exchange(other.owned_, false)) {}

File::~File() {
  if (owned_) ::close(descriptor_);
}

void File::close() {
  if (std::exchange(owned_, false) && ::close(descriptor_) != 0) fail("write");
}

void File::fail(std::string_view action) const {
  throw FatalError("cannot ", action, ' ', name_, ": ", std::generic_category().message(errno));
}

struct stat File::status() const {
  struct stat result = {};
  if (fstat(descriptor_, &result) != 0) fail("examine");
  return result;
}

std::size_t File::read_some(char* to, std::size_t size) const {
  while (true) {
    const ssize_t count = ::read(descriptor_, to, size);
    if (count >= 0) return count;
    if (errno != EINTR) fail("read");
  }
}

std::size_t File::read_at(char* to, std::size_t size, std::uint64_t offset) const {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = pread(descriptor_, to + done, size - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail("read");
    if (count > 0) done += count;
  }
  return done;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail("write");
    if (count > 0) bytes.remove_prefix(count);
  }
}

void File::truncate(std::uint64_t size) const {
  const auto offset = static_cast<off_t>(size);
  if (ftruncate(descriptor_, offset) != 0 || lseek(descriptor_, offset, SEEK_SET) < 0) fail("write");
}

void File::sync() const {
  if (fdatasync(descriptor_) != 0) fail("write");
}

void File::start_sync() const { sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void tell_user(std::string_view message) { std::fputs(escape_controls(message).c_str(), stderr); }

}  // namespace brood::batch
