// A shard as it is stored.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "batch/file.hpp"
#include "batch/output/tally.hpp"
#include "batch/stored/format.hpp"
#include "batch/stored/mapping.hpp"
#include "batch/stored/shard.hpp"

namespace brood::batch {

// What stands before a shard's rows.
struct ShardHead {
  Shard shard;
  Identity identity;
  std::string header;  // Of the merged output.
  Fold::Kind fold = Fold::Kind::none;

  std::string text() const;
};

// What follows the rows, before the seal.
std::string shard_tail(const Tally& tally);

// A finished shard, opened to be read row by row.
class StoredShard {
 public:
  // Throws Unsealed for one that is unfinished, and FatalError for any other fault.
  explicit StoredShard(const std::string& file);

  // Moves to the next row; false after the last.
  bool advance();

  std::string name;
  ShardHead head;
  Tally tally;
  std::uint64_t number = 0;  // Of the current row's record, from 1.
  std::string_view row;

 private:
  std::uint64_t take_number(char after);

  Mapping mapping_;
  std::string_view rows_;
};

// The tally of a finished shard; nothing for any other file. Throws FatalError if its head is another.
std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head);

// The N of the shard in this file, finished or not; nothing for any other file.
std::optional<std::uint64_t> stored_shard_count(const std::string& name);

}  // namespace brood::batch
