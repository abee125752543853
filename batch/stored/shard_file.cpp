#include "batch/stored/shard_file.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/core/scan.hpp"
#include "engine/families/common/fields.hpp"

namespace brood::batch {
namespace {

constexpr StoredFormat shard_format = {"shard", 1};
constexpr std::array<std::string_view, 3> fold_names = {"none", "sum", "product"};

// Removes and returns the last line.
std::string_view take_last_line(std::string_view& text) {
  const std::size_t start = text.substr(0, text.size() - 1).rfind('\n') + 1;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

}  // namespace

StoredShard::StoredShard(const std::string& file) : name(file), mapping_(File::open_to_read(file)) {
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

bool StoredShard::advance() {
  if (rows_.empty() || rows_[0] == '\n') return false;
  number = take_number(' ');
  const std::uint64_t length = take_number('\n');
  if (length > rows_.size()) throw FatalError(name, " is damaged: a row runs past its end");
  row = rows_.substr(0, length);
  rows_.remove_prefix(length);
  return true;
}

std::uint64_t StoredShard::take_number(char after) {
  const std::size_t end = rows_.find(after);
  const auto number_read = as_number(rows_.substr(0, end));
  if (!number_read || end == std::string_view::npos)
    throw FatalError(name, " is damaged: a row lacks its number or length");
  rows_.remove_prefix(end + 1);
  return *number_read;
}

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

std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head) try {
  if (!stored_shard_count(file.name())) return std::nullopt;
  const StoredShard stored(file.name());
  std::string difference = head.identity.difference_from(stored.head.identity);
  if (stored.head.shard.index != head.shard.index || stored.head.shard.count != head.shard.count) {
    difference = concat("it is shard ", stored.head.shard.index, '/', stored.head.shard.count);
  }
  if (!difference.empty())
    throw FatalError("cannot resume the finished shard ", file.name(), ": ", difference);
  return stored.tally;
} catch (const Unsealed&) {
  return std::nullopt;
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

}  // namespace brood::batch
