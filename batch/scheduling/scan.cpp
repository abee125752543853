#include "batch/scheduling/scan.hpp"

#include "batch/scheduling/memory_plan.hpp"
#include "batch/scheduling/pipeline.hpp"

namespace brood::batch {
namespace {

class NoteSink final : public Sink {
 public:
  explicit NoteSink(Notes notes) : notes_(notes) {}

  void write_part(std::string_view /*results*/) override {}
  void write(const Output& /*output*/) override {}
  void note(std::string_view message) override {
    if (notes_ == Notes::tell) tell_user(message);
  }

 private:
  Notes notes_;
};

}  // namespace

void scan_input(const AnyFamily& family, const Settings& settings, Notes notes,
                const std::function<void(const Task&)>& visit) {
  const MemoryPlan memory(settings.memory_limit, 1);
  std::atomic<bool> cancelled = false;
  Source source(settings.call.files, default_block_size, memory.longest_record, cancelled);
  Framer framer(family, source.names(), settings.kernel, memory.longest_record);
  MemoryBudget budget(memory.tables);
  Context context;
  context.kernel = settings.kernel;
  context.memory = &budget;
  Pipeline::Plan plan;
  plan.window_bytes = memory.window;
  NoteSink sink(notes);
  const auto take_whole = [&](const Task& task) {
    visit(task);
    task.output.end = task.chunk.end();
  };
  Pipeline(plan, source, framer, take_whole, sink, context, cancelled).run();
}

}  // namespace brood::batch
