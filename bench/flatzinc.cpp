// The constraint solver on generated FlatZinc, on one thread: reading, enumerating and optimising.
#include <benchmark/benchmark.h>

#include <string>

#include "engine/cp/solve_model.hpp"
#include "engine/flatzinc/reader.hpp"
#include "engine/search/arena.hpp"
#include "tests/flatzinc/sample_models.hpp"

namespace brood::bench {
namespace {

using testing::jobshop_flatzinc;
using testing::queens_flatzinc;

void flatzinc_read(benchmark::State& state) {
  const std::string text = queens_flatzinc(300);
  LimitGuard none;
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(flatzinc::read_program(text, none));
  state.SetBytesProcessed(static_cast<std::int64_t>(state.iterations() * text.size()));
}
BENCHMARK(flatzinc_read)->Unit(benchmark::kMillisecond);

// The nodes are the same on every run, so a change that should not affect the search can show that it has
// not.
void flatzinc_solve(benchmark::State& state, std::string (*write)(int), int size) {
  LimitGuard none;
  const flatzinc::Program program = flatzinc::read_program(write(size), none);
  const cp::Settings settings{.enumerate = program.model.objective.sense == model::Sense::satisfy};
  const search::OwnArena arena(1);
  for ([[maybe_unused]] auto round : state) {
    const cp::Verdict verdict = cp::solve(
        program.model, settings, {[](const flatzinc::Assignment&, std::string_view) { return true; }});
    state.counters["nodes"] = static_cast<double>(verdict.statistics.nodes);
  }
}
BENCHMARK_CAPTURE(flatzinc_solve, queens, queens_flatzinc, 11)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(flatzinc_solve, jobshop, jobshop_flatzinc, 12)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace brood::bench
