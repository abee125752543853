#include "batch/output/uncached_writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

namespace brood::batch {

// A file system that refuses the flag gets plain writes.
UncachedWriter::UncachedWriter(const File& file) : file_(file) {
  fcntl(file.descriptor(), F_SETFL, O_DIRECT);
}

void UncachedWriter::write(std::string_view bytes) {
  auto& buffer = buffer_->bytes;
  while (!bytes.empty()) {
    const std::size_t count = bytes.copy(buffer.data() + size_, buffer.size() - size_);
    bytes.remove_prefix(count);
    size_ += count;
    if (size_ < buffer.size()) return;
    size_ -= std::max<ssize_t>(::write(file_.descriptor(), buffer.data(), size_), 0);
    if (size_ == 0) continue;
    std::shift_left(buffer.begin(), buffer.end(), static_cast<std::ptrdiff_t>(buffer.size() - size_));
    finish();
  }
}

// What is not a whole buffer needs a plain write, which also names the cause of any failure.
void UncachedWriter::finish() {
  fcntl(file_.descriptor(), F_SETFL, 0);
  file_.write({buffer_->bytes.data(), size_});
  size_ = 0;
}

}  // namespace brood::batch
