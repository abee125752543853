// Records that are stopped by time, memory or Ctrl-C.
#include "tests/cli/long_runs.hpp"

namespace brood::testing {
namespace {

TEST_F(LongRuns, ALimitMarksItsRecordAndTheRestGoOn) {
  shell("sed -n 4p " BROOD_SOURCE_DIR "/tests/cli/stored/1/blueprints.txt >easy");
  folder_.write("hard",
                "Blueprint 3: Each ore robot costs 2 ore. Each clay robot costs 30 ore. Each obsidian robot "
                "costs 30 ore and 20 clay. Each geode robot costs 30 ore and 40 obsidian.\n");
  for (const std::string limit : {"--time-limit 1e-6", "--memory-limit 32M"}) {
    const Outcome outcome = shell("$0 robots hard easy --minutes 100 " + limit);
    EXPECT_TRUE(outcome.out.ends_with(" limit\n4 4950\n")) << outcome.out;
    EXPECT_TRUE(outcome.err.starts_with("hard:1: stopped with the bound ")) << outcome.err;
    EXPECT_EQ(outcome.status, 3);
  }
}

TEST_F(LongRuns, AVeryLongLineCostsItsRecordAlone) {
  const std::string middle(5 << 20, '7');
  for (const std::string family :
       {"robots", "swarm", "knapsack", "binpack", "flow", "sudoku", "alphametic"}) {
    const std::string two = shell("$0 generate " + family + " --records 2").out;
    folder_.write("long",
                  concat(two, '\n', family == "swarm" ? "1\n1 1\n" : "", middle, "\n\n", two, "# ", middle));
    for (const std::string& source : {"$0 " + family + " long", "cat long | $0 " + family}) {
      const Outcome outcome =
          shell(source + R"( --memory-limit 32M --format csv | cut -d, -f5 | grep -n limit)");
      EXPECT_EQ(outcome.out, "4:limit\n") << source;
      EXPECT_EQ(shell(source + " --memory-limit 32M --format csv | wc -l").out, "6\n") << source;
    }
  }
}

TEST_F(LongRuns, AVeryLongLineStillCountsItsNumbers) {
  std::string row;
  for (int item = 0; item < 700'000; ++item) row += "123456 ";
  folder_.write("long", concat("2\n700000 1 0\n", row, '\n', row, "\n9\n2 1 0\n5 6\n3 4\n4\n"));
  const Outcome outcome = shell("$0 knapsack long --from orlib --memory-limit 32M");
  EXPECT_EQ(outcome.out, "limit\n\n6 4\n1\n") << outcome.err;
}

TEST_F(LongRuns, ARecordTooLargeToSearchGetsAGreedySolution) {
  std::string items;
  for (int item = 0; item < 150'000; ++item) items += item % 1000 == 999 ? "2 9\n" : "2 3\n";
  folder_.write("planet", "1\n150000 600\n" + items);
  // Smaller weights would leave it to a method that needs little memory.
  folder_.write("knapsack", replaced("150000 900\n" + replaced(items, "2 9", "9 9"), "\n", "000000000\n"));
  EXPECT_TRUE(shell("$0 swarm planet --memory-limit 32M").out.starts_with("600 900 limit\n999 6 1999 6"));
  EXPECT_TRUE(
      shell("$0 knapsack knapsack --memory-limit 32M").out.starts_with("900 900000000000 limit\n999 1999"));
}

// The signal is sent once the first record has been printed.
TEST_F(LongRuns, CtrlCPrintsWhatTheRunningRecordsHaveFound) {
  const std::string endless = std::string(81, '.') + '\n', easy = "11" + std::string(79, '.') + '\n';
  std::string grids = concat(easy, endless, easy);
  for (int grid = 0; grid < 1000; ++grid) grids += endless;
  folder_.write("grids", grids);
  for (const std::string jobs : {"1", "2"}) {
    const Outcome outcome =
        shell("set -m; rm -f out; $0 sudoku grids --count all --format csv -o out -j" + jobs + R"( &
        until grep -qs infeasible out; do sleep 0.02; done; kill -INT $!; wait $!; echo $?; cut -d, -f1,5 out)");
    EXPECT_TRUE(outcome.out.starts_with("130\nindex,status\n0,infeasible\n1,limit\n")) << outcome.out;
    EXPECT_FALSE(contains(outcome.out, "999,"));
    EXPECT_TRUE(contains(outcome.err, "brood: interrupted after ")) << outcome.err;
    EXPECT_TRUE(contains(shell("head -n3 out >two; cut -d, -f6 two | tail -n1 | wc -c").out, "82"));
  }
}

}  // namespace
}  // namespace brood::testing
