#include "cli/batch_options.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "batch/scheduling/memory_plan.hpp"
#include "cli/cluster.hpp"
#include "cli/machine.hpp"
#include "cli/threads.hpp"
#include "engine/core/scan.hpp"

namespace brood::cli {
namespace {

Duration parse_seconds(std::string_view word) {
  const double seconds = as_number<double>(word).value_or(0);
  if (!(seconds > 0 && seconds <= 1e9)) {
    throw FatalError("expected seconds above 0, such as 2.5, not ", excerpt(word));
  }
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

Kernel parse_kernel(std::string_view word) {
  std::vector<std::string_view> names;
  for (const Kernel kernel : available_kernels()) names.push_back(name_of(kernel));
  return available_kernels()[OptionTable::parse_choice(word, names)];
}

void add_to_keep(batch::Keep& keep, std::string_view list, bool enumerates) {
  std::vector<std::string_view> words(status_names.begin(), status_names.end());
  if (enumerates) words.insert(words.end(), {"unique", "multiple"});
  do {
    const std::string_view word = list.substr(0, list.find(','));
    list.remove_prefix(std::min(list.size(), word.size() + 1));
    const std::size_t choice = OptionTable::parse_choice(trim(word), words);
    if (choice < status_names.size()) keep.add(static_cast<Status>(choice));
    if (words[choice] == "unique") keep.add_unique();
    if (words[choice] == "multiple") keep.add_multiple();
  } while (!list.empty());
}

// The part of the command line that decides the results' bytes.
std::string describe_call(std::string_view family, const Parsed& parsed) {
  constexpr std::array<std::string_view, 9> free = {"--jobs",       "--output", "--memory-limit",
                                                    "--chunk-size", "--pin",    "--stats",
                                                    "--resume",     "--shard",  "--shard-format"};
  Text call;
  call << family;
  for (const std::string& operand : parsed.operands) call << ' ' << operand;
  // Sorted by name, so that the text does not depend on the order in which a release declares its options.
  std::vector<Parsed::Use> uses = parsed.uses;
  std::ranges::stable_sort(uses, {}, &Parsed::Use::name);
  for (const auto& [name, value] : uses) {
    if (std::ranges::find(free, name) == free.end())
      call << ' ' << name << (value.empty() ? "" : "=") << value;
  }
  return std::string(call.view());
}

}  // namespace

void BatchOptions::declare(OptionTable& table, bool enumerates) {
  if (enumerates) {
    table.add(
        {"--count", "N|all", "Count solutions up to N; 2 tests uniqueness", [this](std::string_view word) {
           settings.call.count_limit =
               equals_word(word, "all") ? Call::count_all : OptionTable::parse_number(word, 1, INT64_MAX);
         }});
    table.flag("--all", "Print each solution, then the record's status and count", settings.all_solutions);
  }
  table.number("-j,--jobs", "Threads (default: the CPUs that this process may use)", jobs, 1, most_threads);
  declare_output(table, "Write results there", run.output);
  table.choice("--format", "How results are written (default: text)", settings.call.format,
               {"text", "jsonl", "csv"});
  table.flag("--echo", "JSON Lines and CSV carry each record's own text, as 'input'", settings.echo);
  table.add({"--keep", "WORD,...",
             concat("Print only records with these statuses: optimal, solved, infeasible, limit, error",
                    enumerates ? "; with --count, also unique and multiple" : ""),
             [this, enumerates](std::string_view list) { add_to_keep(settings.keep, list, enumerates); }});
  table.flag("--fail-fast", "Stop at the first bad record", settings.fail_fast);
  table.add({"--time-limit", "SECONDS", "For each record",
             [this](std::string_view word) { settings.time_limit = parse_seconds(word); }});
  table.add({"--memory-limit", "SIZE", "For the whole run, such as 512M (default: most of what is allowed)",
             [this](std::string_view word) {
               memory_limit_ = parse_size(word);
               if (*memory_limit_ < batch::MemoryPlan::smallest_limit) {
                 throw FatalError("brood needs at least ", batch::MemoryPlan::smallest_limit >> 20, 'M');
               }
             }});
  table.flag("--resume", "With -o: go on where a stopped run ended, or start afresh", run.resume);
  table.add({"--shard", "I/N|auto",
             "With -o: solve part I (from 0) of N, for 'brood merge'; {shard} in the name stands for I. "
             "'auto' asks Slurm or mpirun",
             [this](std::string_view word) {
               settings.shard = parse_shard(word);
               run.counts_array_tasks = word == "auto" && is_array_task();
             }});
  table.number(
      "--shard-format",
      "2, the default, lets a shard of a large file read less of it; 1 always deals out single records",
      run.shard_format, 1, 2);
  table.add({"--kernel", "NAME", "One of those that 'brood kernels' lists",
             [this](std::string_view word) { settings.kernel = parse_kernel(word); }});
  table.add({"--chunk-size", "SIZE", "Input bytes in a unit of work, such as 64K (default: sized by cost)",
             [this](std::string_view word) { settings.chunk_bytes = parse_size(word); }});
  table.flag("--pin", "Keep each thread on one CPU", pin);
  table.add({"--stats", "[=json]", "Report records, work, time and memory on standard error",
             [this](std::string_view word) {
               run.stats = static_cast<batch::StatsStyle>(
                   word.empty() ? 0 : OptionTable::parse_choice(word, {"text", "json"}));
             }});
}

void BatchOptions::refuse_clashes() const {
  if (run.resume && !run.output) throw FatalError("--resume needs -o FILE");
  if (settings.shard && !run.output) throw FatalError("--shard needs -o FILE");
  if (settings.echo && settings.call.format == Format::text)
    throw FatalError("--echo needs --format jsonl or csv");
  if (settings.all_solutions && !settings.keep.everything()) {
    throw FatalError("--keep cannot go with --all, which prints solutions before a record's status is known");
  }
  if (settings.keep.needs_count() && settings.call.count_limit < 2) {
    throw FatalError("--keep unique and --keep multiple need --count 2 or more");
  }
}

void BatchOptions::settle(batch::AnyFamily& family, const Parsed& parsed) {
  refuse_clashes();
  const CgroupLimits limits = CgroupLimits::read();

  settings.memory_limit = memory_limit_.value_or(default_memory_limit(limits));
  const int most_jobs =
      std::min(batch::MemoryPlan::most_threads(settings.memory_limit), threads_in_address_space());
  if (jobs > most_jobs) batch::tell_user(concat("brood: the memory limit allows only -j", most_jobs, '\n'));
  jobs = std::min(jobs == 0 ? default_jobs(limits) : jobs, most_jobs);
  if (settings.all_solutions && settings.call.count_limit == 0) settings.call.count_limit = Call::count_all;
  if (settings.shard) {
    run.output_of = [pattern = *run.output](std::uint64_t shard) {
      constexpr std::string_view placeholder = "{shard}";
      std::string name = pattern;
      for (std::size_t at = 0; (at = name.find(placeholder)) != std::string::npos;)
        name.replace(at, placeholder.size(), concat(shard));
      return name;
    };
    run.output = run.output_of(settings.shard->index);
  }

  settings.call.files = parsed.operands;
  settings.call.to_terminal = !run.output && isatty(STDOUT_FILENO) != 0;
  settings.call.stored = run.resume || settings.shard;
  family.prepare(settings);
  for (const std::string& warning : settings.call.warnings)
    batch::tell_user(concat("brood: warning: ", warning, '\n'));
  if (settings.call.files.empty()) settings.call.files = {"-"};
  if (family.fold().kind != Fold::Kind::none &&
      (settings.call.format != Format::text || !settings.keep.everything())) {
    throw FatalError("one figure is asked for, so --format and --keep do not apply");
  }

  run.files = settings.call.files;
  run.files.insert(run.files.end(), settings.call.other_files.begin(), settings.call.other_files.end());
  run.call = describe_call(family.name(), parsed);
  const bool typed_input = std::ranges::count(run.files, "-") != 0 && isatty(STDIN_FILENO) != 0;
  const char* terminal = std::getenv("TERM");
  run.progress_bar = isatty(STDERR_FILENO) != 0 && !typed_input &&
                     (terminal == nullptr || terminal != std::string_view("dumb"));
  run.on_team_start = restore_affinity;
}

}  // namespace brood::cli
