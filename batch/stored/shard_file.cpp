#include "batch/stored/shard_file.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/core/scan.hpp"
#include "engine/families/common/fields.hpp"

namespace brood::batch {
namespace {

constexpr StoredFormat by_records = {"shard", 1}, by_strips = {"shard", 2};
constexpr std::array<std::string_view, 3> fold_names = {"none", "sum", "product"};

// Removes and returns the last line.
std::string_view take_last_line(std::string_view& text) {
  const std::size_t start = text.substr(0, text.size() - 1).rfind('\n') + 1;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

}  // namespace

StoredShard::StoredShard(const std::string& file) : name(file), mapping_(File::open_to_read(file)) {
  // A later version is refused by the name of the latest.
  const StoredFormat format = mapping_.bytes().starts_with(by_records.first_line()) ? by_records : by_strips;
  rows_ = format.open(mapping_.bytes(), name, "is unfinished or damaged");
  try {
    const Json json = Json::parse(take_line(rows_));
    head.shard = {static_cast<std::uint64_t>(json["shard"].integer()),
                  static_cast<std::uint64_t>(json["of"].integer())};
    head.identity = Identity::read(json);
    head.header = json["header"].text();
    head.fold =
        static_cast<Fold::Kind>(std::ranges::find(fold_names, json["fold"].text()) - fold_names.begin());
    tally = Tally::read(Json::parse(take_last_line(rows_)));
    if (format.version == 1) return;
    head.strips = {{},
                   static_cast<std::uint64_t>(json["bytes"].integer()),
                   json["times"].text(),
                   json["numbered"].integer() != 0};
    for (const Json& input : json["files"].items()) head.strips->files.push_back(input.text());
    const Json tail = Json::parse(take_last_line(rows_));
    strips_hash = tail["hash"].text();
    strip_table = rows_.substr(rows_.size() - std::min<std::size_t>(tail["table"].integer(), rows_.size()));
  } catch (const WrongResult& error) {
    throw FatalError(name, " is damaged: ", error.what());
  }
}

bool StoredShard::advance() {
  if (rows_.empty() || rows_[0] == '\n') {
    number = UINT64_MAX;
    return false;
  }
  number = take_number(rows_, ' ');
  const std::uint64_t length = take_number(rows_, '\n');
  if (length > rows_.size()) throw FatalError(name, " is damaged: a row runs past its end");
  row = rows_.substr(0, length);
  rows_.remove_prefix(length);
  return true;
}

Strip StoredShard::take_strip(std::string_view& table) const {
  const Strip strip = {take_number(table, ' '), take_number(table, ' '), take_number(table, ' '),
                       take_number(table, ' '), take_number(table, '\n')};
  if (strip.file >= head.strips->files.size() || strip.begin >= strip.end || strip.end > head.strips->bytes ||
      strip.records > strip.end - strip.begin)
    throw FatalError(name, " is damaged: a strip is no part of the input");
  return strip;
}

std::uint64_t StoredShard::take_number(std::string_view& bytes, char after) const {
  constexpr std::size_t most_digits = 19;
  std::uint64_t value = 0;
  std::size_t end = 0;
  for (; end < std::min(bytes.size(), most_digits) && is_digit(bytes[end]); ++end)
    value = 10 * value + (bytes[end] - '0');
  if (end == 0 || end == bytes.size() || bytes[end] != after)
    throw FatalError(name, " is damaged: a row lacks its number or length");
  bytes.remove_prefix(end + 1);
  return value;
}

std::string ShardHead::text() const {
  Text text;
  text << (strips ? by_strips : by_records).first_line() << R"({"shard":)" << shard.index << R"(,"of":)"
       << shard.count << ',';
  identity.write(text);
  text << R"(,"fold":")" << fold_names[static_cast<int>(fold)] << R"(","header":)";
  write_json_string(text, header);
  if (strips) {
    text << R"(,"bytes":)" << strips->bytes << R"(,"times":")" << strips->times << R"(","numbered":)"
         << (strips->numbered ? 1 : 0) << R"(,"files":)";
    for (const std::string& file : strips->files)
      write_json_string(text << (&file == strips->files.data() ? '[' : ','), file);
    text << ']';
  }
  return concat(text.view(), "}\n");
}

std::string shard_tail(const Tally& tally, const Strips* strips) {
  Text text;
  text << '\n';
  if (strips != nullptr) {
    for (const auto [file, begin, end, lines, records] : strips->table())
      text << file << ' ' << begin << ' ' << end << ' ' << lines << ' ' << records << '\n';
    const std::size_t table_bytes = text.size() - 1;
    text << R"({"table":)" << table_bytes << R"(,"hash":")" << strips->hash() << "\"}\n";
  }
  tally.write(text);
  return concat(text.view(), '\n');
}

std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head) try {
  if (!read_shard_label(file.name())) return std::nullopt;
  const StoredShard stored(file.name());
  std::string difference = head.identity.difference_from(stored.head.identity);
  if (stored.head.shard.index != head.shard.index || stored.head.shard.count != head.shard.count) {
    difference = concat("it is shard ", stored.head.shard.index, '/', stored.head.shard.count);
  }
  if (difference.empty() && head.strips && stored.head.strips &&
      head.strips->times != stored.head.strips->times)
    difference = "the input's time of last change is another";
  if (!difference.empty())
    throw FatalError("cannot resume the finished shard ", file.name(), ": ", difference);
  return stored.tally;
} catch (const Unsealed&) {
  return std::nullopt;
}

std::optional<ShardLabel> read_shard_label(const std::string& name) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(name, ignored)) return std::nullopt;
  const Mapping mapping(File::open_to_read(name));
  std::string_view bytes = mapping.bytes();
  const int format = bytes.starts_with(by_records.first_line()) ? 1 : 2;
  if (format == 2 && !bytes.starts_with(by_strips.first_line())) return std::nullopt;
  take_line(bytes);
  try {
    return ShardLabel{format, static_cast<std::uint64_t>(Json::parse(take_line(bytes))["of"].integer())};
  } catch (const WrongResult&) {
    return std::nullopt;
  }
}

}  // namespace brood::batch
