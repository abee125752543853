#include "cli/fzn.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <optional>
#include <string>

#include "batch/file.hpp"
#include "batch/output/writer.hpp"
#include "batch/scheduling/ticker.hpp"
#include "cli/machine.hpp"
#include "cli/threads.hpp"
#include "engine/core/context.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/status_line.hpp"
#include "engine/cp/solve_model.hpp"
#include "engine/flatzinc/output.hpp"
#include "engine/flatzinc/reader.hpp"

namespace brood::cli {
namespace {

// MiniZinc ends a solver with SIGTERM, and leaves it 200 ms to print its best solution.
std::atomic<bool> fzn_interrupted = false;

struct FznOptions {
  bool all = false;
  bool intermediate = false;
  bool free_search = false;
  bool statistics = false;
  bool verbose = false;
  std::uint64_t most_solutions = 0;
  std::uint64_t milliseconds = 0;
  std::int64_t seed = 0;
  int threads = 1;
  double gap = 0;
  cp::Parameters parameters;
  bool list_parameters = false;

  void declare(OptionTable& table) {
    table.flag("-a", "All solutions; when optimising, each better one", all);
    table.flag("-i", "When optimising, print each better solution", intermediate);
    table.number("-n", "Stop after N solutions", most_solutions, 0, UINT64_MAX);
    table.flag("-f", "Free search: do not keep to the model's search annotations", free_search);
    table.flag("-s", "Print statistics", statistics);
    table.flag("-v", "Log progress on standard error", verbose);
    table.number("-p", "Threads (default: 1)", threads, 1, most_threads);
    table.add({"-r", "SEED", "Seed for random choices", [this](std::string_view word) {
                 // MiniZinc passes on a seed of either sign.
                 seed = static_cast<std::int64_t>(
                     OptionTable::parse_number(word.substr(word.starts_with('-') ? 1 : 0), 0, UINT64_MAX));
               }});
    table.number("-t", "Time limit in milliseconds; 0 is none", milliseconds, 0, 1'000'000'000'000);
    table.share("--gap", "Stop once the bound is within this share of the objective", gap);
    table.add({"--param", "NAME=VALUE", "Set a tuning parameter; these may change between releases",
               [this](std::string_view setting) { parameters.set(setting); }});
    table.flag("--params", "List the tuning parameters", list_parameters);
  }
};

std::string read_whole(const std::string& name) {
  const batch::File file = batch::File::open_to_read(name);
  std::string text(std::max<std::size_t>(file.status().st_size + 1, 4096), '\0');
  std::size_t size = 0;
  while (const std::size_t got = file.read_some(text.data() + size, text.size() - size)) {
    size += got;
    if (size == text.size()) text.resize(2 * size);
  }
  text.resize(size);
  return text;
}

class FznRun {
 public:
  explicit FznRun(const FznOptions& options)
      : options_(options), memory_(default_memory_limit(CgroupLimits::read())) {
    context_.memory = &memory_;
    context_.cancelled = &fzn_interrupted;
    if (options.milliseconds != 0) context_.time_limit = std::chrono::milliseconds(options.milliseconds);
  }

  // Solutions found before an error still stand.
  ~FznRun() { tick(); }

  void solve(const std::string& file) {
    cp::Settings settings{.free_search = options_.free_search,
                          .seed = static_cast<std::uint64_t>(options_.seed),
                          .limits = context_.start(),
                          .parameters = options_.parameters,
                          .gap = options_.gap};
    LimitGuard limits(settings.limits);
    try {
      program_ = flatzinc::read_program(read_whole(file), limits);
    } catch (const Stopped&) {
      return finish({});
    }
    read_seconds_ = seconds();
    log("read ", program_.model.variables.size(), " variables and ", program_.model.constraints.size(),
        " constraints");
    settings.enumerate =
        !optimising() && (options_.most_solutions == 0 ? options_.all : options_.most_solutions > 1);
    std::optional<batch::Ticker> ticker;
    if (optimising() && isatty(STDERR_FILENO) == 1 && !options_.verbose) {
      settings.on_progress = [this](const cp::Progress& progress) {
        status_.set(flatzinc::progress_text(program_, progress));
      };
      ticker.emplace([this] { console_.show_line(status_.get()); });
    }
    if (settings.enumerate) ticker.emplace([this] { tick(); });
    const cp::Verdict verdict =
        cp::solve(program_.model, settings,
                  {.publish = [this](const flatzinc::Assignment& found,
                                     std::string_view text) { return take(found, text); },
                   .format = [this](const flatzinc::Assignment& found,
                                    Text& text) { flatzinc::write_assignment(program_, found, text); }});
    ticker.reset();
    console_.erase_bar();
    for (const cp::SubsolverStatistics& each : verdict.statistics.subsolvers) {
      if (each.work > 0) log(each.name, ": work ", each.work, ", gains ", each.gains);
    }
    if (!verdict.complete && !verdict.within_gap && !satisfied_ && !settings.limits.deadline.passed())
      batch::tell_user("brood: stopped at the memory limit\n");
    finish(verdict);
  }

 private:
  bool optimising() const { return program_.model.optimises(); }
  double seconds() const { return std::chrono::duration<double>(steady_time() - start_).count(); }

  template <class... Parts>
  void log(const Parts&... parts) const {
    if (options_.verbose) batch::tell_user(concat("% ", Fixed{seconds(), 3}, " s: ", parts..., '\n'));
  }

  bool take(const flatzinc::Assignment& assignment, std::string_view text) {
    ++solutions_;
    pending_.clear();
    pending_ << text << "----------\n";
    if (optimising()) {
      objective_ = assignment.value(program_.model.objective);
      log("objective ", objective_text(program_, *objective_));
    }
    if (!optimising() || options_.all || options_.intermediate) flush(optimising());
    satisfied_ = !optimising() &&
                 (solutions_ == options_.most_solutions || (options_.most_solutions == 0 && !options_.all));
    return !satisfied_;
  }

  void flush(bool now = true) {
    writer_.write_part(pending_.view());
    pending_.clear();
    if (now) writer_.flush();
  }

  void tick() {
    try {
      writer_.flush();
    } catch (const FatalError&) {
      fzn_interrupted = true;  // The last write will fail too, and report it.
    }
  }

  void finish(const cp::Verdict& verdict) {
    if (verdict.complete) pending_ << (solutions_ == 0 ? "=====UNSATISFIABLE=====\n" : "==========\n");
    if (!verdict.complete && solutions_ == 0) pending_ << "=====UNKNOWN=====\n";
    if (options_.statistics) write_statistics(verdict);
    flush();
  }

  void write_statistics(const cp::Verdict& verdict) {
    const auto line = [&](std::string_view name, const auto& value) {
      pending_ << "%%%mzn-stat: " << name << '=' << value << '\n';
    };
    const cp::Statistics& counts = verdict.statistics;
    if (objective_) line("objective", objective_text(program_, *objective_));
    if (verdict.bound && (objective_ || !verdict.complete))
      line("objectiveBound", objective_text(program_, *verdict.bound));
    line("solutions", solutions_);
    line("nodes", counts.nodes);
    line("failures", counts.failures);
    line("restarts", counts.restarts);
    line("nogoods", counts.nogoods);
    line("variables", counts.variables);
    line("propagators", counts.propagators);
    line("propagations", counts.propagations);
    line("initTime", Fixed{read_seconds_, 3});
    line("solveTime", Fixed{seconds() - read_seconds_, 3});
    pending_ << "%%%mzn-stat-end\n";
  }

  const FznOptions& options_;
  Duration start_ = steady_time();
  Context context_;
  MemoryBudget memory_;
  flatzinc::Program program_;
  Text pending_;
  batch::File output_ = batch::File::standard_output();
  batch::Console console_;
  StatusLine status_;
  // Waking MiniZinc for each of many solutions costs as much as finding them, so those go out a page at a
  // time, or at the next tick.
  batch::Writer writer_{output_, console_, true, {}, std::nullopt, 4096};
  std::uint64_t solutions_ = 0;
  bool satisfied_ = false;  // No more solutions are wanted.
  std::optional<flatzinc::Value> objective_;
  double read_seconds_ = 0;
};

}  // namespace

int run_fzn(Arguments arguments) {
  FznOptions options;
  OptionTable table;
  options.declare(table);
  const Parsed parsed =
      parse_arguments({"brood fzn", "MODEL.fzn", "Solve a FlatZinc file, as MiniZinc calls a solver.",
                       "minizinc --solver brood model.mzn data.dzn\n"
                       "brood fzn -f -p 4 -t 60000 model.fzn"},
                      table, arguments);
  if (parsed.helped) return 0;
  if (options.list_parameters) {
    batch::File::standard_output().write(options.parameters.describe());
    return 0;
  }
  if (parsed.operands.size() != 1) throw FatalError("fzn needs one FlatZinc file; see 'brood fzn --help'");
  for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, [](int) { fzn_interrupted = true; });
  return with_threads(options.threads, false, [&] {
    try {
      FznRun(options).solve(parsed.operands[0]);
      return 0;
    } catch (const flatzinc::Error& error) {
      batch::tell_user(concat(parsed.operands[0], ':', error.line(), ": ", error.what(), '\n'));
      return 1;
    }
  });
}

}  // namespace brood::cli
