// Solves some free classes, the *core*, by a dynamic program, while the others keep the relaxation's
// choices. The core's items are what each class may add to its lightest possible choice.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/knapsack/multiple_choice_relaxation.hpp"
#include "engine/knapsack/table.hpp"

namespace brood::knapsack {

// For tests and benchmarks; every method gives the same answer.
enum class Method { automatic, whole_table, core_table, core_lists };

// It keeps its arrays from one core to the next. Each call may throw Stopped, and then leaves `best` alone.
class MultipleChoiceCore {
 public:
  // About `size` free classes: those that move weight most cheaply, and those in which `best` departs from
  // the relaxation. They last until the next call.
  std::span<const FreeClass> choose(const ItemClasses& classes, const MultipleChoiceRelaxation& relaxation,
                                    std::size_t size, const Selection& best, Meter& meter);

  // `best` differs from the relaxation only within the core. Its items are replaced by the core's answer.
  void solve(const ItemClasses& classes, const MultipleChoiceRelaxation& relaxation,
             std::span<const FreeClass> core, Method method, Table& table, Meter& meter, Selection& best);

 private:
  Item build(const ItemClasses& classes, const MultipleChoiceRelaxation& relaxation,
             std::span<const FreeClass> core, Int128 gap, Meter& meter);
  void combine(const ItemClasses& classes, const Selection& outside, std::span<const FreeClass> core,
               Selection& best) const;

  std::vector<FreeClass> chosen_;
  ItemClasses core_;
  std::vector<std::uint32_t> origins_;   // Beside the core's items: the items that they stand for.
  std::vector<std::uint32_t> lightest_;  // Beside the free classes: that choice, or `nothing`.
  Selection core_best_;
};

}  // namespace brood::knapsack
