// Shards of format 2, which read only their own parts of a large input.
#include "engine/core/random.hpp"
#include "tests/cli/long_runs.hpp"

namespace brood::testing {
namespace {

// Inputs must pass 16 MiB. Long comments make up most of that, so that there is little to solve.
class LargeShards : public LongRuns {
 protected:
  // Mostly `plain` lines, with `odd` ones among them, and two stretches that have no cut.
  void write_input(std::string_view name, std::string_view top, const std::string& plain,
                   const std::vector<std::string>& odd) const {
    Random random(1);
    std::string text(top);
    for (int round = 0; text.size() < 17 << 20; ++round) {
      for (int line = random.between(0, 5); line > 0; --line) text += plain;
      if (random.below(2) == 0) text += random.pick(odd);
      text += "# " + std::string(round == 100 ? 70'000 : random.below(1200), '.') + '\n';
      for (int line = 0; round == 900 && line < 200; ++line) text += odd[0];
      if (round % 3 == 0) text += concat(plain, plain, plain);
    }
    folder_.write(name, text + plain.substr(0, plain.size() - 1));
  }

  void write_blueprints() const {
    const std::string start = "Blueprint 7: Each ore robot costs 4 ore. Each clay robot costs 2 ore.";
    const std::string end =
        " Each obsidian robot costs 3 ore and 4 clay. Each geode robot costs 2 ore and 3 obsidian.";
    write_input("large", "\xef\xbb\xbfMy title\n", start + end + '\n',
                {start + '\n' + end + '\n', start + '\n', end + '\n', start + end + "\r\n", "\n\n", "junk\n",
                 "\xef\xbb\xbf" + start + end + '\n'});
  }

  void expect_shards_equal_one_run(const std::string& call) const {
    const Outcome whole = shell("rm -f part.*; $0 " + call + " 2>messages; s=$?; sort messages >&2; exit $s");
    const Outcome merged =
        shell("for i in 0 1 2; do $0 " + call +
              " --shard $i/3 -o part.$i; done 2>messages; sort -u messages >&2; $0 merge part.* 2>/dev/null");
    EXPECT_TRUE(file("part.2").starts_with("brood-shard 2\n")) << call;
    EXPECT_EQ(merged.status, whole.status) << call;
    EXPECT_TRUE(merged.out == whole.out) << call;
    EXPECT_TRUE(merged.err == whole.err) << call;
    EXPECT_GT(whole.out.size(), 1000U) << call;
    EXPECT_GT(whole.err.size(), 1000U) << call;
  }
};

TEST_F(LargeShards, BlueprintsKeepTheirRowsAndMessages) {
  write_blueprints();
  expect_shards_equal_one_run("robots large --minutes 12");
  shell(R"(cp input 'a,"line":"b'; : >empty; echo '# only this' >comment; echo title >title)");
  const std::string files =
      R"(robots --minutes 12 comment large empty 'a,"line":"b' title good comment --format )";
  expect_shards_equal_one_run(files + "jsonl --keep error");
  expect_shards_equal_one_run(files + "csv");
  expect_refused("ulimit -f 901; $0 merge part.* -o out", "cannot write");
  shell("$0 merge part.* -o merged");
  EXPECT_GT(file("merged").size(), 3U << 19);
  EXPECT_TRUE(file("merged") == shell("$0 merge part.*").out);
  expect_shards_equal_one_run("robots --minutes 12 empty input large --format csv --echo");
}

TEST_F(LargeShards, SudokuKeepsItsRowsAndMessages) {
  const std::string grid =
      ".38146527547823169612957384165294738794638215283571496379482651821765943456319872";
  std::string rows;
  for (int row = 0; row < 9; ++row) rows += grid.substr(9 * row, 9) + '\n';
  write_input(
      "large", "---------\n", grid + '\n',
      {rows, rows.substr(10), rows + rows.substr(0, 30), "Grid 1\n", "---------\n", "1234341221434321\n",
       "Number of Givens: 27\nDifficulty: Easy\n", "name," + grid + '\n', grid.substr(1) + '\n', "\n"});
  expect_shards_equal_one_run("sudoku large --format jsonl");
}

TEST_F(LargeShards, BoardsAfterTheLineThatEndsTheirFileAreDropped) {
  const std::string board = "3 2\nA.A\nB.B\n\n";
  write_input("large", "", board, {"A.A\n\n"});
  shell(R"(sed -i '60000s/^/\n0 0\n/; 70000s/^/\n0 0\n/' large; head -n 3000 large >small)");
  const Outcome whole = shell("$0 flow large small --format csv");
  shell("for i in 0 1 2; do $0 flow large small --format csv --shard $i/3 -o part.$i; done");
  EXPECT_TRUE(contains(file("part.0") + file("part.1") + file("part.2"), "\nend\n"));
  EXPECT_TRUE(shell("$0 merge part.*").out == whole.out);
  EXPECT_TRUE(contains(whole.out, ",large,599") && contains(whole.out, ",small,1,"));
}

TEST_F(LargeShards, PlanetsAreSkimmedAndTheirChangesNoticed) {
  write_input("large", "99999\n", "2 9\n1 5\n2 7\n", {"1 3\n1 x\n"});
  expect_shards_equal_one_run("swarm large --format jsonl");
  EXPECT_TRUE(contains(file("part.0"), R"("skimmed":1)"));
  const std::string again = "$0 swarm large --format jsonl --shard 1/3 -o part.1 2>/dev/null;";
  EXPECT_EQ(shell("touch large;" + again + "$0 merge part.*").status, 1);
  expect_refused("sed -i '100,250s/^# ./# !/' large;" + again + "$0 merge part.* -o out",
                 "part.1 does not go with part.0");
}

TEST_F(LargeShards, AShardResumesUnlessItsInputHasChanged) {
  write_blueprints();
  const std::string call = "$0 robots large --minutes 12 --format jsonl --shard 1/3 --resume -o ";
  shell(call + "whole; touch -r large time");
  fill_the_disk(call + "out");
  expect_refused("touch large; " + call + "out", "the input has changed");
  expect_refused(call + "whole", "time of last change");
  for (const char* name : {"out", "whole"})
    expect_refused(call + name + " --shard-format 1", "it has format 2");
  EXPECT_EQ(shell("touch -r time large; " + call + "out").status, 1);
  // The touch shows in the tail.
  EXPECT_TRUE(shell("head -n -3 out").out == shell("head -n -3 whole").out);
}

TEST_F(LargeShards, MergingReadsAnInputWhoseTimeHasChanged) {
  write_blueprints();
  const std::string each = "$0 robots large --minutes 12 -o 'part.{shard}' --shard ";
  shell(each + "0/2; touch large;" + each + "1/2");
  EXPECT_TRUE(shell("$0 merge part.*").out == shell("$0 robots large --minutes 12").out);
  expect_refused("mv large away; $0 merge part.* -o out", "cannot open large");
  // Only comments change, far from every sample.
  shell("sed '100,250s/^# ./# !/' away >large;" + each + "1/2");
  expect_refused("$0 merge part.* -o out", "part.0 was made from other input");
  shell(each + "0/2; touch -r large time; cat away >large; touch -r time large;" + each + "1/2");
  expect_refused("$0 merge part.* -o out", "part.0 was made from other input");
  shell(each + "0/2");
  expect_refused("$0 merge part.* -o large", "it is the input large");
  // Copies of one time need not be at hand.
  shell("cp -p large copy; mv copy large;" + each + "1/2; rm large");
  EXPECT_TRUE(shell("$0 merge part.*").out == shell("$0 robots away --minutes 12").out);
}

TEST_F(LargeShards, AJobThatWasBegunInFormatOneGoesOnInIt) {
  write_blueprints();
  const std::string call = "$0 robots large --minutes 12 --shard ";
  shell(call + "2/3 --shard-format 1 -o old.2;" + call + "0/3 -o 'old.{shard}';" + call + "1/3 -o new");
  expect_refused("$0 merge old.0 new old.2 -o out", "only new has format 2");
  fill_the_disk(call + "1/3 --shard-format 1 --resume -o out");
  shell(call + "1/3 --resume -o out");
  EXPECT_TRUE(shell("$0 merge old.0 out old.2").out == shell("$0 robots large --minutes 12").out);
}

TEST_F(LargeShards, StoredOnesMergeWithEachOtherAndWithTodays) {
  shell("cp " BROOD_SOURCE_DIR "/tests/cli/stored/2/* .");
  EXPECT_EQ(shell("$0 merge 0.shard 1.shard").out, file("expected.csv"));
  shell(
      "$0 generate robots --records 110000 --seed 2 | sed '0~30000s/costs/takes/' >blueprints.txt;"
      "$0 robots blueprints.txt --minutes 1 --format csv --keep error --shard 1/2 -o 1.shard");
  EXPECT_EQ(shell("$0 merge 0.shard 1.shard").out, file("expected.csv"));
}

}  // namespace
}  // namespace brood::testing
