// The sink that writes results to a file, and knows how far it has come.
#pragma once

#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <string>

#include "batch/file.hpp"
#include "batch/output/console.hpp"
#include "batch/output/sink.hpp"
#include "batch/stored/hash.hpp"

namespace brood::batch {

// The output after some whole number of records.
struct Position {
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;
  std::string hash;  // Of those bytes, if the writer keeps one.
  Tally tally;
};

// Thread-safe.
class Writer final : public Sink {
 public:
  // With `gather`, small writes are joined: the owner must then call flush now and then.
  // A hasher has been given the `start.bytes` that the file already holds.
  Writer(const File& file, Console& console, bool gather, Position start, std::optional<Hasher> hasher,
         std::size_t gather_bytes = 64 << 10);

  void write_part(std::string_view results) override;
  void write(const Output& output) override;
  void note(std::string_view message) override;

  // Text that belongs to no record, such as a header.
  void write_plain(std::string_view text);

  // Hands everything to the file, which then holds at least the position returned.
  Position flush();

 private:
  void append(std::string_view bytes);
  void send(std::string_view bytes);
  void send_gathered();
  void mark_position();

  const File& file_;
  Console& console_;
  bool to_terminal_;
  std::size_t gather_bytes_;
  std::mutex mutex_;
  Text gathered_;
  std::uint64_t bytes_;
  std::optional<Hasher> hasher_;
  Position position_;
  std::exception_ptr failure_;
};

}  // namespace brood::batch
