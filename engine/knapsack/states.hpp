// A list of undominated partial solutions, and the record of how each was made.
//
// A state is the greedy solution with some bundles *flipped*: added to it, or dropped from it. It may weigh
// more than the capacity while bundles remain to be dropped.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/knapsack/meter.hpp"
#include "engine/knapsack/multiple_choice.hpp"

namespace brood::knapsack {

// What a flip adds; all is negated for a drop.
struct Flip {
  std::int64_t weight;
  std::int64_t value;
  std::int64_t adjusted_value;
  std::uint32_t place;  // Of its bundle.
};

struct State {
  std::int64_t weight;
  std::int64_t value;
  std::int64_t adjusted_value;
  std::uint32_t link;   // To its earlier flips.
  std::uint32_t flips;  // A bit for each of the latest steps.
};

// A stretch of the linear program over the flips that remain, as a function of a state's weight.
struct Segment {
  std::int64_t last_weight;  // It holds up to here, from where the one before ends.
  std::int64_t weight;       // A state this heavy can gain
  std::int64_t gain;         // this much adjusted value,
  Item slope;                // and less at this rate if it is heavier.

  // By how much the state may pass the adjusted value needed, times slope.weight.
  Int128 slack(const State& state, std::int64_t needed) const {
    return Int128{state.adjusted_value + gain - needed} * slope.weight -
           Int128{state.weight - weight} * slope.value;
  }
};

// By ascending weight, and so ascending value. Any call may throw Stopped.
class States {
 public:
  States(State first, Meter& meter);

  std::size_t size() const { return size_; }
  // These two need a state.
  const State& lightest() const { return pieces_.front().front(); }
  const State& heaviest() const { return pieces_.back().back(); }
  // The best state of at most this weight, or null.
  const State* best_within(std::int64_t weight) const;

  // One step: each state, with and without the flip. Drops a state that is past the last segment or has
  // negative slack, and one that is no lighter and no better than another, whether that one stays or not.
  // A long list is shared among the free threads, with the same result.
  void branch(const Flip& flip, std::span<const Segment> segments, std::int64_t needed);

  // Keeps about `width` states: the one with most slack in each stretch of weights. This loses solutions.
  void thin(std::size_t width, std::span<const Segment> segments, std::int64_t needed);

  // The places of the bundles that the state flips.
  std::vector<std::uint32_t> flips_of(const State& state) const;

 private:
  static constexpr std::uint32_t steps_in_a_word = 32;
  static constexpr std::uint32_t no_link = UINT32_MAX;

  struct Buffer {
    explicit Buffer(MemoryBudget* budget) : reservation(std::make_unique<Reservation>(budget)) {}
    void make_room(std::size_t size);  // The states are lost.

    std::unique_ptr<State[]> states;
    std::size_t room = 0;
    std::unique_ptr<Reservation> reservation;
  };

  // A full word of flips. States share these, and those that no state leads to are collected, so that the
  // record grows with the list and not with the steps.
  struct Node {
    std::uint32_t link;
    std::uint32_t flips;
    std::uint32_t first_step;
  };

  std::span<State> close_gaps();
  void store_flips();
  void collect_nodes(std::span<State> list);

  Meter& meter_;
  Buffer list_, spare_;
  // The list, in order. Each thread of a step writes its own piece, and the gaps between them are left.
  std::vector<std::span<State>> pieces_;
  std::size_t size_ = 1;
  std::vector<std::uint32_t> steps_;  // The place flipped at each.
  std::uint32_t first_step_ = 0;      // Of the states' own words.
  std::vector<Node> nodes_;
  Reservation node_bytes_;
};

}  // namespace brood::knapsack
