// A shard as it is stored.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/file.hpp"
#include "batch/input/strips.hpp"
#include "batch/output/tally.hpp"
#include "batch/stored/format.hpp"
#include "batch/stored/mapping.hpp"
#include "batch/stored/shard.hpp"

namespace brood::batch {

// What format 2 adds to the head of a shard, which has read only its own strips of the input.
struct StripsHead {
  std::vector<std::string> files;
  std::uint64_t bytes = 0;  // In all of them.
  std::string times;        // A hash of when they last changed.
  bool numbered = false;    // Its rows start with an index, a file and a line.
};

// What stands before a shard's rows.
struct ShardHead {
  Shard shard;
  Identity identity;
  std::string header;  // Of the merged output.
  Fold::Kind fold = Fold::Kind::none;
  std::optional<StripsHead> strips = {};

  std::string text() const;
};

// What follows the rows, before the seal.
std::string shard_tail(const Tally& tally, const Strips* strips);

// A finished shard, opened to be read row by row.
class StoredShard {
 public:
  // Throws Unsealed for one that is unfinished, and FatalError for any other fault.
  explicit StoredShard(const std::string& file);

  // Moves to the next row; false after the last.
  bool advance();
  // Removes and returns the first strip of what is left of `strip_table`.
  Strip take_strip(std::string_view& table) const;

  std::string name;
  ShardHead head;
  Tally tally;
  std::uint64_t number = 0;  // Of the current row's record, from 1. After the last row, the largest number.
  std::string_view row;
  std::string_view strip_table;
  std::string strips_hash;

 private:
  std::uint64_t take_number(std::string_view& bytes, char after) const;

  Mapping mapping_;
  std::string_view rows_;
};

using StoredShards = std::vector<std::unique_ptr<StoredShard>>;

// The tally of a finished shard; nothing for any other file. Throws FatalError if its head is another.
std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head);

struct ShardLabel {
  int format;
  std::uint64_t count;
};

// The format and the N of the shard in this file, finished or not; nothing for any other file.
std::optional<ShardLabel> read_shard_label(const std::string& name);

}  // namespace brood::batch
