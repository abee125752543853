// What a family of problems offers. batch/ does the rest: reading, scheduling, formats, limits and errors.
//
// A family is a class. Its options are set through `declare`, then `prepare` is called once, and from then on
// it is const and shared by all threads. Instances and results are reused from record to record, to save
// allocations: `parse` and `solve` must set all of theirs.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/json.hpp"
#include "engine/core/random.hpp"
#include "engine/core/status.hpp"
#include "engine/core/text.hpp"
#include "engine/families/common/fields.hpp"
#include "engine/families/common/framing.hpp"
#include "engine/families/common/options.hpp"
#include "engine/families/common/spans.hpp"

namespace brood {

// What `prepare` is told about the call.
struct Call {
  std::vector<std::string> files;  // A family may take some for itself, as a model. None is standard input.
  std::vector<std::string>
      other_files;  // A family lists here what else its results depend on, as that model.
  // Whether a checkpoint or a shard is to be stored. A family whose model may include files then lists them.
  bool stored = false;
  std::optional<std::vector<std::string>> included_files;
  std::vector<std::string> warnings;  // A family may add some, for standard error.
  Format format = Format::text;
  bool to_terminal = false;
  // Families that enumerate: the solutions to count up to; 0 when no count is asked for.
  std::uint64_t count_limit = 0;

  static constexpr std::uint64_t count_all = std::numeric_limits<std::uint64_t>::max();
};

// What `check` could establish about a result that it found no fault in.
enum class Checked {
  solution,  // The solution is feasible, and worth what it claims.
  nothing,   // The result holds no solution to check.
};

template <class F>
concept Family = requires(F& unprepared, const F& family, OptionTable& options, Call& call, FrameState& state,
                          std::string_view line, const Record& record, typename F::Instance& instance,
                          const typename F::Result& result, std::span<const typename F::Instance> instances,
                          std::span<typename F::Result> results, typename F::Workspace& workspace,
                          const Context& context, Text& text, Fields& fields, const Json& json) {
  // For help: the verb, one line on it, and example calls.
  { F::name } -> std::convertible_to<std::string_view>;
  { F::summary } -> std::convertible_to<std::string_view>;
  { F::examples } -> std::convertible_to<std::string_view>;
  unprepared.declare(options);
  unprepared.prepare(call);  // Throws FatalError for options that clash.

  { F::framing } -> std::convertible_to<Framing>;
  family.parse(record, instance, context);  // Throws BadRecord. The instance may point into the record.

  // The most instances that `solve` wants at once: 1, unless lanes hold different records.
  { F::batch_size } -> std::convertible_to<std::size_t>;
  // Returns the work done, in F::work_unit, for --stats. With a batch size of 1 it may throw BadRecord.
  { family.solve(instances, results, workspace, context) } -> std::same_as<std::uint64_t>;
  { F::work_unit } -> std::convertible_to<std::string_view>;
  { result.status } -> std::convertible_to<Status>;

  family.write(instance, result, text);  // Whole lines. After a limit, the first ends in " limit".
  { F::error_text } -> std::convertible_to<std::string_view>;  // A bad record in text, as "error\n".
  { family.columns() } -> std::convertible_to<std::vector<std::string_view>>;
  family.write(instance, result, fields);  // The family's own fields, `bound` among them.

  // Throws WrongResult unless a row of JSON Lines holds, by code that shares nothing with the solver.
  { family.check(instance, json) } -> std::same_as<Checked>;
};

// Where one line cannot tell a title from a record's first row, `is_title` also takes the lines after it: as
// many as have been read, which from a pipe may be none.
template <class F>
concept SeesPastTitle = requires(const F& family, std::string_view line, std::string_view rest) {
  { family.is_title(line, rest) } -> std::same_as<bool>;
};

// Every family but those of Framing::whole_file; see framing.hpp.
template <class F>
concept Framed = requires(const F& family, FrameState& state, std::string_view line) {
  { family.starts_record(state, line) } -> std::same_as<bool>;
  // Asked of a file's first line that is neither blank nor a comment. What resembles a record is no title.
  requires SeesPastTitle<F> || requires {
    { family.is_title(line) } -> std::same_as<bool>;
  };
};

// The rest is optional, as is `Dividing` in spans.hpp.

// Says what is missing from a file that ends in this state, if anything is. It becomes one more bad record.
template <class F>
concept ChecksEnd = requires(const F& family, const FrameState& state) {
  { family.missing_at_end(state) } -> std::same_as<std::string>;
};

// A line too long to hold is framed without its middle. Framing that counts words is then told how many it
// missed.
template <class F>
concept CountsWords =
    requires(const F& family, FrameState& state) { family.pass_over_words(state, std::uint64_t{}); };

// Some faults show only in `solve`. For `verify`, says whether a record that parses has one.
template <class F>
concept RefusesLate = requires(const F& family, const typename F::Instance& instance) {
  { family.is_bad(instance) } -> std::same_as<bool>;
};

// A family whose reader has been revised since release 0.1.0 tells the records that this affects: those that
// were refused, misread, or divided otherwise. Results that 0.1.0 stored for them must not be continued. It
// is asked of all records, also those of other shards, so it must be quick for ordinary ones.
template <class F>
concept Revised = requires(const F& family, const Record& record, const Context& context) {
  { family.is_read_differently(record, context) } -> std::same_as<bool>;
};

// Lines for standard error about a record that is not bad, such as how it was read.
template <class F>
concept Remarking =
    requires(const F& family, const typename F::Instance& instance, const typename F::Result& result) {
      { family.remarks(instance, result) } -> std::same_as<std::vector<std::string>>;
    };

// For a result that a limit stopped: the value that no solution is better than, or nothing if none is known.
template <class F>
concept Bounding =
    requires(const F& family, const typename F::Instance& instance, const typename F::Result& result) {
      { family.bound(instance, result) } -> std::same_as<std::string>;
    };

// The input names its records.
template <class F>
concept Labelled = requires(const F& family, const typename F::Instance& instance) {
  { family.label(instance) } -> std::convertible_to<std::string_view>;
};

// Puzzles: these get --count, --all and --keep unique|multiple. With a count limit, `solve` sets the result's
// count, batch/ writes it as a field, and the family's text shows it.
template <class F>
concept Enumerable =
    requires(const F& family, const typename F::Instance& instance, typename F::Result& result,
             typename F::Workspace& workspace, const Context& context, Text& text, const Json& row,
             const std::function<void(const typename F::Result&)>& emit) {
      { result.count } -> std::convertible_to<std::uint64_t>;
      // For --all: emits each solution, up to the count limit, in a fixed order and never two at once. Then
      // sets the result's status and count, and returns the work done. `emit` may block until earlier records
      // are written.
      { family.enumerate(instance, result, workspace, context, emit) } -> std::same_as<std::uint64_t>;
      family.write_solution(instance, result, text);  // An emitted solution in text, with no count.
      // For `verify`: a text that is the same for two checked rows exactly if they hold the same solution.
      { family.canonical(instance, row) } -> std::same_as<std::string>;
    };

// A run may print one figure in place of its records: the sum or product of a term from each.
struct Fold {
  enum class Kind { none, sum, product } kind = Kind::none;
  std::uint64_t records = std::numeric_limits<std::uint64_t>::max();  // Only the first so many are read.
};

template <class F>
concept Folding =
    requires(const F& family, const typename F::Instance& instance, const typename F::Result& result) {
      { family.fold() } -> std::same_as<Fold>;
      { family.term(instance, result) } -> std::same_as<std::uint64_t>;
    };

// `brood generate`. F::Generator has `declare(options)`, a const `write(random, index, text)` for one record,
// and optionally a const `write_header(records, text)`. Records are made in parallel, each from a seed of its
// own.
template <class F>
concept Generating =
    requires(typename F::Generator& generator, OptionTable& options, Random& random, Text& text) {
      generator.declare(options);
      std::as_const(generator).write(random, std::uint64_t{}, text);
    };

}  // namespace brood
