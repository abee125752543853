#include "engine/cp/solver.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace brood::cp {

View Solver::add_variable(Value min, Value max) {
  assert(level() == 0);
  if (min > max) {
    refuted_ = true;
    max = min;
  }
  const View view = static_cast<View>(min_.size());
  // Search starts from the least value, or from 0 where that is a long way down.
  const Value phase = min < -(Value{1} << 20) ? std::min<Value>(0, max) : min;
  min_.insert(min_.end(), {min, -max});
  root_min_.insert(root_min_.end(), {min, -max});
  phase_.insert(phase_.end(), {phase, -phase});
  latest_.insert(latest_.end(), {-1, -1});
  listeners_.resize(min_.size());
  clauses_.add_variable();
  return view;
}

void Solver::add_clause(std::span<const Lit> lits, int glue) {
  assert(level() == 0);
  if (std::ranges::any_of(lits, [&](Lit lit) { return is_true(lit); })) return;
  scratch_.clear();
  for (const Lit lit : lits) {
    note_overflow(lit);
    if (!is_false(lit)) scratch_.push_back(lit);
  }
  // Of the literals on one view, the weakest says it all.
  std::ranges::sort(scratch_,
                    [](Lit a, Lit b) { return a.view != b.view ? a.view < b.view : a.bound < b.bound; });
  scratch_.erase(std::unique(scratch_.begin(), scratch_.end(), [](Lit a, Lit b) { return a.view == b.view; }),
                 scratch_.end());
  for (std::size_t i = 1; i < scratch_.size(); ++i) {
    const Lit negation = ~scratch_[i - 1];
    if (scratch_[i].view == negation.view && scratch_[i].bound <= negation.bound) return;
  }
  if (scratch_.empty()) {
    refuted_ = true;
  } else if (scratch_.size() == 1) {
    push(scratch_[0], {});
  } else {
    clauses_.add(*this, scratch_, glue);
  }
}

void Solver::add_at_most_one(std::span<const Lit> lits) {
  const auto chosen = std::ranges::find_if(lits, [&](Lit lit) { return is_true(lit); });
  std::vector<Lit> open;
  for (auto lit = lits.begin(); lit != lits.end(); ++lit) {
    if (chosen != lits.end() && lit != chosen) add_clause(std::array{~*lit});
    if (chosen == lits.end() && is_open(*lit)) open.push_back(*lit);
  }
  if (open.size() == 2) add_clause(std::array{~open[0], ~open[1]});
  if (open.size() > 2) clauses_.add_at_most_one(*this, open);
}

int Solver::add_propagator(std::unique_ptr<Propagator> propagator, Cost cost, std::size_t bytes) {
  const int id = propagator->id_ = static_cast<int>(propagators_.size());
  propagators_.push_back(std::move(propagator));
  slacks_.emplace_back();
  schedules_.push_back({cost, false});
  constraint_bytes_ += bytes + 64;
  enqueue(id);
  return id;
}

Solver::Listeners& Solver::listeners(View view) {
  if (!listeners_[view]) {
    listeners_[view] = std::make_unique<Listeners>();
    constraint_bytes_ += 2 * sizeof(Listeners);
  }
  return *listeners_[view];
}

void Solver::add_edge(View from, const Edge& edge) {
  listeners(from).edges.push_back(edge);
  constraint_bytes_ += 2 * sizeof(Edge);
}

void Solver::wake_on(View view, int propagator) {
  if (is_fixed(view)) return;
  listeners(view).wakes.push_back(propagator);
  constraint_bytes_ += 2 * sizeof(int);
}

void Solver::count_on(View view, int propagator, Value weight) {
  listeners(view).counters.push_back({weight, propagator});
  constraint_bytes_ += 2 * sizeof(Counter);
}

inline void Solver::enqueue(int propagator) {
  Schedule& schedule = schedules_[propagator];
  if (!std::exchange(schedule.queued, true))
    queues_[static_cast<int>(schedule.cost)].waiting.push_back(propagator);
}

// Returns -1 when none is waiting.
inline int Solver::dequeue() {
  for (Queue& queue : queues_) {
    if (queue.next == queue.waiting.size()) continue;
    const int propagator = queue.waiting[queue.next++];
    // A queue that never runs dry must not grow for ever.
    if (queue.next == queue.waiting.size() || queue.next > 2 * propagators_.size()) {
      queue.waiting.erase(queue.waiting.begin(),
                          queue.waiting.begin() + static_cast<std::ptrdiff_t>(queue.next));
      queue.next = 0;
    }
    schedules_[propagator].queued = false;
    return propagator;
  }
  return -1;
}

inline bool Solver::follow_edges(View from, const std::vector<Edge>& edges) {
  work_ += edges.size();
  const Value start = min(from);
  for (const Edge& edge : edges) {
    const Value earliest = start + edge.gap;
    if (earliest <= min(edge.to)) continue;
    if (is_true(edge.condition)) {
      if (!set({edge.to, earliest}, {edge.source})) return false;
    } else if (earliest > max(edge.to) && !is_false(edge.condition)) {
      push(~edge.condition, {edge.source, edge_condition});
    }
  }
  return true;
}

inline bool Solver::announce(View view, Value before, Value after) {
  const Listeners* listeners = listeners_[view].get();
  if (listeners == nullptr) return clauses_.propagate(*this, view, before, after);
  // Counters come first: `backtrack` undoes them for every event announced, even one that ended in conflict.
  for (const Counter& counter : listeners->counters) {
    Slack& slack = slacks_[counter.propagator];
    slack.left -= counter.weight * (after - before);
    if (slack.left < slack.reach) enqueue(counter.propagator);
  }
  for (const int propagator : listeners->wakes) enqueue(propagator);
  work_ += 2 * listeners->counters.size() + listeners->wakes.size();
  // If the view has risen again, its later event follows the edges.
  return clauses_.propagate(*this, view, before, after) &&
         (min(view) != after || follow_edges(view, listeners->edges));
}

Solver::State Solver::propagate() {
  constexpr std::uint64_t work_between_pauses = 200'000;
  const std::uint64_t pause = work() + work_between_pauses;
  State state = refuted_ ? State::conflict : State::busy;
  while (state == State::busy && work() < pause) {
    work_ += 8;
    if (announced_ < events_.size()) {
      const Event& event = events_[announced_++];
      ++propagations_;
      if (!announce(event.view, event.before, event.after)) state = State::conflict;
    } else if (const int propagator = dequeue(); propagator < 0) {
      state = State::stable;
    } else if (!propagators_[propagator]->propagate(*this)) {
      state = State::conflict;
    }
  }
  if (state == State::busy && !rule_out_cycle()) state = State::conflict;
  if (level() == 0) {
    refuted_ = state == State::conflict;
    forget_root_events();
  }
  return state;
}

// x < y < x moves bounds one step a round, across the whole domain. So after long propagation, the latest
// event is traced back through shifts. Each set its view to at most the gap above the bound that its source
// had by then. If that leads to an earlier, and so lower, bound of a view already met, the gaps on the way
// add up to more than zero, and their conditions cannot all hold. False on such a conflict.
bool Solver::rule_out_cycle() {
  std::unordered_map<View, std::size_t> met;
  std::vector<Lit> conditions;
  for (int event = static_cast<int>(events_.size()) - 1; event >= 0 && events_[event].reason.source >= 0;) {
    const Event& current = events_[event];
    const auto [place, is_new] = met.try_emplace(current.view, conditions.size());
    if (!is_new) return fail(std::span(conditions).subspan(place->second));
    const std::optional<View> from = propagators_[current.reason.source]->shift(*this, event, conditions);
    if (!from) break;
    event = latest_before(*from, event);
  }
  return true;
}

// What holds at the root is never explained, nor undone.
void Solver::forget_root_events() {
  for (Event& event : events_) latest_[event.view] = event.previous = -1;
  events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(announced_));
  announced_ = 0;
  store_.clear();
}

void Solver::backtrack(int level) {
  if (level >= this->level()) return;
  const std::size_t kept = levels_[level].events;
  for (std::size_t index = events_.size(); index-- > kept;) {
    const Event& event = events_[index];
    min_[event.view] = event.before;
    latest_[event.view] = event.previous;
    if (phase_[event.view] < event.after) {
      phase_[event.view] = event.after;
      phase_[opposite(event.view)] = -event.after;
    }
    if (const Listeners* listeners = listeners_[event.view].get();
        listeners != nullptr && index < announced_) {
      for (const Counter& counter : listeners->counters)
        slacks_[counter.propagator].left += counter.weight * (event.after - event.before);
    }
  }
  events_.resize(kept);
  store_.resize(levels_[level].stored);
  levels_.resize(level);
  announced_ = kept;
  while (dequeue() >= 0) {
  }
}

void Solver::explain(const Reason& reason, int when, Lit lit, std::vector<Lit>& causes) {
  if (reason.source >= 0) {
    propagators_[reason.source]->explain(*this, lit, reason, when, causes);
  } else if (reason.source == Reason::literal) {
    causes.push_back({reason.index, reason.value});
  } else if (reason.source == Reason::clause) {
    for (const Lit other : clauses_.literals(reason.index)) {
      if (other.view != lit.view) causes.push_back(~other);
    }
  } else if (reason.source == Reason::stored) {
    causes.insert(causes.end(), store_.begin() + reason.index, store_.begin() + reason.index + reason.value);
  }
}

Reason Solver::explain_conflict(std::vector<Lit>& causes) {
  // A propagator may find weaker causes for a weaker literal, so it is asked for the least that clashes.
  const Lit lit = refused_reason_.source >= 0 ? Lit{refused_.view, max(refused_.view) + 1} : refused_;
  explain(refused_reason_, static_cast<int>(events_.size()), lit, causes);
  causes.push_back(~lit);
  return refused_reason_;
}

bool Solver::invariants_hold() const {
  std::vector<Value> bounds = root_min_;
  std::vector<int> latest(bounds.size(), -1);
  int highest = 0;
  for (int index = 0; index < static_cast<int>(events_.size()); ++index) {
    const Event& event = events_[index];
    if (event.level < highest || event.level > level() || event.after <= event.before) return false;
    highest = event.level;
    if (std::exchange(bounds[event.view], event.after) != event.before ||
        std::exchange(latest[event.view], index) != event.previous)
      return false;
  }
  return bounds == min_ && latest == latest_ && announced_ == events_.size() && clauses_.watches_hold(*this);
}

std::size_t Solver::bytes() const {
  constexpr std::size_t view_bytes = 3 * sizeof(Value) + sizeof(int) + sizeof(void*);
  return min_.capacity() * view_bytes + events_.capacity() * sizeof(Event) + store_.capacity() * sizeof(Lit) +
         levels_.capacity() * sizeof(Level) + clauses_.bytes() + constraint_bytes_;
}

}  // namespace brood::cp
