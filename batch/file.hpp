// An open file. Every failure throws a FatalError that names the file and the cause.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace brood::batch {

class File {
 public:
  // "-" is standard input.
  static File open_to_read(const std::string& name);
  // Creates the file if need be, and leaves what it holds.
  static File open_to_write(const std::string& name, bool readable = false);
  static File standard_output();

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  const std::string& name() const { return name_; }
  int descriptor() const { return descriptor_; }
  struct stat status() const;
  bool is_regular() const { return S_ISREG(status().st_mode); }

  // Returns 0 only at the end.
  std::size_t read_some(char* to, std::size_t size) const;
  // Thread-safe. Returns less than `size` only at the end.
  std::size_t read_at(char* to, std::size_t size, std::uint64_t offset) const;
  void write(std::string_view bytes) const;
  // Cuts the file to `size`, and goes on writing there.
  void truncate(std::uint64_t size) const;
  void sync() const;
  // Sets the disk to work, so that a later sync has less to wait for. That reports any failure.
  void start_sync() const;
  // Some file systems report a full disk only here.
  void close();

 private:
  File(std::string name, int descriptor, bool owned);
  [[noreturn]] void fail(std::string_view action) const;

  std::string name_;
  int descriptor_;
  bool owned_;
};

// Writes to standard error, in one piece. Control characters, which may come from the input, are escaped.
void tell_user(std::string_view message);

}  // namespace brood::batch
