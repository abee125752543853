#include <gtest/gtest.h>

#include <brood/model.hpp>
#include <stdexcept>

namespace brood::cp_model {
namespace {

TEST(Model, SolvesTheExampleOfItsHeaderAgainAsItGrows) {
  Model model;
  const IntVar x = model.new_int_var(0, 10), y = model.new_int_var(0, 10);
  model.add(2 * x + 3 * y <= 17);
  model.maximize(3 * x + 4 * y);
  Solver solver;
  const Solution best = solver.solve(model);
  EXPECT_EQ(std::tuple(best.status, best.objective, best.bound, best.value(x)),
            std::tuple(Status::optimal, 25, 25, 7));

  const Model before = model;
  const BoolVar small = model.new_bool_var(), large = model.new_bool_var(), idle = model.new_bool_var();
  model.only_enforce_if(model.add(x < 3), small);
  model.only_enforce_if(model.add(x - y > 4), ~large);
  model.set_assumptions({small});
  EXPECT_EQ(solver.solve(model).objective, 23);
  model.set_assumptions({idle, small, ~large});
  const Solution none = solver.solve(model, {.minimal_conflict = true});
  ASSERT_EQ(none.conflict.size(), 2U);
  EXPECT_EQ(none.conflict[1].literal, (~large).literal);
  EXPECT_THROW(none.value(x), std::bad_optional_access);
  EXPECT_EQ(solver.solve(before).objective, 25);
}

// The solutions of a constraint on three numbers from 0 to 2 and three Booleans, which are counted by hand.
TEST(Model, EachCallAddsItsOwnConstraint) {
  Model plain;
  const IntVar x = plain.new_int_var(0, 2), y = plain.new_int_var(0, 2), z = plain.new_int_var(0, 2);
  const BoolVar a = plain.new_bool_var(), b = plain.new_bool_var(), c = plain.new_bool_var();
  const auto count = [&](const auto& add) {
    Model model = plain;
    add(model);
    int solutions = 0;
    Solver().solve(model,
                   {.enumerate = true, .on_solution = [&](const Solution&) { return ++solutions > 0; }});
    return solutions;
  };
  EXPECT_EQ(count([&](Model& m) { m.add(x != y); }), 18 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add(-x >= ~a); }), 9 * 4);
  EXPECT_EQ(count([&](Model& m) { m.add_bool_or({a, ~b, c}); }), 27 * 7);
  EXPECT_EQ(count([&](Model& m) { m.add_bool_and({a, ~b, c}); }), 27);
  EXPECT_EQ(count([&](Model& m) { m.add_bool_xor({a, a, c}); }), 27 * 4);
  EXPECT_EQ(count([&](Model& m) { m.add_at_most_one({a, b}); }), 27 * 6);
  EXPECT_EQ(count([&](Model& m) { m.add_exactly_one({a, b, c}); }), 27 * 3);
  EXPECT_EQ(count([&](Model& m) { m.add_max_equality(2, {x, y, z}); }), 19 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_min_equality(2, {x, y, z}); }), 8);
  EXPECT_EQ(count([&](Model& m) { m.add_abs_equality(1, x - y); }), 12 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_multiplication_equality(4, {x, y, z}); }), 3 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_division_equality(0, x, y); }), 9 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_modulo_equality(0, x, y); }), 15 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_element(x, {y, 7}, 7); }), 9 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_all_different({x, y, z}); }), 6 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_allowed_assignments({x, y}, {{0, 1}, {2, 2}}); }), 6 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_forbidden_assignments({x, y}, {{0, 1}, {2, 2}}); }), 21 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_automaton({x, y, z}, 5, {6}, {{5, 0, 5}, {5, 2, 6}, {6, 0, 6}}); }),
            3 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_inverse({x, y, z}, {x, y, z}); }), 4 * 8);
  EXPECT_EQ(count([&](Model& m) { m.add_circuit({{0, 1, a}, {1, 0, a}, {0, 0, b}, {1, 1, c}}); }), 27 * 2);
  const Interval first = plain.new_interval(x, 2, x + 2), second = plain.new_interval(y, 1, y + 1, a);
  EXPECT_EQ(count([&](Model& m) { m.add_no_overlap({first, second}); }), (9 + 4) * 3 * 4);
  EXPECT_EQ(count([&](Model& m) { m.add_no_overlap_2d({first, second}, {first, first}); }), (9 + 4) * 3 * 4);
  EXPECT_EQ(count([&](Model& m) { m.add_cumulative({first, second}, {1, 1}, z); }), (9 * 3 + 4) * 4);
}

TEST(Model, RefusesWhatDoesNotFitAndKeepsToItsLimits) {
  Model model;
  const IntVar x = model.new_int_var(0, 10);
  EXPECT_THROW(model.add(IntVar() == 1), std::invalid_argument);
  EXPECT_THROW(model.add_allowed_assignments({x}, {{1, 2}}), std::invalid_argument);
  EXPECT_THROW(model.add_bool_or({BoolVar{x.index}}), std::invalid_argument);
  EXPECT_THROW(x * INT64_MAX * 2, std::overflow_error);
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(Solver().solve(model, {}, {.stop = stop.get_token()}).status, Status::limit);
  model.new_int_var(1, 0);
  EXPECT_EQ(Solver().solve(model).message, "variable 1: its domain is empty");
}

}  // namespace
}  // namespace brood::cp_model
