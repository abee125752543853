// Through the real driver: each global that brood takes over has the solutions of MiniZinc's own
// decomposition.
#include <gtest/gtest.h>

#include <set>

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

constexpr const char* configuration = BROOD_PROGRAM ".msc";

std::multiset<std::string> all_solutions(const std::string& model, bool decomposed) {
  std::vector<std::string> command{"minizinc", "--solver", configuration, "-a", "--no-chain-compression",
                                   model};
  if (decomposed) command.insert(command.end(), {"-G", "std"});
  if (!decomposed) command.insert(command.end(), {"--non-unique", "-p", "2"});
  const Outcome outcome = run_program(command);
  EXPECT_EQ(outcome.err, "");
  EXPECT_TRUE(outcome.out.ends_with("==========\n"));
  std::multiset<std::string> solutions;
  for (std::size_t start = 0, end = 0; (end = outcome.out.find("----------\n", start)) != std::string::npos;
       start = end + 11)
    solutions.insert(outcome.out.substr(start, end - start));
  return solutions;
}

TEST(Library, GlobalsMeanWhatTheirDecompositionsDo) {
  const Folder folder;
  for (const std::string_view constraint : {
           "all_different(x) /\\ lex_less(y, [x[2], x[3]]) /\\ lex_lesseq([y[1] = 1, y[2] = 2], [x[0] > 1, "
           "x[1] > 1])",
           "circuit(x) /\\ inverse([y[1], y[2]], array1d(0..1, [x[0], x[3]]))",
           "subcircuit(x) /\\ count(x, y[1], y[2]) /\\ lex_lesseq(y, x) /\\ lex_less([x[0] = 0], [y[2] = 1])",
           "table(y, [| 0, 1 | 2, 2 |]) /\\ table([x[0] = 1, x[1] = 1], [| true, false |]) /\\ "
           "regular([x[2], x[3]], 2, 3, [| 1, 2, 0 | 2, 0, 1 |], 1, {2})",
           "regular(x, 2, 0..2, array2d(1..2, 0..2, [1, 2, 0, 2, 0, 1]), 1, {2})",
           "(x[0] + x[1] < y[1] \\/ x[2] = x[3] \\/ (x[0] != 2 /\\ y[2] in {0, 2})) /\\ sum(i in 0..3)(x[i] "
           "> 1) >= 2",
           "bin_packing(5, [x[0], x[1], x[2]], [2, 3, 4]) /\\ bin_packing_capa([4, 6], [y[1], y[2], x[3]], "
           "[2, 3, 4])",
           "bin_packing_load(array1d(0..1, [x[0], x[1]]), y, [1, 2]) /\\ knapsack([1, 2], [2, 1], y, x[2], "
           "x[3])",
           "cumulative([x[0], x[1], x[2]], [y[1], 2, 1], [2, y[2], 1], x[3])",
           "disjunctive([x[0], x[1]], y) /\\ disjunctive_strict([x[2], x[3]], y) /\\ global_cardinality(x, "
           "[1, 2], y)",
           "diffn([x[0], 1], [x[1], 1], y, [2, 2]) /\\ diffn_nonstrict([x[2], 0], [x[3], 0], y, [3, 3]) /\\ "
           "max(x) = 2",
       }) {
    SCOPED_TRACE(constraint);
    const std::string model = folder.write(
        "model.mzn",
        concat(
            "include \"globals.mzn\"; array[0..3] of var 0..3: x; array[1..2] of var 0..2: y;\nconstraint ",
            constraint, ";"));
    const std::multiset<std::string> native = all_solutions(model, false);
    EXPECT_FALSE(native.empty());
    EXPECT_EQ(native, all_solutions(model, true));
  }
}

TEST(Library, AFreeFloatIsRefused) {
  const Folder folder;
  const Outcome outcome = run_program({"minizinc", "--solver", configuration,
                                       folder.write("float.mzn", "var 0.0..1.0: f; solve maximize f;")});
  EXPECT_NE(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "the float variable 'f' is not supported"));
}

}  // namespace
}  // namespace brood::testing
