// What checkpoints and shards have in common. docs/long-runs.md describes both formats.
#pragma once

#include <string>
#include <string_view>

#include "engine/core/errors.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text.hpp"

namespace brood::batch {

// What decides a run's output. Two runs with one identity print the same bytes.
struct Identity {
  std::string call;   // The family, the files' names, and the options that shape results.
  std::string input;  // The files' fingerprint.
  // That of the files that a model includes. Empty for a family without models, and in files of release
  // 0.1.0.
  std::string includes = {};

  // As members of a JSON object.
  void write(Text& json) const;
  static Identity read(const Json& json);

  // Empty if `stored` is the same run; else says how it differs.
  std::string difference_from(const Identity& stored) const;
};

// A stored file does not end with the hash of its content: it is unfinished or damaged.
class Unsealed : public FatalError {
 public:
  using FatalError::FatalError;
};

// A stored file starts with the line "brood-KIND VERSION".
struct StoredFormat {
  std::string_view kind;
  int version;

  std::string first_line() const { return concat("brood-", kind, ' ', version, '\n'); }

  // Returns what stands between the first line and the seal. Throws FatalError for another kind of file or a
  // later version, and Unsealed with the words `if_unsealed` for a broken seal.
  std::string_view open(std::string_view file, const std::string& name, std::string_view if_unsealed) const;
};

}  // namespace brood::batch
