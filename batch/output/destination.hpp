// Opening the file that results go to, without harming anything.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "batch/file.hpp"

namespace brood::batch {

// Standard output without a name. A named regular file is locked, and still holds what it held.
// Throws FatalError if the destination is one of the inputs, or another process has locked it.
File open_destination(const std::optional<std::string>& name, const std::vector<std::string>& inputs,
                      bool readable = false);

// A file that takes the place of another in one step, so that a kill or a crash leaves the old content or the
// new. It is written beside the other, under its name and `suffix`, and is locked until it is in place.
class Replacement {
 public:
  // Throws FatalError as open_destination does.
  Replacement(const std::string& name, std::string_view suffix, const std::vector<std::string>& inputs = {});
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();  // Removes a draft that was not committed.

  const File& file() const { return draft_; }
  // When this returns, the new content is on the disk under the name.
  void commit();

 private:
  std::filesystem::path target_;
  File draft_;
  bool committed_ = false;
};

// Empties a named destination, and drops a checkpoint that spoke of its old content.
void start_afresh(const File& file);

}  // namespace brood::batch
