// Builds a problem in a solver. It adds what bounds alone cannot say: holes in domains, and a Boolean for
// `x = v`, made only for the values that some constraint asks about.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/core/limits.hpp"
#include "engine/cp/solver.hpp"

namespace brood::cp {

// The model is past one of the solver's stated limits.
class TooLarge : public std::runtime_error {
 public:
  template <class... Parts>
  explicit TooLarge(const Parts&... parts) : std::runtime_error(concat(parts...)) {}
};

// A value, and the literal that says a term takes it.
struct ValueLiteral {
  Value value;
  Lit lit;
};

// Any call may throw Stopped. The bounds that it reports are those known so far, without propagation.
class Encoder {
 public:
  Encoder(Solver& solver, LimitGuard& limits) : solver_(solver), limits_(limits) {}

  Solver& solver() { return solver_; }
  Value min(Term term) const { return solver_.min(term); }
  Value max(Term term) const { return solver_.max(term); }
  bool is_fixed(Term term) const { return solver_.is_fixed(term); }

  // The bounds are clamped to the solver's range.
  Term new_int(Wide min, Wide max);
  Lit new_bool() { return at_least(new_int(0, 1), 1); }

  // 1 if `lit` is true, and otherwise 0.
  Term as_int(Lit lit);

  // `ranges` ascend, with gaps between them.
  void restrict(Term term, const std::vector<Range>& ranges);
  void restrict(Term term, Wide min, Wide max);
  void restrict_to_values(Term term, std::vector<Value> values);

  std::vector<Range> domain(Term term) const;
  bool contains(Term term, Wide value) const;
  std::uint64_t size(Term term) const;

  Lit equals(Term term, Wide value);
  // Makes `lit` say that the term has that value, without a new Boolean where that can be avoided.
  void share_equals(Term term, Wide value, Lit lit);
  // The Boolean made for that value, if there is one. Unlike the rest, this may be called during search.
  std::optional<Lit> find_equals(Term term, Value value) const;
  // Every value of the domain, ascending. Throws TooLarge for a domain too wide to list.
  std::vector<ValueLiteral> value_literals(Term term);
  // Makes the literals of `value_literals`, at no cost if that has been done.
  void encode(Term term);
  // Those values whose literals have been made so far, ascending.
  std::vector<ValueLiteral> known_value_literals(Term term) const;

  void clause(std::span<const Lit> lits);
  void clause(std::initializer_list<Lit> lits) { clause(std::span(lits.begin(), lits.size())); }
  void equivalent(Lit a, Lit b);
  void at_most_one(std::span<const Lit> lits) { solver_.add_at_most_one(lits); }

  // Adds a propagator that runs whenever the lower bound of one of `watched` rises, and that holds a
  // few words for each of them and `extra_bytes`. Returns its id.
  int add(std::unique_ptr<Propagator> propagator, Cost cost, std::span<const View> watched,
          std::size_t extra_bytes = 0);

  // Call for each small piece of work that adds nothing to the solver, so that limits are kept.
  void tick();
  // Call before allocating this much outside the solver.
  void hold(std::size_t more_bytes) {
    encoding_bytes_ += more_bytes;
    limits_.check(bytes());
  }
  std::size_t bytes() const { return solver_.bytes() + encoding_bytes_; }

 private:
  // In the variable's own values, not a term's.
  struct Encoding {
    std::vector<Range> ranges;  // Empty without holes.
    std::map<Value, Lit> equals;
    bool complete = false;
  };

  const Encoding* find_encoding(Term term) const;
  Encoding& encoding(Term term);
  void link_equals(Term term, Wide value, Lit lit);

  Solver& solver_;
  LimitGuard& limits_;
  std::vector<std::unique_ptr<Encoding>> encodings_;  // By variable.
  std::map<std::pair<View, Value>, Term> indicators_;
  std::size_t encoding_bytes_ = 0;
  std::uint64_t ticks_ = 0;
};

// The views to watch for any change to a bound of `terms`.
std::vector<View> both_bounds(std::span<const Term> terms);

}  // namespace brood::cp
