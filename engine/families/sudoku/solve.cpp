#include "engine/families/sudoku/solve.hpp"

#include <algorithm>
#include <bit>

#include "engine/families/common/puzzles.hpp"
#include "engine/families/sudoku/cell_walk.hpp"
#include "engine/families/sudoku/encoding.hpp"
#include "engine/families/sudoku/lane_walk.hpp"

namespace brood::sudoku {
namespace {

// A few milliseconds, and eight times what the hardest known puzzles take on average. A grid that overstays
// starts again on its own, in the same order, so the moment at which it leaves changes no result.
constexpr std::uint64_t passes_in_shared_lanes = 8192;
// For large grids: about as long as the general solver takes to start.
constexpr std::uint64_t work_before_learning = 8192;

std::unique_ptr<search::Walk> make_walk(const Grid& grid, Kernel kernel, Order order) {
  return grid.box == 3 ? make_lane_walk(grid, kernel, order) : make_cell_walk(grid);
}

std::uint64_t count_alone(const Grid& grid, std::uint64_t limit, const Context& context,
                          search::Tally& tally) {
  const SearchLimits limits = context.start();
  const auto walk = make_walk(grid, context.kernel, Order::first_only);
  std::uint64_t work = 0;
  tally.reset();
  if (grid.box > 3) {
    work += search::count_within(*walk, limit, work_before_learning, limits.deadline, tally);
    if (tally.status != Status::limit) return work;
    if (tally.count < most_solutions_by_learning) {
      Learnt learnt = count_by_learning(GridEncoding(grid), limit, ~std::uint64_t{0}, limits);
      work += learnt.work;
      if (learnt.stopped || learnt.tally.status != Status::limit) {
        if (!learnt.stopped || learnt.tally.count > tally.count) tally = std::move(learnt.tally);
        return work;
      }
    }
  }
  return work + search::count_solutions(*walk, limit, limits.deadline, tally);
}

}  // namespace

std::uint64_t Solver::count_in_lanes(std::span<const Grid> grids, std::uint64_t limit, const Context& context,
                                     std::span<search::Tally> tallies) {
  struct LaneGrid {
    const Grid* grid;
    search::Tally* tally;
    std::uint64_t since;
  };
  Lanes& lanes = *lanes_;
  const std::uint32_t all_lanes = (1U << lane_count(context.kernel)) - 1;
  std::array<LaneGrid, Lanes::most> in_lane{};
  std::uint64_t passes = 0;
  std::uint64_t work = 0;
  std::uint64_t next_review = passes_in_shared_lanes;
  const auto leave = [&](int lane) {
    lanes.busy &= ~(1U << lane);
    work += passes - in_lane[lane].since;
  };

  lanes.busy = 0;
  for (search::Tally& tally : tallies) tally.reset();
  for (std::size_t next = 0;;) {
    for (; next < grids.size() && lanes.busy != all_lanes; ++next) {
      if (grids[next].box != 3) continue;
      const int lane = std::countr_one(lanes.busy);
      start_grid(context.kernel, lanes, lane, grids[next].cells.data());
      in_lane[lane] = {&grids[next], &tallies[next], passes};
    }
    if (lanes.busy == 0) return work;

    LaneEvents events = run_lanes(context.kernel, lanes, static_cast<int>(next_review - passes));
    passes += events.passes;
    for (; events.solved != 0; events.solved &= events.solved - 1) {
      const int lane = std::countr_zero(events.solved);
      search::Tally& tally = *in_lane[lane].tally;
      if (tally.count++ == 0) {
        // As resize, whose `rep stos` would cost an easy grid a thirtieth of its time.
        tally.solution.assign(in_lane[lane].grid->cells.begin(), in_lane[lane].grid->cells.begin() + 81);
        read_solution(context.kernel, lanes, lane, tally.solution.data());
      }
      if (tally.count == limit || !lanes.backtrack(lane)) events.ended |= 1U << lane;
    }
    for (; events.ended != 0; events.ended &= events.ended - 1) {
      in_lane[std::countr_zero(events.ended)].tally->conclude();
      leave(std::countr_zero(events.ended));
    }
    if (passes < next_review) continue;
    if (context.is_cancelled()) return work;
    next_review = passes + passes_in_shared_lanes / 8;
    for (std::uint32_t busy = lanes.busy; busy != 0; busy &= busy - 1) {
      if (passes - in_lane[std::countr_zero(busy)].since >= passes_in_shared_lanes)
        leave(std::countr_zero(busy));
    }
  }
}

std::uint64_t Solver::count(std::span<const Grid> grids, std::uint64_t limit, const Context& context,
                            std::span<search::Tally> tallies) {
  std::uint64_t work = count_in_lanes(grids, limit, context, tallies);
  for (std::size_t index = 0; index < grids.size(); ++index) {
    if (tallies[index].status != Status::limit || context.is_cancelled()) continue;
    work += count_alone(grids[index], limit, context, tallies[index]);
  }
  return work;
}

std::uint64_t list(const Grid& grid, std::uint64_t limit, const Context& context, search::Tally& tally,
                   const search::Emit& emit) {
  const SearchLimits limits = context.start();
  const std::uint64_t work = count_alone(grid, std::min<std::uint64_t>(limit, 2), context, tally);
  if (list_if_lone(tally, emit)) return work;
  tally.reset();
  return work + search::list_solutions(*make_walk(grid, context.kernel, Order::whole), limit, limits.deadline,
                                       tally, emit);
}

}  // namespace brood::sudoku
