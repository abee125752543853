// Whole lines of one file, as a worker read them, and where records start in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>
#include <vector>

#include "batch/input/line_index.hpp"
#include "batch/input/range.hpp"
#include "engine/core/text.hpp"
#include "engine/families/common/framing.hpp"

namespace brood::batch {

struct Block {
  std::size_t file = 0;  // Its place among the inputs.
  bool starts_file = false;
  bool ends_file = false;
  std::uint64_t file_bytes = 0;  // Of the file as it is stored, for the progress bar.
  unsigned node = 0;             // The NUMA node of the thread that read it.
  std::exception_ptr failure;    // Reading went wrong here; nothing follows.

  std::vector<Strip> strips;  // Of a shard: those that start in it. The last may go on in `rest`.
  bool ends_at_cut = false;   // So its last record is whole, and no span.
  std::optional<Range> rest;  // What it could not hold of its range: the next block to frame.

  Text storage;
  std::string_view text;  // In storage, with record_padding on both sides. Empty, or ends with a newline.
  // What was left out of the middle of the last line, if that was too long to hold.
  struct {
    std::uint64_t bytes = 0;
    std::uint64_t words = 0;
  } dropped;

  std::optional<LineIndex> index;  // For Framing::counted.
  std::vector<Mark> starts;        // Guessed by the worker; then corrected by the serial step.
  Mark guessed_end;
  bool has_spans = false;  // Among those starts; see engine/families/common/spans.hpp.

  // Call before appending bytes to the storage, which then has room for `size`.
  void open(std::size_t size) {
    storage.extend(size + 2 * record_padding + 1);
    storage.truncate(record_padding);
    std::memset(storage.data(), 0, record_padding);
  }

  std::string_view bytes() const { return storage.view().substr(record_padding); }

  // Keeps the bytes from `begin` to `end` as the text, adding a last newline if need be.
  void close(std::size_t begin, std::size_t end) {
    storage.truncate(record_padding + end);
    if (end > begin && bytes().back() != '\n') storage << '\n';
    const std::size_t size = bytes().size() - begin;
    std::memset(storage.extend(record_padding), '~', record_padding);
    text = bytes().substr(begin, size);
  }
};

}  // namespace brood::batch
