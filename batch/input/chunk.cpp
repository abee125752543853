#include "batch/input/chunk.hpp"

#include <algorithm>
#include <functional>

namespace brood::batch {

std::uint64_t Chunk::records_within(std::uint64_t bytes) const {
  if (size_ == 1) return 1;
  const auto ends = marks_.subspan(1, size_);
  const auto past = std::ranges::upper_bound(ends, marks_[0].offset + bytes, {}, &Mark::offset);
  return std::max<std::uint64_t>(1, past - ends.begin());
}

Chunk Chunk::take_front(std::uint64_t count) {
  Chunk front = *this;
  front.size_ = count;
  size_ -= count;
  cursor_.index += count;
  if (block_) marks_ = marks_.subspan(count);
  return front;
}

void Chunk::join_fragments() {
  if (fragments_.empty()) return;
  std::size_t size = 0;
  for (const Fragment& fragment : fragments_) size += fragment.text.size();
  auto joined = std::make_shared<Block>();
  joined->open(size);
  for (Fragment& fragment : fragments_) {
    joined->storage << fragment.text;
    fragment.block.reset();
  }
  fragments_.clear();
  joined->close(0, size);
  joined->starts = {{0, 0, state_}, {static_cast<std::uint32_t>(size), 0, {}}};
  marks_ = joined->starts;
  block_ = std::move(joined);
}

std::uint64_t Chunk::line_of(std::uint64_t index, const char* where) const {
  if (!block_) return cursor_.line;
  const std::uint64_t first = cursor_.line + marks_[index - cursor_.index].line;
  const std::string_view text = record(index).text;
  const std::less<> before;
  if (text.empty() || before(where, text.data()) || before(text.data() + text.size(), where)) return first;
  return first + std::count(text.data(), std::min(where, &text.back()), '\n');
}

}  // namespace brood::batch
