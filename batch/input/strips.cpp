#include "batch/input/strips.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "batch/input/cut_finder.hpp"
#include "batch/input/stream.hpp"

namespace brood::batch {
namespace {

// Several times as quick as std::count, whose sums are 64 bits wide.
std::uint64_t count_newlines(std::string_view bytes) {
  constexpr std::size_t most_at_once = 240;
  std::uint64_t total = 0;
  for (; !bytes.empty(); bytes.remove_prefix(std::min(bytes.size(), most_at_once))) {
    std::uint8_t count = 0;
    for (const char byte : bytes.substr(0, most_at_once)) count += byte == '\n' ? 1 : 0;
    total += count;
  }
  return total;
}

std::uint64_t count_lines_between(const File& file, std::uint64_t begin, std::uint64_t end) {
  std::string buffer(std::min<std::uint64_t>(end - begin, 256 << 10), '\0');
  std::uint64_t lines = 0;
  for (; begin < end; begin += buffer.size())
    lines += count_newlines(
        {buffer.data(), file.read_at(buffer.data(), std::min(buffer.size(), end - begin), begin)});
  return lines;
}

}  // namespace

// Stored shards and checkpoints depend on every number here.
std::optional<std::uint64_t> Strips::range_size(const AnyFamily& family,
                                                const std::vector<std::string>& names, std::uint64_t shards) {
  // A small input is quickly read whole, and is spread better record by record. Ranges are as short as they
  // can be at little cost, until there are too many to list.
  constexpr std::uint64_t least_total = 16 << 20, least_size = 8 << 10, fewest = 64, most = 32'768,
                          probes = 32;
  std::uint64_t total = 0;
  for (const std::string& name : names) {
    struct stat status = {};
    if (name == "-" || stat(name.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    total += status.st_size;
  }
  if (shards == 1 || total < least_total || total / shards < fewest * least_size) return std::nullopt;

  std::uint64_t probe = total / probes / 2;
  for (const std::string& name : names) {
    CutFinder finder(family, std::make_shared<const File>(File::open_to_read(name)), 1024);
    if (is_archive(finder.bytes_at(0).substr(0, magic_size))) return std::nullopt;
    for (; probe < finder.size(); probe += total / probes) {
      if (finder.cut_after(probe, probe + least_size) > probe + least_size) return std::nullopt;
    }
    probe -= finder.size();
  }
  return std::max(least_size, total / shards / most);
}

Strips::Strips(const AnyFamily& family, std::vector<std::string> names, Shard shard, std::uint64_t range_size)
    : family_(family), names_(std::move(names)), shard_(shard), range_size_(range_size) {}

Strips::~Strips() = default;

void Strips::open(std::shared_ptr<const File> file) {
  finder_ = std::make_unique<CutFinder>(family_, std::move(file), range_size_);
  first_range_ = end_range_;
  end_range_ += (finder_->size() + range_size_ - 1) / range_size_;
  next_range_ = shard_.next_from(first_range_);
  line_ = 1;
  rest_ = {files_opened_++};
}

bool Strips::next_strip() {
  while (rest_.begin == rest_.end) {
    if (next_range_ >= end_range_) return false;
    const std::uint64_t start = (next_range_ - first_range_) * range_size_;
    next_range_ = shard_.next_from(next_range_ + 1);
    rest_.begin = finder_->cut_after(start);
    rest_.end = finder_->cut_after(start + range_size_);
  }
  const std::lock_guard lock(mutex_);
  entries_.push_back({rest_, line_});
  return true;
}

std::size_t Strips::read_some(char* to, std::size_t size) {
  if (rest_.begin == rest_.end && !next_strip()) return 0;
  const std::string_view bytes =
      finder_->bytes_at(rest_.begin).substr(0, std::min(size, rest_.end - rest_.begin));
  std::memcpy(to, bytes.data(), bytes.size());
  hasher_.add(bytes);
  rest_.begin += bytes.size();
  line_ += count_newlines(bytes);
  const std::lock_guard lock(mutex_);
  entries_.back().strip.lines = line_ - entries_.back().first_line;
  return bytes.size();
}

std::uint64_t Strips::position() const { return rest_.begin; }

void Strips::note(std::size_t file, const Chunk& chunk) {
  const std::lock_guard lock(mutex_);
  records_ = chunk.end();
  for (; numbered_ < entries_.size() && entries_[numbered_].strip.file <= file; ++numbered_) {
    Entry& entry = entries_[numbered_];
    // A strip of an earlier file that is still waiting has no record.
    const std::uint64_t line = entry.strip.file == file ? entry.first_line : 0;
    if (chunk.line_of(chunk.end() - 1) < line) return;
    entry.first_record =
        *std::ranges::partition_point(std::views::iota(chunk.begin(), chunk.end()),
                                      [&](std::uint64_t index) { return chunk.line_of(index) < line; });
    if (entry.strip.begin != 0 && chunk.line_of(entry.first_record) != line)
      throw FatalError("a fault in brood: no record starts where ", names_[file],
                       " was cut; give --shard-format 1");
  }
}

// The caller holds the mutex.
std::size_t Strips::entry_after(std::uint64_t record) const {
  const auto numbered = entries_ | std::views::take(numbered_);
  return std::ranges::upper_bound(numbered, record, {}, &Entry::first_record) - numbered.begin();
}

std::uint64_t Strips::end_of_strip(std::uint64_t record) const {
  const std::lock_guard lock(mutex_);
  const std::size_t next = entry_after(record);
  return next < numbered_ ? entries_[next].first_record : UINT64_MAX;
}

std::uint64_t Strips::line_in_input(std::uint64_t record, std::uint64_t line) const {
  std::unique_lock lock(mutex_);
  const Entry entry = entries_[entry_after(record) - 1];
  lock.unlock();

  const std::lock_guard counting(counting_);
  const Strip& strip = entry.strip;
  if (counted_.file != strip.file) counted_ = {strip.file};
  if (counted_.end != strip.begin) {
    const auto [begin, end] = std::minmax(counted_.end, strip.begin);
    const std::uint64_t lines = count_lines_between(File::open_to_read(names_[strip.file]), begin, end);
    counted_.lines = counted_.end < strip.begin ? counted_.lines + lines : counted_.lines - lines;
    counted_.end = strip.begin;
  }
  return counted_.lines + 1 + line - entry.first_line;
}

std::vector<Strip> Strips::table() const {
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
