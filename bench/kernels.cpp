// The kernels and parsers of robots and swarm, each by itself.
#include <memory>
#include <numeric>

#include "bench/support.hpp"
#include "engine/families/robots/family.hpp"
#include "engine/families/swarm/family.hpp"
#include "kernels/robots/bound.hpp"
#include "kernels/robots/greedy.hpp"
#include "kernels/text/lines.hpp"

namespace brood::bench {
namespace {

void mark_lines(benchmark::State& state, Kernel kernel) {
  const std::string text = generated<swarm::Family>(50);
  std::vector<kernels::LineMarks> marks(text.size() / 64);
  for ([[maybe_unused]] auto round : state)
    benchmark::DoNotOptimize(kernels::mark_lines(kernel, text.data(), marks));
  state.SetBytesProcessed(state.iterations() * text.size());
}

void parse_planet(benchmark::State& state, Kernel kernel, std::string_view kind) {
  const Padded planet_text(generated<swarm::Family>(1, {{"--kind", kind}}).substr(2));
  swarm::Planet planet;
  for ([[maybe_unused]] auto round : state)
    swarm::parse_planet({planet_text.text(), {}, "-"}, kernel, planet);
  state.SetBytesProcessed(state.iterations() * planet_text.text().size());
}

void parse_blueprint(benchmark::State& state) {
  const Padded line(generated<robots::Family>(1));
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(robots::parse_blueprint(line.text()));
  state.SetBytesProcessed(state.iterations() * line.text().size());
}

// Items are cells.
template <class Cell>
void fill_row(benchmark::State& state, Kernel kernel) {
  constexpr std::size_t blocks = 128;
  std::vector<Cell> from((blocks + 1) * kernels::row_block), to(from);
  std::iota(from.begin(), from.end(), 0);
  std::vector<std::uint32_t> decisions(blocks);
  const kernels::Item item = {13, 14};
  const kernels::RowStep<Cell> step = {
      &from[kernels::row_block], &to[kernels::row_block], {&item, 1}, decisions.data(), blocks};
  for ([[maybe_unused]] auto round : state) kernels::fill_row(kernel, step, 0, blocks);
  state.SetItemsProcessed(state.iterations() * blocks * kernels::row_block);
}

// States of one blueprint, 20 minutes from the end.
template <class T>
struct RobotStates {
  RobotStates() {
    Random random(1);
    const auto draw = [&](int most) { return static_cast<T>(random.between(1, most)); };
    for (auto& state : states)
      state = {{draw(9), draw(30), draw(9), draw(9)}, {draw(3), draw(6), draw(3), 0}};
    hopeful = bound_geodes(Kernel::scalar, batch);
  }

  kernels::RobotColumn<kernels::RobotState<T>> states = {};
  kernels::RobotColumn<T> bounds = {}, geodes = {};
  kernels::RobotInstance<T> instance = robots::instance_of<T>({1, 4, 2, 3, 14, 2, 7});
  kernels::RobotBatch<T> batch = {states.data(), bounds.data(), states.size(), &instance, 20};
  kernels::LaneSet hopeful;
  kernels::RobotMoves<T> moves;
  std::array<kernels::DominanceBucket, 64> table;
  robots::FleetGroups groups;
};

// Items are states.
template <class T>
void register_robot_kernels(std::string_view width) {
  const auto add = [&](std::string_view name, auto body) {
    for_each_kernel(concat("robots/", name, '/', width), [body](benchmark::State& state, Kernel kernel) {
      const auto sample = std::make_unique<RobotStates<T>>();
      for ([[maybe_unused]] auto round : state) body(kernel, *sample);
      state.SetItemsProcessed(state.iterations() * sample->batch.count);
    });
  };
  add("bound", [](Kernel kernel, auto& s) { bound_geodes(kernel, s.batch); });
  add("greedy", [](Kernel kernel, auto& s) { play_greedily(kernel, s.batch, s.geodes); });
  add("moves", [](Kernel kernel, auto& s) { find_robot_moves(kernel, s.batch, s.moves); });
  if constexpr (sizeof(T) == 1) {
    add("dominance", [](Kernel kernel, auto& s) { admit_states(kernel, s.batch, s.hopeful, s.table); });
  } else {
    add("dominance", [](Kernel kernel, auto& s) { s.groups.undominated(s.states, kernel); });
  }
}

const bool kernels_registered = [] {
  for_each_kernel("text/mark_lines", mark_lines);
  benchmark::RegisterBenchmark("robots/parse", parse_blueprint);
  register_robot_kernels<std::uint8_t>("bytes");
  register_robot_kernels<std::uint16_t>("words");
  for (const std::string_view kind : {"dense", "rich"}) {
    for_each_kernel(concat("swarm/parse/", kind),
                    [kind](benchmark::State& state, Kernel kernel) { parse_planet(state, kernel, kind); });
  }
  for_each_kernel("knapsack/row/16", fill_row<std::int16_t>);
  for_each_kernel("knapsack/row/32", fill_row<std::int32_t>);
  for_each_kernel("knapsack/row/64", fill_row<std::int64_t>);
  return true;
}();

}  // namespace
}  // namespace brood::bench
