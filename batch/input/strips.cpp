#include "batch/input/strips.hpp"

#include <algorithm>

#include "batch/input/source.hpp"
#include "batch/stored/hash.hpp"
#include "kernels/text/newlines.hpp"

namespace brood::batch {

std::uint64_t measure_strip(const File& file, Strip& strip) {
  Hasher hasher;
  Text bytes;
  strip.lines = 0;
  for (std::uint64_t at = strip.begin; at < strip.end; at += default_block_size) {
    const std::size_t size = std::min(default_block_size, strip.end - at);
    bytes.clear();
    bytes.truncate(file.read_at(bytes.extend(size), size, at));
    hasher.add(bytes.view());
    strip.lines += kernels::count_newlines(best_kernel(), bytes.view());
  }
  return hasher.take_term(strip.file, strip.begin);
}

// Stored shards and checkpoints depend on every number here. Ranges are as short as they can be at little
// cost, until there are too many to list.
std::optional<std::uint64_t> Strips::range_size(const AnyFamily& family,
                                                const std::vector<std::string>& names, std::uint64_t shards) {
  constexpr std::uint64_t least_size = 8 << 10, usual_size = 16 << 10, farthest_cut = 64 << 10, fewest = 64,
                          most = 32'768, probes = 32;
  const std::uint64_t total = plain_bytes(names).value_or(0);
  if (total / shards < fewest * least_size) return std::nullopt;

  std::uint64_t probe = total / probes / 2, distances = 0;
  for (const std::string& name : names) {
    const File file = File::open_to_read(name);
    const std::uint64_t size = file.status().st_size;
    const std::optional<FileTop> top = probe < size ? FileTop::read(family, name) : std::nullopt;
    CutFinder finder(family, file, size, top, 1024);
    for (; probe < size; probe += total / probes) {
      const std::uint64_t distance = finder.cut_after(probe, probe + farthest_cut).value_or(total) - probe;
      if (distance > farthest_cut) return std::nullopt;
      distances += distance;
    }
    probe -= size;
  }
  const std::uint64_t size = std::max(
      {std::min(usual_size, total / shards / fewest), 8 * distances / probes, total / shards / most});
  return total / shards < fewest * size ? std::nullopt : std::optional(size);
}

Strips::Strips(const AnyFamily& family, const std::vector<std::string>& names, Shard shard,
               std::uint64_t range_size)
    : family_(family), names_(names), shard_(shard), range_size_(range_size), inputs_(names.size()) {}

void Strips::open(std::size_t file, std::uint64_t size) {
  inputs_[file].first_range = std::exchange(ranges_, ranges_ + (size + range_size_ - 1) / range_size_);
  if (size > range_size_ && shard_.next_from(inputs_[file].first_range) < ranges_)
    inputs_[file].top = FileTop::read(family_, names_[file]);
}

std::uint64_t Strips::read(Range& range, Block& block) const {
  const Input& input = inputs_[range.place];
  const std::uint64_t longest = std::max(default_block_size, 4 * range_size_);
  CutFinder finder(family_, *range.file, range.file_size, input.top, range_size_);
  Hasher hasher;
  std::uint64_t hashes = 0;
  while (!range.dealt.empty() && range.bytes.empty() && block.bytes().size() < 2 * longest) {
    const std::uint64_t own = shard_.next_from(input.first_range + range.dealt.begin / range_size_);
    const std::uint64_t start = (own - input.first_range) * range_size_, end = start + range_size_;
    range.dealt.begin = end;
    if (start >= range.dealt.end) break;
    const std::optional<std::uint64_t> first_cut = finder.cut_after(start, end);
    if (!first_cut) continue;
    Strip strip = {range.place, *first_cut, std::max(*first_cut, finder.cut_after(end).value_or(0))};
    if (const std::uint64_t size = strip.end - strip.begin; size > longest) {
      hashes += measure_strip(*range.file, strip);
      range.bytes = {strip.begin, strip.end};
    } else if (size != 0) {
      const std::string_view bytes = finder.bytes_at(strip.begin, size).substr(0, size);
      block.storage << bytes;
      hasher.add(bytes);
      hashes += hasher.take_term(strip.file, strip.begin);
      strip.lines = kernels::count_newlines(best_kernel(), bytes);
    } else {
      continue;
    }
    block.strips.push_back(strip);
  }
  return hashes;
}

}  // namespace brood::batch
