#include <gtest/gtest.h>

#include <memory>
#include <numeric>

#include "engine/families/robots/fleet_groups.hpp"
#include "kernels/robots/bound.hpp"
#include "kernels/robots/dominance.hpp"
#include "kernels/robots/greedy.hpp"
#include "kernels/robots/moves.hpp"
#include "tests/robots/naive.hpp"

namespace brood::robots {
namespace {

using Byte = std::uint8_t;

template <class T>
State widened(const kernels::RobotState<T>& s) {
  return {{s.stock.ore, s.stock.clay, s.stock.obsidian, s.stock.geodes},
          {s.fleet.ore, s.fleet.clay, s.fleet.obsidian, s.fleet.instance}};
}

// Any states, not only those that a game reaches. Each has a blueprint of its own.
template <class T>
struct Sample {
  kernels::RobotColumn<kernels::RobotState<T>> states = {};
  kernels::RobotColumn<kernels::RobotInstance<T>> instances = {};
  kernels::RobotColumn<T> bounds = {};
  std::vector<Blueprint> blueprints;
  int minutes;

  Sample(Random& random, int most_price, int most_stock, int most_robots, int left) : minutes(left) {
    const auto draw = [&](int least, int most) { return static_cast<T>(random.between(least, most)); };
    if (sizeof(T) == 1) most_stock = std::min(most_stock, 254);
    for (const auto count = random.between<std::size_t>(70, states.size()); blueprints.size() < count;) {
      const Blueprint blueprint =
          random_blueprint(random, 0, std::min(most_price, 2 + most_price / 3), most_price);
      if (sizeof(T) == 1 && !fits_bytes(instance_of(blueprint), minutes)) continue;
      const std::size_t lane = blueprints.size();
      blueprints.push_back(blueprint);
      instances[lane] = instance_of<T>(blueprint);
      states[lane] = {{draw(0, most_stock), draw(0, most_stock), draw(0, most_stock), draw(0, 9)},
                      {draw(1, 3), draw(0, most_robots), draw(0, most_robots), static_cast<T>(lane)}};
    }
  }

  kernels::RobotBatch<T> batch() {
    return {states.data(), bounds.data(), blueprints.size(), instances.data(), minutes};
  }
  int best(std::size_t lane) const { return naive_geodes(blueprints[lane], widened(states[lane]), minutes); }
};

std::vector<std::size_t> lanes_of(const kernels::LaneSet& set) {
  std::vector<std::size_t> lanes;
  set.for_each([&](std::size_t lane) { lanes.push_back(lane); });
  return lanes;
}

// All that the kernels say of a sample, with every number as a word.
struct Verdicts {
  std::vector<std::size_t> hopeful;
  std::vector<int> at_most, at_least;
  std::vector<std::vector<std::array<int, 8>>> moves;  // Of each state: stock, robots and minutes.

  template <class T>
  Verdicts(Kernel kernel, Sample<T> sample)
      : hopeful(lanes_of(bound_geodes(kernel, sample.batch()))), moves(sample.blueprints.size()) {
    kernels::RobotColumn<T> geodes;
    play_greedily(kernel, sample.batch(), geodes);
    at_most.assign(sample.bounds.begin(), sample.bounds.begin() + moves.size());
    at_least.assign(geodes.begin(), geodes.begin() + moves.size());
    const auto found = std::make_unique<kernels::RobotMoves<T>>();
    find_robot_moves(kernel, sample.batch(), *found);
    for (const kernels::RobotMove<T>& move : *found) {
      for (int wait = 0; wait < 3; ++wait) {
        for (const std::size_t lane : lanes_of(move.worthwhile[wait])) {
          const auto [stock, fleet] = move.states[lane];
          EXPECT_EQ(fleet.instance, lane);
          EXPECT_EQ(std::min(sample.minutes - 1 - move.minutes[lane], 2), wait);
          moves[lane].push_back({stock.ore, stock.clay, stock.obsidian, stock.geodes, fleet.ore, fleet.clay,
                                 fleet.obsidian, move.minutes[lane]});
        }
      }
    }
  }

  bool operator==(const Verdicts&) const = default;
};

template <class T>
void expect_the_best_play_is_enclosed_and_kept() {
  Random random(1);
  for (int round = 0; round < 13; ++round) {
    const Sample<T> sample(random, round % 2 == 0 ? 5 : 20, round % 3 == 0 ? 300 : 8, 4, round);
    const Verdicts verdicts(available_kernels()[0], sample);
    for (std::size_t lane = 0; lane < sample.blueprints.size(); ++lane) {
      SCOPED_TRACE(::testing::Message() << "round " << round << ", lane " << lane);
      const int best = sample.best(lane);
      ASSERT_LE(verdicts.at_least[lane], best);
      ASSERT_GE(verdicts.at_most[lane], best);
      ASSERT_EQ(std::ranges::binary_search(verdicts.hopeful, lane), verdicts.at_most[lane] > 0);
      int kept = sample.states[lane].stock.geodes;
      for (const std::array<int, 8>& move : verdicts.moves[lane]) {
        std::array<Word, 8> words;
        std::ranges::copy(move, words.begin());
        kept = std::max(kept, naive_geodes(sample.blueprints[lane], std::bit_cast<State>(words), move[7]));
      }
      ASSERT_EQ(kept, best);
    }
  }
}

TEST(RobotKernels, EstimatesEncloseTheBestPlayAndSomeMoveKeepsIt) {
  expect_the_best_play_is_enclosed_and_kept<Byte>();
  expect_the_best_play_is_enclosed_and_kept<Word>();
}

// With minerals to spare the factory is never idle, so robots queue, and the loan decides the bound.
template <class T>
void expect_a_busy_factory_is_bounded_closely() {
  Random random(5);
  std::size_t exact = 0, all = 0;
  for (int minutes = 10; minutes <= 22; minutes += 3) {
    Sample<T> sample(random, 9, 12, 5, minutes);
    for (std::size_t lane = 0; lane < sample.blueprints.size(); ++lane) {
      Blueprint& blueprint = sample.blueprints[lane];
      blueprint = random_blueprint(random, 1, lane % 4 == 0 ? 3 : 1, 14);
      blueprint.obsidian_robot_clay = random.between<std::int16_t>(1, 4);
      sample.instances[lane] = instance_of<T>(blueprint);
    }
    const Verdicts verdicts(available_kernels()[0], sample);
    for (std::size_t lane = 0; lane < sample.blueprints.size(); ++lane, ++all) {
      const int best = sample.best(lane);
      ASSERT_GE(verdicts.at_most[lane], best) << minutes << ' ' << lane;
      exact += verdicts.at_most[lane] == best ? 1 : 0;
    }
  }
  EXPECT_GT(exact, all / 5 * 4);
}

TEST(RobotKernels, TheLoanLeavesATrueAndCloseBound) {
  expect_a_busy_factory_is_bounded_closely<Byte>();
  expect_a_busy_factory_is_bounded_closely<Word>();
}

// The exact bound is checked above. This one may be higher only where a byte saturates.
TEST(RobotKernels, ABoundInBytesIsNoLower) {
  Random random(8);
  std::size_t equal = 0, all = 0;
  for (int round = 0; round < 60; ++round) {
    Sample<Word> sample(random, round % 2 == 0 ? 5 : 20, round % 3 == 0 ? 2000 : 20, 20, round);
    const Verdicts exact(Kernel::scalar, sample);
    for (const Kernel kernel : available_kernels()) {
      const std::vector<std::size_t> hopeful = lanes_of(bound_geodes_in_bytes(kernel, sample.batch()));
      for (std::size_t lane = 0; lane < sample.blueprints.size(); ++lane) {
        if (!fits_bytes(sample.instances[lane], round)) continue;
        ASSERT_GE(sample.bounds[lane], exact.at_most[lane]) << name_of(kernel) << round;
        ASSERT_EQ(std::ranges::binary_search(hopeful, lane), sample.bounds[lane] > 0);
        equal += sample.bounds[lane] == exact.at_most[lane] ? 1 : 0;
        ++all;
      }
    }
  }
  EXPECT_GT(equal, all / 10 * 9);
}

TEST(RobotKernels, FleetGroupsKeepJustTheUndominated) {
  Random random(9);
  FleetGroups groups;
  for (int round = 0; round < 40; ++round) {
    const auto draw = [&](int most) { return static_cast<Word>(random.between(0, most)); };
    const int most = round % 2 == 0 ? 3 : 40;
    std::vector<State> states(random.between(0, 500));
    for (State& state : states)
      state = {{draw(most), draw(most), draw(most), draw(most)}, {1, draw(round % 8), draw(round / 10), 0}};
    // One large fleet whose stocks mostly lie near one plane, so that many are undominated.
    for (int more = round % 4 == 1 ? 2500 : 0; more > 0; --more) {
      const int spread = round == 1 ? 400 : round < 20 ? 12 : 40;
      const Word ore = draw(spread), clay = draw(spread), obsidian = draw(spread);
      states.push_back(
          {{ore, clay, obsidian, static_cast<Word>(3 * spread - ore - clay - obsidian + draw(2))},
           {9, 0, 0, 0}});
    }
    std::vector<std::uint32_t> expected;
    for (std::uint32_t place = 0; place < states.size(); ++place) {
      const Stock mine = states[place].stock;
      const auto dominates = [&](const State& other) {
        const Stock theirs = other.stock;
        return key_of(other.fleet) == key_of(states[place].fleet) && theirs.ore >= mine.ore &&
               theirs.clay >= mine.clay && theirs.obsidian >= mine.obsidian && theirs.geodes >= mine.geodes &&
               (&other < &states[place] ||
                std::bit_cast<std::uint64_t>(theirs) != std::bit_cast<std::uint64_t>(mine));
      };
      if (std::ranges::none_of(states, dominates)) expected.push_back(place);
    }
    for (const Kernel kernel : available_kernels())
      ASSERT_TRUE(std::ranges::is_permutation(groups.undominated(states, kernel), expected))
          << name_of(kernel) << round;
  }
}

TEST(RobotKernels, AllAgreeWithTheScalarOne) {
  Random random(2);
  for (int round = 0; round < 50; ++round) {
    const Sample<Byte> bytes(random, round % 2 == 0 ? 5 : 40, round % 3 == 0 ? 254 : 20, 20, round % 25);
    const Sample<Word> words(random, round % 2 == 0 ? 5 : most_cost, round % 3 == 0 ? 2000 : 20, 20,
                             2 * round);
    for (const Kernel kernel : available_kernels()) {
      ASSERT_TRUE(Verdicts(kernel, bytes) == Verdicts(Kernel::scalar, bytes)) << name_of(kernel) << round;
      ASSERT_TRUE(Verdicts(kernel, words) == Verdicts(Kernel::scalar, words)) << name_of(kernel) << round;
    }
  }
}

TEST(RobotKernels, BytesOnlyLoosenEstimatesAndSaturateMoves) {
  for (int round = 0; round < 50; ++round) {
    Random random(round);
    const Sample<Byte> narrow(random, round % 2 == 0 ? 12 : 63, round % 3 == 0 ? 254 : 60, 30, 8 + round / 2);
    Sample<Word> wide(random, 1, 1, 1, narrow.minutes);
    wide.blueprints = narrow.blueprints;
    std::ranges::transform(narrow.states, wide.states.begin(), widened<Byte>);
    std::ranges::transform(narrow.blueprints, wide.instances.begin(), instance_of<Word>);
    const Verdicts bytes(available_kernels()[0], narrow);
    Verdicts words(available_kernels()[0], wide);
    for (std::size_t lane = 0; lane < narrow.blueprints.size(); ++lane) {
      ASSERT_GE(bytes.at_most[lane], std::min(words.at_most[lane], 255));
      ASSERT_LE(bytes.at_least[lane], bytes.at_most[lane] == 255 ? 255 : words.at_most[lane]);
      if (words.at_most[lane] == 0) continue;
      for (std::array<int, 8>& move : words.moves[lane]) {
        for (int& number : move) number = std::min(number, 255);
      }
      ASSERT_EQ(bytes.moves[lane], words.moves[lane]) << round << ' ' << lane;
    }
  }
}

TEST(RobotKernels, ASaturatedStateIsGivenTheHighestByte) {
  Random random(3);
  Sample<Byte> sample(random, 9, 5, 4, 6);
  sample.states[1].stock.clay = sample.states[2].stock.obsidian = sample.bounds[3] = 255;
  for (const Kernel kernel : available_kernels()) {
    kernels::RobotColumn<Byte> geodes;
    play_greedily(kernel, sample.batch(), geodes);
    for (std::size_t lane = 0; lane < 5; ++lane) EXPECT_EQ(geodes[lane] == 255, lane % 4 != 0);
  }
}

// Those that no earlier state dominates, among the last `remembered`.
template <class T>
std::vector<std::size_t> undominated(const Sample<T>& sample, std::size_t remembered) {
  std::vector<std::size_t> lanes;
  for (std::size_t lane = 0; lane < sample.blueprints.size(); ++lane) {
    const State mine = widened(sample.states[lane]);
    const auto dominates = [&](const auto& other) {
      const auto [rich, fleet] = widened(other);
      return key_of(fleet) == key_of(mine.fleet) && rich.ore >= mine.stock.ore &&
             rich.clay >= mine.stock.clay && rich.obsidian >= mine.stock.obsidian &&
             rich.geodes >= mine.stock.geodes;
    };
    if (std::ranges::none_of(std::span(sample.states).first(lane).last(std::min(lane, remembered)),
                             dominates))
      lanes.push_back(lane);
  }
  return lanes;
}

TEST(RobotKernels, OnlyDominatedStatesAreDropped) {
  Random random(4);
  for (int round = 0; round < 30; ++round) {
    Sample<Word> words(random, 5, round % 2 == 0 ? 3 : 5000, 0, 9);
    Sample<Byte> bytes(random, 5, round % 2 == 0 ? 3 : 254, 0, 9);
    for (State& state : words.states) state.fleet = first_state().fleet;
    for (auto& state : bytes.states) state.fleet.instance %= 2;
    for (const Kernel kernel : available_kernels()) {
      const std::size_t count = words.blueprints.size();
      kernels::RobotColumn<Stock> stocks;
      std::ranges::transform(words.states, stocks.begin(), &State::stock);
      std::vector<std::uint32_t> tags(count);
      std::iota(tags.begin(), tags.end(), 0);
      std::vector<std::uint64_t> scratch(count + kernels::dominance_slack);
      tags.resize(drop_dominated(kernel, stocks.data(), tags.data(), count, scratch.data()));
      EXPECT_TRUE(std::ranges::equal(tags, undominated(words, count)));

      kernels::LaneSet all;
      for (std::size_t first = 0; first < bytes.blueprints.size(); first += 64)
        all.add(first, UINT64_MAX, bytes.blueprints.size());
      kernels::DominanceBucket bucket;
      EXPECT_EQ(lanes_of(admit_states(kernel, bytes.batch(), all, {&bucket, 1})), undominated(bytes, 4));
    }
  }
}

}  // namespace
}  // namespace brood::robots
