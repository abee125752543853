#include "engine/flatzinc/builtins.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace brood::flatzinc {
namespace {

constexpr auto by_suffix = Builtin::Control::suffix;
constexpr auto by_argument = Builtin::Control::argument;

constexpr auto all_builtins = std::to_array<Builtin>({
    {"int_eq", Kind::equal, "vv", by_suffix},
    {"int_ne", Kind::not_equal, "vv", by_suffix},
    {"int_le", Kind::at_most, "vv", by_suffix},
    {"int_lt", Kind::less, "vv", by_suffix},
    {"int_lin_eq", Kind::sum_equal, "IVi", by_suffix},
    {"int_lin_ne", Kind::sum_not_equal, "IVi", by_suffix},
    {"int_lin_le", Kind::sum_at_most, "IVi", by_suffix},
    {"int_plus", Kind::plus, "vvv"},
    {"int_times", Kind::times, "vvv"},
    {"int_div", Kind::quotient, "vvv"},
    {"int_mod", Kind::remainder, "vvv"},
    {"int_pow", Kind::power, "vvv"},
    {"int_pow_fixed", Kind::power, "viv"},
    {"int_abs", Kind::absolute, "vv"},
    {"int_min", Kind::minimum, "vvv"},
    {"int_max", Kind::maximum, "vvv"},
    {"array_int_minimum", Kind::array_minimum, "vV"},
    {"array_int_maximum", Kind::array_maximum, "vV"},
    {"array_int_element", Kind::element, "vIv"},
    {"array_var_int_element", Kind::element, "vVv"},

    {"bool2int", Kind::equal, "bv"},
    {"bool_eq", Kind::equal, "bb", by_suffix},
    {"bool_ne", Kind::not_equal, "bb", by_suffix},
    {"bool_not", Kind::not_equal, "bb", by_suffix},
    {"bool_xor", Kind::not_equal, "bb", by_argument},
    {"bool_le", Kind::at_most, "bb", by_suffix},
    {"bool_lt", Kind::less, "bb", by_suffix},
    {"bool_and", Kind::all, "bb", by_argument},
    {"bool_or", Kind::any, "bb", by_argument},
    {"bool_clause", Kind::clause, "BB", by_suffix},
    {"bool_lin_eq", Kind::sum_equal, "IBv", by_suffix},
    {"bool_lin_ne", Kind::sum_not_equal, "IBv", by_suffix},
    {"bool_lin_le", Kind::sum_at_most, "IBv", by_suffix},
    {"array_bool_and", Kind::all, "B", by_argument},
    {"array_bool_or", Kind::any, "B", by_argument},
    {"array_bool_xor", Kind::odd, "B", by_suffix},
    {"array_bool_element", Kind::element, "vFb"},
    {"array_var_bool_element", Kind::element, "vBb"},

    {"set_in", Kind::member, "vs", by_suffix},
    {"set_eq", Kind::set_equal, "ss", by_suffix},
    {"set_ne", Kind::set_not_equal, "ss", by_suffix},
    {"set_subset", Kind::subset, "ss", by_suffix},
    {"set_superset", Kind::superset, "ss", by_suffix},
    {"set_le", Kind::set_at_most, "ss", by_suffix},
    {"set_lt", Kind::set_less, "ss", by_suffix},
    {"set_card", Kind::cardinality, "sv"},
    {"set_union", Kind::set_union, "sss"},
    {"set_intersect", Kind::set_intersection, "sss"},
    {"set_diff", Kind::set_difference, "sss"},
    {"set_symdiff", Kind::set_symmetric_difference, "sss"},
    {"array_set_element", Kind::set_element, "vCs"},
    {"array_var_set_element", Kind::set_element, "vSs"},

    // Declared in `library/`.
    {"fzn_all_different_int", Kind::all_different, "V"},
    {"brood_table_int", Kind::table, "VI"},
    {"brood_table_bool", Kind::table, "BF"},
    {"brood_regular", Kind::regular, "ViiIic"},
    {"fzn_cumulative", Kind::cumulative, "VVVv"},
    {"brood_disjunctive", Kind::disjunctive, "VVf"},
    {"brood_circuit", Kind::circuit, "Vif"},
    {"brood_inverse", Kind::inverse, "ViVi"},
    {"fzn_count_eq", Kind::count, "Vvv"},
    {"fzn_global_cardinality", Kind::global_cardinality, "VIV"},
    {"brood_diffn", Kind::diffn, "VVVVf"},
    {"brood_bin_packing", Kind::bin_packing, "VVIi"},
    {"fzn_knapsack", Kind::knapsack, "IIVvv"},
    {"brood_lex_int", Kind::lexicographic, "VVf"},
    {"brood_lex_bool", Kind::lexicographic, "BBf"},
});

}  // namespace

std::span<const Builtin> builtins() { return all_builtins; }

const Builtin* find_builtin(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Builtin*> map;
    for (const Builtin& builtin : all_builtins) map.emplace(builtin.name, &builtin);
    return map;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace brood::flatzinc
