// No two terms are equal. Where the domains can be listed, at most one term takes each value, and in a
// permutation at least one does. Hall intervals add what values alone cannot see (Puget, 1998): k terms that
// lie within k values use them all up. Their explanations follow Downing, Feydy and Stuckey (2012).
#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "engine/cp/constraints.hpp"
#include "engine/cp/constraints/backoff.hpp"

namespace brood::cp {
namespace {

class HallIntervals final : public Propagator {
 public:
  HallIntervals(Terms terms, bool redundant) : redundant_(redundant) {
    for (const Term term : terms) {
      rising_.push_back({term, 0, 0});
      falling_.push_back({-term, 0, 0});
    }
  }

  bool propagate(Solver& solver) override {
    const auto rule = [&] { return raise(solver, rising_) && raise(solver, falling_); };
    return redundant_ ? backoff_.run(solver, rule) : rule();
  }

 private:
  struct Span {
    Term term;
    Value min;
    Value max;
  };
  // A run of consecutive values that have been handed out.
  struct Block {
    Value first;
    Value last;
  };

  // Hands each term, by rising maximum, the least free value from its minimum. All the terms in a block have
  // their minimum inside it, so a block that ends at the current maximum is a Hall interval.
  bool raise(Solver& solver, std::vector<Span>& spans) {
    for (Span& span : spans) span = {span.term, solver.min(span.term), solver.max(span.term)};
    std::ranges::sort(spans, {}, &Span::max);
    solver.spend(16 * spans.size());
    blocks_.clear();
    halls_.clear();
    for (std::size_t index = 0; index < spans.size(); ++index) {
      const Span& span = spans[index];
      const auto hall = std::ranges::lower_bound(halls_, span.min, {}, &Block::last);
      if (hall != halls_.end() && hall->first <= span.min) {
        causes_.assign(1, at_least(span.term, hall->first));
        for (const Span& inside : std::span(spans).first(index)) {
          if (inside.min >= hall->first && inside.max <= hall->last)
            causes_.insert(causes_.end(),
                           {at_least(inside.term, hall->first), at_most(inside.term, hall->last)});
        }
        solver.spend(index);
        if (!solver.imply(at_least(span.term, Wide{hall->last} + 1), causes_)) return false;
      }
      if (const Block block = hand_out(span.min); block.last == span.max) {
        while (!halls_.empty() && halls_.back().first >= block.first) halls_.pop_back();
        halls_.push_back(block);
      }
    }
    return true;
  }

  Block hand_out(Value min) {
    auto block = std::ranges::lower_bound(blocks_, min - 1, {}, &Block::last);
    if (block != blocks_.end() && block->first <= min) {
      ++block->last;
    } else {
      block = blocks_.insert(block, {min, min});
    }
    if (const auto after = block + 1; after != blocks_.end() && after->first == block->last + 1) {
      block->last = after->last;
      blocks_.erase(after);
    }
    return *block;
  }

  bool redundant_;
  Backoff backoff_;
  std::vector<Span> rising_;
  std::vector<Span> falling_;
  std::vector<Block> blocks_;
  std::vector<Block> halls_;
  std::vector<Lit> causes_;
};

void post_value_groups(Encoder& encoder, Terms terms) {
  std::vector<ValueLiteral> all;
  for (const Term term : terms) std::ranges::copy(encoder.value_literals(term), std::back_inserter(all));
  std::ranges::sort(all, {}, &ValueLiteral::value);
  std::vector<std::vector<Lit>> groups;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i == 0 || all[i].value != all[i - 1].value) groups.emplace_back();
    groups.back().push_back(all[i].lit);
  }
  for (const std::vector<Lit>& group : groups) {
    encoder.at_most_one(group);
    if (groups.size() == terms.size()) encoder.clause(group);
  }
}

}  // namespace

void post_all_different(Encoder& encoder, Terms terms) {
  constexpr std::uint64_t most_values = 2048;
  constexpr std::uint64_t most_literals = 1 << 20;
  if (terms.size() < 2) return;
  if (terms.size() == 2) return post_not_equal(encoder, always, terms[0], terms[1]);
  std::vector<std::pair<View, Value>> sorted;
  std::uint64_t widest = 0;
  for (const Term term : terms) {
    sorted.emplace_back(term.view, term.offset);
    widest = std::max(widest, encoder.size(term));
  }
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) return encoder.clause({});
  const bool listed = widest <= most_values && widest * terms.size() <= most_literals;
  if (listed) post_value_groups(encoder, terms);
  encoder.add(std::make_unique<HallIntervals>(terms, listed), Cost::costly, both_bounds(terms));
}

}  // namespace brood::cp
