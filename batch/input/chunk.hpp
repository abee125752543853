// A run of whole records: the unit of work.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batch/input/block.hpp"
#include "engine/core/status.hpp"
#include "engine/families/common/spans.hpp"

namespace brood::batch {

class Chunk {
 public:
  // Part of a record that lies in several blocks.
  struct Fragment {
    std::shared_ptr<const Block> block;
    std::string_view text;
  };

  // Where a chunk starts.
  struct Cursor {
    std::string_view file;
    std::uint64_t line;   // The number, from 1, of the line that the marks count from.
    std::uint64_t index;  // Of the first record, from 0 across files.
  };

  // The records from each mark to the next.
  Chunk(Cursor cursor, std::shared_ptr<const Block> block, std::span<const Mark> marks)
      : cursor_(cursor), block_(std::move(block)), marks_(marks), size_(marks.size() - 1) {}
  // One record, in fragments.
  Chunk(Cursor cursor, std::vector<Fragment> fragments, FrameState state)
      : cursor_(cursor), fragments_(std::move(fragments)), state_(state) {}
  // One record that framing found to be bad, or too long for the memory limit.
  Chunk(Cursor cursor, std::string problem, Status status = Status::error)
      : cursor_(cursor), problem_(std::move(problem)), problem_status_(status) {}

  std::uint64_t begin() const { return cursor_.index; }
  std::uint64_t end() const { return cursor_.index + size_; }
  std::uint64_t size() const { return size_; }

  // Whether its text lies in the memory of another NUMA node. A record in fragments is copied anyway.
  bool is_far_from(unsigned node) const { return block_ && block_->node != node && size_ > 1; }

  // How many records from the front fit in `bytes`; at least one.
  std::uint64_t records_within(std::uint64_t bytes) const;
  // Removes the first `count` records, and returns them.
  Chunk take_front(std::uint64_t count);

  // Copies a record's fragments together. Workers call it, so that the serial step copies nothing.
  void join_fragments();

  template <Dividing F>
  void divide(const F& family) {
    join_fragments();
    std::vector<Mark> finer = divide_spans(family, block_->text, marks_);
    if (finer.empty()) return;
    size_ = finer.size() - 1;
    marks_ = *(finer_marks_ = std::make_shared<std::vector<Mark>>(std::move(finer)));
  }

  // These take a record's index, from begin() to end(), and need the fragments joined.
  Record record(std::uint64_t index) const {
    if (!block_) return {{}, {}, cursor_.file};
    const Mark* mark = &marks_[index - cursor_.index];
    return {block_->text.substr(mark->offset, mark[1].offset - mark->offset), mark->state, cursor_.file};
  }
  // The text from this record to the chunk's end.
  Fragment text_from(std::uint64_t index) const {
    const std::uint32_t offset = marks_[index - cursor_.index].offset;
    return {block_, block_->text.substr(offset, marks_[size_].offset - offset)};
  }
  // The line of `where` in the record; its first line if `where` is outside it.
  std::uint64_t line_of(std::uint64_t index, const char* where = nullptr) const;
  const std::string& problem() const { return problem_; }
  Status problem_status() const { return problem_status_; }

 private:
  Cursor cursor_;
  std::shared_ptr<const Block> block_;
  std::span<const Mark> marks_;
  std::shared_ptr<const std::vector<Mark>> finer_marks_;
  std::uint64_t size_ = 1;
  std::vector<Fragment> fragments_;
  FrameState state_;
  std::string problem_;
  Status problem_status_ = Status::error;
};

}  // namespace brood::batch
