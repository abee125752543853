// `brood minizinc`, run as a user does.
#include <gtest/gtest.h>

#include "engine/core/json.hpp"
#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

class MiniZincFamily : public ::testing::Test {
 protected:
  Folder folder;
  std::string model = folder.write("most.mzn",
                                   "int: n; int: step; var 0..n: x; constraint x mod step = 1;\n"
                                   "solve maximize x; output [\"x is \\(x)\"];");
  std::string common = folder.write("common.dzn", "step = 4;");
  std::string ten = folder.write("ten.dzn", "n = 10;");
};

TEST_F(MiniZincFamily, ABadDataFileCostsNoOtherRecord) {
  const std::string odd_name = folder.write("a b;$(exit 1) 'c'.json", R"({"n": 14})");
  const std::string bad = folder.write("bad.dzn", "% a comment\nn = ;");
  const Outcome outcome =
      run_brood({"minizinc", model, ten, bad, odd_name, "-", "--data", common, "-j", "3"}, "n = 0;");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out,
            "9 optimal\nx is 9\n----------\nerror\n----------\n13 optimal\nx is "
            "13\n----------\ninfeasible\n----------\n");
  EXPECT_TRUE(contains(outcome.err, bad + ":2: syntax error")) << outcome.err;
}

TEST_F(MiniZincFamily, JsonLinesAreVerified) {
  const std::string bad = folder.write("bad.dzn", "n = ;");
  const Outcome outcome = run_brood({"minizinc", model, ten, bad, "-D", "step=4", "--format", "jsonl"});
  ASSERT_TRUE(
      contains(outcome.out, R"("status":"optimal","objective":9,"solution":{"x":9},"output":"x is 9"})"))
      << outcome.out;
  const auto passes = [&](std::string_view from, std::string_view to) {
    std::string rows = outcome.out;
    rows.replace(rows.find(from), from.size(), to);
    const std::string results = folder.write("rows.jsonl", rows);
    return contains(run_brood({"verify", "minizinc", model, ten, bad, results, "-D", "step=4"}).out,
                    "faults: 0");
  };
  EXPECT_TRUE(passes("", ""));
  EXPECT_FALSE(passes(R"("x":9)", R"("x":8)"));
  EXPECT_FALSE(passes(R"("x":9)", R"("x":5)"));
  EXPECT_FALSE(passes(R"("x":9)", ""));
  EXPECT_FALSE(passes("optimal", "error"));
}

TEST_F(MiniZincFamily, SolvesAModelAlone) {
  const std::string alone = folder.write(
      "alone.mzn", "enum C = {red, blue}; var C: c; var set of C: s; constraint c != red /\\ s = {c};");
  const Outcome outcome = run_brood({"minizinc", alone, "--format", "jsonl"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.out, R"("status":"solved")") &&
              contains(outcome.out, R"("output":"c = blue;\ns = {blue};\n")"))
      << outcome.out;
  EXPECT_TRUE(contains(run_brood({"minizinc", folder.write("f.mzn", "var 0.0..1.0: f;")}).err,
                       "the float variable 'f' is not supported"));
}

TEST_F(MiniZincFamily, AFloatObjectiveIsPrintedAndVerified) {
  const std::string prices = folder.write("prices.mzn",
                                          "array[1..3] of var 0..1: x; constraint sum(x) >= 2; solve "
                                          "minimize 1.1 * x[1] + 2.2 * x[2] + 4.05 * x[3];");
  const Outcome outcome = run_brood({"minizinc", prices, "--format", "jsonl"});
  EXPECT_TRUE(contains(outcome.out, R"("objective":3.3,)")) << outcome.out;
  EXPECT_TRUE(contains(run_brood({"verify", "minizinc", prices, folder.write("rows.jsonl", outcome.out)}).out,
                       "faults: 0"));
}

TEST_F(MiniZincFamily, AConflictIsNamed) {
  const std::string rules = folder.write("rules.mzn", R"(var 0..9: a; var 0..9: b; var 0..9: c;
    constraint :: "enough" a + b >= 12;
    constraint :: "apart" a != b;
    constraint a + 2 * b + c <= 16;
    constraint :: "some c" c >= 2 \/ a + b = 0;)");
  EXPECT_EQ(run_brood({"minizinc", rules, "--explain"}).out,
            "infeasible\nconflict: enough\nconflict: rules.mzn:4\nconflict: some c\n----------\n");
  EXPECT_TRUE(contains(run_brood({"minizinc", rules, "--explain", "--format", "jsonl"}).out,
                       R"("conflict":["enough","rules.mzn:4","some c"],"minimal":true)"));
}

TEST_F(MiniZincFamily, AConflictIncludesWhatTheCompilerFoldsAway) {
  folder.write("more.mzn", "% constraint false;\nconstraint a + c <= b; constraint b >= 0");
  const std::string rules =
      folder.write("rules.mzn", R"mzn(include "more.mzn"; var 0..9: a; var 0..9: b; var 0..9: c; /* ; */
    constraint :: "the \"same\"; always" a = b;
    constraint let { var 0..9: d; constraint d = 2; } in c = d;
    output ["; \(if true then ";" else ")" endif) constraint false;"];)mzn");
  EXPECT_EQ(run_brood({"minizinc", rules, "--explain"}).out,
            "infeasible\nconflict: more.mzn:2\nconflict: the \"same\"; always\nconflict: "
            "rules.mzn:3\n----------\n");
}

TEST_F(MiniZincFamily, AStopAtTheGapIsALimit) {
  const std::string slow = folder.write("slow.mzn", R"(array[1..20] of var 1..20: x;
    constraint forall(i, j in 1..20 where i < j)(x[i] < x[j] \/ x[j] < x[i]); solve maximize 1000 + min(x);)");
  const Outcome outcome = run_brood({"minizinc", slow, "--gap", "5%"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_TRUE(outcome.out.starts_with("1001 limit\n")) << outcome.out;
  EXPECT_EQ(run_brood({"minizinc", slow, "--gap", "5"}).status, 2);
}

TEST_F(MiniZincFamily, RunsTheExamples) {
  const std::string examples = BROOD_SOURCE_DIR "/examples/minizinc/";
  EXPECT_TRUE(run_brood({"minizinc", examples + "jobshop.mzn", examples + "small.dzn"})
                  .out.starts_with("32 optimal\njob 1"));
  EXPECT_EQ(run_brood({"minizinc", examples + "queens.mzn", "-D", "n=3"}).out, "infeasible\n----------\n");
}

TEST_F(MiniZincFamily, AWrongCallIsExplained) {
  EXPECT_EQ(run_brood({"minizinc"}).status, 2);
  EXPECT_TRUE(contains(run_brood({"minizinc", ten, model}).err, "the model must be a .mzn file"));
  EXPECT_TRUE(contains(run_brood({"minizinc", folder.path("none.mzn")}).err, "cannot read"));
  const Outcome outcome = run_program({"env", "PATH=" + folder.path(""), BROOD_PROGRAM, "minizinc", model});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "'minizinc', is not on PATH"));
}

TEST_F(MiniZincFamily, ALimitLeavesTheBestSolutionAndATrueBound) {
  const std::string slow = folder.write("slow.mzn", R"(array[1..20] of var 1..20: x;
    constraint forall(i, j in 1..20 where i < j)(x[i] < x[j] \/ x[j] < x[i]); solve maximize min(x);)");
  const Outcome outcome = run_brood({"minizinc", slow, "--time-limit", "2", "--format", "jsonl", "-j", "1"});
  ASSERT_EQ(outcome.status, 3);
  const Json row = Json::parse(outcome.out);
  EXPECT_EQ(row["status"].text(), "limit");
  EXPECT_EQ(row["objective"].integer(), 1);
  EXPECT_GT(row["bound"].integer(), 1);
  EXPECT_EQ(row["solution"]["x"].items().size(), 20U);
}

TEST_F(MiniZincFamily, LimitsStopTheCompilerToo) {
  const std::string endless = folder.write(
      "endless.mzn",
      "array[1..9] of var int: x; constraint forall(i, j in 1..1000000)(x[i mod 9 + 1] != i * j);");
  for (const auto& [option, value] : {std::pair("--time-limit", "0.2"), std::pair("--memory-limit", "64M")}) {
    const Outcome outcome = run_brood({"minizinc", endless, option, value});
    EXPECT_EQ(outcome.status, 3) << option;
    EXPECT_EQ(outcome.out, "limit\n----------\n");
  }
}

TEST_F(MiniZincFamily, WarnsOnceOfAnOldCompiler) {
  for (const auto& [version, warnings] : {std::pair("2.6.4", "1\n"), std::pair("2.10.0", "0\n")}) {
    const std::string compiler =
        folder.write("minizinc", concat("#!/bin/sh\necho converter, version ", version));
    const Outcome outcome = run_program(
        {"bash", "-c",
         R"(chmod +x $1; PATH=${1%/*} $0 minizinc $2 $3 $3 2>&1 | grep -c 'warning.*current one')",
         BROOD_PROGRAM, compiler, model, ten});
    EXPECT_EQ(outcome.out, warnings);
  }
}

TEST_F(MiniZincFamily, ShardsOfAChangedIncludeDoNotMerge) {
  folder.write("outer.mzn", "include \"middle.mzn\"; int: n; var k..n: x; solve minimize x;");
  folder.write("middle.mzn", "include \"inner.mzn\";");
  const Outcome outcome = run_program({"bash", "-c", R"(cd $1; call="minizinc outer.mzn ten.dzn"
      echo 'int: k = 1;' >inner.mzn; $0 $call --shard 0/2 -o s0; $0 $call --shard 1/2 -o s1; $0 merge s0 s1
      echo 'int: k = 2;' >inner.mzn; $0 $call --shard 1/2 -o s1
      { $0 merge s0 s1; $0 $call --shard 0/2 -o s0 --resume; } 2>&1 | grep -c 'includes has changed')",
                                       BROOD_PROGRAM, folder.path("")});
  EXPECT_EQ(outcome.out, "1 optimal\nx = 1;\n----------\n2\n") << outcome.err;
}

TEST_F(MiniZincFamily, WritesTuplesAndRecordsAsMiniZincDoes) {
  if (contains(run_program({"minizinc", "--version"}).out, "version 2.6"))
    GTEST_SKIP() << "this MiniZinc has no tuples";
  const std::string nested = folder.write("nested.mzn", R"(enum C = {red, blue}; enum D = F(C); var 1..1: x;
      array[1..2] of var record(2..2: e, tuple(3..3): set1): r; var D: d; constraint d = F(blue);
      any: t :: output = ([|x, 2|3, 4|], (true, <>), {1, 2, 9}, 2..5, C, "a\"b", ('a b': x, c: [(red, 1)]));)");
  const std::string text = run_brood({"minizinc", nested}).out;
  EXPECT_TRUE(contains(text, "r = [(e: 2, set1: (3,)), ")) << text;
  EXPECT_EQ("solved\n" +
                Json::parse(run_brood({"minizinc", nested, "--format", "jsonl"}).out)["output"].text() +
                "----------\n",
            text);
}

// The signal goes to the whole process group, as a terminal sends it, once brood has searched for a while.
TEST_F(MiniZincFamily, CtrlCPrintsTheBestSolution) {
  const std::string slow = folder.write("slow.mzn", R"(array[1..20] of var 1..20: x;
    constraint forall(i, j in 1..20 where i < j)(x[i] < x[j] \/ x[j] < x[i]); solve maximize min(x);)");
  const Outcome outcome = run_program({"bash", "-c", R"sh(set -m; $0 minizinc $1 -j1 &
      while (($(cut -d' ' -f14 /proc/$!/stat) < 50)); do sleep 0.05; done; kill -INT -- -$!; wait $!; echo $?)sh",
                                       BROOD_PROGRAM, slow});
  EXPECT_TRUE(outcome.out.starts_with("1 limit\nx = [") && outcome.out.ends_with("130\n"))
      << outcome.out << outcome.err;
  EXPECT_TRUE(contains(outcome.err, "stopped with the bound"));
}

}  // namespace
}  // namespace brood::testing
