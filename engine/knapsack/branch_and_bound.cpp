#include "engine/knapsack/branch_and_bound.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "engine/knapsack/dive.hpp"
#include "engine/search/branches.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t most_dives = 64;
constexpr std::size_t nodes_in_a_dive = 1000;

struct Findings {
  std::vector<Box> boxes;
  std::optional<std::vector<std::int64_t>> best;
  std::int64_t value = 0;
  std::uint64_t work = 0;
  bool stopped = false;
};

void dive_into(Findings& findings, const PresolvedProblem& presolved, std::int64_t to_beat,
               std::int64_t value_step, const Meter& shared) {
  Meter meter = shared.fork();
  Reservation arrays(meter.memory());
  std::optional<Dive> dive;
  try {
    if (meter.is_late()) throw Stopped();
    hold(arrays, Simplex::bytes(presolved) + 64 * presolved.size());
    dive.emplace(presolved, to_beat, value_step, meter).run(findings.boxes, nodes_in_a_dive);
  } catch (const Stopped&) {
    findings.stopped = true;
  }
  findings.work = meter.work();
  if (!dive) return;
  findings.best = std::move(dive->best());
  findings.value = dive->best_value();
}

}  // namespace

Status branch_and_bound(const PresolvedProblem& presolved, Meter& meter, Solution& solution) {
  std::int64_t value_step = 0;
  for (const std::int64_t value : meter.over(presolved.values))
    value_step = value_step == 1 ? 1 : std::gcd(value_step, value);
  value_step = std::max<std::int64_t>(value_step, 1);
  // Less than any solution is worth.
  std::int64_t to_beat = -1;
  for (const std::uint32_t kind : meter.up_to(presolved.grouped()))
    to_beat += std::min<std::int64_t>(presolved.values[kind], 0);
  if (solution.found) to_beat = 0;

  Reservation box_bytes(meter.memory());
  const std::size_t bytes_in_a_box = 2 * presolved.size() * sizeof(std::int64_t) + 2 * sizeof(Box);
  hold(box_bytes, bytes_in_a_box);
  std::vector<Box> boxes;
  boxes.push_back({meter.filled<std::int64_t>(presolved.size()), {}, solution.bound});
  meter.copy(presolved.counts, boxes[0].ranges);
  for (std::size_t round = 1; !boxes.empty(); ++round) {
    // Early rounds are narrow, as their finds save the most work.
    std::vector<Findings> dives(std::min({round, most_dives, boxes.size()}));
    for (Findings& findings : dives) {
      findings.boxes.push_back(std::move(boxes.back()));
      boxes.pop_back();
    }
    search::for_each_index(dives.size(), [&](std::size_t dive) {
      dive_into(dives[dive], presolved, to_beat, value_step, meter);
    });

    bool stopped = false;
    for (; !dives.empty(); dives.pop_back()) {
      Findings& findings = dives.back();
      std::ranges::move(findings.boxes, std::back_inserter(boxes));
      meter.count(findings.work);
      stopped |= findings.stopped;
      if (!findings.best || findings.value <= to_beat) continue;
      to_beat = findings.value;
      solution.found = true;
      solution.copies = std::move(*findings.best);
    }
    std::erase_if(boxes, [&](const Box& box) { return box.bound <= to_beat; });
    solution.bound = to_beat;
    for (const Box& box : boxes) solution.bound = std::max(solution.bound, box.bound);
    if (stopped) throw Stopped();
    hold(box_bytes, boxes.size() * bytes_in_a_box);
  }
  return solution.found ? Status::optimal : Status::infeasible;
}

}  // namespace brood::knapsack
