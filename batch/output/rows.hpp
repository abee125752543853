// The part of a record's output that is the same for every family.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "batch/input/chunk.hpp"
#include "batch/output/output.hpp"
#include "batch/settings.hpp"

namespace brood::batch {

// How a run's rows look.
struct Layout {
  Layout(const Settings& settings, const std::vector<std::string_view>& family_columns,
         std::string_view error);

  // What stands before the first row.
  std::string header;
  std::vector<std::string_view> columns;
  std::string_view error_text;
};

// A row is `open`, the family's text or fields, then `close`.
class Rows {
 public:
  Rows(const Settings& settings, const Layout& layout, const Chunk& chunk, Output& output)
      : settings_(settings),
        layout_(layout),
        chunk_(chunk),
        output_(output),
        fields_(settings.call.format, layout.columns, output.results) {}

  bool as_text() const { return settings_.call.format == Format::text; }
  Text& text() { return output_.results; }
  Fields& fields() { return fields_; }

  void open(std::uint64_t index, Status status, std::string_view label = {}) {
    start_ = output_.results.size();
    if (!as_text()) write_first_fields(index, status, label);
  }
  void close(std::uint64_t index) {
    if (!as_text()) write_last_fields(index);
    if (settings_.shard) frame_for_shard(index);
  }

  // A record with no result of its family's: a bad one, or one that ran out of memory. Tallies it too.
  void write_failure(std::uint64_t index, Status status, const BadRecord& cause, bool print);
  void write_remark(std::uint64_t index, std::string_view remark, const char* where = nullptr);
  // Text has no place for a stopped record's bound, so it goes to standard error, unless it is empty.
  void note_bound(std::uint64_t index, std::string_view bound);
  // The row that follows a record's solutions under --all.
  void write_count(std::uint64_t index, Status status, std::uint64_t count, std::string_view label);

 private:
  void write_first_fields(std::uint64_t index, Status status, std::string_view label);
  void write_last_fields(std::uint64_t index);
  void frame_for_shard(std::uint64_t index);

  const Settings& settings_;
  const Layout& layout_;
  const Chunk& chunk_;
  Output& output_;
  Fields fields_;
  std::size_t start_ = 0;
};

}  // namespace brood::batch
