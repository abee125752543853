#include "batch/stored/shard_file.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/core/scan.hpp"
#include "engine/families/common/fields.hpp"

namespace brood::batch {
namespace {

constexpr StoredFormat shard_1 = {"shard", 1}, shard_2 = {"shard", 2};
constexpr std::string_view early_end = "end\n";
constexpr std::array<std::string_view, 3> fold_names = {"none", "sum", "product"};

// Removes and returns the last line.
std::string_view take_last_line(std::string_view& text) {
  const std::size_t start = text.substr(0, text.size() - 1).rfind('\n') + 1;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

std::uint64_t take_number(const StoredShard& shard, std::string_view& bytes, char after) {
  constexpr std::size_t most_digits = 19;
  std::uint64_t value = 0;
  std::size_t end = 0;
  for (; end < std::min(bytes.size(), most_digits) && is_digit(bytes[end]); ++end)
    value = 10 * value + (bytes[end] - '0');
  if (end == 0 || end == bytes.size() || bytes[end] != after)
    throw FatalError(shard.name, " is damaged: a row lacks its number or length");
  bytes.remove_prefix(end + 1);
  return value;
}

}  // namespace

StoredShard::StoredShard(const std::string& file) : name(file), mapping_(File::open_to_read(file)) {
  // A later version is refused by the name of the latest.
  const StoredFormat format = mapping_.bytes().starts_with(shard_1.first_line()) ? shard_1 : shard_2;
  rows = format.open(mapping_.bytes(), name, "is unfinished or damaged");
  try {
    const Json json = Json::parse(take_line(rows));
    head.shard = {static_cast<std::uint64_t>(json["shard"].integer()),
                  static_cast<std::uint64_t>(json["of"].integer())};
    head.identity = Identity::read(json);
    head.header = json["header"].text();
    head.fold =
        static_cast<Fold::Kind>(std::ranges::find(fold_names, json["fold"].text()) - fold_names.begin());
    tally = Tally::read(Json::parse(take_last_line(rows)));
    if (format.version == 1) return;
    const auto stamps_in = [&](const Json& line) {
      return (line.has("stamps") ? line["stamps"] : json["times"]).text();
    };
    head.sampled = {{},
                    static_cast<std::uint64_t>(json["bytes"].integer()),
                    json["times"].text(),
                    stamps_in(json),
                    json["numbered"].integer() != 0,
                    json.has("skimmed")};
    for (const Json& input : json["files"].items()) head.sampled->files.push_back(input.text());
    const Json tail = Json::parse(take_last_line(rows));
    read = {tail["hash"].text(), stamps_in(tail)};
    read_strips(rows.substr(rows.size() - std::min<std::size_t>(tail["table"].integer(), rows.size())));
  } catch (const WrongResult& error) {
    throw FatalError(name, " is damaged: ", error.what());
  }
}

void StoredShard::read_strips(std::string_view table) {
  const auto take = [&](char after) { return take_number(*this, table, after); };
  while (!table.empty()) {
    const Strip strip = {take(' '), take(' '),  take(' '),
                         take(' '), take('\n'), table.starts_with(early_end)};
    if (strip.ends_early) table.remove_prefix(early_end.size());
    if (strip.file >= head.sampled->files.size() || strip.begin >= strip.end ||
        strip.end > head.sampled->bytes)
      throw FatalError(name, " is damaged: a strip is no part of the input");
    read.strips.push_back(strip);
  }
}

bool RowReader::advance() {
  if (rest_.empty() || rest_[0] == '\n') return false;
  number = take_number(shard_, rest_, ' ');
  const std::uint64_t length = take_number(shard_, rest_, '\n');
  if (length > rest_.size()) throw FatalError(shard_.name, " is damaged: a row runs past its end");
  row = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return true;
}

std::string_view RowReader::take_through(std::uint64_t last) {
  const std::string_view from = rest_;
  std::string_view after = rest_;
  while (advance() && number <= last) after = rest_;
  rest_ = after;
  return from.substr(0, from.size() - after.size());
}

std::string ShardHead::text() const {
  Text text;
  text << (sampled ? shard_2 : shard_1).first_line() << R"({"shard":)" << shard.index << R"(,"of":)"
       << shard.count << ',';
  identity.write(text);
  text << R"(,"fold":")" << fold_names[static_cast<int>(fold)] << R"(","header":)";
  write_json_string(text, header);
  if (sampled) {
    text << R"(,"bytes":)" << sampled->bytes << R"(,"times":")" << sampled->times << R"(","stamps":")"
         << sampled->stamps << R"(","numbered":)" << (sampled->numbered ? 1 : 0)
         << (sampled->skimmed ? R"(,"skimmed":1)" : "") << R"(,"files":)";
    for (const std::string& file : sampled->files)
      write_json_string(text << (&file == sampled->files.data() ? '[' : ','), file);
    text << ']';
  }
  return concat(text.view(), "}\n");
}

std::string shard_tail(const Tally& tally, const std::optional<InputRead>& read) {
  Text text;
  text << '\n';
  if (read) {
    for (const auto [file, begin, end, lines, records, ends_early] : read->strips)
      text << file << ' ' << begin << ' ' << end << ' ' << lines << ' ' << records << '\n'
           << (ends_early ? early_end : "");
    const std::size_t table_bytes = text.size() - 1;
    text << R"({"table":)" << table_bytes << R"(,"hash":")" << read->hash << R"(","stamps":")" << read->stamps
         << "\"}\n";
  }
  tally.write(text);
  return concat(text.view(), '\n');
}

std::string format_difference(int format, const ShardHead& head) {
  if (format == 1 || head.sampled) return "";
  return "it has format 2, and this call would give it format 1; delete it to start afresh";
}

std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head) try {
  if (!read_shard_label(file.name())) return std::nullopt;
  const StoredShard stored(file.name());
  std::string difference = format_difference(stored.head.sampled ? 2 : 1, head);
  if (difference.empty()) difference = head.identity.difference_from(stored.head.identity);
  if (stored.head.shard.index != head.shard.index || stored.head.shard.count != head.shard.count) {
    difference = concat("it is shard ", stored.head.shard.index, '/', stored.head.shard.count);
  }
  if (difference.empty() && head.sampled && stored.head.sampled &&
      head.sampled->times != stored.head.sampled->times)
    difference = other_time;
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
  const int format = bytes.starts_with(shard_1.first_line()) ? 1 : 2;
  if (format == 2 && !bytes.starts_with(shard_2.first_line())) return std::nullopt;
  take_line(bytes);
  try {
    return ShardLabel{format, static_cast<std::uint64_t>(Json::parse(take_line(bytes))["of"].integer())};
  } catch (const WrongResult&) {
    return std::nullopt;
  }
}

}  // namespace brood::batch
