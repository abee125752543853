// The solver's tuning constants. They change how soon an answer comes, never whether it is right. Their names
// and defaults are not stable between releases. Tests shrink them, so that small models meet every technique.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace brood::cp {

// A subsolver's claim on a thread's time, in proportion to the others'. Where several threads search, the
// even and the odd ones lean different ways.
struct Share {
  double alone;
  double even;
  double odd;
};

// Each row is a type, a name, the least and the greatest value, a meaning, and the default. Work is counted
// in the solver's own units, each a few nanoseconds.
// clang-format off
#define BROOD_PARAMETERS(ROW) \
  ROW(std::uint64_t, turn, 1, 1e12, "The least work for which a subsolver runs", 200'000) \
  ROW(std::uint64_t, longest_turn, 1, 1e4, "Turns grow to this many times the least", 40) \
  ROW(double, gain_discount, 1, 1e3, "A turn that gains is charged this many times less", 4) \
  ROW(Share, activity_share, 0, 1e6, "Search on the literals of recent conflicts", {10, 10, 4}) \
  ROW(Share, annotated_share, 0, 1e6, "Search in the model's order, with learning", {3, 0.5, 4}) \
  ROW(Share, plain_share, 0, 1e6, "Search in the model's order, without learning", {1, 0.2, 2}) \
  ROW(Share, contrary_share, 0, 1e6, "Search with the opposite values, until a solution", {1.5, 0.5, 3}) \
  ROW(Share, objective_probing_share, 0, 1e6, "Search under a guess at the objective", {2, 1, 3}) \
  ROW(Share, assumption_lns_share, 0, 1e6, "Search that assumes most of the incumbent", {2, 0.5, 4}) \
  ROW(Share, submodel_lns_share, 0, 1e6, "Neighbourhoods of the incumbent, presolved and solved apart", {4, 1, 8}) \
  ROW(Share, local_search_share, 0, 1e6, "Local search on violated rows, until a solution", {4, 1, 6}) \
  ROW(Share, probing_share, 0, 1e6, "Trying each Boolean both ways at the root", {1, 0.5, 1.5}) \
  ROW(Share, core_share, 0, 1e6, "Core-guided search, while its bound is the best", {12, 2, 20}) \
  ROW(Share, cutting_planes_share, 0, 1e6, "The root's relaxation and its cuts, where they pay", {150, 200, 100}) \
  ROW(Share, branch_and_bound_share, 0, 1e6, "Branch and bound on the relaxation, where it pays", {150, 300, 80}) \
  ROW(Share, diving_share, 0, 1e6, "Diving on the relaxation, where it pays", {12, 6, 15}) \
  ROW(std::uint64_t, head_start, 0, 1e12, "Work for search alone, before the model is probed or relaxed", 1'000'000) \
  ROW(std::uint64_t, lp_terms, 0, 1e9, "The most terms in the rows of the relaxation", 1'000'000) \
  ROW(std::uint64_t, lp_row_patience, 1, 1e6, "Solves for which a slack row stays in the simplex", 30) \
  ROW(std::uint64_t, lp_reason_size, 0, 1e6, "The relaxation's conflicts are learnt up to this size", 8) \
  ROW(std::uint64_t, cut_rounds, 0, 1000, "The most rounds of cuts at the root", 40) \
  ROW(std::uint64_t, cut_families, 0, 63, "Add 1 cover, 2 clique, 4 rounding, 8 Gomory, 16 zero-half, 32 subtour", 63) \
  ROW(std::uint64_t, reliability, 0, 100, "Trials after which a pseudo-cost is trusted", 3) \
  ROW(std::uint64_t, open_nodes, 1, 1e9, "Past this many open nodes, branch and bound goes depth first", 300'000) \
  ROW(std::uint64_t, presolve_rules, 0, 127, "Add 1 equal variables, 2 tightening, 4 substitution, 8 redundant rows, 16 cliques, 32 dual fixing, 64 dominated columns", 127) \
  ROW(std::uint64_t, learnt_clauses, 1, 1e9, "The learnt clauses kept before the first deletion", 2000) \
  ROW(std::uint64_t, restart_conflicts, 1, 1e9, "The fewest conflicts between restarts", 50) \
  ROW(double, restart_margin, 0, 10, "Restart when recent glue is this many times the usual", 1.1) \
  ROW(double, activity_decay, 0.5, 1, "The share of its activity that a literal keeps at a conflict", 0.95) \
  ROW(std::uint64_t, shared_glue, 0, 100, "Threads share clauses of at most this glue, or this size", 3) \
  ROW(std::uint64_t, shared_size, 0, 1000, "Threads share no longer clause", 12) \
  ROW(std::uint64_t, enumeration_patience, 0, 1e12, "Conflicts without a solution before enumeration learns", 1000)
// clang-format on

struct Parameters {
#define BROOD_PARAMETER_FIELD(type, name, least, most, meaning, ...) type name = __VA_ARGS__;
  BROOD_PARAMETERS(BROOD_PARAMETER_FIELD)
#undef BROOD_PARAMETER_FIELD

  // Takes NAME=VALUE. A share is one number, or three with commas between. Throws FatalError.
  void set(std::string_view setting);

  // A line for each parameter, with its value, range and meaning.
  std::string describe() const;
};

}  // namespace brood::cp
