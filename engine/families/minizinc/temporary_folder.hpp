// A temporary folder with what the compiler needs: brood's library, a solver configuration, and data files.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace brood::minizinc {

// The descriptor on which the configured solver talks to this process.
inline constexpr int relay_descriptor = 3;

// Thread-safe. Throws FatalError if it cannot write.
class TemporaryFolder {
 public:
  // Removed on destruction.
  class File {
   public:
    File(const TemporaryFolder& folder, std::string_view extension, std::string_view text);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    const std::string& path() const { return path_; }

   private:
    std::string path_;
  };

  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string configuration() const { return root_ / "relay.msc"; }

 private:
  std::filesystem::path root_;
  int lock_ = -1;  // Tells later runs that the folder is in use.
  mutable std::atomic<std::uint64_t> files_ = 0;
};

}  // namespace brood::minizinc
