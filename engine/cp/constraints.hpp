// The constraints that a model can hold. Each chooses between clauses and a propagator by the size of its
// domains. Terms may be constant or repeated. Any may throw TooLarge.
#pragma once

#include <span>
#include <vector>

#include "engine/cp/encoder.hpp"

namespace brood::cp {

using Terms = std::span<const Term>;

// Literals that are true exactly when any, all, or one of two of their inputs are.
Lit any_of(Encoder& encoder, std::vector<Lit> lits);
Lit all_of(Encoder& encoder, std::vector<Lit> lits);
Lit differs(Encoder& encoder, Lit a, Lit b);

struct Summand {
  Value weight;
  Term term;
};
using Sum = std::vector<Summand>;

// If `condition` holds, so does the relation.
void post_sum_at_most(Encoder& encoder, Lit condition, const Sum& sum, Wide bound);
void post_sum_at_least(Encoder& encoder, Lit condition, Sum sum, Wide bound);
void post_sum_equal(Encoder& encoder, Lit condition, const Sum& sum, Wide total);
void post_sum_not_equal(Encoder& encoder, Lit condition, const Sum& sum, Wide total);
void post_precedence(Encoder& encoder, Lit condition, Term before, Wide gap,
                     Term after);  // before + gap <= after
void post_equal(Encoder& encoder, Lit condition, Term a, Term b);
void post_not_equal(Encoder& encoder, Lit condition, Term a, Term b);

// As post_sum_equal, but it also removes inner values, where the sum is small enough to tabulate.
void post_sum_equal_on_domains(Encoder& encoder, const Sum& sum, Wide total);

void post_maximum(Encoder& encoder, Terms terms, Term maximum);
void post_minimum(Encoder& encoder, Terms terms, Term minimum);
void post_absolute(Encoder& encoder, Term term, Term absolute);
void post_product(Encoder& encoder, Term a, Term b, Term product);
// Both truncate towards zero, and the divisor is not zero.
void post_quotient(Encoder& encoder, Term dividend, Term divisor, Term quotient);
void post_remainder(Encoder& encoder, Term dividend, Term divisor, Term remainder);
// A negative exponent gives 1 div base^-exponent.
void post_power(Encoder& encoder, Term base, Term exponent, Term power);

// Positions in arrays start from 1, or from `first`.
void post_element(Encoder& encoder, Term index, Terms array, Term result);
void post_inverse(Encoder& encoder, Terms forward, Value forward_first, Terms backward, Value backward_first);
// If `optional`, a node may be left out, by being its own successor.
void post_circuit(Encoder& encoder, Terms successors, Value first, bool optional);

void post_all_different(Encoder& encoder, Terms terms);
void post_count(Encoder& encoder, Terms terms, Term value, Term count);
void post_cardinality(Encoder& encoder, Terms terms, std::span<const Value> values, Terms counts);
void post_lexicographic(Encoder& encoder, Terms lower, Terms higher, bool strict);

// Bins count from `first`. Weights are not negative.
void post_bin_packing(Encoder& encoder, Terms loads, Terms bins, std::span<const Value> weights, Value first);
// The counts and both totals are not negative.
void post_knapsack(Encoder& encoder, std::span<const Value> weights, std::span<const Value> profits,
                   Terms counts, Term total_weight, Term total_profit);

// `rows` holds the allowed tuples one after the other. There is at least one term.
void post_table(Encoder& encoder, Terms terms, std::span<const Value> rows);

// States and symbols count from 1, and state 0 rejects.
struct Automaton {
  int symbols;
  std::vector<int> next;  // A row for each state, a column for each symbol.
  int start;
  std::vector<bool> accepts;  // By state.
};
void post_regular(Encoder& encoder, Terms word, const Automaton& automaton);

// Durations, demands and the capacity are not negative.
void post_cumulative(Encoder& encoder, Terms starts, Terms durations, Terms demands, Term capacity);
// Unless `strict`, a task of no duration may fall inside another, and a flat rectangle may lie anywhere.
void post_disjunctive(Encoder& encoder, Terms starts, Terms durations, bool strict);
void post_no_overlap(Encoder& encoder, Terms x, Terms y, Terms widths, Terms heights, bool strict);

}  // namespace brood::cp
