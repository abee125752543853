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
