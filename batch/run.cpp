#include "batch/run.hpp"

#include <sched.h>
#include <unistd.h>

#include "batch/input/strip_table.hpp"
#include "batch/input/strips.hpp"
#include "batch/output/destination.hpp"
#include "batch/output/writer.hpp"
#include "batch/scheduling/memory_plan.hpp"
#include "batch/scheduling/pipeline.hpp"
#include "batch/scheduling/ticker.hpp"
#include "batch/stored/checkpoint.hpp"
#include "batch/stored/revision.hpp"
#include "batch/stored/shard_file.hpp"
#include "engine/core/status_line.hpp"
#include "engine/core/team.hpp"
#include "engine/search/branches.hpp"

namespace brood::batch {
namespace {

unsigned current_node() {
  unsigned node = 0;
  getcpu(nullptr, &node);
  return node;
}

// Checks that the output still starts with what the checkpoint speaks of, and cuts off the rest.
void rewind_output(const File& file, const Position& position, Hasher& hasher) {
  Text bytes;
  for (std::uint64_t offset = 0; offset < position.bytes; offset += bytes.size()) {
    const std::size_t size = std::min<std::uint64_t>(default_block_size, position.bytes - offset);
    bytes.clear();
    if (file.read_at(bytes.extend(size), size, offset) != size) break;
    hasher.add(bytes.view());
  }
  if (hasher.digest() != position.hash) {
    throw FatalError("cannot resume: ", file.name(), " has changed since its checkpoint; delete ",
                     Checkpoint::path_for(file.name()), " to start afresh");
  }
  file.truncate(position.bytes);
}

// A job that was begun in format 1 goes on in it. This shard's own file shows that, or else the first
// other's.
bool was_begun_in_format_1(const RunOptions& options, Shard shard) {
  constexpr std::uint64_t most_looked_at = 256;
  std::optional<ShardLabel> label = options.resume ? read_shard_label(*options.output) : std::nullopt;
  for (std::uint64_t other = 0; !label && options.output_of && other < std::min(shard.count, most_looked_at);
       ++other) {
    if (const std::string name = options.output_of(other); name != options.output)
      label = read_shard_label(name);
  }
  return label && label->format == 1 && label->count == shard.count;
}

// How a shard reads its input.
struct Division {
  bool sampled = false;                     // Format 2: it does not hash the input before it starts.
  std::optional<std::uint64_t> range_size;  // It reads only its own strips; else it skims the rest.
};

// A small input is quickly read whole, and a run that may stop early would not hash all that it depends on.
// --all prints the records' numbers, and --echo may print text that lies past the end of a strip.
Division choose_division(const AnyFamily& family, const Settings& settings, const RunOptions& options) {
  constexpr std::uint64_t least_bytes = 16 << 20;
  const Call& call = settings.call;
  if (!settings.shard || options.shard_format == 1 || settings.fail_fast || !call.other_files.empty() ||
      family.fold().records != Fold().records || plain_bytes(call.files).value_or(0) < least_bytes ||
      was_begun_in_format_1(options, *settings.shard))
    return {};
  if (settings.all_solutions || settings.echo || settings.shard->count == 1) return {true, std::nullopt};
  return {true, Strips::range_size(family, call.files, settings.shard->count)};
}

Identity identify(const Settings& settings, const RunOptions& options, const Division& division) {
  if (!settings.shard && !options.resume) return {};
  const std::string_view option = settings.shard ? "--shard" : "--resume";
  const Depth depth = division.sampled ? Depth::sampled : settings.shard ? Depth::whole : Depth::quick;
  Identity identity = {options.call, fingerprint(options.files, depth, option)};
  if (division.range_size) identity.input += concat('/', *division.range_size);
  if (const auto& files = settings.call.included_files)
    identity.includes = fingerprint(*files, Depth::whole, option);
  return identity;
}

// Part of a job array that is submitted again counts only its own tasks, and takes itself for a whole run.
void refuse_smaller_array(const std::string& output, Shard shard) {
  const std::uint64_t count = read_shard_label(output).value_or(ShardLabel()).count;
  if (count <= shard.count) return;
  throw FatalError("this job array makes it shard ", shard.index, '/', shard.count, ", but ", output,
                   " is one of ", count,
                   " shards; to run some tasks again, give --shard $SLURM_ARRAY_TASK_ID/", count,
                   ", or to start afresh, delete the shards");
}

class Batch {
 public:
  Batch(const AnyFamily& family, const Settings& settings, const RunOptions& options)
      : family_(family),
        settings_(settings),
        options_(options),
        memory_(settings.memory_limit, threads_),
        source_(settings.call.files, default_block_size, memory_.longest_record, cancelled_),
        division_(choose_division(family, settings, options)),
        head_{settings.shard.value_or(Shard()), identify(settings, options, division_),
              family.layout().header, family.fold().kind},
        output_is_new_(options.output && access(options.output->c_str(), F_OK) != 0),
        file_(open_destination(options.output, options.files, options.resume)),
        checkpoint_path_(Checkpoint::path_for(file_.name())) {
    saved_.identity = head_.identity;
    if (settings.shard)
      saved_.identity.call += concat(" --shard=", head_.shard.index, '/', head_.shard.count);
    if (!division_.sampled) return;
    if (division_.range_size) strips_.emplace(family, source_.names(), head_.shard, *division_.range_size);
    source_.read_for_shard(strips_ ? &*strips_ : nullptr);
    head_.sampled = {settings.call.files,
                     *source_.total_bytes(),
                     hash_of_times(options.files),
                     hash_of_stamps(options.files),
                     settings.call.format != Format::text,
                     !strips_};
    saved_.identity.input += head_.sampled->times;
  }

  int run() {
    if (options_.counts_array_tasks) refuse_smaller_array(file_.name(), head_.shard);
    std::optional<Hasher> hasher;
    if (options_.resume || settings_.shard) hasher.emplace();
    const bool resumed = options_.resume && resume(*hasher);
    if (options_.resume && !resumed && settings_.shard) {
      // A job array that is submitted again leaves its finished shards alone.
      if (const auto tally = tally_if_finished(file_, head_)) return tally->exit_status();
    }
    if (options_.output && !resumed) start_afresh(file_);

    // A small input has few writes, and nobody reads a shard as it grows: both are spared the start of a
    // thread.
    const bool is_large = source_.total_bytes().value_or(-1) > 64 << 10;
    const bool ticking = options_.resume || options_.progress_bar || (is_large && !settings_.shard);
    Writer writer(file_, console_, ticking || is_large, saved_.position, std::move(hasher));
    if (!resumed) writer.write_plain(settings_.shard ? head_.text() : head_.header);
    if (settings_.shard) writer.flush();  // Other shards read the head.
    if (options_.resume && !resumed) save_checkpoint(writer.flush(), {});

    const Profile profile = solve(writer, ticking);
    const Tally tally = writer.flush().tally;
    console_.erase_bar();
    if (interrupted_)
      tell_user(concat("brood: interrupted after ", tally.records(),
                       tally.records() == 1 ? " record\n" : " records\n"));
    if (!interrupted_) writer.write_plain(tail(tally));
    if (settings_.shard) writer.write_plain(writer.flush().hash + '\n');
    writer.flush();
    if (options_.resume) {
      file_.sync();
      Checkpoint::remove(checkpoint_path_);
    }
    file_.close();
    if (options_.stats) {
      const Stats stats = {tally,   profile, family_.work_unit(), steady_time() - start_, settings_.kernel,
                           threads_};
      tell_user(stats.report(*options_.stats));
    }
    return interrupted_ ? interrupted_status : tally.exit_status();
  }

 private:
  std::string tail(const Tally& tally) const {
    if (!settings_.shard) return tally.figure(head_.fold);
    if (!head_.sampled) return shard_tail(tally, std::nullopt);
    return shard_tail(
        tally, InputRead{hexadecimal(source_.hash()), hash_of_stamps(options_.files), table_.strips()});
  }

  // Empty if the checkpoint is of this run.
  std::string difference_from(const Identity& stored) const {
    const std::optional<ShardLabel> label = settings_.shard ? read_shard_label(file_.name()) : std::nullopt;
    if (std::string difference = label ? format_difference(label->format, head_) : ""; !difference.empty())
      return concat(file_.name(), ": ", difference);
    if (head_.sampled && stored.input != saved_.identity.input &&
        stored.input.starts_with(head_.identity.input))
      return std::string(other_time);
    return saved_.identity.difference_from(stored);
  }

  // False if there is nothing to resume.
  bool resume(Hasher& hasher) try {
    if (!file_.is_regular())
      throw FatalError("--resume needs a regular file, and ", file_.name(), " is none");
    std::optional<Checkpoint> checkpoint = Checkpoint::load(checkpoint_path_);
    if (!checkpoint) return false;
    if (const std::string difference = difference_from(checkpoint->identity); !difference.empty()) {
      throw FatalError("cannot resume from ", checkpoint_path_, ": ", difference);
    }
    if (checkpoint->position.tally.from_first_release) {
      if (const auto place = find_revised_record(family_, settings_)) {
        throw FatalError("cannot resume from ", checkpoint_path_, ": brood 0.1.0 made it, and the record at ",
                         *place, " is now read differently; delete the checkpoint to start afresh");
      }
    }
    rewind_output(file_, checkpoint->position, hasher);
    saved_.position = checkpoint->position;
    saved_.finished = std::move(checkpoint->finished);
    return true;
  } catch (const FatalError&) {
    if (output_is_new_) unlink(file_.name().c_str());
    throw;
  }

  void save_checkpoint(Position position, Pipeline::Outputs finished) {
    file_.sync();
    Checkpoint{saved_.identity, std::move(position), std::move(finished)}.save(checkpoint_path_);
  }

  Profile solve(Writer& writer, bool ticking) {
    if (saved_.position.tally.stopped_at != Tally::never) return {};
    MemoryBudget budget(memory_.tables);
    Context context = {settings_.kernel, steady_time, settings_.time_limit, &cancelled_, &budget};
    StripTable* const table = strips_ ? &table_ : nullptr;
    Framer framer(family_, source_.names(), settings_.kernel, memory_.longest_record, table);
    const auto solve_chunk = [&](Task task) {
      task.strips = table;
      family_.solve(task);
      if (const std::uint64_t end = task.output.end; settings_.shard && !head_.sampled)
        task.output.tally.revised = family_.first_revised(task, end) != end;
    };
    Pipeline pipeline({.threads = threads_,
                       .batch_size = family_.batch_size(),
                       .window_bytes = memory_.window,
                       .chunk_bytes = settings_.chunk_bytes,
                       .records = family_.fold().records,
                       .time_stages = options_.stats.has_value(),
                       .node = settings_.all_solutions ? nullptr : current_node,
                       .written = saved_.position.records,
                       .finished = std::move(saved_.finished)},
                      source_, framer, solve_chunk, writer, context, cancelled_);
    Team team(threads_, [&] { return pipeline.has_one_worker(); }, options_.on_team_start);
    context.team = &team;
    if (options_.progress_bar) context.status = &status_;
    done_at_start_ = pipeline.progress().records_done;

    std::optional<Ticker> ticker;
    if (ticking) ticker.emplace([&] { tick(pipeline, writer); });
    std::optional<Ticker> syncer;
    if (options_.resume) syncer.emplace([&] { file_.start_sync(); }, std::chrono::milliseconds(10));
    try {
      pipeline.run();
    } catch (...) {
      ticker.reset();
      writer.flush();  // The records before a failure to read keep their results.
      throw;
    }
    interrupted_ = pipeline.was_interrupted();
    return pipeline.profile();
  }

  void tick(Pipeline& pipeline, Writer& writer) {
    constexpr int ticks_before_bar = 3;
    constexpr int ticks_between_checkpoints = 5;
    ++ticks_;
    try {
      const Pipeline::Progress progress = pipeline.progress();
      if (options_.resume && ticks_ % ticks_between_checkpoints == 0 &&
          progress.records_done != done_when_saved_) {
        // In this order an output that is being written is in the list, or the position, or both.
        Pipeline::Outputs finished = pipeline.unwritten();
        save_checkpoint(writer.flush(), std::move(finished));
        done_when_saved_ = progress.records_done;
      }
      writer.flush();
      if (options_.progress_bar && ticks_ >= ticks_before_bar) {
        console_.show_bar(advance(done_at_start_, progress), advance(progress.records_done, progress),
                          steady_time() - start_, status_.get());
      }
    } catch (...) {
      pipeline.abort(std::current_exception());
    }
  }

  // Takes the records not yet framed to be as long as those that are.
  Advance advance(std::uint64_t records, const Pipeline::Progress& progress) const {
    const std::uint64_t total = source_.total_bytes().value_or(0);
    if (total == 0 || progress.records_framed == 0) return {records, std::nullopt};
    return {records, static_cast<double>(records) / static_cast<double>(progress.records_framed) *
                         static_cast<double>(progress.bytes_framed) / static_cast<double>(total)};
  }

  const AnyFamily& family_;
  const Settings& settings_;
  const RunOptions& options_;
  const Duration start_ = steady_time();
  const int threads_ = search::thread_count();
  const MemoryPlan memory_;
  std::atomic<bool> own_flag_ = false;
  std::atomic<bool>& cancelled_ = options_.interrupt != nullptr ? *options_.interrupt : own_flag_;
  bool interrupted_ = false;
  Source source_;
  Division division_;
  std::optional<Strips> strips_;
  StripTable table_{source_.names()};
  ShardHead head_;
  bool output_is_new_;
  File file_;
  std::string checkpoint_path_;
  Checkpoint saved_;  // Where this run starts.
  Console console_;
  StatusLine status_;
  std::uint64_t done_at_start_ = 0;
  std::uint64_t done_when_saved_ = 0;
  std::uint64_t ticks_ = 0;
};

}  // namespace

int run_batch(const AnyFamily& family, const Settings& settings, const RunOptions& options) {
  return Batch(family, settings, options).run();
}

}  // namespace brood::batch
