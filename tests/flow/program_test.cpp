#include <gtest/gtest.h>

#include "tests/support/puzzles.hpp"

namespace brood::testing {
namespace {

TEST(Flow, ReadsEveryLayout) {
  for (const char* text :
       {"R..\nGGR", "3 2\r\nR..\r\nGGR\r\n0 0\r\nignored", "My levels\n# one\nR . .\n# two\n\tGGR \n",
        "Levels\nR..\nGGR\n", "3 2\n\nR..\nGGR\n\n\n"}) {
    EXPECT_EQ(run_brood({"flow"}, text).out, "RRR\nGGR\n\n") << text;
  }
  EXPECT_EQ(run_brood({"flow"}, "é..\nggé").out, "ééé\nggé\n\n");
  EXPECT_EQ(run_brood({"flow"}, "R.R\n\u00a0\nG.G\n\n\u00a0 \u00a0\n").out, "RRR\n\nGGG\n\n");
  EXPECT_EQ(run_brood({"flow"}, "RGB\nRGB\n").out, "RGB\nRGB\n\n");
  EXPECT_EQ(run_brood({"flow"}, "2 3\n1 12\n0 0\n1 12\n3 1\n7 - 7\n").out, "1 12\n1 12\n1 12\n\n7 7 7\n\n");
  EXPECT_EQ(run_brood({"flow"}, "R..\n.##\nR##\n\nwall 0,0 1,0\n").out, "infeasible\n\n");
}

TEST(Flow, PrintsRoutesWhereLettersAreNotEnough) {
  EXPECT_EQ(run_brood({"flow"}, "R..\nR..\n").out, "infeasible\n\n");
  EXPECT_EQ(run_brood({"flow", "--rule", "touch"}, "R..\nR..\n").out,
            "RRR\nRRR\nR: 0,0 0,1 0,2 1,2 1,1 1,0\n\n");
  EXPECT_EQ(run_brood({"flow", "--rule", "sparse"}, "R..\nR..\n").out, "R..\nR..\n\n");
  EXPECT_EQ(run_brood({"flow", "--count", "2"}, "#R#\nB+B\n#R#\n").out,
            "1 solution\n#R#\nB+B\n#R#\nR: 0,1 1,1 2,1\nB: 1,0 1,1 1,2\n\n");
  EXPECT_TRUE(contains(run_brood({"flow", "--rule", "sparse", "--all"}, "R..\nR..\n").out, "3 solutions"));
}

TEST(Flow, NamesWhatIsWrong) {
  expect_errors("flow", "\nR.R\n\n", "error\n\n",
                {{"A..\n.A\n", 2, "2 cells"},
                 {"AA.\n..B\n", 2, "only one end"},
                 {"AA.\n..A\n", 2, "third end"},
                 {"3 3\nA.A\n", 1, "size line"},
                 {"2001 1\nAA\n", 1, "limit of 2000"},
                 {"1 - 1\n", 1, "WIDTH HEIGHT"},
                 {"A.A\nwall 0,0 0,2\n", 2, "neighbours"},
                 {"A.A\nwarp 0,0 1,2\n", 2, "off the board"},
                 {"A.A\nwarp 0,0\n", 2, "two places"},
                 {"A\x01"
                  "A\n",
                  1, "printable"}});
}

TEST(Flow, RefusesWhatReadsTwoWays) {
  expect_errors("flow", "\nR.R\n\n", "error\n\n",
                {{"# A A\nB . B\nC . C\n", 1, "comment or a row"},
                 {"B . B\n# A A\n", 2, "comment or a row"},
                 {"R  R\nG  G\n", 1, "spaces may be empty"}});
  EXPECT_EQ(run_brood({"flow"}, "# A A\nB . B\n").out, "error\n\n");
  for (const char* text : {"# A A\nB.B\n", "# A A\n\nB . B\n", "# A A\n3 1\nB . B\n"})
    EXPECT_EQ(run_brood({"flow"}, text).out, "BBB\n\n") << text;
}

TEST(Flow, GeneratesUniqueBoards) {
  expect_unique_puzzles("flow", 20, {});
  expect_unique_puzzles("flow", 3, {"--width", "2"});
  expect_unique_puzzles("flow", 2, {"--width", "25", "--height", "18"});
}

TEST(Flow, VerifyCatchesEachFault) {
  const auto verdict = [](const std::string& board, const std::string& path, const std::string& rule) {
    return verify_claim("flow", board, R"("paths":{"R":[)" + path + "]}", {"--rule", rule});
  };
  const std::string round = "[0,0],[0,1],[1,1],[1,0]";
  EXPECT_EQ(verdict("R.\nR.\n", round, "touch").status, 0);
  EXPECT_TRUE(contains(verdict("R.\nR.\n", round, "strict").err, "beside itself"));
  EXPECT_TRUE(contains(verdict("R.\nR.\n", "[0,0],[1,0]", "touch").err, "left empty"));
  EXPECT_TRUE(contains(verdict("R.\nR.\nwall 0,1 1,1\n", round, "touch").err, "jumps"));
  EXPECT_TRUE(contains(verdict("R+\nR.\n", round, "sparse").err, "turns on the bridge"));
  EXPECT_TRUE(contains(verdict("R.\nR.\n", "[0,0],[0,1],[0,0],[1,0]", "sparse").err, "used twice"));
  EXPECT_TRUE(contains(verdict("R.\nR.\n", "[0,0],[0,1]", "sparse").err, "its ends"));
}

TEST(Flow, DrawsNamesAsText) {
  const std::string svg = run_brood({"flow", "--picture", "svg"}, "<.<\n&.&\n").out;
  EXPECT_TRUE(contains(svg, ">&#60;</text>") && contains(svg, ">&#38;</text>"));
  EXPECT_TRUE(contains(run_brood({"flow", "--picture", "terminal"}, "R.R\n").out, "\x1b[38;5;196m━"));
  EXPECT_EQ(run_brood({"flow", "--picture", "svg", "--format", "csv"}, "R.R\n").status, 2);
}

}  // namespace
}  // namespace brood::testing
