#include "batch/stored/merge_strips.hpp"

#include <algorithm>
#include <charconv>
#include <queue>

#include "engine/search/branches.hpp"

namespace brood::batch {
namespace {

// A strip, and the records and lines that stand before it.
struct Place {
  Strip strip;
  std::uint64_t records = 0;
  std::uint64_t lines = 0;  // In its file.

  void move_to(const Strip& next) {
    records += strip.records;
    lines = next.file == strip.file ? lines + strip.lines : 0;
    strip = next;
  }
};

// Calls visit(shard, its place in the shard, its place in the input) for each strip, in input order.
template <class Visit>
void for_each_strip(const StoredShards& shards, const Visit& visit) {
  struct Reader {
    StoredShard* shard;
    std::string_view table;
    Place place;
  };
  const auto later = [](const Reader& a, const Reader& b) {
    return std::pair(a.place.strip.file, a.place.strip.begin) >
           std::pair(b.place.strip.file, b.place.strip.begin);
  };
  std::priority_queue<Reader, std::vector<Reader>, decltype(later)> queue;
  const auto advance = [&](Reader reader) {
    if (reader.table.empty()) return;
    reader.place.move_to(reader.shard->take_strip(reader.table));
    queue.push(reader);
  };
  for (const auto& stored : shards) advance({stored.get(), stored->strip_table, {}});
  for (Place whole; !queue.empty();) {
    const Reader reader = queue.top();
    queue.pop();
    whole.move_to(reader.place.strip);
    visit(*reader.shard, reader.place, whole);
    advance(reader);
  }
}

void expect_same_bytes(const StoredShard& stored) {
  Hasher hasher;
  std::optional<File> file;
  std::string buffer(256 << 10, '\0');
  for (std::string_view table = stored.strip_table; !table.empty();) {
    const Strip strip = stored.take_strip(table);
    if (const std::string& name = stored.head.strips->files[strip.file]; !file || file->name() != name)
      file.emplace(File::open_to_read(name));
    for (std::uint64_t at = strip.begin; at < strip.end; at += buffer.size())
      hasher.add({buffer.data(), file->read_at(buffer.data(), std::min(buffer.size(), strip.end - at), at)});
  }
  if (hasher.digest() != stored.strips_hash)
    throw FatalError(stored.name, " was made from other input, or the input has changed");
}

// Copies the row up to `at`, and then the number that stands there with `shift` added.
void copy_shifted(std::string_view& row, std::size_t at, std::uint64_t shift, const StoredShard& stored,
                  Text& out) {
  std::uint64_t number = 0;
  const auto [end, error] =
      std::from_chars(row.data() + std::min(at, row.size()), row.data() + row.size(), number);
  if (error != std::errc()) throw FatalError(stored.name, " is damaged: a row lacks its index or its line");
  out << row.substr(0, at) << number + shift;
  row.remove_prefix(end - row.data());
}

// Every row starts with its index, its file and its line.
void renumber(const StoredShard& stored, std::uint64_t records, std::uint64_t lines, Text& out) {
  constexpr std::string_view index_key = R"({"index":)", line_key = R"(,"line":)";
  std::string_view row = stored.row;
  const bool is_json = row.starts_with(index_key);
  copy_shifted(row, is_json ? index_key.size() : 0, records, stored, out);
  // In JSON the file's name has no bare quote, and in CSV it has quotes around any comma.
  std::size_t at = 1;
  if (is_json) at = std::min(row.find(line_key), row.size()) + line_key.size() - 1;
  for (bool quoted = false; !is_json && at < row.size() && (quoted || row[at] != ','); ++at)
    quoted ^= row[at] == '"';
  copy_shifted(row, at + 1, lines, stored, out);
  out << row;
}

}  // namespace

void expect_one_input(const StoredShards& shards) {
  const StripsHead& first = *shards.front()->head.strips;
  if (!std::ranges::all_of(shards,
                           [&](const auto& stored) { return stored->head.strips->times == first.times; })) {
    try {
      search::for_each_index(shards.size(), [&](std::size_t place) { expect_same_bytes(*shards[place]); });
    } catch (const FatalError& error) {
      throw FatalError("the shards saw the input with different times of change, so it is read to compare: ",
                       error.what());
    }
  }
  Strip last;
  std::uint64_t bytes = 0;
  bool fit = true;
  for_each_strip(shards, [&](const StoredShard& /*stored*/, const Place& own, const Place& /*whole*/) {
    fit = fit && own.strip.begin == (own.strip.file == last.file ? last.end : 0);
    last = own.strip;
    bytes += last.end - last.begin;
  });
  if (!fit || bytes != first.bytes)
    throw FatalError("the shards' parts of the input do not fit together: it has changed between their runs");
}

void write_strips(const StoredShards& shards, Writer& writer) {
  const bool numbered = shards.front()->head.strips->numbered;
  for (const auto& stored : shards) stored->advance();
  Text out;
  const auto send_if_past = [&](std::size_t size) {
    if (out.size() < size) return;
    writer.write_part(out.view());
    out.clear();
  };
  for_each_strip(shards, [&](StoredShard& stored, const Place& own, const Place& whole) {
    for (; stored.number <= own.records + own.strip.records; stored.advance()) {
      if (numbered) {
        renumber(stored, whole.records - own.records, whole.lines - own.lines, out);
      } else {
        out << stored.row;
      }
      send_if_past(128 << 10);
    }
  });
  send_if_past(0);
}

}  // namespace brood::batch
