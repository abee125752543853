// Depth-first searches of 9x9 sudoku, one in each 32-bit lane of a vector.
//
// A lane never looks at another, and every kernel does the same arithmetic. So a search takes the same steps,
// and finds its solutions in the same order, whatever its neighbours and the instruction set.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "kernels/kernel.hpp"

namespace brood::sudoku {

// A band is three rows, and a set of its cells is one word: bit 10 * row + column.
struct Node {
  static constexpr int forced = 27;    // + band: cells with one digit left, yet to be placed.
  static constexpr int progress = 30;  // Grows whenever a digit is placed.
  static constexpr int size = 31;

  // First, at 3 * digit + band, the cells where that digit may stand.
  std::array<std::uint32_t, size> words;
};

struct Lanes {
  static constexpr int most = 16;

  bool is_busy(int lane) const { return (busy >> lane & 1) != 0; }

  void put(int lane, const Node& node) {
    for (int word = 0; word < Node::size; ++word) words[word][lane] = node.words[word];
  }

  // Makes the lane busy with the words that it holds.
  void open(int lane) {
    assert(!is_busy(lane));
    depths[lane] = 0;
    busy |= 1U << lane;
  }

  void start(int lane, const Node& node) {
    put(lane, node);
    open(lane);
  }

  // Takes up the lane's latest open branch. False, and the lane is idle, if there is none.
  bool backtrack(int lane) {
    assert(is_busy(lane));
    if (depths[lane] == 0) {
      busy &= ~(1U << lane);
      return false;
    }
    put(lane, stacks[lane][--depths[lane]]);
    return true;
  }

  alignas(64) std::array<std::array<std::uint32_t, most>, Node::size> words{};
  // Open branches. Each was left by filling a cell, so there are at most 81.
  std::array<std::array<Node, 81>, most> stacks;
  std::array<int, most> depths{};
  std::uint32_t busy = 0;  // A bit for each lane.
};

int lane_count(Kernel kernel);

// `cells` holds 81 digits from 1, or 0 for a blank; 7 bytes after them are read too.
void start_grid(Kernel kernel, Lanes& lanes, int lane, const std::uint8_t* cells);

// Writes the 81 digits of a lane that holds a solution.
void read_solution(Kernel kernel, const Lanes& lanes, int lane, std::uint8_t* cells);

struct LaneEvents {
  std::uint32_t solved;  // Lanes that hold a solution. Backtrack or restart each before going on.
  std::uint32_t ended;   // Lanes that ran out of branches, and are now idle.
  int passes;
};

// Runs the busy lanes until one is solved or ended, or for `most_passes`.
LaneEvents run_lanes(Kernel kernel, Lanes& lanes, int most_passes);

}  // namespace brood::sudoku
