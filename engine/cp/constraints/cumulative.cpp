// Tasks that share a resource, by time-tabling. A task surely runs from its latest start to its earliest end;
// these parts add up to a profile, and no task may overlap a stretch of it that leaves too little room.
// Explanations name as short a time as they can (Schutt, Feydy, Stuckey and Wallace, 2011).
#include <algorithm>
#include <memory>
#include <utility>

#include "engine/cp/constraints/energy.hpp"
#include "engine/cp/constraints/linear.hpp"

namespace brood::cp {
namespace {

// Number is Value where no sum can overflow, and otherwise Wide.
template <class Number>
class TimeTable final : public Propagator {
 public:
  TimeTable(const std::vector<Usage>& tasks, Term capacity) : capacity_(capacity) {
    for (const Usage& task : tasks) tasks_.push_back({task});
  }

  bool propagate(Solver& solver) override {
    build_profile(solver);
    if (profile_.empty()) return true;
    const Stretch peak = std::ranges::max(profile_, {}, &Stretch::height);
    if (peak.height > solver.min(capacity_)) {
      const Number needed = std::min<Number>(peak.height, Number{solver.max(capacity_)} + 1);
      const Number middle = peak.begin + (peak.end - peak.begin) / 2;
      causes_.clear();
      explain_load(solver, nullptr, middle, middle + 1, needed);
      if (!solver.imply(at_least(capacity_, needed), causes_)) return false;
    }
    limit_ = solver.max(capacity_);
    for (const Task& task : tasks_) {
      if (peak.height + solver.max(task.demand) <= limit_) continue;
      if (task.earliest < task.latest && task.length > 0 && peak.height + task.height > limit_ &&
          !(delay(solver, task) && advance(solver, task)))
        return false;
      if (!(solver.is_fixed(task.duration) && solver.is_fixed(task.demand)) && !shrink(solver, task))
        return false;
    }
    return true;
  }

 private:
  // With its bounds when the profile was built, which every explanation keeps to.
  struct Task : Usage {
    Number earliest = 0;
    Number latest = 0;
    Number length = 0;
    Number height = 0;

    bool covers(Number begin, Number end) const { return latest <= begin && end <= earliest + length; }
  };
  struct Stretch {
    Number begin;
    Number end;
    Number height;
  };

  void build_profile(Solver& solver) {
    changes_.clear();
    loaded_.clear();
    for (Task& task : tasks_) {
      task.earliest = solver.min(task.start);
      task.latest = solver.max(task.start);
      task.length = solver.min(task.duration);
      task.height = solver.min(task.demand);
      if (task.height == 0 || task.latest >= task.earliest + task.length) continue;
      changes_.emplace_back(task.latest, task.height);
      changes_.emplace_back(task.earliest + task.length, -task.height);
      loaded_.push_back(&task);
    }
    solver.spend(6 * tasks_.size() + 6 * changes_.size());
    std::ranges::sort(changes_, {}, &std::pair<Number, Number>::first);
    profile_.clear();
    Number height = 0;
    for (std::size_t i = 0; i + 1 < changes_.size(); ++i) {
      height += changes_[i].second;
      if (height > 0 && changes_[i].first < changes_[i + 1].first)
        profile_.push_back({changes_[i].first, changes_[i + 1].first, height});
    }
  }

  // Adds why tasks other than `except` use at least `needed` from `begin` to `end`.
  void explain_load(Solver& solver, const Task* except, Number begin, Number end, Number needed) {
    solver.spend(2 * loaded_.size());
    for (const Task* task : loaded_) {
      if (needed <= 0) break;
      if (task == except || !task->covers(begin, end)) continue;
      needed -= task->height;
      causes_.insert(causes_.end(), {at_most(task->start, begin), at_least(task->start, end - task->length)});
      explain_size(*task);
    }
  }

  void explain_size(const Task& task) {
    if (task.duration.view != 0) causes_.push_back(at_least(task.duration, task.length));
    if (task.demand.view != 0) causes_.push_back(at_least(task.demand, task.height));
  }

  // Starts an explanation of why `task` cannot run anywhere from `begin` to `end`.
  void explain_no_room(Solver& solver, const Task& task, Number begin, Number end) {
    causes_.assign(1, at_most(capacity_, limit_));
    explain_load(solver, &task, begin, end, limit_ - task.height + 1);
    explain_size(task);
  }

  bool blocks(const Stretch& stretch, const Task& task) const {
    return stretch.height + task.height > limit_ && !task.covers(stretch.begin, stretch.end);
  }

  bool delay(Solver& solver, const Task& task) {
    Number start = task.earliest;
    auto stretch = std::ranges::upper_bound(profile_, start, {}, &Stretch::end);
    for (; stretch != profile_.end() && stretch->begin < start + task.length; ++stretch) {
      if (!blocks(*stretch, task)) continue;
      const Number touched = std::min(stretch->end, start + task.length) - 1;
      explain_no_room(solver, task, touched, stretch->end);
      causes_.push_back(at_least(task.start, touched + 1 - task.length));
      start = stretch->end;
      if (!solver.imply(at_least(task.start, start), causes_)) return false;
    }
    return true;
  }

  bool advance(Solver& solver, const Task& task) {
    Number start = task.latest;
    auto after = std::ranges::lower_bound(profile_, start + task.length, {}, &Stretch::begin);
    for (; after != profile_.begin() && after[-1].end > start; --after) {
      const Stretch& stretch = after[-1];
      if (!blocks(stretch, task)) continue;
      const Number touched = std::max(stretch.begin, start);
      explain_no_room(solver, task, stretch.begin, touched + 1);
      causes_.push_back(at_most(task.start, touched));
      start = stretch.begin - task.length;
      if (!solver.imply(at_most(task.start, start), causes_)) return false;
    }
    return true;
  }

  // From its latest start on, a task takes only the room that others leave, and ends before there is none.
  bool shrink(Solver& solver, const Task& task) {
    const Number reach = task.earliest + solver.max(task.duration);
    auto stretch = std::ranges::upper_bound(profile_, task.latest, {}, &Stretch::end);
    for (; stretch != profile_.end() && std::max(stretch->begin, task.latest) < reach; ++stretch) {
      const Number time = std::max(stretch->begin, task.latest);
      if (task.covers(time, time + 1)) {
        const Number others = stretch->height - task.height;
        if (others + solver.max(task.demand) <= limit_) continue;
        causes_ = {at_most(capacity_, limit_), at_most(task.start, time),
                   at_least(task.start, time + 1 - task.length), at_least(task.duration, task.length)};
        explain_load(solver, &task, time, time + 1, others);
        if (!solver.imply(at_most(task.demand, limit_ - others), causes_)) return false;
      } else if (stretch->height + task.height > limit_) {
        explain_no_room(solver, task, time, time + 1);
        causes_.insert(causes_.end(), {at_most(task.start, time), at_least(task.start, task.earliest)});
        return solver.imply(at_most(task.duration, time - task.earliest), causes_);
      }
    }
    return true;
  }

  std::vector<Task> tasks_;
  Term capacity_;
  Number limit_ = 0;
  std::vector<const Task*> loaded_;
  std::vector<std::pair<Number, Number>> changes_;
  std::vector<Stretch> profile_;
  std::vector<Lit> causes_;
};

}  // namespace

void post_cumulative(Encoder& encoder, Terms starts, Terms durations, Terms demands, Term capacity) {
  if (starts.empty()) return;
  encoder.clause({at_least(capacity, 0)});
  std::vector<Usage> tasks;
  std::vector<View> watched{opposite(capacity.view)};
  Wide total_demand = 0;
  bool narrow = is_narrow(encoder, capacity);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    encoder.clause({at_least(durations[i], 0)});
    encoder.clause({at_least(demands[i], 0)});
    if (encoder.max(durations[i]) <= 0 || encoder.max(demands[i]) <= 0) continue;
    post_precedence(encoder, at_least(durations[i], 1), demands[i], 0, capacity);
    tasks.push_back({starts[i], durations[i], demands[i]});
    watched.insert(watched.end(),
                   {starts[i].view, opposite(starts[i].view), durations[i].view, demands[i].view});
    total_demand += encoder.max(demands[i]);
    narrow = narrow && is_narrow(encoder, starts[i]) && is_narrow(encoder, durations[i]);
  }
  if (total_demand <= encoder.min(capacity) || encoder.solver().refuted()) return;
  // An explanation stops at enough load, so large tasks come first.
  std::ranges::sort(tasks, {}, [&](const Usage& task) { return -encoder.max(task.demand); });
  if (narrow && total_demand < Value{1} << 60) {
    encoder.add(std::make_unique<TimeTable<Value>>(tasks, capacity), Cost::costly, watched);
  } else {
    encoder.add(std::make_unique<TimeTable<Wide>>(tasks, capacity), Cost::costly, watched);
  }
  post_energy(encoder, tasks, capacity);
}

}  // namespace brood::cp
