// Clauses over bounds, propagated by two watched literals (Moskewicz et al., 2001), and at-most-one groups.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/cp/buckets.hpp"
#include "engine/cp/trail.hpp"

namespace brood::cp {

class Clauses {
 public:
  // As a glue: the clause does not follow from the others, so it is never deleted. It may come at any time.
  static constexpr int permanent = 0;

  void add_variable() { watches_.resize(watches_.size() + 2); }

  // Two literals or more, on different views; the first two are watched. `glue` is the number of levels that
  // a learnt clause spanned, or `permanent`. Returns the reason to give for lits[0].
  Reason add(const Trail& trail, std::span<const Lit> lits, int glue);

  // All of `lits` must be open.
  void add_at_most_one(const Trail& trail, std::span<const Lit> lits);

  // Acts on `view` having risen from `before` to `after`. False on a conflict.
  bool propagate(Trail& trail, View view, Value before, Value after);

  std::span<const Lit> literals(int clause) const {
    return {&arena_[clause + 1], static_cast<std::size_t>(header(clause).size)};
  }

  // The clause took part in a conflict.
  void touch(int clause);

  std::size_t learnt_count() const { return learnt_count_; }

  // Deletes the less useful half of the learnt clauses. Only at the root, with nothing left to propagate.
  void reduce(const Trail& trail);

  // Each clause of the arena is watched on just its first two literals, and is true or has two open ones.
  bool watches_hold(const Trail& trail) const;

  std::uint64_t work() const { return work_; }
  std::size_t bytes() const;

 private:
  static constexpr int binary = -1;

  // Fires when its view reaches `threshold`.
  struct Watch {
    Value threshold;
    Lit blocker;  // While this is true the clause need not be read. For a group: {own position, size}.
    int clause;   // From 0 a clause in the arena; `binary`; below that, the group at `-2 - clause`.
  };
  struct Watches {
    Buckets buckets;
    std::unique_ptr<std::vector<Watch>[]> lists;  // Made for the first watch.
  };
  // Stands before a clause's literals, in the room of one.
  struct Header {
    int size;
    int glue;
    std::uint32_t last_used;  // Only its distance from `uses_` matters, so it may wrap.
  };

  Header header(int clause) const { return std::bit_cast<Header>(arena_[clause]); }
  void set_header(int clause, Header header) { arena_[clause] = std::bit_cast<Lit>(header); }
  int next_clause(int clause) const { return clause + 1 + header(clause).size; }
  int arena_end() const { return static_cast<int>(arena_.size()); }
  void unwatch_from(int first);
  std::uint64_t staleness(Header learnt) const;

  void watch(const Trail& trail, Lit trigger, Lit blocker, int clause);
  std::vector<Watch>& make_room(const Trail& trail, Lit trigger);
  bool visit(Trail& trail, std::vector<Watch>& list, View view, Value before, Value after);
  bool exclude_others(Trail& trail, const Watch& watch, View view);

  std::vector<Lit> arena_;
  std::vector<Lit> groups_;
  std::vector<Watches> watches_;
  std::size_t learnt_count_ = 0;
  int first_learnt_ = 0;  // The clauses before it are permanent, and stay where they are.
  std::uint32_t uses_ = 0;
  std::uint64_t work_ = 0;
  std::size_t watch_bytes_ = 0;
};

}  // namespace brood::cp
