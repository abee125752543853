// Writes a new file that is about to be synced. Going past the page cache saves the kernel a copy of it.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "batch/file.hpp"

namespace brood::batch {

class UncachedWriter {
 public:
  // The file must be empty.
  explicit UncachedWriter(const File& file);

  void write(std::string_view bytes);
  void finish();

 private:
  struct alignas(4096) Buffer {
    std::array<char, 1 << 20> bytes;
  };

  const File& file_;
  std::unique_ptr<Buffer> buffer_ = std::make_unique_for_overwrite<Buffer>();
  std::size_t size_ = 0;
};

}  // namespace brood::batch
