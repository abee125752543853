#include "batch/input/framer.hpp"

#include <algorithm>

#include "batch/input/source.hpp"
#include "batch/input/strip_table.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {
namespace {

// Walks a block's lines, passing over those that the state says to skip.
class LineWalk {
 public:
  LineWalk(const Block& block, FrameState state) : block_(block), next_{0, 0, state} {}

  // False at the block's end.
  bool advance() {
    FrameState& state = next_.state;
    if (state.skip != 0 && block_.index) {
      next_.line = block_.index->skip_content(next_.line, state.skip);
      next_.offset = block_.index->offset_of(next_.line);
    }
    while (next_.offset != block_.text.size()) {
      offset_ = next_.offset;
      std::string_view rest = block_.text.substr(offset_);
      line_ = take_line(rest);
      next_.offset = block_.text.size() - rest.size();
      ++next_.line;
      if (state.skip == 0) return true;
      if (!is_blank_or_comment(line_)) --state.skip;
    }
    return false;
  }

  std::string_view line() const { return line_; }
  FrameState& state() { return next_.state; }
  Mark here() const { return {offset_, next_.line - 1, next_.state}; }
  const Mark& next() const { return next_; }

 private:
  const Block& block_;
  Mark next_;
  std::uint32_t offset_ = 0;
  std::string_view line_;
};

}  // namespace

void Framer::survey(Block& block) const {
  if (block.failure) return;
  if (family_.framing() == Framing::counted) block.index.emplace(kernel_, block.text);
  if (family_.framing() != Framing::guessable) return;
  block.starts.reserve(starts_expected_.load(std::memory_order_relaxed));
  LineWalk walk(block, {});
  while (walk.advance()) {
    if (family_.starts_record(walk.state(), walk.line())) block.starts.push_back(walk.here());
  }
  block.guessed_end = walk.next();
  block.has_spans = family_.has_spans(block.starts);
  starts_expected_.store(block.starts.size() * 9 / 8, std::memory_order_relaxed);
  block.starts.reserve(block.starts.size() + 1);  // For the end mark, so that the serial step moves nothing.
}

bool Framer::take_as_title(std::string_view line, std::uint64_t number, const Block& block, Text& notes) {
  if (is_blank_or_comment(line)) return false;
  if (std::exchange(file_.lone_title_line, 0) != 0) {
    notes << names_[block.file] << ':' << file_.title << '\n';
  }
  if (!std::exchange(file_.title_allowed, false)) return false;
  std::string_view rest = block.text.substr(line.data() - block.text.data());
  take_line(rest);
  if (!family_.is_title(line, rest)) return false;
  file_.lone_title_line = number;
  file_.title = concat(number, ": skipped the title ", excerpt(line));
  return true;
}

// Returns the true starts, and one more mark for the block's end.
std::span<const Mark> Framer::find_starts(Block& block, Text& notes) {
  std::vector<Mark>& starts = block.starts;
  LineWalk walk(block, file_.state);
  found_.clear();
  std::size_t guess = 0;
  bool agreed = false;
  while (!agreed && walk.advance()) {
    if ((file_.title_allowed || file_.lone_title_line != 0) &&
        take_as_title(walk.line(), file_.line + walk.here().line, block, notes)) {
      continue;
    }
    if (!family_.starts_record(walk.state(), walk.line())) continue;
    file_.title_allowed = false;
    file_.lone_title_line = 0;
    const Mark start = walk.here();
    while (guess < starts.size() && starts[guess].offset < start.offset) ++guess;
    // The machine is deterministic: from the same line and state on, the guess is the truth.
    agreed =
        guess < starts.size() && starts[guess].offset == start.offset && starts[guess].state == start.state;
    if (!agreed) found_.push_back(start);
  }
  if (!agreed) guess = starts.size();
  const Mark end = agreed ? block.guessed_end : walk.next();
  file_.state = end.state;
  block.has_spans = block.has_spans || family_.has_spans(found_);

  if (found_.size() > guess) {
    starts.reserve(starts.size() + found_.size() - guess + 1);
    starts.insert(starts.begin(), found_.size() - guess, Mark());
    guess = found_.size();
  }
  starts.push_back(end);
  const auto true_starts = std::span(starts).subspan(guess - found_.size());
  std::ranges::copy(found_, true_starts.begin());
  return true_starts;
}

void Framer::extend_open(const std::shared_ptr<Block>& block, std::string_view text) {
  if (!file_.open) return;
  Open& open = *file_.open;
  open.bytes += text.size();
  if (open.bytes > longest_record_) {
    open.fragments.clear();
  } else if (!text.empty() || open.fragments.empty()) {
    open.fragments.push_back({block, text});
  }
}

void Framer::close_open(std::string_view name, std::vector<Chunk>& chunks) {
  if (!file_.open) return;
  const Chunk::Cursor cursor = {name, file_.open->line, next_index_++};
  if (file_.open->bytes > largest_record) {
    chunks.emplace_back(cursor, concat("the record is past the limit of ", largest_record, " bytes"));
  } else if (file_.open->bytes > longest_record_) {
    chunks.emplace_back(
        cursor,
        concat("a record of ", file_.open->bytes, " bytes needs a --memory-limit of eight times that"),
        Status::limit);
  } else {
    family_.divide(chunks.emplace_back(cursor, std::move(file_.open->fragments), file_.open->state));
    next_index_ = chunks.back().end();
  }
  file_.open.reset();
}

// Takes back the end of the span that was just closed, so that it runs on into the next.
void Framer::reopen_last_parts(std::vector<Chunk>& chunks) {
  constexpr std::uint64_t carried_parts = 32;  // Enough to show a fault that lies above them.
  Chunk& span = chunks.back();
  if (span.size() <= carried_parts) return;
  next_index_ -= carried_parts;
  const Chunk::Fragment fragment = span.text_from(next_index_);
  file_.open = {span.line_of(next_index_), span.record(next_index_).state, {fragment}, fragment.text.size()};
  span = span.take_front(span.size() - carried_parts);
}

// The records from each mark to the next. Those beside a cut, and one that may go on in the next block, pass
// through `file_.open`.
void Framer::add_records(const std::shared_ptr<Block>& block, std::span<const Mark> marks,
                         std::vector<Chunk>& chunks) {
  const std::string_view name = names_[block->file];
  for (; marks.size() > 1; marks = marks.subspan(1)) {
    const bool at_cut = file_.open && family_.first_cut(marks.first(1)) == 0;
    close_open(name, chunks);
    if (at_cut) reopen_last_parts(chunks);
    if (!file_.open) {
      const auto later_starts = marks.subspan(1, marks.size() - 2);
      std::size_t whole = block->has_spans ? family_.first_cut(later_starts) : later_starts.size();
      const bool ends_record = block->ends_file || block->ends_at_cut;
      if (whole == later_starts.size() && ends_record && block->dropped.bytes == 0) ++whole;
      if (whole != 0) {
        chunks.emplace_back(Chunk::Cursor{name, file_.line, next_index_}, block, marks.first(whole + 1));
        if (block->has_spans || block->ends_file) family_.divide(chunks.back());
        next_index_ = chunks.back().end();
      }
      marks = marks.subspan(whole);
      if (marks.size() == 1) return;
      file_.open = {file_.line + marks[0].line, marks[0].state};
    }
    extend_open(block, block->text.substr(marks[0].offset, marks[1].offset - marks[0].offset));
  }
}

void Framer::end_file(std::string_view name, std::vector<Chunk>& chunks) {
  close_open(name, chunks);
  if (file_.lone_title_line != 0) {
    chunks.emplace_back(Chunk::Cursor{name, file_.lone_title_line, next_index_++},
                        concat("this line is no ", family_.name(), " record, and none follows it"));
  } else if (std::string missing = family_.missing_at_end(file_.state); !missing.empty()) {
    const std::uint64_t last_line = std::max<std::uint64_t>(file_.line - 1, 1);
    chunks.emplace_back(Chunk::Cursor{name, last_line, next_index_++}, std::move(missing));
  }
  file_ = {};
}

void Framer::join(const std::shared_ptr<Block>& block, std::vector<Chunk>& chunks, Text& notes) {
  const std::string_view name = names_[block->file];
  const std::size_t earlier = chunks.size();
  if (strips_ != nullptr) strips_->add(*block, file_.line);
  if (!block->strips.empty() && block->strips[0].begin != 0) file_.title_allowed = false;
  if (family_.framing() == Framing::whole_file) {
    if (block->starts_file) file_.open = {1, {}};
    extend_open(block, block->text);
  } else {
    const std::span<const Mark> marks = find_starts(*block, notes);
    extend_open(block, block->text.substr(0, marks.front().offset));
    add_records(block, marks, chunks);
    file_.line += marks.back().line;
  }
  if (block->dropped.bytes != 0) {
    if (file_.open) file_.open->bytes += block->dropped.bytes;
    family_.pass_over_words(file_.state, block->dropped.words);
  }
  block->index.reset();
  const bool ended_early = block->ends_file && family_.has_ended(file_.state);
  if (block->ends_file) end_file(name, chunks);
  if (strips_ == nullptr) return;
  for (const Chunk& chunk : std::span(chunks).subspan(earlier)) strips_->add(block->file, chunk);
  if (ended_early) strips_->note_early_end(block->file);
}

}  // namespace brood::batch
