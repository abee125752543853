// A family with its type erased. batch/adapter.hpp makes one from any class that meets the Family concept.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "batch/input/chunk.hpp"
#include "batch/output/output.hpp"
#include "batch/output/rows.hpp"
#include "batch/settings.hpp"
#include "engine/families/common/family.hpp"

namespace brood::batch {

// One chunk to solve.
struct Task {
  const Chunk& chunk;
  const Context& context;
  Stopwatch& stopwatch;
  Output& output;
  // Past this time, or this many bytes of results, the task ends at the next record and leaves the rest.
  Duration hand_back_at;
  static constexpr std::size_t most_bytes = 256 << 10;
  // Waits for the chunk's turn, then writes and clears the results so far.
  const std::function<void()>& spill;
  const StripTable* strips = nullptr;  // If the shard reads only its own part of the input.
};

// A family's checks of rows against one record; see `check` and `canonical` in the Family concept.
struct Checker {
  std::function<Checked(const Json&)> check;
  std::function<std::string(const Json&)> canonical;  // Only of a family that enumerates.
};

class AnyFamily {
 public:
  virtual ~AnyFamily() = default;

  virtual std::string_view name() const = 0;
  virtual bool enumerates() const = 0;
  virtual bool can_be_infeasible() const = 0;
  virtual void declare(OptionTable& options) = 0;
  // Call once, before all that follows. The settings must outlive the family.
  virtual void prepare(Settings& settings) = 0;
  virtual const Layout& layout() const = 0;
  virtual Fold fold() const = 0;
  virtual std::string_view work_unit() const = 0;

  virtual std::size_t batch_size() const = 0;
  virtual Framing framing() const = 0;
  virtual bool starts_record(FrameState& state, std::string_view line) const = 0;
  virtual bool is_cut(const Record& sample, std::string_view line, int& evidence) const = 0;
  virtual bool has_ended(const FrameState& state) const = 0;
  virtual bool is_title(std::string_view line, std::string_view rest) const = 0;
  virtual void pass_over_words(FrameState& state, std::uint64_t words) const = 0;
  virtual std::string missing_at_end(const FrameState& state) const = 0;
  // Whether a span, or a part of one, stands above any of these record starts.
  virtual bool has_spans(std::span<const Mark> starts) const = 0;
  // Divides the chunk's ambiguous spans into their records; see engine/families/common/spans.hpp.
  virtual void divide(Chunk& chunk) const = 0;
  // The first of these record starts at which a span was cut at its bound, or their number.
  virtual std::size_t first_cut(std::span<const Mark> starts) const = 0;

  // The first of the chunk's records before `end` that release 0.1.0 read differently, or `end`.
  virtual std::uint64_t first_revised(const Task& task, std::uint64_t end) const = 0;

  // Parses, solves and formats records from the chunk's front; sets output.end to the first that it left.
  virtual void solve(const Task& task) const = 0;

  // Parses the record, which may throw BadRecord.
  virtual Checker checker(const Record& record, const Context& context) const = 0;
};

class AnyGenerator {
 public:
  virtual ~AnyGenerator() = default;
  virtual void declare(OptionTable& options) = 0;
  virtual void write_header(std::uint64_t records, Text& text) const = 0;
  virtual void write(Random& random, std::uint64_t index, Text& text) const = 0;
};

}  // namespace brood::batch
