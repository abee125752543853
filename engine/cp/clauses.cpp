#include "engine/cp/clauses.hpp"

#include <algorithm>
#include <utility>

namespace brood::cp {

inline void Clauses::watch(const Trail& trail, Lit trigger, Lit blocker, int clause) {
  const Watches& watches = watches_[trigger.view];
  std::vector<Watch>* list = watches.lists ? &watches.lists[watches.buckets.of(trigger.bound)] : nullptr;
  if (list == nullptr || list->size() == list->capacity()) [[unlikely]]
    list = &make_room(trail, trigger);
  list->push_back({trigger.bound, blocker, clause});
}

std::vector<Clauses::Watch>& Clauses::make_room(const Trail& trail, Lit trigger) {
  Watches& watches = watches_[trigger.view];
  if (!watches.lists) {
    watches.buckets = Buckets(trail.root_min(trigger.view), trail.root_max(trigger.view));
    watches.lists = std::make_unique<std::vector<Watch>[]>(watches.buckets.count());
    watch_bytes_ += (watches.buckets.count() + 1) * sizeof(std::vector<Watch>);
  }
  std::vector<Watch>& list = watches.lists[watches.buckets.of(trigger.bound)];
  const std::size_t more = std::max<std::size_t>(list.size(), 2);
  list.reserve(list.size() + more);
  watch_bytes_ += more * sizeof(Watch);
  return list;
}

Reason Clauses::add(const Trail& trail, std::span<const Lit> lits, int glue) {
  const int clause = lits.size() == 2 ? binary : static_cast<int>(arena_.size());
  watch(trail, ~lits[0], lits[1], clause);
  watch(trail, ~lits[1], lits[0], clause);
  if (clause == binary) return Reason::from(~lits[1]);
  if (glue != permanent && learnt_count_++ == 0) first_learnt_ = clause;
  arena_.emplace_back();
  set_header(clause, {static_cast<int>(lits.size()), glue, glue == permanent ? 0 : ++uses_});
  arena_.insert(arena_.end(), lits.begin(), lits.end());
  return {Reason::clause, clause};
}

void Clauses::add_at_most_one(const Trail& trail, std::span<const Lit> lits) {
  const int group = static_cast<int>(groups_.size());
  const int size = static_cast<int>(lits.size());
  for (int position = 0; position < size; ++position) {
    groups_.push_back(~lits[position]);
    watch(trail, lits[position], {position, size}, -2 - group);
  }
}

bool Clauses::exclude_others(Trail& trail, const Watch& watch, View view) {
  const Lit* excluded = &groups_[-2 - watch.clause];
  const Reason reason = Reason::from({view, watch.threshold});
  const Lit place = watch.blocker;
  work_ += place.bound / 2;
  for (int position = 0; position < place.bound; ++position) {
    if (position != place.view && !trail.set(excluded[position], reason)) return false;
  }
  return true;
}

inline bool Clauses::visit(Trail& trail, std::vector<Watch>& list, View view, Value before, Value after) {
  // No clause has two literals on one view, so a watch that moves never lands in this list.
  Watch* kept = list.data();
  const Watch* next = kept;
  const Watch* const end = next + list.size();
  work_ += list.size();
  bool consistent = true;
  while (next != end && consistent) {
    const Watch current = *kept++ = *next++;
    if (current.threshold <= before || current.threshold > after) continue;
    if (current.clause < binary) {
      consistent = exclude_others(trail, current, view);
      continue;
    }
    if (trail.is_true(current.blocker)) continue;
    if (current.clause == binary) {
      consistent = trail.set(current.blocker, Reason::from({view, current.threshold}));
      continue;
    }
    Lit* const lits = &arena_[current.clause + 1];
    if (lits[0].view == opposite(view)) std::swap(lits[0], lits[1]);
    kept[-1].blocker = lits[0];
    if (trail.is_true(lits[0])) continue;
    Lit* const last = lits + header(current.clause).size;
    Lit* other = lits + 2;
    while (other != last && trail.is_false(*other)) ++other;
    work_ += 4 + (other - lits) / 2;
    if (other == last) {
      consistent = trail.set(lits[0], {Reason::clause, current.clause});
    } else {
      std::swap(lits[1], *other);
      watch(trail, ~lits[1], lits[0], current.clause);
      --kept;
    }
  }
  if (kept != next) list.erase(list.begin() + (kept - list.data()), list.begin() + (next - list.data()));
  return consistent;
}

bool Clauses::propagate(Trail& trail, View view, Value before, Value after) {
  const Watches& watches = watches_[view];
  if (!watches.lists) return true;
  const int last = watches.buckets.of(after);
  for (int bucket = watches.buckets.of(before + 1); bucket <= last; ++bucket) {
    if (!visit(trail, watches.lists[bucket], view, before, after)) return false;
  }
  return true;
}

void Clauses::touch(int clause) {
  if (const Header used = header(clause); used.glue != permanent)
    set_header(clause, {used.size, used.glue, ++uses_});
}

void Clauses::unwatch_from(int first) {
  for (Watches& watches : watches_) {
    for (int bucket = 0; watches.lists && bucket < watches.buckets.count(); ++bucket) {
      std::vector<Watch>& list = watches.lists[bucket];
      std::erase_if(list, [&](const Watch& watch) { return watch.clause >= first; });
      // Watches wander, and would in time leave every list as large as it ever was.
      if (list.capacity() > 16 + 4 * list.size()) {
        watch_bytes_ -= (list.capacity() - list.size()) * sizeof(Watch);
        list.shrink_to_fit();
      }
    }
  }
}

// A clause ages more slowly the fewer levels it spans (Audemard and Simon, 2009).
std::uint64_t Clauses::staleness(Header learnt) const {
  const std::uint64_t age = uses_ - learnt.last_used;
  return learnt.glue <= 2 ? age / 8 : age * (std::min(learnt.glue, 8) - 2);
}

void Clauses::reduce(const Trail& trail) {
  if (learnt_count_ == 0) return;
  unwatch_from(first_learnt_);
  std::vector<std::uint64_t> ages;
  for (int clause = first_learnt_; clause < arena_end(); clause = next_clause(clause)) {
    if (header(clause).glue != permanent) ages.push_back(staleness(header(clause)));
  }
  const auto middle = ages.begin() + static_cast<std::ptrdiff_t>(ages.size() / 2);
  std::ranges::nth_element(ages, middle);

  int end = first_learnt_;
  learnt_count_ = 0;
  for (int clause = end, next = 0; clause < arena_end(); clause = next) {
    next = next_clause(clause);
    const Header old = header(clause);
    const std::span<const Lit> lits = literals(clause);
    if ((old.glue != permanent && staleness(old) > *middle) ||
        std::ranges::any_of(lits, [&](Lit lit) { return trail.is_true(lit); }))
      continue;
    // Propagation is complete, so at least two literals are open.
    int size = 0;
    for (const Lit lit : lits) {
      if (!trail.is_false(lit)) arena_[end + ++size] = lit;
    }
    set_header(end, {size, old.glue, old.last_used});
    watch(trail, ~arena_[end + 1], arena_[end + 2], end);
    watch(trail, ~arena_[end + 2], arena_[end + 1], end);
    if (old.glue != permanent && learnt_count_++ == 0) first_learnt_ = end;
    end += size + 1;
  }
  arena_.resize(end);
}

bool Clauses::watches_hold(const Trail& trail) const {
  std::vector<int> watched(arena_.size());
  for (View view = 0; view < static_cast<View>(watches_.size()); ++view) {
    const Watches& watches = watches_[view];
    for (int bucket = 0; watches.lists && bucket < watches.buckets.count(); ++bucket) {
      for (const Watch& watch : watches.lists[bucket]) {
        if (watch.clause < 0) continue;
        const std::span<const Lit> lits = literals(watch.clause);
        const Lit lit = ~Lit{view, watch.threshold};
        if (lit != lits[0] && lit != lits[1]) return false;
        watched[watch.clause] += lit == lits[0] ? 1 : 2;
      }
    }
  }
  for (int clause = 0; clause < arena_end(); clause = next_clause(clause)) {
    const std::span<const Lit> lits = literals(clause);
    if (watched[clause] != 3 || (std::ranges::none_of(lits, [&](Lit lit) { return trail.is_true(lit); }) &&
                                 !(trail.is_open(lits[0]) && trail.is_open(lits[1]))))
      return false;
  }
  return true;
}

std::size_t Clauses::bytes() const {
  return (arena_.capacity() + groups_.capacity()) * sizeof(Lit) + watches_.capacity() * sizeof(Watches) +
         watch_bytes_;
}

}  // namespace brood::cp
