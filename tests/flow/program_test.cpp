#include <gtest/gtest.h>

#include "engine/core/text.hpp"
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

TEST(Flow, ReadsOtherProgramsNotations) {
  const std::string rows = "1 . . . 1\n2 . . 2 3\n3 . . . .\n";
  const std::string file =
      "pzprv3\nnumlin\n3\n5\n" + rows + "0 0 0 0 \n0 1 -1 0 \n0 0 0 0 \n0 0 0 0 0 \n0 0 0 0 0 \n";
  for (const std::string& text : std::vector<std::string>{
           "3 5\n" + rows, "3 5\n" + replaced(rows, " ", ""), replaced(rows, ".", "0") + "\n",
           replaced(rows, ".", "-") + "\n", file, file + "history:{\n \"type\": \"pzpr\"\n}\n",
           replaced(file, "\n", "/") + "\n", "https://puzz.link/p?numlin/5/3/1i12h233j\n",
           "http://pzv.jp/p.html?numlin_edit/v:/5/3/1i12h233j\n"}) {
    const Outcome outcome = run_brood({"flow"}, text + text);
    EXPECT_EQ(outcome.out, "11111\n22223\n33333\n\n11111\n22223\n33333\n\n") << text << outcome.err;
  }
  EXPECT_EQ(run_brood({"flow"}, "https://puzz.link/p?numlin/3/2/-1ag-1a+100g+100").out,
            "26 26 26\n256 256 256\n\n");
  EXPECT_EQ(run_brood({"flow"}, "11 . 11\n2 . 2\n").out, "11 11 11\n2 2 2\n\n");
  // Rows of two numbers look like size lines, and `0 0` like the end of the file.
  EXPECT_EQ(run_brood({"flow"}, "3 2\n1 2\n0 0\n1 2\n2 3\n1 . 1\n2 . 2\n3 1\nA.A\n").out,
            "12\n12\n12\n\n111\n222\n\nAAA\n\n");
  EXPECT_EQ(run_brood({"flow"}, "pzprv3\nnumlin\n1\n3\n1 . 1\n0 0\n\nA.A\n").out, "111\n\nAAA\n\n");
}

TEST(Flow, ABoardThatIsValidAsCharactersStaysSo) {
  EXPECT_EQ(run_brood({"flow"}, "12 . 3\n12 . 3\n").out, "infeasible\n\n");
}

TEST(Flow, SolvesAWideLatticeAndALargeOpenBoard) {
  // Sixteen towers of four ends, whose pipes can be laid in very many ways that all fail later.
  std::vector<std::vector<int>> cells(30, std::vector<int>(160));
  for (int tower = 0; tower < 16; ++tower) {
    for (int side = 0; side < 2; ++side) {
      const int column = 10 * tower + 4 + side;
      cells[4][column] = 1 + tower + side;
      cells[5][column] = cells[14][column] = 100 + 2 * tower + side;
      cells[15][column] = 200 + tower + side;
      cells[24][column] = 300 + tower + side;
      cells[25][column] = 400 + tower + side;
    }
  }
  cells[0][0] = 1, cells[0][159] = 17, cells[29][0] = 400, cells[29][159] = 416, cells[24][4] = 200,
  cells[24][155] = 216;
  Text lattice;
  for (const std::vector<int>& row : cells) {
    for (const int cell : row) lattice << cell << ' ';
    lattice << '\n';
  }
  std::string open;
  for (int row = 0; row < 298; ++row) open += std::string(298, '.') + '\n';
  for (const auto& [name, row, column] : {std::array<int, 3>{'a', 0, 0},
                                          {'b', 0, 297},
                                          {'c', 297, 0},
                                          {'d', 297, 297},
                                          {'a', 148, 148},
                                          {'b', 148, 149},
                                          {'c', 149, 148},
                                          {'d', 149, 149}})
    open[299 * row + column] = static_cast<char>(name);
  const Folder folder;
  const std::string input = folder.write("input.txt", concat(lattice.view(), '\n', open));
  const std::string results = run_brood({"flow", input, "--format", "jsonl"}).out;
  EXPECT_TRUE(contains(run_brood({"verify", "flow", input, folder.write("results.jsonl", results)}).out,
                       "value stated: 2"));
}

TEST(Flow, CountsALargeBoardThatIsAllEnds) {
  Text text;
  for (int cell = 0; cell < 80 * 80; ++cell) text << 1 + cell / 2 << (cell % 80 == 79 ? '\n' : ' ');
  EXPECT_TRUE(run_brood({"flow", "--count", "2"}, text.view()).out.starts_with("1 solution\n"));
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
                 {"1 - 1\n2 - - 2\n", 2, "4 cells"},
                 {"2 4\nA.A\nB.B\n", 1, "2 rows, but its size line says 4"},
                 {"https://puzz.link/p?nurikabe/3/1/1g1\n", 1, "'nurikabe'"},
                 {"https://puzz.link/p?numlin/3/2/1g1\n", 1, "cut short"},
                 {"https://puzz.link/p?numlin/3/1/1g1g\n", 1, "more cells"},
                 {"https://puzz.link/p?numlin/3/1/1g-1\n", 1, "no pipe's number"},
                 {"https://puzz.link/p?numlin/3/1/1g.\n", 1, "question mark"},
                 {"pzprv3\nnumlin\n1\n3\n1 . -\n", 5, "question mark"},
                 {"pzprv3\nnumlin\n2\n3\n1 . 1\n", 1, "height is 2"},
                 {"pzprv3\nnumlin\n1\n3\n1 . 1\n0 0\nA.A\n", 7, "a blank line parts"},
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
