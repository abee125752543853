#include "batch/input/strip_table.hpp"

#include <algorithm>
#include <ranges>

#include "batch/input/strips.hpp"

namespace brood::batch {

void StripTable::add(const Block& block, std::uint64_t line) {
  const std::lock_guard lock(mutex_);
  for (const Strip& strip : block.strips)
    entries_.push_back({strip, std::exchange(line, line + strip.lines)});
}

void StripTable::add(std::size_t file, const Chunk& chunk) {
  const std::lock_guard lock(mutex_);
  records_ = chunk.end();
  for (; numbered_ < entries_.size(); ++numbered_) {
    Entry& entry = entries_[numbered_];
    // A strip of an earlier file that is still waiting has no record.
    const std::uint64_t line = entry.strip.file == file ? entry.first_line : 0;
    if (chunk.line_of(chunk.end() - 1) < line) return;
    entry.first_record =
        *std::ranges::partition_point(std::views::iota(chunk.begin(), chunk.end()),
                                      [&](std::uint64_t index) { return chunk.line_of(index) < line; });
    if (entry.strip.file == file && entry.strip.begin != 0 && chunk.line_of(entry.first_record) != line)
      throw FatalError("a fault in brood: no record starts where ", names_[file],
                       " was cut; give --shard-format 1");
  }
}

// Until then a record started at every cut, so the line is in the last strip that has a record, or the first.
void StripTable::note_early_end(std::size_t file) {
  const std::lock_guard lock(mutex_);
  std::size_t place = std::max<std::size_t>(numbered_, 1) - 1;
  while (entries_[place].strip.file != file) ++place;
  entries_[place].strip.ends_early = true;
}

// The caller holds the mutex.
std::size_t StripTable::entry_after(std::uint64_t record) const {
  const auto numbered = entries_ | std::views::take(numbered_);
  return std::ranges::upper_bound(numbered, record, {}, &Entry::first_record) - numbered.begin();
}

std::vector<std::uint64_t> StripTable::starts_within(const Chunk& chunk) const {
  std::vector<std::uint64_t> starts;
  const std::lock_guard lock(mutex_);
  for (std::size_t place = entry_after(chunk.begin());
       place < numbered_ && entries_[place].first_record < chunk.end(); ++place)
    starts.push_back(entries_[place].first_record);
  return starts;
}

std::uint64_t StripTable::line_in_input(std::uint64_t record, std::uint64_t line) const {
  std::unique_lock lock(mutex_);
  const Entry entry = entries_[entry_after(record) - 1];
  lock.unlock();

  const std::lock_guard counting(counting_);
  const Strip& strip = entry.strip;
  if (counted_.file != strip.file) counted_ = {strip.file};
  if (counted_.end != strip.begin) {
    Strip between = {strip.file, std::min(counted_.end, strip.begin), std::max(counted_.end, strip.begin)};
    measure_strip(File::open_to_read(names_[strip.file]), between);
    counted_.lines += counted_.end < strip.begin ? between.lines : -between.lines;
    counted_.end = strip.begin;
  }
  return counted_.lines + 1 + line - entry.first_line;
}

std::vector<Strip> StripTable::strips() const {
  const std::lock_guard lock(mutex_);
  const auto first_record = [&](std::size_t place) {
    return place < numbered_ ? entries_[place].first_record : records_;
  };
  std::vector<Strip> strips(entries_.size());
  for (std::size_t place = 0; place < strips.size(); ++place) {
    strips[place] = entries_[place].strip;
    strips[place].records = first_record(place + 1) - first_record(place);
  }
  return strips;
}

}  // namespace brood::batch
