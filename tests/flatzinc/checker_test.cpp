// The checker is the definition that the other tests trust, so here it meets cases worked out by hand.
#include "engine/model/checker.hpp"

#include <gtest/gtest.h>

#include "tests/flatzinc/random_model.hpp"

namespace brood::testing {
namespace {

bool passes(std::string_view constraint) {
  return !model::find_violation(read_text(concat("constraint ", constraint, "; solve satisfy;")).model, {});
}

TEST(Checker, KnowsEachConstraintFromANearMiss) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"int_eq_reif(1,2,false)", "int_eq_reif(1,1,false)"},
      {"int_ne_imp(1,1,false)", "int_ne_imp(1,1,true)"},
      {"int_le(2,2)", "int_lt(2,2)"},
      {"int_lin_eq([2,-3],[4,1],5)", "int_lin_ne([2,-3],[4,1],5)"},
      {"int_lin_le([-4294967296],[4294967296],0)", "int_lin_le([4294967296],[4294967296],0)"},
      {"int_plus(1,2,3)", "int_times(4294967296,4294967296,0)"},
      {"int_div(-7,2,-3)", "int_div(-7,2,-4)"},
      {"int_mod(-7,2,-1)", "int_mod(7,0,7)"},
      {"int_pow(-2,3,-8)", "int_pow(2,64,0)"},
      {"int_pow(0,0,1)", "int_pow(0,-1,0)"},
      {"int_pow(-1,-3,-1)", "int_pow(2,-1,1)"},
      {"int_abs(-3,3)", "int_abs(-3,-3)"},
      {"int_min(1,2,1)", "int_max(1,2,1)"},
      {"array_int_maximum(3,[1,3])", "array_int_minimum(0,[1,3])"},
      {"array_int_element(2,[5,6],6)", "array_int_element(0,[5,6],5)"},
      {"bool_or(false,true,true)", "bool_and(false,true,true)"},
      {"array_bool_and([],true)", "array_bool_or([],true)"},
      {"array_bool_xor([true,true,true])", "array_bool_xor([true,true])"},
      {"bool_clause([false],[false])", "bool_clause([false],[true])"},
      {"set_in(3,{1,3})", "set_in(2,{1,3})"},
      {"set_eq({1,2},1..2)", "set_ne({},3..2)"},
      {"set_subset({1,3},1..3)", "set_superset({1,3},1..3)"},
      {"set_lt({1,2,9},{1,3})", "set_le({1,2},{1})"},
      {"set_card({1,5},2)", "set_card(1..5,2)"},
      {"set_union({1},{2},1..2)", "set_union({1},{2},1..3)"},
      {"set_intersect(1..2,2..3,{2})", "set_diff(1..2,2..3,{1,3})"},
      {"set_symdiff(1..2,2..3,{1,3})", "array_set_element(1,[{1},{2}],{2})"},
      {"fzn_all_different_int([1,3,2])", "fzn_all_different_int([1,3,1])"},
      {"brood_table_int([3,4],[1,2,3,4])", "brood_table_int([2,3],[1,2,3,4])"},
      {"brood_regular([2,1],2,2,[1,2,2,0],1,{2})", "brood_regular([2,2],2,2,[1,2,2,0],1,{2})"},
      {"fzn_cumulative([0,2,1],[2,2,0],[2,2,9],3)", "fzn_cumulative([0,1],[2,2],[2,2],3)"},
      {"brood_disjunctive([0,1],[2,0],false)", "brood_disjunctive([0,1],[2,0],true)"},
      {"brood_circuit([1,2,0],0,false)", "brood_circuit([2,1,4,3],1,true)"},
      {"brood_circuit([3,2,1],1,true)", "brood_circuit([3,2,1],1,false)"},
      {"brood_inverse([6,7,5],1,[3,1,2],5)", "brood_inverse([2,3,1],1,[2,3,1],1)"},
      {"fzn_count_eq([1,2,1],1,2)", "fzn_count_eq([1,2,1],2,2)"},
      {"fzn_global_cardinality([1,2,1],[1,3],[2,0])", "fzn_global_cardinality([1,2,1],[1,2],[2,0])"},
      {"brood_diffn([0,1],[0,2],[2,2],[2,2],true)", "brood_diffn([0,1],[0,1],[2,2],[2,2],true)"},
      {"brood_lex_int([1],[1,0],true)", "brood_lex_int([1,2],[1,2],true)"},
  };
  for (const auto& [right, wrong] : cases) {
    EXPECT_TRUE(passes(right)) << right;
    EXPECT_FALSE(passes(wrong)) << wrong;
  }
}

TEST(Checker, NamesTheLineOfABrokenDomain) {
  const flatzinc::Program program = read_text("var {1,3}: x;\nvar set of 1..2: s;\nsolve satisfy;");
  EXPECT_EQ(model::find_violation(program.model, {{3, 0}, {{{1, 2}}}}), std::nullopt);
  EXPECT_EQ(model::find_violation(program.model, {{2, 0}, {{{1, 2}}}}), 1);
  EXPECT_EQ(model::find_violation(program.model, {{3, 0}, {{{2, 3}}}}), 2);
}

}  // namespace
}  // namespace brood::testing
