// The knapsack's dense simplex and the optimiser's sparse one, on the same dives through the same programs.
#include <benchmark/benchmark.h>

#include <cmath>
#include <numeric>

#include "engine/core/random.hpp"
#include "engine/knapsack/simplex.hpp"
#include "engine/lp/simplex.hpp"

namespace brood::bench {
namespace {

knapsack::PresolvedProblem correlated_program(std::int64_t dimensions, std::int64_t items) {
  Random random(1);
  knapsack::PresolvedProblem problem;
  problem.capacities.resize(dimensions);
  problem.counts.assign(items, 1);
  for (std::int64_t item = 0; item < items; ++item) {
    std::int64_t total = 0;
    for (std::int64_t& capacity : problem.capacities) {
      total += problem.weights.emplace_back(random.between(1, 1000));
      capacity += problem.weights.back() / 4;
    }
    problem.positive_value += problem.values.emplace_back(total / dimensions + random.between(0, 500));
  }
  return problem;
}

// Each dive leaves out one fractional item after another, until a quarter of them are out.
template <class Solve, class Level>
void dive_through(benchmark::State& state, std::size_t items, const Solve& solve, const Level& level) {
  std::vector<std::uint32_t> open;
  std::vector<std::int64_t> ranges;
  for ([[maybe_unused]] auto iteration : state) {
    if (4 * open.size() < 3 * items) {
      open.resize(items);
      std::iota(open.begin(), open.end(), 0);
      ranges.assign(items, 1);
    }
    solve(open, ranges);
    const auto chosen =
        std::ranges::min_element(open, {}, [&](std::uint32_t item) { return std::abs(level(item) - 0.5); });
    ranges[*chosen] = 0;
    open.erase(chosen);
  }
}

void simplex_dense(benchmark::State& state) {
  const knapsack::PresolvedProblem problem = correlated_program(state.range(0), state.range(1));
  const Context context;
  knapsack::Meter meter(context, {});
  knapsack::Simplex simplex(problem, meter);
  dive_through(
      state, problem.size(),
      [&](const auto& open, const auto& ranges) { simplex.solve(open, ranges, problem.capacities, {}); },
      [&](std::uint32_t item) { return simplex.copies(item); });
}

void simplex_sparse(benchmark::State& state) {
  const knapsack::PresolvedProblem problem = correlated_program(state.range(0), state.range(1));
  std::vector<double> costs(problem.size());
  std::ranges::transform(problem.values, costs.begin(),
                         [](std::int64_t value) { return -static_cast<double>(value); });
  lp::Simplex simplex(costs);
  for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension) {
    std::vector<lp::Entry> row(problem.size());
    for (int item = 0; item < simplex.columns(); ++item)
      row[item] = {item, static_cast<double>(problem.weights_of(item)[dimension])};
    simplex.add_row(row, 0, static_cast<double>(problem.capacities[dimension]));
  }
  const auto solve = [&](const auto& /*open*/, const auto& ranges) {
    for (int item = 0; item < simplex.columns(); ++item)
      simplex.set_bounds(item, 0, static_cast<double>(ranges[item]));
    simplex.solve();
  };
  dive_through(state, problem.size(), solve,
               [&](std::uint32_t item) { return simplex.value(static_cast<int>(item)); });
}

BENCHMARK(simplex_dense)->Args({2, 30})->Args({5, 250})->Args({10, 100})->Args({30, 500});
BENCHMARK(simplex_sparse)->Args({2, 30})->Args({5, 250})->Args({10, 100})->Args({30, 500});

}  // namespace
}  // namespace brood::bench
