// The current bounds, and the history that led to them: each tightening is an event with a reason.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/cp/literal.hpp"

namespace brood::cp {

struct Reason {
  // A source from 0 up is a propagator, which is asked to explain only if a conflict needs it. `index` and
  // `value` are then its own notes.
  static constexpr int decision = -1;
  static constexpr int literal = -2;  // Lit{index, value} implied it.
  static constexpr int clause = -3;   // The clause at `index`.
  static constexpr int stored = -4;   // The `value` literals from `index` of the trail's store.

  int source = decision;
  int index = 0;
  Value value = 0;

  static constexpr Reason from(Lit cause) { return {literal, cause.view, cause.bound}; }
};

struct Event {
  Value before;
  Value after;
  Reason reason;
  View view;
  int previous;  // The view's event before this one, or -1.
  int level;
};

class Trail {
 public:
  Value min(View view) const { return min_[view]; }
  Value max(View view) const { return -min_[opposite(view)]; }
  Value min(Term term) const { return min(term.view) + term.offset; }
  Value max(Term term) const { return max(term.view) + term.offset; }
  bool is_fixed(View view) const { return min(view) == max(view); }
  bool is_fixed(Term term) const { return is_fixed(term.view); }
  // Only the width of a Value bounds it from above, which is no ground to prune anything.
  bool is_unbounded(Term term) const { return max(term.view) == max_value && !is_fixed(term); }
  Value root_min(View view) const { return root_min_[view]; }
  Value root_max(View view) const { return -root_min_[opposite(view)]; }

  bool is_true(Lit lit) const { return min_[lit.view] >= lit.bound; }
  bool is_false(Lit lit) const { return max(lit.view) < lit.bound; }
  bool is_open(Lit lit) const { return !is_true(lit) && !is_false(lit); }

  // The strongest literals that hold now.
  Lit min_lit(Term term) const { return {term.view, min(term.view)}; }
  Lit max_lit(Term term) const { return min_lit(-term); }

  int variable_count() const { return static_cast<int>(min_.size() / 2); }
  int level() const { return static_cast<int>(levels_.size()); }
  const std::vector<Event>& events() const { return events_; }

  // The decision that opened `level`, from 1.
  Lit decision(int level) const { return levels_[level - 1].decision; }

  // The value nearest to the last that the view could take.
  Value phase(View view) const { return phase_[view]; }

  // The event that made a true literal true; -1 if it holds at the root.
  int event_of(Lit lit) const {
    assert(is_true(lit));
    if (root_min_[lit.view] >= lit.bound) return -1;
    int event = latest_[lit.view];
    while (events_[event].before >= lit.bound) event = events_[event].previous;
    return event;
  }

  // The view's lower bound just before event `when`.
  Value min_before(View view, int when) const {
    Value bound = min_[view];
    for (int event = latest_[view]; event >= when; event = events_[event].previous)
      bound = events_[event].before;
    return bound;
  }

  // The view's last event before event `when`, or -1.
  int latest_before(View view, int when) const {
    int event = latest_[view];
    while (event >= when) event = events_[event].previous;
    return event;
  }

  // What every explanation of event `when` must satisfy.
  bool all_true_before(std::span<const Lit> causes, int when) const {
    return std::ranges::all_of(causes, [&](Lit cause) { return is_true(cause) && event_of(cause) < when; });
  }

  // Makes `lit` true. Returns false, and keeps the conflict for analysis, if it is false.
  [[nodiscard]] bool set(Lit lit, Reason reason) {
    if (is_true(lit)) return true;
    if (is_false(lit)) return refuse(lit, reason);
    push(lit, reason);
    return true;
  }

  // A reason for any number of events on this level.
  Reason store(std::span<const Lit> causes) {
    assert(all_true_before(causes, static_cast<int>(events_.size())));
    const Reason reason{Reason::stored, static_cast<int>(store_.size()), static_cast<Value>(causes.size())};
    store_.insert(store_.end(), causes.begin(), causes.end());
    return reason;
  }

  // As `set`, because all of `causes` are true.
  [[nodiscard]] bool imply(Lit lit, std::span<const Lit> causes) {
    if (is_true(lit)) return true;
    return set(lit, store(causes));
  }
  [[nodiscard]] bool imply(Lit lit, std::initializer_list<Lit> causes) {
    return imply(lit, std::span(causes.begin(), causes.size()));
  }
  [[nodiscard]] bool fail(std::span<const Lit> causes) { return imply(never, causes); }

  // Opens a level. `lit` must not be false.
  void decide(Lit lit) {
    assert(!is_false(lit));
    levels_.push_back({lit, static_cast<int>(events_.size()), static_cast<int>(store_.size())});
    if (!is_true(lit)) push(lit, {});
  }

  // Some variable without a bound was needed beyond 64 bits, so what the search refuted is not proven.
  bool overflowed() const { return overflowed_; }

 protected:
  struct Level {
    Lit decision;
    int events;
    int stored;
  };

  void push(Lit lit, Reason reason) {
    assert(is_open(lit));
    events_.push_back({min_[lit.view], lit.bound, reason, lit.view, latest_[lit.view], level()});
    latest_[lit.view] = static_cast<int>(events_.size()) - 1;
    min_[lit.view] = lit.bound;
    if (levels_.empty()) root_min_[lit.view] = lit.bound;
  }

  void note_overflow(Lit impossible) {
    overflowed_ |= impossible.bound > max_value && root_max(impossible.view) == max_value;
  }

  bool refuse(Lit lit, Reason reason) {
    note_overflow(lit);
    refused_ = lit;
    refused_reason_ = reason;
    return false;
  }

  std::vector<Value> min_;
  std::vector<Value> root_min_;
  std::vector<Value> phase_;
  std::vector<int> latest_;
  std::vector<Event> events_;
  std::vector<Level> levels_;
  std::vector<Lit> store_;
  Lit refused_ = never;
  Reason refused_reason_;
  bool overflowed_ = false;
};

}  // namespace brood::cp
