// Bytes that can only be read in order: a pipe, or the content of a gzip or zstd archive.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "batch/file.hpp"
#include "engine/core/errors.hpp"

namespace brood::batch {

inline constexpr std::size_t magic_size = 4;

// Whether a file that starts with these magic_size bytes is an archive.
bool is_archive(std::string_view start);

class Unpacker;

// An archive was whole, and all of its content has been read, but other bytes follow it.
class TrailingBytes : public FatalError {
 public:
  using FatalError::FatalError;
};

class Stream {
 public:
  // Once `cancelled` is true, a wait for a pipe ends as if the pipe had.
  // An archive may use `most_window` bytes to unpack.
  Stream(std::shared_ptr<const File> file, const std::atomic<bool>& cancelled,
         std::uint64_t most_window = 1U << 31);
  ~Stream();

  // Returns 0 only at the end. Throws FatalError for an archive that is damaged or cut short, or
  // TrailingBytes.
  std::size_t read_some(char* to, std::size_t size);
  // False when read_some would have to wait for whoever writes the pipe.
  bool has_more_now() const;
  // Of the file itself, packed or not.
  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  bool wait_for_bytes(int milliseconds) const;
  std::size_t read_file(char* to, std::size_t size);
  void look_ahead(std::size_t size);
  bool has_another_member();

  std::shared_ptr<const File> file_;
  const std::atomic<bool>& cancelled_;
  std::uint64_t bytes_read_ = 0;
  bool file_ended_ = false;
  std::string buffer_;
  std::string_view unread_;  // Of buffer_.
  std::unique_ptr<Unpacker> unpacker_;
};

// Reads a file of any kind a line at a time.
class LineReader {
 public:
  explicit LineReader(const std::string& name);

  // The line, without its end, lasts until the next call. False at the end of the file.
  bool next(std::string_view& line);
  std::uint64_t line_number() const { return line_number_; }

 private:
  std::atomic<bool> never_ = false;
  Stream stream_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::uint64_t line_number_ = 0;
};

}  // namespace brood::batch
