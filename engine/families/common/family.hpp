// What a family of problems offers. batch/ does the rest: reading, scheduling, formats, limits and errors.
//
// A family is a class derived from FamilyDefaults, which has every part that is optional. Its options are set
// through `declare`, then `prepare` is called once, and from then on it is const and shared by all threads.
// Instances and results are reused from record to record, to save allocations: `parse` and `solve` must set
// all of theirs.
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

// A run may print one figure in place of its records: the sum or product of a term from each.
struct Fold {
  enum class Kind { none, sum, product } kind = Kind::none;
  std::uint64_t records = std::numeric_limits<std::uint64_t>::max();  // Only the first so many are read.
};

// A family declares again whichever of these it needs, with its own types in place of `auto`.
struct FamilyDefaults {
  // Options.
  void declare(OptionTable& /*options*/) {}
  void prepare(Call& /*call*/) {}  // Throws FatalError for options that clash.

  // Reading.
  //
  // Asked of a file's first line that is neither blank nor a comment. What resembles a record is no title.
  // `rest` is as many of the lines after it as have been read, which from a pipe may be none.
  bool is_title(std::string_view /*line*/, std::string_view /*rest*/) const { return false; }
  // What is missing from a file that ends in this state, if anything is. It becomes one more bad record.
  std::string missing_at_end(const FrameState& /*state*/) const { return {}; }
  // A line too long to hold is framed without its middle. This tells framing how many words it missed.
  void pass_over_words(FrameState& /*state*/, std::uint64_t /*words*/) const {}
  // Whether an ambiguous span (see spans.hpp) was cut at its bound just before the record that starts in this
  // state. The last parts above the cut are then divided again with the span below it.
  bool follows_cut(const FrameState& /*state*/) const { return false; }
  // Whether the line is a *cut*: whatever came before the lines seen, it starts a record in the state that it
  // would at the top of a file, as would any other cut in its place. A shard can then skip to its own parts
  // of a large input (see batch/input/strips.hpp). The lines come in order from anywhere in a file whose
  // second record is `sample`. `evidence` starts at 0, and more of it must never delay a cut. Stored shards
  // depend on the answers.
  bool is_cut(const Record& /*sample*/, std::string_view /*line*/, int& /*evidence*/) const { return false; }
  // Whether a line has ended the file early. Cuts need not allow for that.
  bool has_ended(const FrameState& /*state*/) const { return false; }
  // Whether release 0.1.0 refused this record, misread it, or divided it otherwise. Results that 0.1.0 stored
  // for it must not be continued. It is asked of all records of a shard's input, so it must be quick.
  bool is_read_differently(const Record& /*record*/, const Context& /*context*/) const { return false; }

  // Solving.
  //
  struct Workspace {};  // What a thread keeps from one call of `solve` to the next.
  // The most instances that `solve` wants at once: more than 1 only if vector lanes hold different records.
  static constexpr std::size_t batch_size = 1;

  // Writing.
  //
  static constexpr std::string_view error_text = "error\n";  // A bad record in text.
  // The name that the input gives a record.
  std::string_view label(const auto& /*instance*/) const { return {}; }
  // Lines for standard error about a record that is not bad, such as how it was read.
  std::vector<std::string> remarks(const auto& /*instance*/, const auto& /*result*/) const { return {}; }
  // Of a result that a limit stopped: the value that no solution is better than, if one is known.
  std::string bound(const auto& /*instance*/, const auto& /*result*/) const { return {}; }
  Fold fold() const { return {}; }
  std::uint64_t term(const auto& /*instance*/, const auto& /*result*/) const { return 0; }

  // Checking.
  //
  static constexpr bool can_be_infeasible = true;  // False where doing nothing is always a solution.
  // Some faults show only in `solve`. Says whether a record that parses has one.
  bool is_bad(const auto& /*instance*/) const { return false; }
};

// What every family must add.
template <class F>
concept Family =
    std::derived_from<F, FamilyDefaults> &&
    requires(const F& family, FrameState& state, std::string_view line, const Record& record,
             typename F::Instance& instance, const typename F::Result& result,
             std::span<const typename F::Instance> instances, std::span<typename F::Result> results,
             typename F::Workspace& workspace, const Context& context, Text& text, Fields& fields,
             const Json& json) {
      // For help: the verb, one line on it, and example calls.
      { F::name } -> std::convertible_to<std::string_view>;
      { F::summary } -> std::convertible_to<std::string_view>;
      { F::examples } -> std::convertible_to<std::string_view>;

      // See framing.hpp.
      requires F::framing == Framing::whole_file || requires {
        { family.starts_record(state, line) } -> std::same_as<bool>;
      };
      family.parse(record, instance, context);  // Throws BadRecord. The instance may point into the record.

      // Calls the family's typed entry point with the call's options. Returns the work done, in F::work_unit,
      // for
      // --stats. With a batch size of 1 it may throw BadRecord.
      { family.solve(instances, results, workspace, context) } -> std::same_as<std::uint64_t>;
      { F::work_unit } -> std::convertible_to<std::string_view>;
      { result.status } -> std::convertible_to<Status>;

      family.write(instance, result, text);  // Whole lines. After a limit, the first ends in " limit".
      { family.columns() } -> std::convertible_to<std::vector<std::string_view>>;
      family.write(instance, result, fields);  // The family's own fields, `bound` among them.

      // Throws WrongResult unless a row of JSON Lines holds, by code that shares only the reader with the
      // solver.
      { family.check(instance, json) } -> std::same_as<Checked>;
    };

// Three abilities have no default: the two below, and `Dividing` in spans.hpp.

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
