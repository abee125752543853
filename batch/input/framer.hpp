// Finds the records in a sequence of blocks; engine/families/common/framing.hpp describes the scheme.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/any_family.hpp"
#include "batch/input/chunk.hpp"

namespace brood::batch {

class Framer {
 public:
  Framer(const AnyFamily& family, const std::vector<std::string>& names, Kernel kernel,
         std::size_t longest_record, StripTable* strips = nullptr)
      : family_(family), names_(names), kernel_(kernel), longest_record_(longest_record), strips_(strips) {}

  // The parallel part, for any thread: indexes the block's lines, or guesses its records.
  void survey(Block& block) const;

  // The serial part: takes the blocks in order, and appends the records that each completes.
  // Remarks for the user go to `notes`.
  void join(const std::shared_ptr<Block>& block, std::vector<Chunk>& chunks, Text& notes);

  std::uint64_t records() const { return next_index_; }

 private:
  // The last record started: it ends when the next starts.
  struct Open {
    std::uint64_t line;
    FrameState state;
    std::vector<Chunk::Fragment> fragments = {};
    std::uint64_t bytes = 0;
  };

  // What carries over between the blocks of one file.
  struct InFile {
    FrameState state;
    std::uint64_t line = 1;
    bool title_allowed = true;
    std::uint64_t lone_title_line = 0;  // Of a title that nothing has followed yet.
    std::string title;
    std::optional<Open> open;
  };

  std::span<const Mark> find_starts(Block& block, Text& notes);
  bool take_as_title(std::string_view line, std::uint64_t number, const Block& block, Text& notes);
  void extend_open(const std::shared_ptr<Block>& block, std::string_view text);
  void close_open(std::string_view name, std::vector<Chunk>& chunks);
  void reopen_last_parts(std::vector<Chunk>& chunks);
  void add_records(const std::shared_ptr<Block>& block, std::span<const Mark> marks,
                   std::vector<Chunk>& chunks);
  void end_file(std::string_view name, std::vector<Chunk>& chunks);

  const AnyFamily& family_;
  const std::vector<std::string>& names_;
  Kernel kernel_;
  std::size_t longest_record_;
  StripTable* strips_;
  std::uint64_t next_index_ = 0;
  InFile file_;
  std::vector<Mark> found_;
  mutable std::atomic<std::size_t> starts_expected_ = 0;  // In a block, going by the last.
};

}  // namespace brood::batch
