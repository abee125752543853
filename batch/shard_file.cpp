#include "batch/shard_file.hpp"

#include <algorithm>
#include <memory>
#include <queue>

#include "batch/checkpoint.hpp"
#include "batch/destination.hpp"
#include "batch/hash.hpp"
#include "batch/mapping.hpp"
#include "batch/writer.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {
namespace {

constexpr StoredFormat shard_format = {"shard", 1};
constexpr std::array<std::string_view, 3> fold_names = {"none", "sum", "product"};

// Removes and returns the last line.
std::string_view take_last_line(std::string_view& text) {
  const std::size_t start = text.substr(0, text.size() - 1).rfind('\n') + 1;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

class StoredShard {
 public:
  explicit StoredShard(const std::string& file) : name(file), mapping_(File::open_to_read(file)) {
    rows_ = shard_format.open(mapping_.bytes(), name, "is unfinished or damaged");
    try {
      const Json json = Json::parse(take_line(rows_));
      head.shard = {static_cast<std::uint64_t>(json["shard"].integer()),
                    static_cast<std::uint64_t>(json["of"].integer())};
      head.identity = Identity::read(json);
      head.header = json["header"].text();
      head.fold =
          static_cast<Fold::Kind>(std::ranges::find(fold_names, json["fold"].text()) - fold_names.begin());
      tally = Tally::read(Json::parse(take_last_line(rows_)));
    } catch (const WrongResult& error) {
      throw FatalError(name, " is damaged: ", error.what());
    }
  }

  // Moves to the next row; false after the last.
  bool advance() {
    if (rows_.empty() || rows_[0] == '\n') return false;
    number = take_number(' ');
    const std::uint64_t length = take_number('\n');
    if (length > rows_.size()) throw FatalError(name, " is damaged: a row runs past its end");
    row = rows_.substr(0, length);
    rows_.remove_prefix(length);
    return true;
  }

  std::string name;
  ShardHead head;
  Tally tally;
  std::uint64_t number = 0;  // Of the current row's record, from 1.
  std::string_view row;

 private:
  std::uint64_t take_number(char after) {
    const std::size_t end = rows_.find(after);
    const auto number_read = as_number(rows_.substr(0, end));
    if (!number_read || end == std::string_view::npos)
      throw FatalError(name, " is damaged: a row lacks its number or length");
    rows_.remove_prefix(end + 1);
    return *number_read;
  }

  Mapping mapping_;
  std::string_view rows_;
};

using StoredShards = std::vector<std::unique_ptr<StoredShard>>;

void expect_one_whole_run(StoredShards& shards) {
  std::ranges::stable_sort(shards, {}, [](const auto& stored) { return stored->head.shard.index; });
  // An older shard may not know its model's included files, and so cannot stand for the others.
  const auto knowing = std::ranges::find_if(
      shards, [](const auto& stored) { return !stored->head.identity.includes.empty(); });
  const StoredShard& first = knowing == shards.end() ? *shards.front() : **knowing;
  const std::uint64_t count = first.head.shard.count;
  for (const auto& stored : shards) {
    std::string difference = first.head.identity.difference_from(stored->head.identity);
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

Tally write_merged(const StoredShards& shards, const File& file) {
  Console console;
  Writer writer(file, console, true, {}, std::nullopt);
  writer.write_plain(shards.front()->head.header);

  const auto later = [](const StoredShard* a, const StoredShard* b) { return a->number > b->number; };
  std::priority_queue<StoredShard*, std::vector<StoredShard*>, decltype(later)> queue;
  Tally tally;
  for (const auto& stored : shards) {
    tally.add(stored->tally);
    if (stored->advance()) queue.push(stored.get());
  }
  while (!queue.empty() && queue.top()->number - 1 <= tally.stopped_at) {
    StoredShard* next = queue.top();
    queue.pop();
    writer.write_part(next->row);
    if (next->advance()) queue.push(next);
  }
  writer.write_plain(tally.figure(shards.front()->head.fold));
  writer.flush();
  return tally;
}

}  // namespace

std::string ShardHead::text() const {
  Text text;
  text << shard_format.first_line() << R"({"shard":)" << shard.index << R"(,"of":)" << shard.count << ',';
  identity.write(text);
  text << R"(,"fold":")" << fold_names[static_cast<int>(fold)] << R"(","header":)";
  write_json_string(text, header);
  return concat(text.view(), "}\n");
}

std::string shard_tail(const Tally& tally) {
  Text text;
  text << '\n';
  tally.write(text);
  return concat(text.view(), '\n');
}

std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head) {
  const Mapping mapping(file);
  if (!mapping.bytes().starts_with(shard_format.first_line()) || !unseal(mapping.bytes()))
    return std::nullopt;
  const StoredShard stored(file.name());
  std::string difference = head.identity.difference_from(stored.head.identity);
  if (stored.head.shard.index != head.shard.index || stored.head.shard.count != head.shard.count) {
    difference = concat("it is shard ", stored.head.shard.index, '/', stored.head.shard.count);
  }
  if (!difference.empty())
    throw FatalError("cannot resume the finished shard ", file.name(), ": ", difference);
  return stored.tally;
}

std::optional<std::uint64_t> stored_shard_count(const std::string& name) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(name, ignored)) return std::nullopt;
  const Mapping mapping(File::open_to_read(name));
  std::string_view bytes = mapping.bytes();
  if (!bytes.starts_with(shard_format.first_line())) return std::nullopt;
  take_line(bytes);
  try {
    return Json::parse(take_line(bytes))["of"].integer();
  } catch (const WrongResult&) {
    return std::nullopt;
  }
}

int merge_shards(const std::vector<std::string>& names, const std::optional<std::string>& output) {
  StoredShards shards;
  for (const std::string& name : names) shards.push_back(std::make_unique<StoredShard>(name));
  expect_one_whole_run(shards);
  expect_one_reading(shards);

  // What is there already is opened too, to be checked and locked. A pipe or a device is written directly.
  std::optional<File> present;
  if (!output || std::filesystem::exists(*output)) present.emplace(open_destination(output, names));
  Tally tally;
  if (!output || (present && !present->is_regular())) {
    tally = write_merged(shards, *present);
    present->close();
  } else {
    Replacement replacement(*output, ".merging", names);
    tally = write_merged(shards, replacement.file());
    Checkpoint::remove(Checkpoint::path_for(*output));
    replacement.commit();
  }
  if (tally.exit_status() != 0) {
    tell_user(concat("brood: the shards hold ", tally[Status::error], " bad records, and ",
                     tally[Status::limit], " that a limit stopped\n"));
  }
  return tally.exit_status();
}

}  // namespace brood::batch
