// Decisions in the order that the model's search annotations ask for.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/cp/cursor.hpp"
#include "engine/cp/encoder.hpp"
#include "engine/cp/goal.hpp"

namespace brood::cp {

class Annotated {
 public:
  // May add literals to the model, so it comes before any propagation.
  Annotated(Encoder& encoder, const std::vector<Branching>& branchings);

  bool empty() const { return entries_.empty(); }

  // None once every annotated variable is fixed. If `contrary`, values are tried from the other end.
  std::optional<Lit> next(Random& random, bool contrary);
  void backtrack(int level) { cursor_.backtrack(level); }

  // The last decision led to a conflict: `dom_w_deg` prefers variables that often do.
  void blame_last() {
    if (last_ != nullptr) ++last_->failures;
  }

 private:
  struct Entry {
    Term term;
    PickVariable variable;
    PickValue value;
    std::size_t group_end;
    std::vector<Range> ranges;          // The domain at the start.
    std::vector<ValueLiteral> choices;  // The values that can be removed from its middle.
    std::uint64_t failures = 1;
  };

  std::uint64_t size(const Entry& entry) const;
  Value nth_value(const Entry& entry, std::uint64_t rank) const;
  Value middle_value(const Entry& entry) const;
  Wide badness(const Entry& entry, Random& random) const;
  Lit take(const Entry& entry, Value value) const;
  Lit decide(const Entry& entry, Random& random) const;

  Solver& solver_;
  std::vector<Entry> entries_;
  Entry* last_ = nullptr;
  Cursor cursor_;
};

}  // namespace brood::cp
