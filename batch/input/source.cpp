#include "batch/input/source.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "batch/input/long_line.hpp"
#include "batch/input/strips.hpp"
#include "batch/stored/hash.hpp"
#include "engine/core/errors.hpp"

namespace brood::batch {
namespace {

// Takes off what only marks the encoding, and gives a file whose lines all end in CR the usual line ends.
void normalise_start(Block& block, const std::string& name) {
  if (block.text.starts_with("\xff\xfe") || block.text.starts_with("\xfe\xff")) {
    throw FatalError("cannot read ", name, ": it is UTF-16; save it as UTF-8");
  }
  if (block.text.starts_with("\xef\xbb\xbf")) block.text.remove_prefix(3);
  if (block.text.size() > 2 && block.text.find('\n') == block.text.size() - 1) {
    if (block.dropped.bytes != 0 && block.text.find('\r') < block.text.size() - 2) {
      throw FatalError("cannot read ", name,
                       ": its lines end in CR alone, and such a file must fit in an eighth of the memory "
                       "limit, and in 1 GiB");
    }
    char* text = block.storage.data() + (block.text.data() - block.storage.data());
    std::replace(text, text + block.text.size() - 2, '\r', '\n');
  }
}

bool is_archive_file(const File& file) {
  std::array<char, magic_size> start = {};
  return is_archive({start.data(), file.read_at(start.data(), start.size(), 0)});
}

}  // namespace

std::optional<std::uint64_t> plain_bytes(const std::vector<std::string>& names) {
  std::uint64_t total = 0;
  for (const std::string& name : names) {
    struct stat status = {};
    if (name == "-" || stat(name.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        is_archive_file(File::open_to_read(name)))
      return std::nullopt;
    total += status.st_size;
  }
  return total;
}

Source::Source(std::vector<std::string> names, std::size_t block_size, std::size_t longest_line,
               const std::atomic<bool>& cancelled)
    : names_(std::move(names)), block_size_(block_size), longest_line_(longest_line), cancelled_(cancelled) {
  for (const std::string& name : names_) {
    struct stat status = {};
    const bool readable = name == "-" ? fstat(STDIN_FILENO, &status) == 0
                                      : stat(name.c_str(), &status) == 0 && access(name.c_str(), R_OK) == 0;
    if (!readable || S_ISDIR(status.st_mode)) {
      throw FatalError("cannot read ", name, ": ",
                       std::generic_category().message(readable ? EISDIR : errno));
    }
    if (!S_ISREG(status.st_mode)) total_bytes_.reset();
    if (total_bytes_) *total_bytes_ += status.st_size;
  }
}

void Source::open_next() {
  auto file = std::make_shared<const File>(File::open_to_read(names_[next_file_]));
  const struct stat status = file->status();
  // Standard input may have been read in part already, and files under /proc claim to be empty.
  const bool in_ranges = S_ISREG(status.st_mode) && status.st_size > 0 &&
                         lseek(file->descriptor(), 0, SEEK_CUR) == 0 && !is_archive_file(*file);
  if (strips_ != nullptr) {
    strips_->open(next_file_, status.st_size);
  } else if (in_ranges) {
    lseek(file->descriptor(), 0, SEEK_END);
  } else {
    stream_.emplace(file, cancelled_, 2 * longest_line_);
  }
  rest_ = {std::move(file), next_file_, static_cast<std::uint64_t>(status.st_size)};
}

Range Source::claim(Block& block) {
  Range range;
  block.file = next_file_;
  try {
    if (stream_failure_) std::rethrow_exception(std::exchange(stream_failure_, nullptr));
    block.starts_file = !rest_.file;
    if (block.starts_file) open_next();
    if (stream_) {
      read_stream(block);
    } else {
      Range::Offsets& next = strips_ != nullptr ? rest_.dealt : rest_.bytes;
      const std::uint64_t size = strips_ != nullptr ? strips_->bytes_for(block_size_ / 2) : block_size_;
      next = {next.end, std::min(next.end + size, rest_.file_size)};
      block.file_bytes = next.end - next.begin;
      block.ends_file = rest_.ends_file = next.end == rest_.file_size;
      range = rest_;
    }
    if (block.ends_file) {
      stream_.reset();
      rest_ = {};
      ++next_file_;
    }
  } catch (...) {
    block.failure = std::current_exception();
    next_file_ = names_.size();
  }
  return range;
}

// An archive's content ends as usual where other bytes follow it; the next block fails.
std::size_t Source::read_from_stream(char* to, std::size_t size) {
  try {
    return stream_->read_some(to, size);
  } catch (const TrailingBytes&) {
    stream_failure_ = std::current_exception();
    return 0;
  }
}

// The block holds the start of the line, and nothing else.
void Source::shorten_streamed_line(Block& block) {
  LongLine line(block, 0);
  std::string buffer(block_size_, '\0');
  std::string_view rest;
  do {
    rest = {buffer.data(), read_from_stream(buffer.data(), buffer.size())};
    block.ends_file = rest.empty();
  } while (!block.ends_file && !line.take(rest));
  line.finish();
  block.storage << rest;
}

void Source::read_stream(Block& block) {
  const std::uint64_t bytes_before = block.starts_file ? 0 : stream_->bytes_read();
  block.open(unframed_.size() + block_size_);
  block.storage << unframed_;
  std::size_t whole = unframed_.rfind('\n') + 1;  // The bytes of whole lines.
  // A pipe that has run dry ends the block, so that results do not wait for input.
  while (whole == 0 || (block.bytes().size() < block_size_ && stream_->has_more_now())) {
    if (is_too_long(block)) {
      shorten_streamed_line(block);
      whole = block.bytes().find('\n') + 1;
      break;
    }
    const std::size_t size = block.bytes().size();
    const std::size_t room = size < block_size_ ? block_size_ - size : block_size_;
    std::size_t count = 0;
    try {
      count = read_from_stream(block.storage.extend(room), room);
    } catch (const FatalError&) {
      // The lines before the damage keep their results; the next block fails.
      if (whole == 0) throw;
      stream_failure_ = std::current_exception();
      break;
    }
    block.storage.truncate(record_padding + size + count);
    if (count == 0) {
      block.ends_file = true;
      whole = size;
      break;
    }
    const std::size_t newline = block.bytes().substr(size).rfind('\n');
    if (newline != std::string_view::npos) whole = size + newline + 1;
  }
  unframed_ = block.bytes().substr(whole);
  block.file_bytes = stream_->bytes_read() - bytes_before;
  block.close(0, whole);
}

// The block's last line goes on at `offset`.
void Source::shorten_last_line(const Range& range, std::uint64_t offset, Block& block) const {
  LongLine line(block, block.bytes().rfind('\n') + 1);
  std::string buffer(block_size_, '\0');
  for (; offset < range.file_size; offset += buffer.size()) {
    std::string_view bytes(buffer.data(), range.file->read_at(buffer.data(), buffer.size(), offset));
    if (line.take(bytes)) break;
  }
  line.finish();
}

void Source::read_range(const Range& range, Block& block) {
  // A line starts in the range if the newline before it stands from one byte before the range's start to two
  // before its end. The next newline ends the last such line.
  const std::uint64_t base = range.bytes.begin == 0 ? 0 : range.bytes.begin - 1;
  const std::size_t last = range.bytes.end - 1 - base;
  const auto read_more = [&](std::uint64_t wanted) {
    const std::uint64_t offset = base + block.bytes().size();
    const std::size_t size = std::min(wanted, range.file_size - offset);
    if (range.file->read_at(block.storage.extend(size), size, offset) != size) {
      throw FatalError("cannot read ", range.file->name(), ": it shrank while it was being read");
    }
    return size != 0;
  };
  constexpr std::size_t usual_overhang = 1024;
  block.open(last + usual_overhang);
  read_more(last + usual_overhang);
  if (hashes_ && strips_ == nullptr) {
    Hasher hasher;
    hasher.add(block.bytes().substr(0, last + 1));
    *hashes_ += hasher.take_term(range.place, base);
  }

  std::size_t begin = 0;
  if (range.bytes.begin != 0) {
    begin = block.bytes().substr(0, last).find('\n');
    if (begin++ == std::string_view::npos) return block.close(0, 0);
  }
  std::size_t end = block.bytes().find('\n', last);
  while (end == std::string_view::npos) {
    const std::size_t searched = block.bytes().size();
    if (is_too_long(block)) {
      shorten_last_line(range, base + searched, block);
      return block.close(begin, block.bytes().size());
    }
    end = read_more(std::max(block_size_, searched / 4)) ? block.bytes().find('\n', searched) : searched - 1;
  }
  block.close(begin, end + 1);
}

void Source::read_strips(Range range, Block& block) {
  block.file = range.place;
  if (range.bytes.empty()) {
    block.open(block_size_ / 8 * 5);
    *hashes_ += strips_->read(range, block);
    block.starts_file = !block.strips.empty() && block.strips[0].begin == 0;
    block.ends_at_cut = !block.strips.empty() && block.strips.back().end < range.file_size;
    block.close(0, block.bytes().size());
  } else {
    Range front = range;
    block.starts_file = front.bytes.begin == 0;
    range.bytes.begin = front.bytes.end = std::min(front.bytes.end, front.bytes.begin + block_size_);
    read_range(front, block);
  }
  if (!range.bytes.empty() || !range.dealt.empty()) block.rest = range;
  block.ends_file = range.ends_file && !block.rest;
}

void Source::fill(Range range, Block& block) {
  if (block.failure) return;
  try {
    if (strips_ != nullptr) {
      read_strips(std::move(range), block);
    } else if (range.file) {
      read_range(range, block);
    }
    if (block.starts_file) normalise_start(block, names_[block.file]);
  } catch (...) {
    block.failure = std::current_exception();
  }
}

}  // namespace brood::batch
