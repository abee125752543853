#include "batch/stored/revision.hpp"

#include "batch/scheduling/scan.hpp"

namespace brood::batch {

std::optional<std::string> find_revised_record(const AnyFamily& family, const Settings& settings) {
  std::optional<std::string> place;
  scan_input(family, settings, Notes::drop, [&](const Task& task) {
    const std::uint64_t end = task.chunk.end();
    if (const std::uint64_t index = place ? end : family.first_revised(task, end); index != end)
      place = concat(task.chunk.record(index).file, ':', task.chunk.line_of(index));
  });
  return place;
}

}  // namespace brood::batch
