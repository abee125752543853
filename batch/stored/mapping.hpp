// A stored file of brood's own, mapped into memory to be read.
#pragma once

#include <sys/mman.h>

#include <cerrno>
#include <string_view>
#include <system_error>

#include "batch/file.hpp"
#include "engine/core/errors.hpp"

namespace brood::batch {

class Mapping {
 public:
  explicit Mapping(const File& file) : size_(file.status().st_size) {
    if (!file.is_regular()) throw FatalError("cannot read ", file.name(), ": it is not a regular file");
    if (size_ == 0) return;
    address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
    if (address_ == MAP_FAILED) {
      throw FatalError("cannot read ", file.name(), ": ", std::generic_category().message(errno));
    }
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    if (size_ != 0) munmap(address_, size_);
  }

  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  std::size_t size_;
  void* address_ = nullptr;
};

}  // namespace brood::batch
