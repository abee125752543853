// The part of a record's output that is the same for every family.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "batch/input/chunk.hpp"
#include "batch/output/output.hpp"
#include "batch/settings.hpp"

namespace brood::batch {

class StripTable;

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
  Rows(const Settings& settings, const Layout& layout, const Chunk& chunk, Output& output,
       const StripTable* strips)
      : settings_(settings),
        layout_(layout),
        chunk_(chunk),
        output_(output),
        strips_(strips),
        fields_(settings.call.format, layout.columns, output.results) {}

  bool as_text() const { return settings_.call.format == Format::text; }
  Text& text() { return output_.results; }
  Fields& fields() { return fields_; }

  void open(std::uint64_t index, Status status, std::string_view label = {}) {
    if (!joins_rows()) start_ = output_.results.size();
    if (joins_rows() && index >= joined_end_) start_joining(index);
    if (!as_text()) write_first_fields(index, status, label);
  }
  void close(std::uint64_t index) {
    if (!as_text()) write_last_fields(index);
    if (settings_.shard && !joins_rows()) frame_for_shard(index);
  }
  // Call after the last row.
  void finish();

  // A record with no result of its family's: a bad one, or one that ran out of memory. Tallies it too.
  void write_failure(std::uint64_t index, Status status, const BadRecord& cause, bool print);
  void write_remark(std::uint64_t index, std::string_view remark, const char* where = nullptr);
  // Text has no place for a stopped record's bound, so it goes to standard error, unless it is empty.
  void note_bound(std::uint64_t index, std::string_view bound);
  // The row that follows a record's solutions under --all.
  void write_count(std::uint64_t index, Status status, std::uint64_t count, std::string_view label);

 private:
  // Text needs no numbering again at the merge, so a shard stores the rows of one strip as one.
  bool joins_rows() const { return strips_ != nullptr && as_text(); }
  void start_joining(std::uint64_t index);
  void write_first_fields(std::uint64_t index, Status status, std::string_view label);
  void write_last_fields(std::uint64_t index);
  void frame_for_shard(std::uint64_t index);

  const Settings& settings_;
  const Layout& layout_;
  const Chunk& chunk_;
  Output& output_;
  const StripTable* strips_;
  Fields fields_;
  std::size_t start_ = 0;
  std::vector<std::uint64_t> strip_starts_;
  std::uint64_t joined_end_ = 0;
};

}  // namespace brood::batch
