// `brood fzn` as MiniZinc, or a person, calls it.
#include <gtest/gtest.h>

#include "engine/cp/loader/load.hpp"
#include "tests/flatzinc/random_model.hpp"
#include "tests/flatzinc/sample_models.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

Outcome fzn(std::string_view model, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"fzn", "-"});
  return run_brood(flags, model);
}

constexpr std::string_view three =
    "var 1..3: x :: output_var;\nsolve :: int_search([x], input_order, indomain_min) ";

TEST(Fzn, FlagsChooseWhichSolutionsArePrinted) {
  const std::string satisfy = concat(three, "satisfy;");
  const std::string maximize = concat(three, "maximize x;");
  const std::string all = "x = 1;\n----------\nx = 2;\n----------\nx = 3;\n----------\n==========\n";
  EXPECT_EQ(fzn(satisfy).out, "x = 1;\n----------\n");
  EXPECT_EQ(fzn(satisfy, {"-n", "2"}).out, "x = 1;\n----------\nx = 2;\n----------\n");
  EXPECT_EQ(fzn(satisfy, {"-n", "5"}).out, all);
  EXPECT_EQ(fzn(satisfy, {"-a"}).out, all);
  EXPECT_EQ(fzn(maximize, {"-i"}).out, all);
  EXPECT_EQ(fzn(maximize, {"-a"}).out, all);
  EXPECT_EQ(fzn(maximize, {"-f", "-p", "3", "-r", "-7", "-t", "60000"}).out,
            "x = 3;\n----------\n==========\n");
  EXPECT_EQ(fzn("var 1..0: x; solve satisfy;").out, "=====UNSATISFIABLE=====\n");

  const Outcome talkative = fzn(maximize, {"-s", "-v"});
  EXPECT_TRUE(contains(talkative.out, "%%%mzn-stat: objective=3\n%%%mzn-stat: objectiveBound=3\n"));
  EXPECT_TRUE(talkative.out.ends_with("%%%mzn-stat-end\n"));
  EXPECT_TRUE(contains(talkative.err, "objective 3"));
}

TEST(Fzn, ReadsEveryFormAndPrintsEveryType) {
  const Outcome outcome =
      fzn("\xef\xbb\xbf% a comment\r\npredicate mine(array [int] of var int: xs);\r\n"
          "array [1..2] of int: w = [0x10, -0o7];\nset of int: odd = {1, 3};\nbool: yes = true;\n"
          "var 0..99: x :: output_var :: note(\"a ; ) \\\" b\", [1.5, f(2)]);\n"
          "var bool: b :: output_var = yes;\nvar 5..20: y = x;\nvar set of 1..4: s :: output_var;\n"
          "array [1..4] of var int: grid :: output_array([0..1, 1..2]) = [y, 2, w[2], x];\n"
          "array [1..0] of var int: none :: output_array([1..0]) = [];\n"
          "constraint int_eq(grid[1], w[1]) :: \"named\";\nconstraint set_eq(s, odd);\n"
          "solve :: restart_geometric(1.5, 100) :: seq_search([set_search([s], input_order, indomain_min, "
          "complete),\n"
          "  warm_start([x], [3])]) satisfy;");
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.out,
            "x = 16;\nb = true;\ns = {1,3};\ngrid = array2d(0..1, 1..2, [16, 2, -7, 16]);\n"
            "none = array1d(1..0, []);\n----------\n");
}

TEST(Fzn, InfersTheRangeOfASet) {
  for (const auto& [constraint, set] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"set_symdiff({1,3}, {3,5}, t)", "{1,5}"},
           {"set_union({1}, {3}, t)", "{1,3}"},
           {"set_intersect({1,3,5}, {1,5,7}, t)", "{1,5}"},
           {"set_diff({1,3,5}, {1}, t)", "{3,5}"},
           {"array_set_element(2, [{1}, {2,4}], t)", "{2,4}"}}) {
    EXPECT_EQ(
        fzn(concat("var set of int: s :: output_var; var set of int: t; constraint set_eq(s, t); constraint ",
                   constraint, "; solve satisfy;"),
            {"-a"})
            .out,
        concat("s = ", set, ";\n----------\n==========\n"));
  }
}

TEST(Fzn, ASolutionCostsFewNodesHoweverManyCameBefore) {
  const std::string out =
      fzn("var 0..2000: x :: output_var; var 0..2000: y; constraint int_lin_le([1,1], [x,y], 2000);"
          "solve :: int_search([x,y], input_order, indomain_min) maximize x;",
          {"-s"})
          .out;
  EXPECT_TRUE(contains(out, "x = 2000;\n----------\n==========\n"));
  ASSERT_TRUE(contains(out, " nodes="));
  EXPECT_LT(std::stoul(out.substr(out.find(" nodes=") + 7)), 20'000U);
}

TEST(Fzn, FloatsAreExactDecimals) {
  const std::string floats =
      "var 0..1: a :: output_var; var -3..1: b :: output_var; var float: x; var float: y; var "
      "-0.5..0.7999999999999999: sum :: output_var;"
      "constraint float_lin_eq([0.7, 0.1, -1.0], [x, y, sum], -0.0); constraint int2float(a, x); constraint "
      "int2float(b, y);";
  const auto best = [&](std::string_view rest) { return fzn(concat(floats, rest)).out; };
  EXPECT_TRUE(best("solve maximize sum;").starts_with("a = 1;\nb = 1;\nsum = 0.8;"));
  EXPECT_TRUE(
      contains(best("constraint float_lin_le([0.1, 0.2], [x, y], 0.2999999999999999); solve maximize sum;"),
               "sum = 0.8;"));
  EXPECT_TRUE(
      contains(best("constraint float_lin_le([0.1, 0.2], [x, y], 0.299999999999); solve maximize sum;"),
               "sum = 0.7;"));
  EXPECT_TRUE(contains(best("constraint float_lin_eq([0.3333333333333333], [y], -1.0); solve maximize sum;"),
                       "b = -3;"));
  EXPECT_TRUE(best("solve minimize sum;").starts_with("a = 0;\nb = -3;\nsum = -0.3;"));
  EXPECT_TRUE(
      contains(best("constraint float_lin_le([0.1, 0.2], [x, y], 0.3); solve maximize sum;"), "sum = 0.8;"));
  EXPECT_TRUE(
      contains(best("constraint float_lin_lt([0.1, 0.2], [x, y], 0.3); solve maximize sum;"), "sum = 0.7;"));
  EXPECT_TRUE(contains(best("var 0.05..0.65: s = sum; solve maximize s;"), "sum = 0.6;"));
  EXPECT_TRUE(contains(best("var bool: r; constraint float_le_reif(sum, 0.45, r); constraint bool_eq(r, "
                            "false); solve minimize sum;"),
                       "sum = 0.5;"));
  EXPECT_TRUE(contains(best("var float: m :: output_var; constraint float_max(x, sum, m); solve maximize m;"),
                       "m = 1.0;"));
  EXPECT_TRUE(contains(best("var float: m :: output_var; constraint float_abs(sum, m); constraint int_eq(a, "
                            "0); solve maximize m;"),
                       "m = 0.3;"));
  EXPECT_TRUE(contains(best("var 1..3: k; var float: m :: output_var; constraint array_var_float_element(k, "
                            "[-0.125, sum, 2e1], m); solve minimize m;"),
                       "m = -0.3;"));
}

TEST(Fzn, FollowsHintsRestartsAndGoals) {
  const std::string pair =
      "var 0..9: a :: output_var; var 0..9: b :: output_var; constraint int_lin_le([1, 1], [a, b], 12); "
      "solve ";
  EXPECT_EQ(fzn(pair + ":: warm_start_array([warm_start([a, b], [7, 4])]) satisfy;").out,
            "a = 7;\nb = 4;\n----------\n");
  EXPECT_TRUE(fzn(pair + ":: warm_start([a, b], [7, 9]) satisfy;").out.starts_with("a = 7;"));
  EXPECT_EQ(fzn(pair + ":: goal_hierarchy([int_max_goal(b), max_goal(a)]) satisfy;").out,
            "a = 3;\nb = 9;\n----------\n==========\n");
  const auto restarts = [](std::string_view annotation) {
    std::string model = queens_flatzinc(24);
    model.insert(model.rfind("solve") + 5, annotation);
    const std::string out = fzn(model, {"-s", "--param", "restart_conflicts=1000000"}).out;
    EXPECT_TRUE(contains(out, "----------"));
    return std::stoul(out.substr(out.find(" restarts=") + 10));
  };
  EXPECT_EQ(restarts(""), 0U);
  EXPECT_GT(restarts(" :: restart_luby(1)"), restarts(" :: restart_geometric(2.0, 1)"));
}

TEST(Fzn, ACycleOfSumsFailsWithoutGoingRound) {
  EXPECT_EQ(fzn("var 0..1000000000000: a; var 0..1000000000000: b; var 1..5: gap; constraint int_lin_le([1, "
                "1, -1], [a, gap, b], 0);"
                "constraint int_lin_le([1, 1, -1], [b, gap, a], 0); solve satisfy;",
                {"-t", "60000"})
                .out,
            "=====UNSATISFIABLE=====\n");
}

TEST(Fzn, RefusesWithALineAndAReason) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"var float: f;", "the float variable 'f' is not supported"},
      {"var 0.0..1.0: f;", "the float variable 'f' is not supported"},
      {"constraint float_lt(x, x);", "is not declared as a float"},
      {"constraint float_sqrt(4.0, 2.0);", "'float_sqrt' is not supported"},
      {"var float: f; constraint int2float(x, f); constraint float_lin_le([1e-30, 1.0], [f, f], 2.0);",
       "integer overflow"},
      {"constraint mystery(x);", "unknown constraint"},
      {"constraint int_le(x, y);", "is not declared"},
      {"constraint int_le(x);", "too few arguments"},
      {"constraint int_le(x, x, x);", "too many arguments"},
      {"constraint int_le(x, true);", "argument 2 of int_le must be one integer"},
      {"constraint int_lin_le([1, 2], [x], 3);", "the same length"},
      {"constraint brood_regular([x], 1, 2, [1, 2], 1, {1});", "automaton"},
      {"var bool: x;", "declared twice"},
      {"var set of int: s;", "needs a finite range"},
      {"var set of 1..1000000000: s;", "at most 4194304 elements"},
      {"array [1..3] of int: a = [1];", "declared type or length"},
      {"var 1..9223372036854775808: y;", "does not fit in 64 bits"},
      {"var int: y; constraint int_lin_le([9000000000000000000], [y], 1);", "integer overflow"},
      {"var int: y constraint", "expected ';'"},
      {"solve satisfy; solve", "nothing after the solve item"},
  };
  for (const auto& [line, reason] : cases) {
    const Outcome outcome = fzn(concat("var 1..3: x;\n", line, "\nsolve satisfy;"));
    EXPECT_EQ(outcome.status, 1) << line;
    EXPECT_TRUE(outcome.out.empty() && outcome.err.starts_with("-:2: ") && contains(outcome.err, reason))
        << outcome.err;
  }
  EXPECT_EQ(run_brood({"fzn", "/no/such.fzn"}).status, 2);
  EXPECT_EQ(run_brood({"fzn"}).status, 2);
}

TEST(Fzn, OverflowIsNeverTakenForAProof) {
  for (const std::string_view model :
       {"var 4000000000..5000000000: x; var int: z; constraint int_times(x, x, z); solve satisfy;",
        "var int: z; constraint int_pow(2, 64, z); solve satisfy;",
        "var 5..6: x; var int: z; constraint int_lin_eq([2000000000000000000, -1], [x, z], 0); solve "
        "satisfy;",
        "var int: x; solve maximize x;"}) {
    const Outcome outcome = fzn(model);
    EXPECT_TRUE(outcome.status == 1 && !contains(outcome.out, "=====") &&
                contains(outcome.err, "integer overflow"))
        << model;
  }
  EXPECT_EQ(fzn("var int: z :: output_var; constraint int_pow(3, 39, z); solve satisfy;").out,
            "z = 4052555153018976267;\n----------\n");
}

// The least of twenty different values in 1..20 cannot be 2, but pair by pair that takes ages to prove.
std::string slow_proof() {
  Text text;
  text << "var 1..2: least :: output_var;\n";
  for (int i = 0; i < 20; ++i) text << "var 1..20: x" << i << ";\n";
  for (int i = 0; i < 20; ++i) {
    text << "constraint int_le(least, x" << i << ");\n";
    for (int j = 0; j < i; ++j)
      text << "constraint int_lin_ne([1, -1, 1], [x" << i << ", x" << j << ", zero], 0);\n";
  }
  return concat("var 0..1: zero;\nvar 0..1: also;\n", text.view(),
                "constraint int_plus(zero, also, 0);\nsolve maximize least;");
}

TEST(Fzn, PrintsItsBestWhenStopped) {
  EXPECT_EQ(fzn(slow_proof(), {"-t", "1500"}).out, "least = 1;\n----------\n");
  // The signal is sent once the log shows a solution.
  const Folder folder;
  const Outcome ended = run_program(
      {"sh", "-c",
       R"("$0" fzn -v "$1" 2>"$2" & until grep -qs objective "$2"; do sleep 0.02; done; kill $!; wait $!)",
       BROOD_PROGRAM, folder.write("slow.fzn", slow_proof()), folder.path("log")});
  EXPECT_EQ(ended.status, 0);
  EXPECT_EQ(ended.out, "least = 1;\n----------\n");
}

TEST(Reader, DamagedFilesAreReadOrRefused) {
  Random random(11);
  std::uint64_t refused = 0;
  for (std::uint64_t round = 0; round < scaled(3000); ++round) {
    std::string text = random_model(random, {}).text;
    const std::size_t place = random.below(text.size());
    if (round % 3 == 0) text.resize(place);
    if (round % 3 == 1) text.erase(place, random.below(6));
    if (round % 3 == 2) text[place] = random.pick(std::string_view("0123456789-[]{}(),;:.\"%x\xff"));
    try {
      cp::Solver solver;
      MemoryBudget memory(1 << 22);
      LimitGuard limits({{}, &memory});
      cp::Encoder encoder(solver, limits);
      cp::load(read_text(text).model, encoder);
    } catch (const flatzinc::Error& error) {
      ASSERT_TRUE(error.line() >= 1 && error.line() <= std::ranges::count(text, '\n') + 1) << text;
      ++refused;
    } catch (const Stopped&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, scaled(3000) / 2);
}

}  // namespace
}  // namespace brood::testing
