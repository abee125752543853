// The knapsack solver on each published class, without reading or writing.
#include "bench/support.hpp"
#include "engine/families/knapsack/family.hpp"

namespace brood::bench {
namespace {

// An iteration is one of five instances.
void solve_knapsacks(benchmark::State& state, const knapsack::Generator& generator) {
  Random random(1);
  std::vector<knapsack::Problem> problems(5);
  for (knapsack::Problem& problem : problems) problem = generator.draw(random);
  const Context context;
  knapsack::Packing packing;
  while (state.KeepRunningBatch(std::ssize(problems))) {
    for (const knapsack::Problem& problem : problems)
      benchmark::DoNotOptimize(knapsack::solve(problem, context, packing));
  }
}

const bool knapsacks_registered = [] {
  using Generator = knapsack::Generator;
  for (std::size_t index = 0; index < Generator::kind_names.size(); ++index) {
    const auto kind = static_cast<Generator::Kind>(index);
    const std::int64_t most = kind == Generator::Kind::dimensions ? 100
                              : kind == Generator::Kind::jooken   ? 1000
                                                                  : 10'000;
    for (const std::int64_t items : {most / 10, most}) {
      const std::string name = concat("knapsack/", Generator::kind_names[index], '/', items);
      benchmark::RegisterBenchmark(name.c_str(), solve_knapsacks, Generator{kind, items, 10'000})
          ->Unit(benchmark::kMicrosecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace brood::bench
