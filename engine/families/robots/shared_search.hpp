// Branch and bound for many easy blueprints at once. They go through the minutes together, so that the lanes
// are full and all play games of one length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/families/robots/fleet_groups.hpp"
#include "engine/families/robots/paged_layers.hpp"
#include "kernels/robots/dominance.hpp"
#include "kernels/robots/moves.hpp"

namespace brood::robots {

// What is known of a blueprint.
struct Attempt {
  std::uint32_t place;  // Among the blueprints.
  int best = 0;         // The geodes of some play.
  bool proven = false;
};

struct SharedGoal {
  int minutes = 0;
  std::size_t widest_layer =
      24'000;  // In states. Past it, the blueprints that have most of them leave unproven.
};

// In bytes, a blueprint must meet kernels::fits_bytes, and leaves unproven if it overflows them.
template <class T>
class SharedSearch {
 public:
  // Returns the states estimated. Its work is bounded, so of the context's limits it heeds only cancellation.
  std::uint64_t run(std::span<const Blueprint> blueprints, std::span<Attempt> attempts,
                    const SharedGoal& goal, const Context& context);

 private:
  using Batch = kernels::RobotBatch<T>;
  static constexpr std::size_t largest_group = 256;  // A byte names a state's instance.
  static constexpr T has_left =
      std::numeric_limits<T>::max();  // As an instance's best, it beats every bound.

  void admit_layer(int minutes);
  void drop_dominated()
    requires(sizeof(T) > 1);
  void thin_out(std::span<Attempt> group);
  void expand_layer();

  int minutes_in_bytes_ = 0;  // With no more left, the group's bounds can be found in bytes.
  Kernel kernel_ = Kernel::scalar;
  std::size_t group_size_ = 16;
  std::array<kernels::RobotInstance<T>, largest_group> instances_ = {};
  PagedLayers<T> layers_;
  std::vector<kernels::DominanceBucket> table_;
  FleetGroups groups_;

  // The hopeful, undominated states of one layer, and their storage.
  Batch admitted_ = {};
  std::vector<kernels::RobotState<T>> states_;
  std::vector<T> bounds_;
  kernels::RobotMoves<T> moves_;
};

}  // namespace brood::robots
