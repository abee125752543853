#include "batch/stored/merge.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>

#include "batch/output/destination.hpp"
#include "batch/output/uncached_writer.hpp"
#include "batch/output/writer.hpp"
#include "batch/stored/checkpoint.hpp"
#include "batch/stored/merge_rows.hpp"
#include "batch/stored/merge_strips.hpp"
#include "batch/stored/shard_file.hpp"
#include "engine/search/branches.hpp"

namespace brood::batch {
namespace {

// Each is hashed as it is opened. Of several faults, the first file's is reported.
StoredShards open_shards(const std::vector<std::string>& names) {
  StoredShards shards(names.size());
  std::vector<std::exception_ptr> faults(names.size());
  search::for_each_index(names.size(), [&](std::size_t place) {
    try {
      shards[place] = std::make_unique<StoredShard>(names[place]);
    } catch (const FatalError&) {
      faults[place] = std::current_exception();
    }
  });
  for (const std::exception_ptr& fault : faults) {
    if (fault) std::rethrow_exception(fault);
  }
  return shards;
}

void expect_one_whole_run(StoredShards& shards) {
  std::ranges::stable_sort(shards, {}, [](const auto& stored) { return stored->head.shard.index; });
  // An older shard may not know its model's included files, and so cannot stand for the others.
  const auto knowing = std::ranges::find_if(
      shards, [](const auto& stored) { return !stored->head.identity.includes.empty(); });
  const StoredShard& first = knowing == shards.end() ? *shards.front() : **knowing;
  const std::uint64_t count = first.head.shard.count;
  for (const auto& stored : shards) {
    std::string difference = first.head.identity.difference_from(stored->head.identity);
    if (stored->head.sampled.has_value() != first.head.sampled.has_value()) {
      const std::string& newer = (stored->head.sampled ? *stored : first).name;
      difference = concat("only ", newer, " has format 2; if both are of one job, delete ", newer,
                          " and run its shard again with --shard-format 1");
    }
    if (stored->head.shard.count != count)
      difference = concat("it is one of ", stored->head.shard.count, ", not of ", count);
    if (!difference.empty())
      throw FatalError(stored->name, " does not go with ", first.name, ": ", difference);
  }
  for (std::uint64_t place = 0; place < std::max<std::uint64_t>(count, shards.size()); ++place) {
    if (place == shards.size() || shards[place]->head.shard.index > place) {
      throw FatalError("shard ", place, '/', count, " is missing");
    }
    if (shards[place]->head.shard.index < place) {
      throw FatalError("shard ", place - 1, '/', count, " is given twice: ", shards[place - 1]->name, " and ",
                       shards[place]->name);
    }
  }
}

// Shards that are all of one release agree on what the records are.
void expect_one_reading(const StoredShards& shards) {
  if (std::ranges::none_of(shards, [](const auto& stored) { return stored->tally.revised; })) return;
  for (const auto& stored : shards) {
    if (!stored->tally.from_first_release) continue;
    throw FatalError(stored->name,
                     " was made by brood 0.1.0, and its input is now read differently, so it does not go ",
                     "with the newer shards: delete it and run that shard again");
  }
}

Tally write_merged(const StoredShards& shards, const Write& write) {
  const ShardHead& head = shards.front()->head;
  Tally tally;
  for (const auto& stored : shards) tally.add(stored->tally);
  write(head.header);
  write_rows(shards, tally.stopped_at, write);
  write(tally.figure(head.fold));
  return tally;
}

}  // namespace

int merge_shards(const std::vector<std::string>& names, const std::optional<std::string>& output) {
  StoredShards shards = open_shards(names);
  expect_one_whole_run(shards);
  expect_one_reading(shards);
  if (shards.front()->head.sampled) expect_one_input(shards);

  std::vector<std::string> inputs = names;
  if (const auto& input = shards.front()->head.sampled)
    inputs.insert(inputs.end(), input->files.begin(), input->files.end());
  // What is there already is opened too, to be checked and locked. A pipe or a device is written directly.
  std::optional<File> present;
  if (!output || std::filesystem::exists(*output)) present.emplace(open_destination(output, inputs));
  Tally tally;
  if (!output || (present && !present->is_regular())) {
    Console console;
    Writer writer(*present, console, true, {}, std::nullopt);
    tally = write_merged(shards, [&](std::string_view bytes) { writer.write_part(bytes); });
    writer.flush();
    present->close();
  } else {
    Replacement replacement(*output, ".merging", inputs);
    UncachedWriter writer(replacement.file());
    tally = write_merged(shards, [&](std::string_view bytes) { writer.write(bytes); });
    writer.finish();
    Checkpoint::remove(Checkpoint::path_for(*output));
    replacement.commit();
  }
  if (tally.exit_status() != 0) {
    tell_user(concat("brood: the shards hold ", tally[Status::error],
                     tally[Status::error] == 1 ? " bad record, and " : " bad records, and ",
                     tally[Status::limit], " that a limit stopped\n"));
  }
  return tally.exit_status();
}

}  // namespace brood::batch
