#include <gtest/gtest.h>

#include "engine/core/text.hpp"
#include "tests/support/puzzles.hpp"

namespace brood::testing {
namespace {

constexpr std::string_view full =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

// One blank in each row, column and box.
std::string puzzle(char blank = '.') {
  std::string cells(full);
  for (int row = 0; row < 9; ++row) cells[9 * row + row % 3 * 3 + row / 3] = blank;
  return cells;
}

std::string as_rows(const std::string& cells, std::string_view gap, std::string_view bar,
                    std::string_view rule) {
  Text text;
  for (int cell = 0; cell < 81; ++cell) {
    text << cells[cell]
         << (cell % 9 == 8   ? "\n"
             : cell % 3 == 2 ? bar
                             : gap)
         << (cell % 27 == 26 ? rule : "");
  }
  return std::string(text.view());
}

std::string without_dots(std::string text) {
  std::erase(text, '.');
  return text;
}

TEST(Sudoku, ReadsEveryLayout) {
  for (const std::string& text : {
           puzzle() + "\n",
           puzzle('0') + ",ignored\r\n",
           puzzle('_') + ":1\n",
           " " + puzzle('-') + " hard\n",
           "quizzes,solutions\n\"" + puzzle('0') + "\",x\n",
           "17," + puzzle() + "\n",
           "2024010112000001," + puzzle() + "\n",
           "source,rating,puzzle\nnyt,3," + puzzle() + "\n",
           "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + as_rows(puzzle('0'), ",", ",", ""),
           without_dots(as_rows(puzzle(), ",", ",", "")),
           without_dots(as_rows(puzzle(), "\t", "\t", "")),
           as_rows(puzzle(), "", "", ""),
           as_rows(puzzle('-'), " ", " ", "\n"),
           as_rows(puzzle('0'), ",", ",", ""),
           as_rows(puzzle('0'), "", "-", ""),
           as_rows(puzzle(), "", "|", "---|---|---\n"),
           as_rows(puzzle('_'), " ", " │ ", "──────┼───────┼──────\n"),
           "Grid 01\n" + as_rows(puzzle(), " ", " | ", "------+-------+------\n"),
       }) {
    const Outcome outcome = run_brood({"sudoku"}, text + text);
    EXPECT_EQ(outcome.out, concat(full, '\n', full, '\n')) << text << outcome.err;
  }
  EXPECT_TRUE(
      contains(run_brood({"sudoku", "--format", "jsonl"}, "Grid 01\n" + as_rows(puzzle(), "", "", "")).out,
               R"("label":"Grid 01")"));
}

TEST(Sudoku, CountsAndLists) {
  EXPECT_TRUE(run_brood({"sudoku", "--count", "all"}, std::string(16, '.')).out.starts_with("288 "));
  EXPECT_EQ(run_brood({"sudoku", "--count", "2"}, "11" + std::string(79, '.')).out, "0 infeasible\n");
  EXPECT_EQ(run_brood({"sudoku", "--all"}, "..34..1221434321").out,
            "1234341221434321\n# record 0: 1 solution solved\n");
  const Outcome stopped =
      run_brood({"sudoku", "--count", "all", "--time-limit", "0.01"}, std::string(81, '.'));
  EXPECT_EQ(stopped.status, 3);
  EXPECT_TRUE(stopped.out.ends_with(" limit\n"));
}

TEST(Sudoku, NamesWhatIsWrong) {
  const std::string rows = as_rows(puzzle(), "", "", "");
  expect_errors("sudoku", rows + "\n", "error\n",
                {{puzzle().substr(1) + "\n", 1, "not 80"},
                 {puzzle('x') + "\n", 1, "'x'"},
                 {std::string(255, '.') + "0\n", 1, "16x16"},
                 {rows.substr(10) + "\n", 1, "expected 9 rows"},
                 {rows.substr(0, 20) + rows.substr(21), 3, "9 cells, not 8"}});
}

TEST(Sudoku, AShortGridCostsNoOther) {
  const std::string rows = as_rows(puzzle(), "", "", "");
  for (int kept = 1; kept < 9; ++kept) {
    EXPECT_EQ(run_brood({"sudoku"}, concat(rows.substr(0, 10 * kept), '\n', rows, '\n', rows)).out,
              concat("error\n", full, '\n', full, '\n'))
        << kept;
  }
  const std::string bands = as_rows(puzzle(), "", "", "\n");
  for (const int kept : {1, 2}) {
    EXPECT_EQ(run_brood({"sudoku"}, concat(bands.substr(0, 31 * kept), '\n', bands)).out,
              concat("error\n", full, '\n'));
  }
}

TEST(Sudoku, AStrayBlankLineChangesNothing) {
  const std::string rows = as_rows(puzzle(), "", "", "");
  for (const std::string gap : {"", "\n"}) {
    Text text;
    for (int above = 1; above < 9; ++above)
      text << rows.substr(0, 10 * above) << '\n' << rows.substr(10 * above) << gap << rows << gap;
    const Outcome outcome = run_brood({"sudoku"}, text.view());
    EXPECT_EQ(outcome.out.size(), 16 * 82U);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

// Where the gaps do not show which grid is short, the givens do.
TEST(Sudoku, FindsAShortGridAmongUnpartedOnes) {
  const std::string grids =
      run_brood({"generate", "sudoku", "--records", "40", "--givens", "60", "--seed", "1"}).out;
  const std::string solutions = run_brood({"sudoku"}, grids).out;
  struct Fault {
    std::string_view rule;
    int first_row, rows;
  };
  for (const auto [rule, first_row, rows] :
       {Fault{"", 4, 1}, {"", 0, 2}, {"\n", 3, 3}, {"\n", 0, 3}, {"---+---+---\n", 8, 1}}) {
    Text text;
    std::string expected;
    for (int grid = 0; grid < 40; ++grid) {
      const bool is_short = grid % 16 == 1;
      for (int row = 0; row < 9; ++row) {
        if (!is_short || row < first_row || row >= first_row + rows)
          text << (row % 3 == 0 ? rule : "") << grids.substr(82 * grid + 9 * row, 9) << '\n';
      }
      expected += is_short ? "error\n" : solutions.substr(82 * grid, 82);
    }
    EXPECT_EQ(run_brood({"sudoku"}, text.view()).out, expected) << rule << first_row;
  }
}

TEST(Sudoku, RefusesRowsThatDivideInTwoWays) {
  const std::string empty = as_rows(std::string(81, '.'), "", "", "");
  const Outcome outcome = run_brood({"sudoku"}, empty + empty.substr(10));
  EXPECT_EQ(outcome.out, "error\nerror\n");
  EXPECT_TRUE(contains(outcome.err, "nothing shows which"));
}

// Spans then end at their bound, and lie across blocks.
TEST(Sudoku, ReadsALongRunOfUnpartedGrids) {
  const std::string rows = as_rows(puzzle(), " ", " | ", "");
  const std::string clashing = "2" + rows.substr(1);
  Text text;
  Text expected;
  for (int grid = 0; grid < 3500; ++grid) {
    text << (grid % 100 < 5 ? clashing : rows);
    expected << (grid % 100 < 5 ? "infeasible" : full) << '\n';
  }
  EXPECT_TRUE(run_brood({"sudoku"}, text.view()).out == expected.view());
}

TEST(Sudoku, AMissingRowInALongRunIsOneError) {
  const std::string grids =
      run_brood({"generate", "sudoku", "--records", "100", "--givens", "60", "--seed", "1"}).out;
  const std::string solutions = run_brood({"sudoku"}, grids).out;
  for (const int missing : {49, 8707, 8716, 8986, 8995, 9004, 26'995}) {
    Text text;
    std::string expected;
    for (int row = 0; row < 9 * 3100; ++row) {
      const int grid = row / 9 % 100;
      if (row != missing) text << grids.substr(82 * grid + row % 9 * 9, 9) << '\n';
      if (row % 9 == 0) expected += row / 9 == missing / 9 ? "error\n" : solutions.substr(82 * grid, 82);
    }
    const Outcome outcome = run_brood({"sudoku"}, text.view());
    EXPECT_TRUE(outcome.out == expected) << missing;
    EXPECT_TRUE(contains(outcome.err, concat("-:", missing / 9 * 9 + 1, ": "))) << outcome.err;
  }
}

TEST(Sudoku, ADamagedFirstRowIsNoTitle) {
  const Outcome outcome = run_brood({"sudoku"}, "xx3x2x6xx\n" + as_rows(puzzle(), "", "", "").substr(10));
  EXPECT_EQ(outcome.out, "error\n");
  EXPECT_TRUE(contains(outcome.err, "'x' is no cell"));
}

TEST(Sudoku, NamesABadCellInASparseSpreadsheetRow) {
  for (const std::string_view separator : {",", ";", "\t"}) {
    const auto sheet = [&](const std::string& cells) {
      return without_dots(as_rows(cells, separator, separator, ""));
    };
    expect_errors("sudoku", sheet(puzzle()), "error\n",
                  {{sheet(puzzle().replace(36, 9, ".6..x....")), 5, "'x' is no cell"}});
  }
}

TEST(Sudoku, CountsRowsToTellDashesFromARule) {
  const std::string rows = as_rows(puzzle('-'), "", "", "");
  const std::string dashes = "---------\n";
  const std::string topless = dashes + rows.substr(10);
  const std::string answer = concat(full, '\n');
  EXPECT_EQ(run_brood({"sudoku"}, topless).out, answer);
  EXPECT_TRUE(contains(run_brood({"sudoku", "--format", "jsonl"}, dashes + rows).out, R"("line":2,)"));
  for (const std::string gap : {"\n", "Grid\n"}) {
    EXPECT_EQ(run_brood({"sudoku"}, concat(rows, gap, topless, gap, topless)).out,
              concat(answer, answer, answer));
  }
  EXPECT_EQ(run_brood({"sudoku"}, rows + topless).out, answer + "error\n");
  for (const std::string& grid : {rows, "Grid\n" + rows, puzzle() + "\n"})
    EXPECT_EQ(run_brood({"sudoku"}, concat(dashes, grid, dashes, grid, dashes)).out, answer + answer);
  EXPECT_EQ(run_brood({"sudoku"}, dashes + as_rows(puzzle(), "", "", "").substr(10)).out, "error\n");
  expect_errors("sudoku", "Grid\n" + rows, "error\n",
                {{concat("Grid\n", rows.substr(0, 10), rows.substr(0, 80), dashes), 3, "repeats"}});
}

TEST(Sudoku, GeneratesUniquePuzzles) {
  expect_unique_puzzles("sudoku", 10, {});
  expect_unique_puzzles("sudoku", 10, {"--size", "4"});
  expect_unique_puzzles("sudoku", 1, {"--size", "16", "--givens", "130"});
  expect_unique_puzzles("sudoku", 1, {"--size", "25", "--givens", "450"});
}

TEST(Sudoku, VerifyCatchesEachFault) {
  const auto verdict = [](const std::string& cells) {
    return verify_claim("sudoku", "1...............\n", R"("solution":")" + cells + '"');
  };
  EXPECT_EQ(verdict("1234341221434321").status, 0);
  EXPECT_TRUE(contains(verdict("2134342112434312").err, "given"));
  EXPECT_TRUE(contains(verdict("1234234134124123").err, "box"));
  EXPECT_TRUE(contains(verdict("1234341212343412").err, "column"));
  EXPECT_TRUE(contains(verdict("1235351221535321").err, "no digit"));
}

TEST(Sudoku, DrawsGivensApartFromTheRest) {
  const std::string svg = run_brood({"sudoku", "--picture", "svg"}, ".234341221434321").out;
  EXPECT_TRUE(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
  EXPECT_TRUE(contains(svg, R"(fill="#1c7ed6">1</text>)") && !contains(svg, R"(fill="#1c7ed6">2)"));
  EXPECT_TRUE(contains(run_brood({"sudoku", "--picture", "terminal"}, ".234341221434321").out,
                       "│ \x1b[36m1\x1b[0m \x1b[1m2"));
}

}  // namespace
}  // namespace brood::testing
