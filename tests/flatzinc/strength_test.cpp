// What each constraint deduces at the root, before any search. A propagator that only checks fails here.
#include <gtest/gtest.h>

#include "engine/cp/loader/load.hpp"
#include "tests/flatzinc/random_model.hpp"

namespace brood::testing {
namespace {

// The bounds of x once the constraints have been propagated. The variables are x, y, z and w, with these
// domains.
std::string bounds_of_x(const std::vector<std::string_view>& domains, std::string_view constraint) {
  Text text;
  for (std::size_t i = 0; i < domains.size(); ++i) text << "var " << domains[i] << ": " << "xyzw"[i] << ";\n";
  const flatzinc::Program program =
      read_text(concat(text.view(), "constraint ", constraint, "; solve minimize x;"));
  cp::Solver solver;
  LimitGuard none;
  cp::Encoder encoder(solver, none);
  const cp::Term x = *cp::load(program.model, encoder).goal.objective;
  if (solver.propagate() != cp::Solver::State::stable) return "none";
  return concat(solver.min(x), "..", solver.max(x));
}

TEST(Strength, EachConstraintPrunesWhatItsMethodPromises) {
  struct Case {
    std::vector<std::string_view> domains;
    std::string_view constraint;
    std::string_view bounds;
  };
  const std::vector<Case> cases = {
      {{"0..9", "2..9", "1..9"}, "int_lin_le([2,3,1],[x,y,z],14)", "0..3"},
      {{"0..9", "0..4"}, "int_lin_le([1,-1],[x,y],-2)", "0..2"},
      {{"0..1", "5..9", "5..9", "5..9"}, "int_lin_le([1,1,1,1],[x,y,z,w],15)", "0..0"},
      {{"1..99", "1..1"}, "int_ne(x,y)", "2..99"},
      {{"0..9", "{0,3}", "{0,4}"},
       "int_lin_eq([1,-1,-1],[x,y,z],0) :: domain; constraint int_le(1,x)",
       "3..7"},
      {{"-99..99", "2..3", "-4..5"}, "int_times(y,z,x)", "-12..15"},
      {{"0..99", "3..4", "10..20"}, "int_times(x,y,z)", "3..6"},
      {{"-99..99", "10..20", "3..4"}, "int_div(y,z,x)", "2..6"},
      {{"-99..99", "10..20", "3..4"}, "int_mod(y,z,x)", "0..3"},
      {{"-99..99", "2..3"}, "int_pow(y,3,x)", "8..27"},
      {{"-99..99", "-7..3"}, "int_abs(y,x)", "0..7"},
      {{"0..9", "0..3", "5..7"}, "int_max(x,y,z)", "5..7"},
      {{"0..99", "1..2", "10..20", "15..30"}, "array_var_int_element(y,[z,w],x)", "10..30"},
      {{"1..4", "5..6"}, "array_int_element(x,[1,5,6,9],y)", "2..3"},
      {{"1..9000", "1..2", "1..2"}, "fzn_all_different_int([x,y,z])", "3..9000"},
      {{"1..9", "2..3", "1..9"}, "brood_table_int([x,y,z],[1,1,1,4,2,2,6,3,3,9,4,4])", "4..6"},
      {{"1..2", "1..2"}, "brood_regular([x,y],2,2,[0,2,2,2],1,{2})", "2..2"},
      {{"0..20", "1..2"}, "fzn_cumulative([x,y],[3,4],[2,2],3)", "5..20"},
      {{"0..20", "0..4", "0..4", "0..4"}, "fzn_cumulative([x,y,z,w],[3,2,2,2],[2,2,2,2],2)", "6..20"},
      {{"7..15", "1..2", "1..2", "1..2"},
       "int_eq(0,0); var 0..20: rest; constraint brood_bin_packing([x,rest],[y,z,w],[3,6,10],1)",
       "9..13"},
      {{"7..15", "0..1", "0..1", "0..1"},
       "int_eq(0,0); var 0..20: gain; constraint fzn_knapsack([3,6,10],[1,1,1],[y,z,w],x,gain)",
       "9..13"},
      {{"0..30", "0..7", "0..7"}, "brood_disjunctive([x,y,z],[4,4,4],true)", "8..30"},
      {{"{1,3,4}", "1..4", "1..4"}, "brood_circuit([2,x,y,z],1,false)", "3..4"},
      {{"1..2", "1..2", "2..2", "1..2"}, "brood_inverse([x,y],1,[z,w],1)", "2..2"},
      {{"1..3", "2..3", "1..3"}, "fzn_count_eq([x,y,z],1,2)", "1..1"},
      {{"1..2", "1..1", "1..2"}, "fzn_global_cardinality([x,y,z],[1,2],[1,2])", "2..2"},
      {{"0..9", "0..1"}, "brood_diffn([x,0],[y,0],[2,3],[2,2],true)", "3..9"},
      {{"0..9", "0..4"}, "brood_lex_int([x,5],[y,5],true)", "0..3"},
      {{"1..4", "2..2", "4..4", "{1,2}"}, "brood_circuit([y,x,z,w],1,false)", "3..3"},
  };
  for (const Case& each : cases)
    EXPECT_EQ(bounds_of_x(each.domains, each.constraint), each.bounds) << each.constraint;
}

}  // namespace
}  // namespace brood::testing
