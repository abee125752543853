// The library's calls for a front that does not keep its instances in a vector, such as Python's. It makes
// each instance just before it is solved, on the thread that solves it, and takes each result as it comes.
#pragma once

#include <algorithm>
#include <brood/binpack.hpp>
#include <brood/knapsack.hpp>
#include <brood/puzzles.hpp>
#include <brood/robots.hpp>
#include <brood/swarm.hpp>
#include <functional>
#include <span>
#include <vector>

namespace brood::library {

// Both functions are called for many slices at once. After a request to stop, a slice may get neither call.
template <class Instance, class Result>
struct Batch {
  std::size_t size;
  // The instances from `first` on. It may keep them in `scratch`, which is as an earlier call left it.
  std::function<std::span<const Instance>(std::size_t first, std::size_t count,
                                          std::vector<Instance>& scratch)>
      read;
  std::function<void(std::size_t first, std::span<Result> results)> write;
};

void solve(const Batch<Blueprint, Harvest>& batch, const HarvestOptions& options, const Limits& limits);
void solve(const Batch<Planet, Deployment>& batch, const Limits& limits);
void solve(const Batch<Knapsack, Packing>& batch, const Limits& limits);
void solve(const Batch<BinPacking, BinPlan>& batch, const Limits& limits);
void solve(const Batch<Sudoku, SudokuSolution>& batch, const PuzzleOptions& options, const Limits& limits);
void solve(const Batch<FlowBoard, FlowSolution>& batch, const PuzzleOptions& options, const Limits& limits);
void solve(const Batch<Alphametic, AlphameticSolution>& batch, const PuzzleOptions& options,
           const Limits& limits);

// The public calls. A slice that is never solved keeps its results as they start out: Status::limit.
template <class Result, class Instance, class... Settings>
std::vector<Result> solve_span(std::span<const Instance> instances, const Settings&... settings) {
  std::vector<Result> results(instances.size());
  const Batch<Instance, Result> batch = {
      instances.size(),
      [&](std::size_t first, std::size_t count, auto& /*scratch*/) {
        return instances.subspan(first, count);
      },
      [&](std::size_t first, std::span<Result> found) { std::ranges::move(found, &results[first]); }};
  library::solve(batch, settings...);
  return results;
}

}  // namespace brood::library
