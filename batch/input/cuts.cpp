#include "batch/input/cuts.hpp"

#include <algorithm>

#include "batch/input/framer.hpp"
#include "batch/input/source.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {
namespace {

// Stored shards depend on these. A longer line is no evidence of a cut.
constexpr std::size_t shortest_top = 8 << 10, longest_top = 128 << 10, longest_cut_line = 64 << 10;

}  // namespace

std::optional<FileTop> FileTop::read(const AnyFamily& family, const std::string& name) {
  const std::atomic<bool> never = false;
  for (std::size_t size = shortest_top; size <= longest_top; size *= 2) {
    Source source({name}, size, longest_cut_line, never);
    Framer framer(family, source.names(), best_kernel(), longest_top);
    const auto block = std::make_shared<Block>();
    source.fill(source.claim(*block), *block);
    if (block->failure || block->dropped.bytes != 0) break;
    std::vector<Chunk> chunks;
    Text notes;
    framer.survey(*block);
    framer.join(block, chunks, notes);
    if (framer.records() < 2) continue;
    Chunk& chunk = chunks[chunks[0].size() == 1 ? 1 : 0];
    chunk.join_fragments();
    const Record second = chunk.record(1);
    return FileTop{std::string(second.text), second.state, std::max(size, block->bytes().size() + 1)};
  }
  return std::nullopt;
}

std::string_view CutFinder::bytes_at(std::uint64_t offset, std::size_t wanted) {
  if (offset < offset_ || std::min(offset + wanted, size_) > offset_ + buffer_.size()) {
    const std::size_t count = std::min(std::max(read_size_ + 2 * overhang_, wanted), size_ - offset);
    buffer_.clear();
    offset_ = offset;
    if (file_.read_at(buffer_.extend(count), count, offset) != count)
      throw FatalError("cannot read ", file_.name(), ": it shrank while it was being read");
  }
  return buffer_.view().substr(offset - offset_);
}

// The start of the line after the one that holds `offset`; or of none, if no line ends for a long way.
std::uint64_t CutFinder::line_after(std::uint64_t offset) {
  for (const std::uint64_t end = std::min(size_, offset + longest_cut_line + 1); offset < end;) {
    const std::string_view bytes = bytes_at(offset).substr(0, end - offset);
    if (const std::size_t newline = bytes.find('\n'); newline != bytes.npos) return offset + newline + 1;
    offset += bytes.size();
  }
  return offset;
}

std::optional<std::uint64_t> CutFinder::cut_after(std::uint64_t offset, std::uint64_t limit) {
  if (offset == 0) return 0;
  if (!top_ || offset >= size_) return size_;
  offset = std::max(offset, top_->end);
  const Record sample = {top_->text, top_->state, ""};
  int evidence = 0, later_evidence = 0;
  bool starts_line = false;
  for (std::uint64_t line = offset - 1, next = 0; line < size_; line = next) {
    if (line >= limit && evidence == later_evidence) return std::nullopt;
    next = line_after(line);
    const std::string_view bytes = bytes_at(line, next - line).substr(0, next - line);
    const bool ends_line = bytes.ends_with('\n');
    if (!std::exchange(starts_line, ends_line) || !ends_line) {
      evidence = later_evidence = 0;
      continue;
    }
    const std::string_view text = trim(bytes.substr(0, bytes.size() - 1));
    if (line >= limit) family_.is_cut(sample, text, later_evidence);
    if (!family_.is_cut(sample, text, evidence)) continue;
    overhang_ = std::max(overhang_, std::min(next - offset, read_size_));
    return line;
  }
  return size_;
}

}  // namespace brood::batch
