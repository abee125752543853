#include "cli/verbs.hpp"

#include "batch/generate.hpp"
#include "batch/input/source.hpp"
#include "batch/output/destination.hpp"
#include "batch/stored/merge.hpp"
#include "cli/machine.hpp"
#include "cli/threads.hpp"

namespace brood::cli {
namespace {

void expect_no_operands(const Usage& usage, const Parsed& parsed) {
  if (parsed.operands.empty()) return;
  throw FatalError("unexpected ", excerpt(parsed.operands[0]), "; see '", usage.command, " --help'");
}

}  // namespace

const FamilyEntry* take_family(Usage& usage, Arguments& arguments) {
  if (const FamilyEntry* entry = arguments.empty() ? nullptr : find_family(arguments[0])) {
    arguments = arguments.subspan(1);
    usage.command += concat(' ', entry->name);
    usage.operands =
        usage.operands.substr(std::min(usage.operands.size(), std::string_view("FAMILY ").size()));
    return entry;
  }
  if (!arguments.empty() && (arguments[0] == "--help" || arguments[0] == "-h")) {
    OptionTable table;
    table.add({"-h,--help", "", "After FAMILY: list that family's options", {}});
    parse_arguments(usage, table, arguments.first(1));
    return nullptr;
  }
  Text names;
  for (const FamilyEntry& entry : families()) names << ' ' << entry.name;
  throw FatalError("'", usage.command, "' needs a family first, one of:", names.view());
}

int run_generate(Arguments arguments) {
  Usage usage = {"brood generate", "FAMILY", "Write valid input for a family, the same for the same seed.",
                 "brood generate robots --records 100000 --seed 1 -o blueprints.txt\n"
                 "brood generate swarm --records 1000 | brood swarm"};
  const FamilyEntry* entry = take_family(usage, arguments);
  if (entry == nullptr) return 0;
  if (entry->make_generator == nullptr) throw FatalError(entry->name, " has no generator");
  const auto generator = entry->make_generator();
  std::uint64_t records = 10;
  std::uint64_t seed = 1;
  int jobs = default_jobs(CgroupLimits::read());
  std::optional<std::string> output;
  OptionTable table;
  table.number("--records", "How many (default: 10)", records, 0, 1'000'000'000'000);
  table.number("--seed", "Any whole number (default: 1)", seed, 0, UINT64_MAX);
  generator->declare(table);
  table.number("-j,--jobs", "Threads", jobs, 1, most_threads);
  declare_output(table, "Write there", output);
  const Parsed parsed = parse_arguments(usage, table, arguments);
  if (parsed.helped) return 0;
  expect_no_operands(usage, parsed);
  batch::File file = batch::open_destination(output, {});
  if (output) batch::start_afresh(file);
  return with_threads(jobs, false, [&] {
    batch::generate(*generator, records, seed, file);
    file.close();
    return 0;
  });
}

int run_merge(Arguments arguments) {
  std::optional<std::string> output;
  OptionTable table;
  declare_output(table, "Write there", output);
  const Parsed parsed =
      parse_arguments({"brood merge", "SHARD...",
                       "Join the files that --shard wrote, in any order, into the bytes of one run.",
                       "brood merge part.* -o results.txt"},
                      table, arguments);
  if (parsed.helped) return 0;
  if (parsed.operands.empty()) throw FatalError("merge needs the shards; see 'brood merge --help'");
  // Starting a thread takes about as long as merging this much.
  constexpr std::uint64_t bytes_for_each_thread = 4 << 20;
  const std::uint64_t useful = batch::plain_bytes(parsed.operands).value_or(0) / bytes_for_each_thread + 1;
  const int most = std::min(default_jobs(CgroupLimits::read()), threads_in_address_space());
  const auto jobs = static_cast<int>(std::min<std::uint64_t>(most, useful));
  return with_threads(jobs, false, [&] { return batch::merge_shards(parsed.operands, output); });
}

int run_kernels(Arguments arguments) {
  const Usage usage = {"brood kernels", "", "List the names that --kernel takes on this CPU, best first.",
                       ""};
  const Parsed parsed = parse_arguments(usage, {}, arguments);
  if (parsed.helped) return 0;
  expect_no_operands(usage, parsed);
  for (const Kernel kernel : available_kernels())
    batch::File::standard_output().write(concat(name_of(kernel), '\n'));
  return 0;
}

}  // namespace brood::cli
