#include "batch/revision.hpp"

#include "batch/memory_plan.hpp"
#include "batch/pipeline.hpp"

namespace brood::batch {
namespace {

struct NoSink final : Sink {
  void write_part(std::string_view /*results*/) override {}
  void write(const Output& /*output*/) override {}
  void note(std::string_view /*message*/) override {}
};

}  // namespace

std::optional<std::string> find_revised_record(const AnyFamily& family, const Settings& settings) {
  const MemoryPlan memory(settings.memory_limit, 1);
  std::atomic<bool> cancelled = false;
  Source source(settings.call.files, default_block_size, memory.longest_record, cancelled);
  Framer framer(family, source.names(), settings.kernel, memory.longest_record);
  MemoryBudget budget(memory.tables);
  Context context;
  context.memory = &budget;
  Pipeline::Plan plan;
  plan.window_bytes = memory.window;

  std::optional<std::string> place;
  const auto examine = [&](const Task& task) {
    const std::uint64_t end = task.output.end = task.chunk.end();
    if (const std::uint64_t index = place ? end : family.first_revised(task, end); index != end)
      place = concat(task.chunk.record(index).file, ':', task.chunk.line_of(index));
  };
  NoSink sink;
  Pipeline(plan, source, framer, examine, sink, context, cancelled).run();
  return place;
}

}  // namespace brood::batch
