#include "tests/fuzz/readers.hpp"

#include <sys/mman.h>

#include <cstdlib>

#include "batch/scheduling/pipeline.hpp"
#include "batch/stored/checkpoint.hpp"
#include "batch/stored/hash.hpp"
#include "batch/stored/merge.hpp"
#include "cli/registry.hpp"
#include "engine/core/scan.hpp"
#include "engine/cp/solve_model.hpp"
#include "engine/flatzinc/reader.hpp"
#include "engine/search/arena.hpp"

namespace brood::testing {
namespace {

// One file in memory, written again for each input.
std::string as_file(std::string_view bytes) {
  static const batch::File file =
      batch::File::open_to_write(concat("/proc/self/fd/", memfd_create("input", 0)));
  file.truncate(0);
  file.write(bytes);
  return file.name();
}

struct Brief {
  MemoryBudget memory{32 << 20};
  Context context;

  Brief() {
    context.time_limit = std::chrono::milliseconds(1);
    context.memory = &memory;
  }
};

struct Discard final : batch::Sink {
  void write_part(std::string_view) override {}
  void write(const batch::Output&) override {}
  void note(std::string_view) override {}
};

// Calls `visit(family, task)` for each chunk. Blocks are small, so that records span them.
template <class Visit>
void for_each_chunk(const cli::FamilyEntry& entry, std::string_view bytes, const Visit& visit) {
  const auto family = entry.make();
  batch::Settings settings;
  settings.call.files = {as_file(bytes)};
  settings.call.format = bytes.size() % 4 == 0 ? Format::text : Format::jsonl;
  settings.echo = true;
  OptionTable table;
  family->declare(table);
  // A spreadsheet has no capacity of its own.
  for (const Option& option : table.options()) {
    if (option.names == "--capacity" && bytes.find("alue") < bytes.find('{')) option.set("50");
  }
  family->prepare(settings);
  std::atomic<bool> cancelled = false;
  const Brief brief;
  batch::Source source(settings.call.files, 200, 1 << 16, cancelled);
  batch::Framer framer(*family, source.names(), settings.kernel, 1 << 16);
  Discard sink;
  batch::Pipeline::Plan plan;
  plan.records = 8;
  const auto solve = [&](const batch::Task& task) { visit(*family, task, settings.call.format); };
  batch::Pipeline(plan, source, framer, solve, sink, brief.context, cancelled).run();
}

void solve_and_check(const batch::AnyFamily& family, const batch::Task& task, Format format) {
  family.solve(task);
  for (std::string_view rows = task.output.results.view(); format == Format::jsonl && !rows.empty();) {
    const Json row = Json::parse(take_line(rows));
    if (!row.has("message"))
      family.checker(task.chunk.record(row["index"].integer()), task.context).check(row);
  }
}

// A family's name, then a row, then the input that the row claims to answer.
void feed_results(std::string_view bytes) {
  const cli::FamilyEntry* entry = cli::find_family(take_line(bytes));
  if (entry == nullptr || entry->make()->framing() == Framing::whole_file) return;
  try {
    const Json row = Json::parse(take_line(bytes));
    for_each_chunk(*entry, bytes, [&](const batch::AnyFamily& family, const batch::Task& task, Format) {
      task.output.end = task.chunk.end();
      if (task.chunk.problem().empty())
        family.checker(task.chunk.record(task.chunk.begin()), task.context).check(row);
    });
  } catch (const WrongResult&) {  // NOLINT(bugprone-empty-catch): a refusal
  } catch (const BadRecord&) {    // NOLINT(bugprone-empty-catch)
  }
}

void feed_flatzinc(std::string_view bytes) {
  const Brief brief;
  cp::Settings settings;
  settings.limits = brief.context.start();
  LimitGuard limits(settings.limits);
  try {
    cp::solve(flatzinc::read_program(bytes, limits).model, settings,
              {[](const flatzinc::Assignment&, std::string_view) { return true; }});
  } catch (const flatzinc::Error&) {  // NOLINT(bugprone-empty-catch): a refusal
  } catch (const Stopped&) {          // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

void feed_reader(std::string_view reader, std::string_view bytes) {
  const search::OwnArena one_thread(1);
  // The seal is made to hold, or nothing would get past it.
  const auto sealed = [&] { return as_file(concat(bytes, batch::hash_of(bytes), '\n')); };
  try {
    if (reader == "flatzinc") return feed_flatzinc(bytes);
    if (reader == "results") return feed_results(bytes);
    if (reader == "checkpoint") return static_cast<void>(batch::Checkpoint::load(sealed()));
    if (reader == "shard") return static_cast<void>(batch::merge_shards({sealed()}, "/dev/null"));
    const cli::FamilyEntry* entry = cli::find_family(reader);
    if (entry == nullptr) throw std::invalid_argument(concat("no such reader: ", reader));
    for_each_chunk(*entry, bytes, solve_and_check);
  } catch (const FatalError&) {  // NOLINT(bugprone-empty-catch): a refusal
  }
}

}  // namespace brood::testing

// libFuzzer's entry. BROOD_READER names the reader.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* reader = std::getenv("BROOD_READER");
  brood::testing::feed_reader(reader != nullptr ? reader : "", {reinterpret_cast<const char*>(data), size});
  return 0;
}
