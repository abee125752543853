// A shard as it is stored.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/file.hpp"
#include "batch/input/range.hpp"
#include "batch/output/tally.hpp"
#include "batch/stored/format.hpp"
#include "batch/stored/hash.hpp"
#include "batch/stored/mapping.hpp"
#include "batch/stored/shard.hpp"

namespace brood::batch {

// What format 2 adds to the head of a shard, which has only sampled its input when it starts.
struct SampledInput {
  std::vector<std::string> files;
  std::uint64_t bytes = 0;  // In all of them.
  std::string times;        // A hash of when they last changed.
  std::string stamps;       // And of when their status did, before the shard began.
  bool numbered = false;    // Its rows start with an index, a file and a line.
  bool skimmed = false;     // It reads all of the input, and not only its own strips.
};

// What stands before a shard's rows.
struct ShardHead {
  Shard shard;
  Identity identity;
  std::string header;  // Of the merged output.
  Fold::Kind fold = Fold::Kind::none;
  std::optional<SampledInput> sampled = {};

  bool in_strips() const { return sampled && !sampled->skimmed; }
  std::string text() const;
};

// What format 2 adds to the tail.
struct InputRead {
  std::string hash;    // Of the bytes that the shard has read.
  std::string stamps;  // As in the head, but from when it had finished.
  std::vector<Strip> strips = {};
};

// What follows the rows, before the seal.
std::string shard_tail(const Tally& tally, const std::optional<InputRead>& read);

// A finished shard.
class StoredShard {
 public:
  // Throws Unsealed for one that is unfinished, and FatalError for any other fault.
  explicit StoredShard(const std::string& file);

  std::string name;
  ShardHead head;
  Tally tally;
  std::string_view rows;
  InputRead read;

 private:
  void read_strips(std::string_view table);

  Mapping mapping_;
};

// Reads some of a shard's rows.
class RowReader {
 public:
  RowReader(const StoredShard& shard, std::string_view rows) : shard_(shard), rest_(rows) {}

  // Moves to the next row; false after the last.
  bool advance();
  // Passes the rows whose numbers are at most `last`, and returns them as they are stored.
  std::string_view take_through(std::uint64_t last);

  std::uint64_t number = 0;  // Of the current row's record, from 1.
  std::string_view row;

 private:
  const StoredShard& shard_;
  std::string_view rest_;
};

using StoredShards = std::vector<std::unique_ptr<StoredShard>>;

// The tally of a finished shard; nothing for any other file. Throws FatalError if its head is another.
std::optional<Tally> tally_if_finished(const File& file, const ShardHead& head);

struct ShardLabel {
  int format;
  std::uint64_t count;
};

// Why a shard of this format cannot be resumed by a call that gives it `head`; empty if it can.
std::string format_difference(int format, const ShardHead& head);

// Why one cannot be whose input has another time.
inline constexpr std::string_view other_time =
    "the input has changed, or at least its time of last change has; copy it with cp -p, or delete the shard "
    "to start afresh";

// The format and the N of the shard in this file, finished or not; nothing for any other file.
std::optional<ShardLabel> read_shard_label(const std::string& name);

}  // namespace brood::batch
