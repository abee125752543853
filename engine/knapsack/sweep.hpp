// One pass of the 0-1 dynamic program over states, outward from the greedy solution (Pisinger, 1997). Each
// state is bounded by the linear program over the bundles that remain, so they may come in any order.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/knapsack/relaxation.hpp"
#include "engine/knapsack/states.hpp"

namespace brood::knapsack {

enum class Order {
  // The bundles closest to the price first. Most knapsacks are settled long before the others' turn.
  nearest,
  // Where prices tell little. The light bundles that remain can make up for less and less, so the states
  // close in on the capacity, and the finest differences are multiplied out last.
  heaviest,
};

struct Plan {
  Order order = Order::nearest;
  std::uint64_t most_work = std::uint64_t{1} << 58;  // In states, since the first run; then it pauses.
  std::size_t width = SIZE_MAX;  // A longer list is thinned, and then the pass proves nothing.
};

// The values worth finding: `least`, and from there in steps up to `most`.
struct Wanted {
  std::int64_t least;
  std::int64_t step;
  std::int64_t most;
};

// Puts bundles in the order that a sweep needs: by falling adjusted value for their weight.
void sort_by_adjusted_value(std::vector<Bundle>& bundles, const CardinalityMultiplier& multiplier,
                            Meter& meter);

class Sweep {
 public:
  Sweep(std::span<const Bundle> sorted, std::int64_t capacity, const Relaxation& relaxation, Wanted wanted,
        Meter& meter);

  // True if no wanted solution is better than the one found, if any. Throws Stopped; what was found stands.
  // After a pause it may be run again, in the same order.
  bool run(const Plan& plan);

  // The work to come, were the list to stay as it is.
  double work_ahead() const {
    return static_cast<double>(states_->size()) * static_cast<double>(adds_.size() + drops_.size());
  }

  // The places of the bundles of the best solution found.
  std::optional<std::vector<std::uint32_t>> found() const;

 private:
  void note(const State& state, const Flip* extra);
  void pair_with_remaining();
  Flip take_flip(Order order);
  void draw_segments(const Flip& flip);

  std::span<const Bundle> bundles_;
  std::int64_t capacity_;
  const Relaxation& relaxation_;
  Wanted wanted_;
  Meter& meter_;
  std::size_t greedy_size_ = 0;
  std::optional<States> states_;
  std::vector<Flip> adds_, drops_;  // Those that remain, with the nearest to the price last.
  std::vector<std::pair<std::int64_t, std::uint32_t>>
      lightest_first_;  // Their weights and places, if needed.
  std::vector<Segment> segments_;
  std::optional<std::vector<std::uint32_t>> best_flips_;
  bool at_most_ = false;  // Nothing more is wanted.
  bool thinned_ = false;
  std::size_t longest_ = 0, next_pairing_size_ = 4;
  std::uint64_t work_ = 0, next_pairing_work_ = 0;
};

}  // namespace brood::knapsack
