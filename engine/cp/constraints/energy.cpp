// Time-table edge finding (Vilím, 2011; with explanations, Schutt, Feydy and Stuckey, 2013). A window of time
// holds the tasks that lie within it, and the parts of others that surely run then. That energy cannot pass
// the capacity times the window's length, and a task that does not fit in the rest must start later.
#include "engine/cp/constraints/energy.hpp"

#include <algorithm>
#include <memory>

#include "engine/cp/constraints/backoff.hpp"

namespace brood::cp {
namespace {

// It takes each duration and demand at its least.
class Energy final : public Propagator {
 public:
  Energy(const std::vector<Usage>& tasks, Term capacity) : usages_(tasks), capacity_(capacity) {}

  bool propagate(Solver& solver) override {
    return backoff_.run(solver, [&] { return sweep(solver, false) && sweep(solver, true); });
  }

 private:
  struct Task {
    const Usage* usage;
    Term start;  // With time running backwards, it is minus the end of the shortest run.
    Value earliest;
    Value latest;
    Value length;
    Value height;

    Value end() const { return latest + length; }
    Value sure_after(Value time) const {
      return std::max<Value>(0, earliest + length - std::max(time, latest));
    }
    // Wherever it starts.
    Value overlap(Value from, Value to) const {
      return std::max<Value>(0, std::min({to - from, length, earliest + length - from, to - latest}));
    }
  };

  bool sweep(Solver& solver, bool mirrored) {
    tasks_.clear();
    for (const Usage& usage : usages_) {
      const Value length = solver.min(usage.duration);
      const Term start =
          mirrored ? Term{opposite(usage.start.view), -usage.start.offset - length} : usage.start;
      if (length > 0 && solver.min(usage.demand) > 0)
        tasks_.push_back(
            {&usage, start, solver.min(start), solver.max(start), length, solver.min(usage.demand)});
    }
    limit_ = solver.max(capacity_);
    sure_.clear();
    open_.clear();
    ends_.clear();
    for (const Task& task : tasks_) {
      if (task.sure_after(task.earliest) > 0) sure_.push_back(&task);
      if (task.earliest == task.latest) continue;
      open_.emplace_back(&task, 0);
      ends_.push_back(task.end());
    }
    for (auto& [task, sure] : open_) sure = sure_energy_after(task->earliest);
    std::ranges::sort(open_, std::greater(), [](const auto& each) { return each.first->earliest; });
    std::ranges::sort(ends_);
    ends_.erase(std::unique(ends_.begin(), ends_.end()), ends_.end());
    solver.spend(12 * tasks_.size() + open_.size() * (sure_.size() + 2 * ends_.size()));
    return std::ranges::all_of(ends_, [&](Value to) { return check_windows(solver, to); });
  }

  Value sure_energy_after(Value time) const {
    Value energy = 0;
    for (const Task* task : sure_) energy += task->height * task->sure_after(time);
    return energy;
  }

  // The windows that end at `to`, from the shortest.
  bool check_windows(Solver& solver, Value to) {
    const Value sure_beyond = sure_energy_after(to);
    Value loose = 0;  // The energy within that the sure parts do not count.
    const Task* neediest = nullptr;
    Value need = 0;
    for (const auto& [task, sure] : open_) {
      const Value from = task->earliest;
      if (from >= to) continue;
      const Value counted = task->sure_after(from) - task->sure_after(to);
      const Value least = task->overlap(from, to);
      loose += task->height * (least - counted);
      // What it would add by starting as early as it can.
      if (const Value more = task->height * (std::min(task->length, to - from) - least); more > need) {
        neediest = task;
        need = more;
      }
      const Value room = limit_ * (to - from) - loose - (sure - sure_beyond);
      if (room >= need) continue;
      if (!push(solver, room < 0 ? nullptr : neediest, from, to)) return false;
      need = 0;
    }
    return true;
  }

  // Counts the window's energy again, with its reasons. Then it fails, or delays `late`.
  bool push(Solver& solver, const Task* late, Value from, Value to) {
    Value room = limit_ * (to - from);
    causes_.assign(1, at_most(capacity_, limit_));
    solver.spend(8 * tasks_.size());
    for (const Task& task : tasks_) {
      const Value overlap = task.overlap(from, to);
      if (&task == late || overlap == 0) continue;
      room -= task.height * overlap;
      explain_overlap(task, from, overlap);
      causes_.push_back(at_most(task.start, to - overlap));
    }
    if (room < 0) return solver.fail(causes_);
    if (late == nullptr) return true;
    const Value too_much = room / late->height + 1;
    if (too_much > std::min({late->length, to - from, late->earliest + late->length - from})) return true;
    explain_overlap(*late, from, too_much);
    return solver.imply(at_least(late->start, to - too_much + 1), causes_);
  }

  void explain_overlap(const Task& task, Value from, Value overlap) {
    causes_.insert(causes_.end(),
                   {at_least(task.start, from + overlap - task.length),
                    at_least(task.usage->duration, task.length), at_least(task.usage->demand, task.height)});
  }

  std::vector<Usage> usages_;
  Term capacity_;
  Value limit_ = 0;
  Backoff backoff_{1};
  std::vector<Task> tasks_;
  std::vector<const Task*> sure_;
  std::vector<std::pair<const Task*, Value>> open_;  // With the sure energy after its earliest start.
  std::vector<Value> ends_;
  std::vector<Lit> causes_;
};

}  // namespace

void post_energy(Encoder& encoder, const std::vector<Usage>& tasks, Term capacity) {
  // Within these, no energy overflows.
  constexpr std::size_t most_tasks = 1000;
  const auto is_small = [&](Term term) {
    return std::max(magnitude(encoder.min(term)), magnitude(encoder.max(term))) + magnitude(term.offset) <
           1 << 24;
  };
  if (tasks.size() < 3 || tasks.size() > most_tasks || !is_small(capacity)) return;
  std::vector<View> watched{opposite(capacity.view)};
  for (const auto& [start, duration, demand] : tasks) {
    if (!is_small(start) || !is_small(duration) || !is_small(demand)) return;
    watched.insert(watched.end(), {start.view, opposite(start.view), duration.view, demand.view});
  }
  encoder.add(std::make_unique<Energy>(tasks, capacity), Cost::costly, watched);
}

}  // namespace brood::cp
