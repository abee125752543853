// One row of the knapsack's dynamic program. Cell c of a row is the most value within weight c.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"

namespace brood::kernels {

struct Item {
  std::int64_t weight;
  std::int64_t value;

  bool operator==(const Item&) const = default;
};

// Rows are whole blocks. Before a row's first cell stands one more block, filled with the lowest Cell.
inline constexpr std::size_t row_block = 32;

template <class Cell>
struct RowStep {
  const Cell* from;
  Cell* to;                          // May be `from`.
  std::span<const Item> item_class;  // At most one is taken. By ascending weight; no sum may overflow a Cell.
  // A word for each block, and `stride` words for each item; or null. A cell's bit says that the item beat
  // taking nothing and every lighter item. Blocks that end below the item's weight are left as they were.
  std::uint32_t* decisions;
  std::size_t stride;
};

// Fills the blocks from `first` up to `end`. In place, the higher blocks of a row must be filled first.
// Cell is a signed integer of 16, 32 or 64 bits.
template <class Cell>
void fill_row(Kernel kernel, const RowStep<Cell>& step, std::size_t first, std::size_t end);

// For short rows, whose calls would cost as much as their cells: fills whole rows of `stride` blocks in
// place, with decisions. The step is the first class's. The others follow it in memory, and `starts` says
// where, from any origin.
template <class Cell>
void fill_rows(Kernel kernel, const RowStep<Cell>& step, std::span<const std::uint32_t> starts);

}  // namespace brood::kernels
