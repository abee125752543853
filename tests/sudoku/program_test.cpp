#include <gtest/gtest.h>

#include "engine/core/random.hpp"
#include "engine/core/scan.hpp"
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
           puzzle('X') + "\n",
           "7," + replaced(puzzle(), ".", "·") + "\n",
           as_rows(puzzle('x'), "", "", ""),
           as_rows(puzzle('X'), ",", ",", ""),
           replaced(as_rows(puzzle(), " ", " | ", ""), ".", "·"),
           ".-------.-------.-------.\n" + as_rows(puzzle(), " ", " | ", ":-------+-------+-------:\n"),
           ".---.---.---.\n" + as_rows(puzzle('-'), "", "|", "'---'---'---'\n"),
           " *-----------*\n" + as_rows(puzzle(), "", "|", " |---+---+---|\n"),
           as_rows(puzzle(), "", "", "") +
               "\nThe solution to the puzzle is unique.\nNumber of Givens: 72\nDifficulty: Easy\n",
           puzzle() + "\nTime: 0.2 milliseconds\n1. Round: 2 - Mark only possibility for cell\n",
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

TEST(Sudoku, KeepsWholeLabels) {
  for (const auto& [before, label] : {std::pair(R"("Times, 3 ""May""",)", R"(Times, 3 \"May\")"),
                                      {"Daily 12,hard,", "Daily 12"},
                                      {"May 3, 10:00;", "May 3, 10:00"},
                                      {"No 4\t", "No 4"},
                                      {"17 3.5 ", "17"}}) {
    EXPECT_TRUE(contains(run_brood({"sudoku", "--format", "jsonl"}, before + puzzle()).out,
                         concat(R"("label":")", label, R"(",)")))
        << before;
  }
  EXPECT_EQ(run_brood({"sudoku"}, "Daily no 12,X234341221434321").out, "1234341221434321\n");
  EXPECT_TRUE(contains(
      run_brood({"sudoku", "--format", "jsonl"}, "Difficulty: Easy\n" + as_rows(puzzle(), "", "", "")).out,
      R"("label":"Difficulty: Easy")"));
}

// With `symbols` for the digits from 1. The first row is empty, so it is also a 4x4 grid.
struct LargeGrid {
  std::string solution;
  std::vector<std::string> cells;

  LargeGrid(std::string_view symbols, std::string_view blank, int turn = 0) {
    for (int cell = 0; cell < 256; ++cell) {
      const int row = cell / 16;
      solution += symbols[(row % 4 * 4 + row / 4 + cell + turn) % 16];
      cells.emplace_back(row == 0 ? blank : std::string_view(&solution.back(), 1));
    }
    solution += '\n';
  }

  std::string as_rows(std::string_view gap, std::string_view bar, std::string_view rule) const {
    Text text;
    for (int cell = 0; cell < 256; ++cell)
      text << cells[cell]
           << (cell % 16 == 15 ? "\n"
               : cell % 4 == 3 ? bar
                               : gap)
           << (cell % 64 == 63 ? rule : "");
    return std::string(text.view());
  }
};

TEST(Sudoku, ReadsSixteenRowsAndHexadecimalDigits) {
  for (const std::string_view symbols : {"123456789ABCDEFG", "0123456789ABCDEF"}) {
    const LargeGrid grid(symbols, ".");
    const std::string rows = grid.as_rows("", "", "");
    for (const std::string& text :
         {rows, rows + "\n", "Grid 1\n" + rows, replaced(rows, "\n", "") + "\n", replaced(rows, ".", "X"),
          grid.as_rows(" ", " | ", "--------+---------+---------+--------\n"), grid.as_rows("", " ", "\n"),
          without_dots(grid.as_rows(",", ",", ""))}) {
      const Outcome outcome = run_brood({"sudoku"}, concat(text, text, "1234341221434321\n", text));
      EXPECT_EQ(outcome.out, concat(grid.solution, grid.solution, "1234341221434321\n", grid.solution))
          << text << outcome.err;
    }
    EXPECT_EQ(
        verify_claim("sudoku", rows, concat(R"("solution":")", grid.solution.substr(0, 256), '"')).status, 0);
  }
  LargeGrid numbers("123456789ABCDEFG", "0");
  for (std::string& cell : numbers.cells) cell = cell[0] >= 'A' ? concat(cell[0] - 'A' + 10) : cell;
  EXPECT_EQ(run_brood({"sudoku"}, numbers.as_rows(" ", " ", "")).out, numbers.solution);
}

TEST(Sudoku, LinesThatAreSmallGridsStaySo) {
  std::string text;
  for (int line = 0; line < 32; ++line)
    text += line == 20 ? "1234....5..1....\n" : line < 16 ? "1..2....3......4\n" : ".234341221434321\n";
  const std::string out = run_brood({"sudoku"}, text).out;
  EXPECT_EQ(std::ranges::count(out, '\n'), 32);
  EXPECT_EQ(out.find("error"), out.rfind("error"));
}

TEST(Sudoku, ADamagedLargeGridCostsNoOther) {
  const LargeGrid good("123456789ABCDEFG", "."), other("123456789ABCDEFG", ".", 5);
  const std::string rows = other.as_rows("", "", "");
  for (const std::string gap : {"", "\n"}) {
    expect_errors("sudoku",
                  gap.empty() ? "Grid\n" + good.as_rows("", "", "") : good.as_rows("", "", "") + gap,
                  "error\n",
                  {{concat(rows.substr(0, 51), rows.substr(68), gap), 1, "16 rows, not 15"},
                   {concat(rows.substr(0, 51), rows.substr(52), gap), 4, "16 cells, not 15"},
                   {concat(rows.substr(0, 51), '?', rows.substr(52), gap), 4, "'?' is no cell"}});
  }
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
                 {puzzle('?') + "\n", 1, "'?'"},
                 {std::string(729, '.') + "\n", 1, "pencil marks"},
                 {concat('*', std::string(70, '-'), "*\n",
                         replaced(as_rows(puzzle(), " ", " | ", ""), ".", "123456789"), "\n"),
                  2, "pencil marks"},
                 {replaced(as_rows(puzzle(), "       ", " | ", ""), ".", "1289") + "\n", 1, "pencil marks"},
                 {std::string(254, '.') + "G0\n", 1, "16x16"},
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

// A grid near the faults may be lost, but none is answered with its neighbour's rows.
TEST(Sudoku, TwoDamagedGridsMakeNoFalseAnswer) {
  const std::string grids = run_brood({"generate", "sudoku", "--records", "60", "--seed", "2"}).out;
  const std::string solutions = run_brood({"sudoku"}, grids).out;
  Random random(1);
  for (int first = 0; first + 6 <= 60; ++first) {
    const int second_fault = random.between(2, 3);
    const int missing = random.between(0, 8);
    int spoilt = random.between(0, 8);
    // The copy of an empty row leaves no trace.
    while (grids.substr(82 * (first + second_fault) + 9 * spoilt, 9) == ".........")
      spoilt = (spoilt + 1) % 9;
    Text text;
    for (int grid = 0; grid < 6; ++grid) {
      for (int row = 0; row < 9; ++row) {
        const int copies = grid == 1 && row == missing             ? 0
                           : grid == second_fault && row == spoilt ? first % 2 * 2
                                                                   : 1;
        for (int copy = 0; copy < copies; ++copy)
          text << grids.substr(82 * (first + grid) + 9 * row, 9) << '\n';
      }
    }
    const std::string out = run_brood({"sudoku"}, text.view()).out;
    for (std::string_view rest = out, line; !(line = take_line(rest)).empty();)
      EXPECT_TRUE(line == "error" || contains(solutions, line)) << text.view() << out;
    EXPECT_TRUE(out.ends_with(solutions.substr(82 * (first + 5), 82))) << text.view() << out;
  }
}

TEST(Sudoku, TellsRulesOfNineDashesFromEmptyRows) {
  for (const int empty_row : {0, 1, 3, 8}) {
    const std::string cells = puzzle('-').replace(9 * empty_row, 9, 9, '-');
    for (const std::string bar : {"", "|"}) {
      const std::string rule = concat("---", bar, "---", bar, "---\n");
      const std::string rows = as_rows(cells, "", bar, rule);
      const std::string bands = rows.substr(0, rows.size() - rule.size());
      for (const std::string& text : {bands, bands + "\n", rows, rule + rows, "Grid\n" + bands}) {
        for (const int copies : {1, 9}) {
          std::string file;
          std::string expected;
          for (int copy = 0; copy < copies; ++copy) file += text, expected += concat(full, '\n');
          EXPECT_EQ(run_brood({"sudoku"}, file).out, expected) << file;
        }
      }
    }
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
  const Outcome outcome = run_brood({"sudoku"}, "?\?3?2?6?\?\n" + as_rows(puzzle(), "", "", "").substr(10));
  EXPECT_EQ(outcome.out, "error\n");
  EXPECT_TRUE(contains(outcome.err, "'?' is no cell"));
}

TEST(Sudoku, NamesABadCellInASparseSpreadsheetRow) {
  for (const std::string_view separator : {",", ";", "\t"}) {
    const auto sheet = [&](const std::string& cells) {
      return without_dots(as_rows(cells, separator, separator, ""));
    };
    expect_errors("sudoku", sheet(puzzle()), "error\n",
                  {{sheet(puzzle().replace(36, 9, ".6..?....")), 5, "'?' is no cell"}});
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
