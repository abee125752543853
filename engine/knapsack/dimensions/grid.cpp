// The cells lie in one row, in mixed radix, so a bundle's weights are one offset and the kernel of a single
// dimension applies. Below each dimension's zero lies a margin of impossible cells, which is where an offset
// lands if it borrows from the next dimension.
#include "engine/knapsack/dimensions/grid.hpp"

#include <limits>

#include "kernels/knapsack/rows.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t most_grid_bytes = 192 << 20;

struct Grid {
  struct Step {
    std::uint32_t kind;
    std::int64_t copies;
  };

  explicit Grid(const PresolvedProblem& presolved) : margins(presolved.dimensions()) {
    for (std::uint32_t kind = 0; kind < presolved.size(); ++kind) {
      split_in_powers(presolved.counts[kind], [&](std::int64_t copies) {
        steps.push_back({kind, copies});
        // The last dimension has none to borrow from. A bundle that does not fit is never taken.
        for (std::size_t row = 0; row + 1 < margins.size(); ++row)
          margins[row] = std::max(
              margins[row], std::min(copies * presolved.weights_of(kind)[row], presolved.capacities[row]));
      });
    }
    for (std::size_t row = 0; row < margins.size(); ++row) {
      const Int128 next = strides.back() * (Int128{margins[row]} + presolved.capacities[row] + 1);
      strides.push_back(static_cast<std::int64_t>(std::min<Int128>(next, most_grid_bytes)));
    }
    blocks = strides.back() / kernels::row_block + 1;
  }

  std::size_t bytes() const {
    return blocks * (kernels::row_block * sizeof(std::int64_t) + steps.size() * sizeof(std::uint32_t));
  }

  std::vector<Step> steps;
  std::vector<std::int64_t> margins, strides = {1};
  std::size_t blocks;
};

// Nothing if the bundle does not fit.
std::optional<std::int64_t> offset_of(const PresolvedProblem& presolved, const Grid& grid, Grid::Step step) {
  std::int64_t offset = 0;
  for (std::size_t row = 0; row < presolved.dimensions(); ++row) {
    const std::int64_t weight = step.copies * presolved.weights_of(step.kind)[row];
    if (weight > presolved.capacities[row]) return std::nullopt;
    offset += weight * grid.strides[row];
  }
  return offset;
}

}  // namespace

std::optional<std::uint64_t> grid_work(const PresolvedProblem& presolved) {
  const Grid grid(presolved);
  return grid.bytes() > most_grid_bytes ? std::nullopt
                                        : std::optional(grid.blocks * (grid.steps.size() + 8) / 8);
}

void fill_grid(const PresolvedProblem& presolved, Meter& meter, Incumbent& incumbent) {
  constexpr std::int64_t impossible = std::numeric_limits<std::int64_t>::min();
  constexpr std::size_t block = kernels::row_block;
  const Grid grid(presolved);
  Reservation tables(meter.memory());
  hold(tables, grid.bytes());
  std::vector<std::int64_t> storage = meter.filled<std::int64_t>((grid.blocks + 1) * block);
  std::vector<std::uint32_t> decisions = meter.filled<std::uint32_t>(grid.blocks * grid.steps.size());
  std::fill_n(storage.begin(), block, impossible);
  std::int64_t* const cells = storage.data() + block;
  for (std::size_t place = 0; place < grid.steps.size(); ++place) {
    const std::optional<std::int64_t> offset = offset_of(presolved, grid, grid.steps[place]);
    if (!offset) continue;
    for (std::size_t row = 0; row + 1 < presolved.dimensions(); ++row) {
      for (std::int64_t start = 0; start < grid.strides.back(); start += grid.strides[row + 1])
        std::fill_n(cells + start, grid.margins[row] * grid.strides[row], impossible);
    }
    const kernels::Item item = {*offset, grid.steps[place].copies * presolved.values[grid.steps[place].kind]};
    kernels::fill_row<std::int64_t>(meter.context().kernel,
                                    {cells, cells, {&item, 1}, &decisions[place * grid.blocks], grid.blocks},
                                    0, grid.blocks);
    meter.spend(grid.blocks);
  }
  std::vector<std::int64_t> copies(presolved.size());
  std::size_t cell = grid.strides.back() - 1;
  for (std::size_t place = grid.steps.size(); place-- > 0;) {
    if ((decisions[place * grid.blocks + cell / block] >> cell % block & 1) == 0) continue;
    copies[grid.steps[place].kind] += grid.steps[place].copies;
    cell -= *offset_of(presolved, grid, grid.steps[place]);
  }
  incumbent.offer(presolved, std::move(copies));
}

}  // namespace brood::knapsack
