#include "cli/registry.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "batch/adapter.hpp"
#include "cli/fzn.hpp"
#include "cli/solve.hpp"
#include "cli/verbs.hpp"
#include "engine/families/alphametic/family.hpp"
#include "engine/families/binpack/family.hpp"
#include "engine/families/flow/family.hpp"
#include "engine/families/knapsack/family.hpp"
#include "engine/families/minizinc/family.hpp"
#include "engine/families/robots/family.hpp"
#include "engine/families/sudoku/family.hpp"
#include "engine/families/swarm/family.hpp"

namespace brood::cli {
namespace {

template <Family F>
constexpr FamilyEntry entry() {
  FamilyEntry result = {F::name, F::summary, F::examples, nullptr, nullptr};
  result.make = []() -> std::unique_ptr<batch::AnyFamily> { return std::make_unique<batch::Adapter<F>>(); };
  if constexpr (Generating<F>) {
    result.make_generator = []() -> std::unique_ptr<batch::AnyGenerator> {
      return std::make_unique<batch::GeneratorAdapter<F>>();
    };
  }
  return result;
}

const std::vector<FamilyEntry> all_families = {
    entry<robots::Family>(),      //
    entry<swarm::Family>(),       //
    entry<knapsack::Family>(),    //
    entry<binpack::Family>(),     //
    entry<flow::Family>(),        //
    entry<sudoku::Family>(),      //
    entry<alphametic::Family>(),  //
    entry<minizinc::Family>(),    //
};

constexpr std::array all_verbs = {
    Verb{"generate", "Write valid input for a family, the same for the same seed", run_generate},
    Verb{"verify", "Check results against their input", run_verify},
    Verb{"merge", "Join the shards of a run", run_merge},
    Verb{"fzn", "Solve a FlatZinc file, as MiniZinc calls a solver", run_fzn},
    Verb{"kernels", "List the vector kernels that this CPU runs, best first", run_kernels},
};

}  // namespace

std::span<const FamilyEntry> families() { return all_families; }
std::span<const Verb> verbs() { return all_verbs; }

const FamilyEntry* find_family(std::string_view name) {
  const auto found = std::ranges::find(all_families, name, &FamilyEntry::name);
  return found == all_families.end() ? nullptr : &*found;
}

}  // namespace brood::cli
