#include "cli/solve.hpp"

#include "batch/verify.hpp"
#include "cli/batch_options.hpp"
#include "cli/interrupt.hpp"
#include "cli/threads.hpp"
#include "cli/verbs.hpp"

namespace brood::cli {
namespace {

Parsed parse_batch_call(const Usage& usage, batch::AnyFamily& family, BatchOptions& options,
                        Arguments arguments) {
  OptionTable table;
  family.declare(table);
  options.declare(table, family.enumerates());
  return parse_arguments(usage, table, arguments);
}

}  // namespace

int run_solve(const FamilyEntry& entry, Arguments arguments) {
  BatchOptions options;
  const auto family = entry.make();
  const Usage usage = {
      concat("brood ", entry.name), "[FILE...]",
      concat(entry.summary, "\nNo file, or -, is standard input. Files may be packed by gzip or zstd."),
      std::string(entry.examples)};
  const Parsed parsed = parse_batch_call(usage, *family, options, arguments);
  if (parsed.helped) return 0;
  options.settle(*family, parsed);
  // A stopped record must not be stored as if it were finished, so a run that is stored just dies.
  if (!options.settings.call.stored) options.run.interrupt = &catch_interrupt();
  return with_threads(options.jobs, options.pin,
                      [&] { return batch::run_batch(*family, options.settings, options.run); });
}

int run_verify(Arguments arguments) {
  Usage usage = {
      "brood verify", "FAMILY INPUT... RESULTS",
      "Check results in JSON Lines by code that shares only the readers with the solvers: that each\n"
      "solution is feasible and has the value stated, not that it is optimal.\nGive the options that made "
      "the results.",
      "brood verify swarm planets.txt results.jsonl\nbrood verify robots blueprints.txt plans.jsonl "
      "--minutes 32"};
  const FamilyEntry* entry = take_family(usage, arguments);
  if (entry == nullptr) return 0;
  BatchOptions options;
  options.settings.call.format = Format::jsonl;
  const auto family = entry->make();
  Parsed parsed = parse_batch_call(usage, *family, options, arguments);
  if (parsed.helped) return 0;
  if (parsed.operands.size() < 2)
    throw FatalError("verify needs the input and the results; see 'brood verify --help'");
  if (options.run.output || options.settings.call.format != Format::jsonl) {
    throw FatalError("verify reads JSON Lines and writes no file, so -o and --format do not apply");
  }
  const std::string results = parsed.operands.back();
  parsed.operands.pop_back();
  options.settle(*family, parsed);
  return with_threads(options.jobs, options.pin,
                      [&] { return batch::verify(*family, options.settings, results); });
}

}  // namespace brood::cli
