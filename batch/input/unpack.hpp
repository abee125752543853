// gzip and zstd behind one interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace brood::batch {

class Unpacker {
 public:
  // Null unless `start` begins an archive. `name` is for messages.
  static std::unique_ptr<Unpacker> for_file(std::string_view start, const std::string& name,
                                            std::uint64_t most_window);

  virtual ~Unpacker() = default;

  // Takes what it can off the front of `packed`, and returns the bytes written. Throws FatalError on damage.
  virtual std::size_t unpack(std::string_view& packed, char* to, std::size_t size) = 0;

  // Whether the archive would be whole if it ended here.
  bool at_end() const { return at_end_; }
  // Whether these bytes, which are the file's last if they are very few, start like one more member.
  virtual bool may_start_member(std::string_view start) const = 0;

 protected:
  bool at_end_ = false;
};

}  // namespace brood::batch
