// Exact answers for many blueprints at once. docs/robots.md describes the method.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/families/robots/layered_search.hpp"
#include "engine/families/robots/shared_search.hpp"

namespace brood::robots {

struct SolveOptions {
  int minutes = 24;
  bool plan = false;
  // For tests and benchmarks.
  bool allow_bytes = true;
  std::size_t widest_layer = SharedGoal().widest_layer;
  std::size_t part_size = LayeredGoal().part_size;
};

// For one thread at a time, though it may call on the other threads of the arena.
class Solver {
 public:
  static constexpr std::size_t most_at_once = 512;

  // Returns the states estimated. The results depend on neither neighbours, kernel nor threads.
  std::uint64_t solve(std::span<const Blueprint> blueprints, std::span<Harvest> harvests,
                      const SolveOptions& options, const Context& context);

 private:
  std::vector<Attempt> in_bytes_, left_;
  SharedSearch<std::uint8_t> bytes_;
  SharedSearch<Word> words_;
  Pool<LayerScratch> scratch_;
};

}  // namespace brood::robots
