#include "engine/families/sudoku/lane_walk.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "kernels/sudoku/lanes.hpp"

namespace brood::sudoku {
namespace {

constexpr int passes_between_pauses = 1024;

class LaneWalk final : public search::Walk {
 public:
  LaneWalk(const Grid& grid, Kernel kernel, Order order) : kernel_(kernel), order_(order) {
    start_grid(kernel, lanes_, 0, grid.cells.data());
  }
  LaneWalk(const Node& root, Kernel kernel, Order order) : kernel_(kernel), order_(order) {
    lanes_.start(0, root);
  }

  Step advance() override {
    if (solved_ != 0) {
      lanes_.backtrack(std::countr_zero(solved_));
      solved_ &= solved_ - 1;
      spreading_ = order_ == Order::first_only;
    }
    for (const std::uint64_t pause = work_ + passes_between_pauses; solved_ == 0;) {
      if (lanes_.busy == 0) return Step::finished;
      if (work_ >= pause) return Step::paused;
      const bool lanes_wait = spreading_ && !fill_idle_lanes();
      const LaneEvents events = run_lanes(kernel_, lanes_, lanes_wait ? 8 : passes_between_pauses);
      solved_ = events.solved;
      work_ += events.passes;
    }
    return Step::solution;
  }

  void save(search::Solution& solution) const override {
    solution.resize(81);
    read_solution(kernel_, lanes_, std::countr_zero(solved_), solution.data());
  }

  std::unique_ptr<Walk> split() override {
    const std::optional<Node> branch = take_oldest_branch();
    return branch ? std::make_unique<LaneWalk>(*branch, kernel_, order_) : nullptr;
  }

 private:
  // From the lane with the most open branches. Its oldest is its largest, and the last in its order.
  std::optional<Node> take_oldest_branch() {
    const auto lane = std::ranges::max_element(lanes_.depths) - lanes_.depths.begin();
    if (lanes_.depths[lane] == 0) return std::nullopt;
    auto& stack = lanes_.stacks[lane];
    const Node oldest = stack[0];
    std::shift_left(stack.begin(), stack.begin() + lanes_.depths[lane]--, 1);
    return oldest;
  }

  // False if there were too few branches.
  bool fill_idle_lanes() {
    for (std::uint32_t idle = all_lanes_ & ~lanes_.busy; idle != 0; idle &= idle - 1) {
      const std::optional<Node> branch = take_oldest_branch();
      if (!branch) return false;
      lanes_.start(std::countr_zero(idle), *branch);
    }
    return true;
  }

  Kernel kernel_;
  Order order_;
  std::uint32_t all_lanes_ = (1U << lane_count(kernel_)) - 1;
  bool spreading_ = false;
  std::uint32_t solved_ = 0;  // Lanes whose solutions have yet to be passed; the lowest is the current one.
  Lanes lanes_;
};

}  // namespace

std::unique_ptr<search::Walk> make_lane_walk(const Grid& grid, Kernel kernel, Order order) {
  return std::make_unique<LaneWalk>(grid, kernel, order);
}

}  // namespace brood::sudoku
