#include "engine/knapsack/dimensions/search.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "engine/knapsack/branch_and_bound.hpp"
#include "engine/knapsack/dimensions/covers.hpp"
#include "engine/knapsack/dimensions/grid.hpp"
#include "engine/knapsack/dimensions/halves.hpp"
#include "engine/knapsack/dimensions/neighbourhoods.hpp"
#include "engine/knapsack/dimensions/tabu.hpp"
#include "engine/search/branches.hpp"

namespace brood::knapsack {
namespace {
constexpr std::size_t most_tasks = 64, most_cuts = 12;
constexpr std::uint64_t local_work_factor = 4;
// Past it the regions of the lowest bounds come first, as they soon end and leave no others.
constexpr std::size_t most_region_bytes = 32 << 20;

struct Task {
  enum class Method { descent, core, tabu } method;
  std::uint64_t budget;
  Region region = {};      // Of a descent.
  std::uint64_t seed = 0;  // Of the others.
  Incumbent incumbent = {};
  std::vector<Region> rest = {};
  std::uint64_t work = 0;
  bool stopped = false;
};

class Rounds {
 public:
  Rounds(Program program, const Effort& effort, Meter& meter)
      : program_(std::move(program)),
        presolved_(program_.presolved()),
        effort_(effort),
        meter_(meter),
        reservation_(meter.memory()),
        start_(meter.work()) {}

  void run() {
    hold(reservation_, 3 * program_.bytes());
    advice_ = ask_program(program_, meter_);
    bound_ = advice_.bound;
    best_.copies.resize(presolved_.size());
    best_.offer(presolved_, round_advice(presolved_, advice_, meter_));
    regions_.push_back(program_.everything());
    regions_[0].bound = bound_;
    for (std::size_t round = 1; bound_ > best_.value; ++round) {
      if (round == 2) add_cuts();
      if (round > 1 && effort_.without_bounds && finish_without_bounds()) return;
      if (round > 1 && effort_.without_bounds && is_flat()) search_flat_neighbourhood();
      if (bound_ > best_.value) run_round(round);
    }
  }

  void report(Solution& solution) {
    if (!best_.copies.empty()) solution.copies = std::move(best_.copies);
    solution.bound = std::min(solution.bound, std::max(bound_, best_.value));
  }

 private:
  std::uint64_t spent() const { return meter_.work() - start_; }
  // In the program's values.
  double gap() const {
    return advice_.objective - static_cast<double>(program_.target_above(best_.value) - 1);
  }

  // Every row slows each node, so cuts are kept only while they close a fair part of the gap.
  void add_cuts() {
    const double least_gain = gap() / 25;
    std::vector<Cut> cuts;
    for (Advice advice = advice_; cuts.size() < most_cuts;) {
      std::optional<Cut> cut = find_cover_cut(presolved_, advice.point, meter_);
      if (!cut) return;
      cuts.push_back(std::move(*cut));
      std::optional<Program> tighter = Program::of(presolved_, cuts, meter_);
      if (!tighter) return;
      advice = ask_program(*tighter, meter_);
      if (advice_.objective - advice.objective < least_gain) return;
      program_ = std::move(*tighter);
      advice_ = advice;
    }
  }

  bool finish_without_bounds() {
    Region whole = program_.everything();
    whole.bound = bound_;
    const std::uint64_t grid = grid_work(presolved_).value_or(UINT64_MAX);
    const std::uint64_t halves = halves_work(presolved_, whole).value_or(UINT64_MAX);
    if (std::min(grid, halves) > spent() * (is_flat() ? 4 : 1)) return false;
    if (grid < halves) {
      fill_grid(presolved_, meter_, best_);
    } else {
      meet_in_the_middle(presolved_, whole, meter_, best_);
    }
    bound_ = best_.value;
    return true;
  }

  // Most kinds cost so little either way that even ten of them do not use up the gap.
  bool is_flat() const {
    const auto is_free = [most = gap() / 10](double cost) { return std::abs(cost) < most; };
    return 2 * std::ranges::count_if(advice_.reduced_costs, is_free) > std::ssize(advice_.reduced_costs);
  }

  // Looks for a closer fill. These searches grow, and get two thirds of the work.
  void search_flat_neighbourhood() {
    while (flat_work_ < 2 * (spent() - flat_work_) && bound_ > best_.value) {
      Region region =
          draw_neighbourhood(program_, advice_, best_.copies, gap(), flat_bundles_, random_, meter_);
      region.bound = bound_;
      const std::uint64_t before = meter_.work();
      meet_in_the_middle(presolved_, region, meter_, best_);
      flat_work_ += meter_.work() - before + 1;
      if (flat_bundles_ < 42 && 8 * (meter_.work() - before) < flat_work_) ++flat_bundles_;
    }
  }

  // Around the linear program's point for some number of copies: the incumbent's, or one near the program's
  // own.
  void search_locally(Task& task, Meter& meter) const {
    Random random(task.seed);
    const auto advised =
        static_cast<std::int64_t>(std::accumulate(advice_.point.begin(), advice_.point.end(), 0.0));
    const std::int64_t held = std::reduce(best_.copies.begin(), best_.copies.end());
    const std::int64_t copies =
        random.pick(std::array{held, held, advised, advised, advised + 1, advised - 1});
    const Advice advice = ask_program(program_, meter, copies);
    if (advice.bound <= best_.value) return;
    if (task.method == Task::Method::tabu)
      return search_by_tabu(presolved_, advice, task.budget, random, meter, task.incumbent);
    std::vector<std::int64_t> centre(advice.point.size());
    std::ranges::transform(advice.point, centre.begin(), [](double level) { return std::llround(level); });
    Region core = draw_neighbourhood(program_, advice, centre, 0.01, core_bundles_, random, meter);
    program_.fix_copies(core, copies);
    descend(program_, core, task.budget, meter, task.incumbent, task.rest);
  }

  void perform(Task& task) const {
    Meter meter = meter_.fork();
    Reservation arrays(meter.memory());
    task.incumbent.value = best_.value;
    try {
      if (meter.is_late()) throw Stopped();
      hold(arrays, 3 * program_.bytes());
      if (task.method == Task::Method::descent) {
        descend(program_, task.region, task.budget, meter, task.incumbent, task.rest);
      } else {
        search_locally(task, meter);
      }
    } catch (const Stopped&) {
      task.stopped = true;
    }
    task.work = meter.work();
  }

  // Local search gets most of the work while a proof is far off. It gets little at first, as most problems
  // soon end, and once the tree has closed much of the gap.
  std::uint64_t local_work_due(std::size_t round) const {
    if (round == 1) return presolved_.size() > 200 ? 2 * local_work_factor * effort_.first_work : 0;
    const std::uint64_t others = spent() - local_work_;
    const bool is_far =
        others > 100 * effort_.first_work && bound_ - best_.value > (advice_.bound - best_.value) / 4 * 3;
    const std::uint64_t share = is_far ? 2 * others : others / 5;
    return share - std::min(share, local_work_);
  }

  // Early rounds are narrow, as their finds save the most work.
  std::vector<Task> plan_round(std::size_t round, std::uint64_t work) {
    std::vector<Task> tasks;
    for (std::uint64_t due = local_work_due(round);
         2 * due >= effort_.first_work && tasks.size() < most_tasks; due -= tasks.back().budget) {
      tasks.push_back({++local_tasks_ % 3 == 1 ? Task::Method::core : Task::Method::tabu,
                       std::min(due, local_work_factor * work),
                       {},
                       random_.next()});
    }
    if (round == 1 && !tasks.empty()) return tasks;
    std::ranges::stable_sort(regions_, {}, &Region::bound);
    if (region_bytes_ > most_region_bytes) std::ranges::reverse(regions_);
    for (std::size_t count = std::min({round, most_tasks, regions_.size()}); count > 0; --count) {
      tasks.push_back({Task::Method::descent, work, std::move(regions_.back())});
      regions_.pop_back();
    }
    return tasks;
  }

  void join(Task& task) {
    meter_.count(task.work);
    if (task.incumbent.value > best_.value) best_ = std::move(task.incumbent);
    if (task.method != Task::Method::descent) {
      local_work_ += task.work;
    } else if (task.stopped) {
      regions_.push_back(std::move(task.region));
    } else {
      std::ranges::move(task.rest, std::back_inserter(regions_));
    }
    // Cores grow while they are searched to the end.
    if (task.method == Task::Method::core)
      core_bundles_ = task.rest.empty() ? core_bundles_ + 2 : std::max<std::size_t>(core_bundles_, 4) - 2;
  }

  void run_round(std::size_t round) {
    const std::uint64_t work = effort_.first_work * std::min<std::size_t>(round, 16);
    std::vector<Task> tasks = plan_round(round, work);
    search::for_each_index(tasks.size(), [&](std::size_t task) { perform(tasks[task]); });
    for (Task& task : tasks) join(task);
    std::erase_if(regions_, [&](const Region& region) { return region.bound <= best_.value; });
    bound_ = best_.value;
    region_bytes_ = 0;
    for (const Region& region : regions_) {
      bound_ = std::max(bound_, region.bound);
      region_bytes_ += region.bytes();
    }
    if (std::ranges::any_of(tasks, &Task::stopped)) throw Stopped();
    hold(reservation_, 3 * program_.bytes() + 2 * region_bytes_);
  }

  Program program_;
  const PresolvedProblem& presolved_;
  const Effort& effort_;
  Meter& meter_;
  Reservation reservation_;
  std::uint64_t start_;
  Advice advice_;
  Incumbent best_;
  std::int64_t bound_ = INT64_MAX;
  std::vector<Region> regions_;  // Every better solution lies in one of them.
  std::size_t region_bytes_ = 0;

  Random random_{1};
  std::size_t core_bundles_ = effort_.first_neighbourhood, flat_bundles_ = effort_.first_neighbourhood,
              local_tasks_ = 0;
  std::uint64_t local_work_ = 0, flat_work_ = 0;
};

}  // namespace

Status solve_dimensions(const PresolvedProblem& presolved, Meter& meter, Solution& solution,
                        const Effort& effort) {
  std::optional<Program> program = Program::of(presolved, {}, meter);
  if (!program) return branch_and_bound(presolved, meter, solution);
  Rounds rounds(std::move(*program), effort, meter);
  try {
    rounds.run();
  } catch (const Stopped&) {
    rounds.report(solution);
    throw;
  }
  rounds.report(solution);
  return Status::optimal;
}

}  // namespace brood::knapsack
