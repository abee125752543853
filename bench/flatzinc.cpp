// The constraint solver on generated FlatZinc, on one thread: reading, enumerating and optimising.
#include <benchmark/benchmark.h>

#include <numeric>
#include <string>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/flatzinc/reader.hpp"
#include "engine/flatzinc/solve.hpp"
#include "engine/search/arena.hpp"

namespace brood::bench {
namespace {

std::string queens_flatzinc(int size) {
  Text text;
  for (int i = 0; i < size; ++i) text << "var 1.." << size << ": q" << i << " :: output_var;\n";
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < i; ++j) {
      for (const int gap : {0, i - j, j - i})
        text << "constraint int_lin_ne([1,-1],[q" << i << ",q" << j << "]," << gap << ");\n";
    }
  }
  return concat(text.view(), "solve satisfy;\n");
}

std::string jobshop_flatzinc(int size) {
  Random random(1);
  Text text;
  std::vector<Text> starts(size);
  std::vector<Text> durations(size);
  std::vector<int> machines(size);
  std::iota(machines.begin(), machines.end(), 0);
  for (int task = 0; task < size * size; ++task) text << "var 0..100000: s" << task << ";\n";
  text << "var 0..100000: end :: output_var;\n";
  for (int task = 0; task < size * size; ++task) {
    if (task % size == 0) random.shuffle(machines);
    const int duration = random.between(1, 99);
    const std::string next = task % size == size - 1 ? "end" : concat('s', task + 1);
    text << "constraint int_lin_le([1,-1],[s" << task << ',' << next << "]," << -duration << ");\n";
    starts[machines[task % size]] << 's' << task << ',';
    durations[machines[task % size]] << duration << ',';
  }
  for (int machine = 0; machine < size; ++machine)
    text << "constraint brood_disjunctive([" << starts[machine].view() << "],[" << durations[machine].view()
         << "],true);\n";
  return concat(text.view(), "solve minimize end;\n");
}

void flatzinc_read(benchmark::State& state) {
  const std::string text = queens_flatzinc(300);
  cp::Limits none;
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(flatzinc::read_program(text, none));
  state.SetBytesProcessed(static_cast<std::int64_t>(state.iterations() * text.size()));
}
BENCHMARK(flatzinc_read)->Unit(benchmark::kMillisecond);

// The nodes are the same on every run, so a change that should not affect the search can show that it has
// not.
void flatzinc_solve(benchmark::State& state, std::string (*write)(int), int size) {
  cp::Limits none;
  const flatzinc::Program program = flatzinc::read_program(write(size), none);
  const cp::Settings settings{.enumerate = program.method == flatzinc::Method::satisfy};
  const search::OwnArena arena(1);
  for ([[maybe_unused]] auto round : state) {
    const cp::Verdict verdict =
        flatzinc::solve(program, settings, [](const flatzinc::Assignment&) { return true; });
    state.counters["nodes"] = static_cast<double>(verdict.statistics.nodes);
  }
}
BENCHMARK_CAPTURE(flatzinc_solve, queens, queens_flatzinc, 11)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(flatzinc_solve, jobshop, jobshop_flatzinc, 12)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace brood::bench
