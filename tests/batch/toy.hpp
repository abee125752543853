// A family for testing the pipeline. A record is a line "rN" and the N lines after it, and its result is its
// text.
#pragma once

#include <functional>

#include "batch/adapter.hpp"
#include "batch/scheduling/pipeline.hpp"
#include "engine/core/scan.hpp"
#include "tests/support/program.hpp"
#include "tests/support/threads.hpp"

namespace brood::batch {

// Called as each record is solved.
inline std::function<void(std::string_view)> on_solve;

template <Framing kind>
struct Toy : FamilyDefaults {
  using Instance = std::string_view;
  struct Result {
    Status status;
  };

  static constexpr std::string_view name = "toy", summary = "", examples = "", work_unit = "";
  static constexpr Framing framing = kind;

  bool is_title(std::string_view line, std::string_view /*rest*/) const { return line == "title"; }
  // A body's lines may look like first lines, so a guess can go wrong.
  bool starts_record(FrameState& state, std::string_view line) const {
    if (is_blank_or_comment(line)) return false;
    state.skip = line.size() > 1 && is_digit(line[1]) ? line[1] - '0' : 0;
    return true;
  }
  void parse(const Record& record, Instance& instance, const Context&) const {
    if (const std::size_t at = record.text.find("bad"); at != std::string_view::npos)
      throw BadRecord(&record.text[at], "it is bad");
    instance = record.text;
  }
  std::uint64_t solve(std::span<const Instance> instances, std::span<Result> results, Workspace&,
                      const Context&) const {
    if (on_solve) on_solve(instances[0]);
    results[0].status = Status::solved;
    return 1;
  }
  void write(const Instance& instance, const Result&, Text& out) const { out << '[' << instance << ']'; }
  std::vector<std::string_view> columns() const { return {}; }
  void write(const Instance&, const Result&, Fields&) const {}
  Checked check(const Instance&, const Json&) const { return Checked::nothing; }
};

struct ToyRun final : Sink {
  Pipeline::Plan plan = {.window_bytes = 1 << 20, .finished = {}};
  Settings settings;
  std::size_t block_size = 64;
  std::size_t longest_record = 1 << 20;
  std::string results, messages;

  void write_part(std::string_view part) override { results += part; }
  void write(const Output& output) override {
    results += output.results.view();
    messages += output.messages.view();
  }
  void note(std::string_view) override {}

  template <Framing kind = Framing::guessable>
  void run(const std::string& path) {
    Adapter<Toy<kind>> family;
    family.prepare(settings);
    std::atomic<bool> cancelled = false;
    Source source({path}, block_size, 1 << 20, cancelled);
    Framer framer(family, source.names(), settings.kernel, longest_record);
    const Context context;
    testing::on_threads(plan.threads, [&] {
      Pipeline(
          plan, source, framer, [&](const Task& task) { family.solve(task); }, *this, context, cancelled)
          .run();
    });
  }
};

}  // namespace brood::batch
