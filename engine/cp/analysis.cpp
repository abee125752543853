#include "engine/cp/analysis.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <utility>

#include "engine/core/limits.hpp"

namespace brood::cp {

// Appends to the causes. One conflict can take minutes, if each of many events is explained by a long sum.
inline void Analysis::explain(int event, Lit lit) {
  const std::size_t before = causes_.size();
  solver_.explain(event, lit, causes_);
  assert(solver_.all_true_before(std::span(causes_).subspan(before), event));
  // After 32 explanations, or fewer long ones.
  unclocked_ += 512 + causes_.size() - before;
  if (unclocked_ < std::size_t{32} * 512) return;
  unclocked_ = 0;
  if (deadline_.passed()) throw Stopped();
}

inline void Analysis::need(Lit lit) {
  const int event = solver_.event_of(lit);
  if (event < 0) return;
  if (marks_[event] == Mark::needed) {
    needed_[event] = std::max(needed_[event], Value{lit.bound});
    return;
  }
  marks_[event] = Mark::needed;
  needed_[event] = lit.bound;
  marked_.push_back(event);
  learnt_.involved.push_back(lit);
  if (solver_.events()[event].level == conflict_level_) {
    ++unresolved_;
  } else {
    kept_.push_back(event);
  }
}

// Replaces events of the conflict's level by their causes, latest first, and returns the one that is left.
int Analysis::resolve(int level) {
  conflict_level_ = level;
  unresolved_ = 0;
  for (const Lit cause : causes_) need(cause);
  for (int event = static_cast<int>(solver_.events().size()) - 1;; --event) {
    if (marks_[event] != Mark::needed) continue;
    if (--unresolved_ == 0) return event;
    const Reason& reason = solver_.events()[event].reason;
    if (reason.source == Reason::clause) solver_.clauses().touch(reason.index);
    causes_.clear();
    explain(event, needed_lit(event));
    solver_.spend(8 + 3 * causes_.size());
    for (const Lit cause : causes_) need(cause);
  }
}

// Whether literals of the clause imply `lit`. Only those from before `event` count, so that no two literals
// can be dropped on each other's account.
bool Analysis::is_implied(int event, Lit lit, int depth) {
  constexpr int deepest = 24;
  const std::vector<Event>& events = solver_.events();
  if (events[event].reason.source == Reason::decision || depth > deepest) return false;
  const std::size_t start = causes_.size();
  explain(event, lit);
  solver_.spend(4 + causes_.size() - start);
  bool implied = true;
  for (std::size_t i = start; implied && i < causes_.size(); ++i) {
    const Lit cause = causes_[i];
    const int kept = kept_of_view_[cause.view];
    if (kept >= 0 && kept < event && needed_[kept] >= cause.bound) continue;
    const int earlier = solver_.event_of(cause);
    if (earlier < 0) continue;
    if (marks_[earlier] != Mark::implied && marks_[earlier] != Mark::not_implied) {
      // An event of a level that the clause does not touch leads back to that level's decision.
      const bool follows = level_stamps_[events[earlier].level] == stamp_ &&
                           is_implied(earlier, {cause.view, events[earlier].after}, depth + 1);
      marks_[earlier] = follows ? Mark::implied : Mark::not_implied;
      marked_.push_back(earlier);
    }
    implied = marks_[earlier] == Mark::implied;
  }
  causes_.resize(start);
  return implied;
}

void Analysis::minimise(int pivot) {
  const std::vector<Event>& events = solver_.events();
  // Of several bounds on one view, the latest implies the rest.
  kept_of_view_[events[pivot].view] = pivot;
  for (const int event : kept_) {
    int& kept = kept_of_view_[events[event].view];
    kept = std::max(kept, event);
  }
  std::erase_if(kept_, [&](int event) { return kept_of_view_[events[event].view] != event; });
  ++stamp_;
  for (const int event : kept_) level_stamps_[events[event].level] = stamp_;
  causes_.clear();
  std::erase_if(kept_, [&](int event) { return is_implied(event, needed_lit(event), 0); });
}

void Analysis::prepare() {
  marks_.resize(std::max(marks_.size(), solver_.events().size()));
  needed_.resize(marks_.size());
  kept_of_view_.resize(2 * solver_.variable_count(), -1);
  level_stamps_.resize(std::max<std::size_t>(level_stamps_.size(), solver_.level() + 1));
  learnt_.lits.clear();
  learnt_.involved.clear();
  learnt_.level = 0;
  kept_.clear();
  causes_.clear();
}

void Analysis::unmark() {
  for (const int event : marked_) {
    marks_[event] = Mark::none;
    kept_of_view_[solver_.events()[event].view] = -1;
  }
  marked_.clear();
}

std::vector<Lit> Analysis::decisions_behind(Lit lit) {
  prepare();
  std::vector<Lit> decisions;
  need(lit);
  for (int event = solver_.event_of(lit); event >= 0; --event) {
    if (marks_[event] != Mark::needed) continue;
    if (solver_.events()[event].reason.source == Reason::decision) {
      decisions.push_back(needed_lit(event));
      continue;
    }
    causes_.clear();
    explain(event, needed_lit(event));
    solver_.spend(8 + 3 * causes_.size());
    for (const Lit cause : causes_) need(cause);
  }
  solver_.spend(solver_.events().size() / 4);
  unmark();
  return decisions;
}

const LearntClause& Analysis::analyse() {
  const std::vector<Event>& events = solver_.events();
  prepare();
  const Reason reason = solver_.explain_conflict(causes_);
  assert(solver_.all_true_before(causes_, static_cast<int>(events.size())));
  if (reason.source == Reason::clause) solver_.clauses().touch(reason.index);
  // Weakened causes may all be older than the current level.
  int latest = -1;
  for (const Lit cause : causes_) latest = std::max(latest, solver_.event_of(cause));
  if (latest < 0) return learnt_;

  const int pivot = resolve(events[latest].level);
  minimise(pivot);

  std::ranges::sort(kept_, std::greater());
  learnt_.lits.push_back(~needed_lit(pivot));
  learnt_.glue = 1;
  int previous_level = -1;
  for (const int event : kept_) {
    learnt_.lits.push_back(~needed_lit(event));
    if (std::exchange(previous_level, events[event].level) != events[event].level) ++learnt_.glue;
  }
  if (!kept_.empty()) learnt_.level = events[kept_.front()].level;

  unmark();
  return learnt_;
}

}  // namespace brood::cp
