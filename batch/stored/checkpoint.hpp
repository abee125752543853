// What --resume keeps beside the output, so that a killed run can go on.
#pragma once

#include <optional>
#include <string>

#include "batch/output/writer.hpp"
#include "batch/scheduling/pipeline.hpp"
#include "batch/stored/format.hpp"

namespace brood::batch {

struct Checkpoint {
  Identity identity;
  Position position;
  // Solved, but waiting behind a slower record: there may be hours of work in these.
  Pipeline::Outputs finished;

  static std::string path_for(const std::string& output) { return output + ".checkpoint"; }

  // Nothing if there is no such file. Throws FatalError if it is damaged.
  static std::optional<Checkpoint> load(const std::string& path);
  // Replaces the file in one step. Sync the output first: a checkpoint must never be ahead of it.
  void save(const std::string& path) const;
  static void remove(const std::string& path);
};

}  // namespace brood::batch
