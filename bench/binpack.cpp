// The bin packing solver on each generated class, without reading or writing.
#include "bench/support.hpp"
#include "engine/families/binpack/generate.hpp"
#include "engine/families/binpack/solve.hpp"

namespace brood::bench {
namespace {

// An iteration is one of twenty instances.
void pack_bins(benchmark::State& state, const binpack::Generator& generator) {
  Random random(1);
  std::vector<binpack::Problem> problems(20);
  for (binpack::Problem& problem : problems) problem = generator.draw(random);
  const Context context;
  binpack::Plan plan;
  while (state.KeepRunningBatch(std::ssize(problems))) {
    for (const binpack::Problem& problem : problems)
      benchmark::DoNotOptimize(binpack::solve(problem, context, plan));
  }
}

const bool bins_registered = [] {
  using enum binpack::Generator::Kind;
  for (const auto& [name, kind] :
       {std::pair("uniform", uniform), {"triplets", triplets}, {"cutting", cutting}}) {
    for (const std::int64_t items : {30, 120}) {
      benchmark::RegisterBenchmark(concat("binpack/", name, '/', items).c_str(), pack_bins,
                                   binpack::Generator{kind, items})
          ->Unit(benchmark::kMicrosecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace brood::bench
