// Drops every state that another with the same fleet dominates.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/families/robots/skyline.hpp"
#include "engine/families/robots/state.hpp"
#include "kernels/robots/dominance.hpp"

namespace brood::robots {

class FleetGroups {
 public:
  // Returns the places of the states that remain; of equal ones, the first. It lasts until the next call.
  std::span<const std::uint32_t> undominated(std::span<const State> states, Kernel kernel);

 private:
  struct Slot {
    std::uint32_t key = 0;
    std::uint32_t group = 0;
  };

  kernels::StockColumns sort_by_fleet(std::span<const State> states);
  void mark_in_large_group(std::span<const State> states, std::uint32_t begin, std::uint32_t end,
                           Kernel kernel);

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> groups_;  // Beside the states.
  std::vector<std::uint32_t> ends_;    // Of each group in the next three.
  std::vector<Word> columns_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint64_t> marks_;  // A bit for each dominated state.
  // For one large group.
  std::vector<Stock> stocks_;
  std::vector<std::uint32_t> tags_;
  std::vector<std::uint64_t> scratch_;
  Skyline skyline_;
};

}  // namespace brood::robots
