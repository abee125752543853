#include "batch/stored/merge_strips.hpp"

#include <algorithm>
#include <queue>

#include "batch/input/source.hpp"
#include "batch/input/strips.hpp"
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

void expect_same_bytes(const StoredShard& stored) {
  std::uint64_t hashes = 0;
  std::optional<File> file;
  for (Strip strip : stored.read.strips) {
    if (const std::string& name = stored.head.sampled->files[strip.file]; !file || file->name() != name)
      file.emplace(File::open_to_read(name));
    hashes += measure_strip(*file, strip);
  }
  if (hexadecimal(hashes) != stored.read.hash)
    throw FatalError(stored.name, " was made from other input, or the input has changed");
}

}  // namespace

void for_each_strip(const StoredShards& shards, const std::function<void(const StripPlace&)>& visit) {
  struct Reader {
    std::size_t shard;
    std::size_t taken = 0;
    Place own = {};
  };
  const auto later = [](const Reader& a, const Reader& b) {
    return std::pair(a.own.strip.file, a.own.strip.begin) > std::pair(b.own.strip.file, b.own.strip.begin);
  };
  std::priority_queue<Reader, std::vector<Reader>, decltype(later)> queue;
  const auto advance = [&](Reader reader) {
    const std::vector<Strip>& strips = shards[reader.shard]->read.strips;
    if (reader.taken == strips.size()) return;
    reader.own.move_to(strips[reader.taken++]);
    queue.push(reader);
  };
  for (std::size_t shard = 0; shard < shards.size(); ++shard) advance({shard});
  for (Place whole; !queue.empty();) {
    const Reader reader = queue.top();
    queue.pop();
    const Strip& strip = reader.own.strip;
    const bool counts = !whole.strip.ends_early || whole.strip.file != strip.file;
    if (counts) whole.move_to(strip);
    visit({reader.shard, reader.taken - 1, counts, whole.records - reader.own.records,
           whole.lines - reader.own.lines});
    advance(reader);
  }
}

void expect_one_input(const StoredShards& shards) {
  const StoredShard& first = *shards.front();
  if (!first.head.in_strips()) {
    for (const auto& stored : shards) {
      if (stored->read.hash != first.read.hash)
        throw FatalError(stored->name, " does not go with ", first.name,
                         ": it was made from other input, or the input has changed");
    }
    return;
  }
  const SampledInput& input = *first.head.sampled;
  const bool is_untouched = std::ranges::all_of(shards, [&](const auto& stored) {
    return stored->head.sampled->stamps == input.stamps && stored->read.stamps == input.stamps;
  });
  // Copies with one time pass for the same, where they cannot be compared.
  const bool has_one_time = std::ranges::all_of(shards, [&](const auto& stored) {
    return stored->head.sampled->times == input.times && stored->head.sampled->stamps == stored->read.stamps;
  });
  if (!is_untouched && (!has_one_time || plain_bytes(input.files))) {
    try {
      search::for_each_index(shards.size(), [&](std::size_t place) { expect_same_bytes(*shards[place]); });
    } catch (const FatalError& error) {
      throw FatalError("the input was touched or copied while the shards ran, so it is read to compare: ",
                       error.what());
    }
  }
  Strip last;
  std::uint64_t bytes = 0;
  bool fit = true;
  for_each_strip(shards, [&](const StripPlace& at) {
    const Strip& strip = shards[at.shard]->read.strips[at.place];
    fit = fit && strip.begin == (strip.file == last.file ? last.end : 0);
    last = strip;
    bytes += last.end - last.begin;
  });
  if (!fit || bytes != input.bytes)
    throw FatalError("the shards' parts of the input do not fit together: it has changed between their runs");
}

}  // namespace brood::batch
