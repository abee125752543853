#include "engine/families/robots/shared_search.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "kernels/robots/bound.hpp"
#include "kernels/robots/greedy.hpp"

namespace brood::robots {

template <class T>
std::uint64_t SharedSearch<T>::run(std::span<const Blueprint> blueprints, std::span<Attempt> attempts,
                                   const SharedGoal& goal, const Context& context) {
  kernel_ = context.kernel;
  std::uint64_t states = 0;
  while (!attempts.empty() && !context.is_cancelled()) {
    const std::size_t groups = (attempts.size() + group_size_ - 1) / group_size_;
    const std::span<Attempt> group = attempts.first((attempts.size() + groups - 1) / groups);
    attempts = attempts.subspan(group.size());
    minutes_in_bytes_ = goal.minutes;
    for (std::size_t instance = 0; instance < group.size(); ++instance) {
      while (sizeof(T) > 1 && minutes_in_bytes_ >= 0 &&
             !fits_bytes(instance_of(blueprints[group[instance].place]), minutes_in_bytes_))
        --minutes_in_bytes_;
      instances_[instance] = instance_of<T>(blueprints[group[instance].place]);
      instances_[instance].best = static_cast<T>(group[instance].best);
      layers_.push(goal.minutes, first_state<T>(instance));
    }
    std::size_t widest = 1;
    for (int minutes = goal.minutes; minutes >= 0; --minutes) {
      const std::size_t width = layers_.size(minutes);
      if (width == 0) continue;
      states += width;
      widest = std::max(widest, width);
      admit_layer(minutes);
      if (width > goal.widest_layer) thin_out(group);
      expand_layer();
    }
    for (std::size_t instance = 0; instance < group.size(); ++instance) {
      if (instances_[instance].best != has_left)
        group[instance] = {group[instance].place, instances_[instance].best, true};
    }
    // A quarter of the limit fits a core's own cache, and leaves room for a harder group.
    group_size_ = std::clamp<std::size_t>(group.size() * goal.widest_layer / 4 / widest, 1,
                                          std::min(largest_group, 4 * group_size_));
  }
  return states;
}

template <class T>
void SharedSearch<T>::admit_layer(int minutes) {
  const std::size_t width = layers_.size(minutes);
  // Words are sorted into a second half.
  if (const std::size_t room = sizeof(T) * width + Batch::padding; states_.size() < room) {
    states_.resize(room);
    bounds_.resize(states_.size());
  }
  admitted_ = {states_.data(), bounds_.data(), 0, instances_.data(), minutes};
  // Bytes serve short games, where few states share a fleet and a forgetful table finds most that are
  // dominated.
  if constexpr (sizeof(T) == 1) table_.assign(width / 4 + 1, {});
  layers_.drain(minutes, [&](kernels::RobotState<T>* states, std::size_t count) {
    kernels::RobotColumn<T> bounds;
    const Batch batch = {states, bounds.data(), count, instances_.data(), minutes};
    kernels::LaneSet lanes;
    if constexpr (sizeof(T) == 1) {
      lanes = kernels::admit_states(kernel_, batch, kernels::bound_geodes(kernel_, batch), table_);
    } else {
      lanes = minutes <= minutes_in_bytes_ ? kernels::bound_geodes_in_bytes(kernel_, batch)
                                           : kernels::bound_geodes(kernel_, batch);
    }
    Batch admitted = admitted_;  // A copy, as a store of a byte might change any member.
    lanes.for_each([&](std::size_t lane) {
      admitted.states[admitted.count] = states[lane];
      admitted.bounds[admitted.count++] = bounds[lane];
    });
    admitted_.count = admitted.count;
  });
  if constexpr (sizeof(T) > 1) drop_dominated();
}

// Finding all of them halves the states of a long game.
template <class T>
void SharedSearch<T>::drop_dominated()
  requires(sizeof(T) > 1)
{
  const auto kept = groups_.undominated({admitted_.states, admitted_.count}, kernel_);
  admitted_.states += admitted_.count;
  admitted_.bounds += admitted_.count;
  admitted_.count = kept.size();
  for (std::size_t place = 0; place < kept.size(); ++place) {
    admitted_.states[place] = states_[kept[place]];
    admitted_.bounds[place] = bounds_[kept[place]];
  }
}

// Sends away the instances that have at least the mean of the admitted states.
template <class T>
void SharedSearch<T>::thin_out(std::span<Attempt> group) {
  std::array<std::size_t, largest_group> shares = {};
  for (const auto& state : std::span(admitted_.states, admitted_.count)) ++shares[state.fleet.instance];
  const std::size_t present = largest_group - std::ranges::count(shares, 0);
  for (std::size_t instance = 0; instance < group.size(); ++instance) {
    if (shares[instance] != 0 && shares[instance] * present >= admitted_.count)
      group[instance].best = std::exchange(instances_[instance].best, has_left);
  }
}

template <class T>
void SharedSearch<T>::expand_layer() {
  const auto for_each_batch = [&](const auto& visit) {
    for (std::size_t first = 0; first < admitted_.count; first += Batch::capacity) {
      visit(Batch{admitted_.states + first, admitted_.bounds + first,
                  std::min(Batch::capacity, admitted_.count - first), admitted_.instances,
                  admitted_.minutes});
    }
  };
  // All the plays come first, as each may spare a state its moves.
  for_each_batch([&](const Batch& batch) {
    kernels::RobotColumn<T> geodes;
    kernels::play_greedily(kernel_, batch, geodes).for_each([&](std::size_t lane) {
      assert(lane < batch.count && geodes[lane] <= batch.bounds[lane]);
      T& best = instances_[batch.states[lane].fleet.instance].best;
      best = std::max(best, geodes[lane]);
    });
  });
  for_each_batch([&](const Batch& batch) {
    kernels::find_robot_moves(kernel_, batch, moves_);
    for (const kernels::RobotMove<T>& move : moves_) {
      for (int wait = 0; wait < 2 && wait + 1 < batch.minutes; ++wait)
        layers_.push(batch.minutes - 1 - wait, move.states, move.worthwhile[wait]);
      move.worthwhile[2].for_each(
          [&](std::size_t lane) { layers_.push(move.minutes[lane], move.states[lane]); });
    }
  });
}

template class SharedSearch<std::uint8_t>;
template class SharedSearch<Word>;

}  // namespace brood::robots
