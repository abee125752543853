// The kinds of constraint, and the arguments of each. `checker.cpp` defines what they mean.
#pragma once

#include <cstdint>
#include <string_view>

namespace brood::model {

// Each row is a name, a signature, and whether the constraint can have an enforcement literal. A signature
// has a letter for each argument, and a capital for an array: v is a number, b a Boolean and s a set; i, f
// and c are constants of the same three types. A Boolean may stand for a number, as 0 or 1.
#define BROOD_CONSTRAINT_KINDS(KIND)                                                                 \
  KIND(equal, "vv", true)                                                                            \
  KIND(not_equal, "vv", true)                                                                        \
  KIND(at_most, "vv", true)                                                                          \
  KIND(less, "vv", true)                                                                             \
  KIND(sum_equal, "IVv", true) /* weights, terms, total */                                           \
  KIND(sum_not_equal, "IVv", true)                                                                   \
  KIND(sum_at_most, "IVv", true)                                                                     \
  KIND(all, "B", true)                                                                               \
  KIND(any, "B", true)                                                                               \
  KIND(odd, "B", true)                                                                               \
  KIND(clause, "BB", true) /* one of the first is true, or one of the second false */                \
  KIND(plus, "vvv", false) /* in arithmetic, the result comes last */                                \
  KIND(times, "vvv", false)                                                                          \
  KIND(quotient, "vvv", false)                                                                       \
  KIND(remainder, "vvv", false)                                                                      \
  KIND(power, "vvv", false)                                                                          \
  KIND(absolute, "vv", false)                                                                        \
  KIND(minimum, "vvv", false)                                                                        \
  KIND(maximum, "vvv", false)                                                                        \
  KIND(array_minimum, "vV", false) /* result, array */                                               \
  KIND(array_maximum, "vV", false)                                                                   \
  KIND(element, "vVv", false) /* index from 1, array, result */                                      \
  KIND(member, "vs", true)                                                                           \
  KIND(set_equal, "ss", true)                                                                        \
  KIND(set_not_equal, "ss", true)                                                                    \
  KIND(subset, "ss", true)                                                                           \
  KIND(superset, "ss", true)                                                                         \
  KIND(set_at_most, "ss", true)                                                                      \
  KIND(set_less, "ss", true)                                                                         \
  KIND(cardinality, "sv", false)                                                                     \
  KIND(set_union, "sss", false)                                                                      \
  KIND(set_intersection, "sss", false)                                                               \
  KIND(set_difference, "sss", false)                                                                 \
  KIND(set_symmetric_difference, "sss", false)                                                       \
  KIND(set_element, "vSs", false)                                                                    \
  KIND(all_different, "V", false)                                                                    \
  KIND(table, "VI", false)               /* terms, the rows one after the other */                   \
  KIND(regular, "ViiIic", false)         /* word, states, symbols, transitions, start, accepting */  \
  KIND(cumulative, "VVVv", false)        /* starts, durations, demands, capacity */                  \
  KIND(disjunctive, "VVf", false)        /* starts, durations, strict */                             \
  KIND(circuit, "Vif", false)            /* successors, first node, whether nodes may be left out */ \
  KIND(inverse, "ViVi", false)           /* two arrays, each with its first index */                 \
  KIND(count, "Vvv", false)              /* terms, value, count */                                   \
  KIND(global_cardinality, "VIV", false) /* terms, values, counts */                                 \
  KIND(diffn, "VVVVf", false)            /* x, y, widths, heights, strict */                         \
  KIND(bin_packing, "VVIi", false)       /* loads, bins, weights, first bin */                       \
  KIND(knapsack, "IIVvv", false)         /* weights, profits, counts, total weight, total profit */  \
  KIND(lexicographic, "VVf", false)      /* lower, higher, strict */

#define BROOD_KIND_NAME(name, signature, enforceable) name,
enum class Kind : std::uint8_t { BROOD_CONSTRAINT_KINDS(BROOD_KIND_NAME) };
#undef BROOD_KIND_NAME

struct KindInfo {
  std::string_view name;
  std::string_view signature;
  bool enforceable;
};

#define BROOD_KIND_INFO(name, signature, enforceable) {#name, signature, enforceable},
inline constexpr KindInfo kind_infos[] = {BROOD_CONSTRAINT_KINDS(BROOD_KIND_INFO)};
#undef BROOD_KIND_INFO

constexpr const KindInfo& info_of(Kind kind) { return kind_infos[static_cast<int>(kind)]; }

}  // namespace brood::model
