#include "tests/cli/long_runs.hpp"

namespace brood::testing {
namespace {

TEST_F(LongRuns, ResumingAfterAFullDiskGivesTheSameBytes) {
  for (const std::string options : {"--format csv --plan", "--format jsonl --plan --shard 1/2"}) {
    const std::string call = "$0 robots input -o out --resume " + options;
    const int status = shell("$0 robots input -o whole " + options).status;
    fill_the_disk(call);
    EXPECT_EQ(shell(call + " -j3 --memory-limit 1G").status, status);
    EXPECT_EQ(file("out"), file("whole"));
    EXPECT_FALSE(std::filesystem::exists(folder_.path("out.checkpoint")));
  }
}

TEST_F(LongRuns, ResumingAfterSignalsGivesTheSameBytes) {
  // Each signal is sent once the checkpoint has moved on, or the run has ended.
  const Outcome outcome = shell(R"(
      $0 generate robots --records 150 --ore 9 --other 40 >>input
      call="robots input --minutes 68 --format jsonl -j2"
      set -m
      for signal in INT KILL; do
        before=$(cat out.checkpoint 2>/dev/null)
        $0 $call -o out --resume &
        while kill -0 $! && { [[ $(cat out.checkpoint) == "$before" ]] || grep -q '"records":0,' out.checkpoint; }; do sleep 0.02; done
        kill -$signal $!
        wait
      done 2>/dev/null
      $0 $call -o out --resume
      echo $?
      $0 $call >whole)");
  EXPECT_EQ(outcome.out, "1\n");
  EXPECT_EQ(file("out"), file("whole"));
}

TEST_F(LongRuns, ResumingRefusesWhatDoesNotMatch) {
  const std::string call = "$0 robots input -o out --resume --format jsonl --plan";
  fill_the_disk(call);
  expect_refused(call + " --minutes 25", "another call: robots input --format=jsonl --plan");
  expect_refused(call + " --shard 0/1", "another call");
  expect_refused("cat input | $0 robots -o out --resume", "not a regular file");
  expect_refused("flock out " + call, "another process is writing it");
  expect_refused("sed -i 's/Blueprint 7:/Blueprint 8:/' input; " + call, "the input has changed");
  expect_refused("sed -i 's/\"bytes\":/&1/' out.checkpoint; " + call, "is damaged");
  expect_refused("sed -i '1s/1/9/' out.checkpoint; " + call, "this brood reads version 1");
}

TEST_F(LongRuns, MergedShardsEqualOneRun) {
  for (const std::string call :
       {"input", "input input --format csv --echo", "input --format jsonl --keep error", "input --fail-fast",
        "good --part 1", "good --part 2", "input --part 1"}) {
    const Outcome whole = shell("$0 robots " + call);
    const Outcome merged = shell("for i in 0 1 2; do $0 robots " + call +
                                 " --shard $i/3 -o 's{shard}'; done; $0 merge s2 s0 s1");
    EXPECT_EQ(merged.out, whole.out) << call;
    EXPECT_EQ(merged.status, whole.status) << call;
  }
}

TEST_F(LongRuns, MergingRefusesAnythingButOneWholeRun) {
  shell(R"(echo old >out; for i in 0 1; do $0 robots input --shard $i/2 -o s$i; done
           $0 robots input --shard 1/3 -o third; $0 robots input --minutes 9 --shard 1/2 -o other
           head -c 999 s1 >cut; sed '9s/^./7/' s1 >spoilt; echo >>input; $0 robots input --shard 1/2 -o changed)");
  for (const auto& [shards, why] :
       std::vector<std::pair<std::string, std::string>>{{"s1", "shard 0/2 is missing"},
                                                        {"s0", "shard 1/2 is missing"},
                                                        {"s0 s1 s1", "given twice"},
                                                        {"s0 third", "one of 3"},
                                                        {"s0 other", "another call"},
                                                        {"s0 changed", "other input"},
                                                        {"s0 cut", "unfinished"},
                                                        {"s0 spoilt", "damaged"},
                                                        {"s0 input", "not a brood shard"}}) {
    expect_refused("$0 merge -o out " + shards, why);
  }
}

TEST_F(LongRuns, AFinishedShardIsNeverResumedAsAnother) {
  EXPECT_EQ(
      shell("$0 robots input --shard 0/1 -o out --resume; $0 robots input --shard 0/1 -o out --resume 2>&1")
          .out,
      "");
  expect_refused("$0 robots input --shard 0/1 -o out --resume --minutes 9", "another call");
  expect_refused("$0 robots input --shard 1/2 -o out --resume", "it is shard 0/1");
}

TEST_F(LongRuns, AWaitForTheReaderIsNoPartOfATimeLimit) {
  EXPECT_EQ(
      shell("echo 'A + BCDEF = BCDEF + A' | $0 alphametic --all --time-limit 4 | (sleep 4.1; tail -n1)").out,
      "# record 0: 136080 solutions solved\n");
}

// Files that version 1 of each format wrote. They are never made again: every release must open them.
TEST_F(LongRuns, StoredFilesOfEveryVersionOpen) {
  shell("cp -r " BROOD_SOURCE_DIR "/tests/cli/stored/1/* .");
  EXPECT_EQ(shell("$0 merge 0.shard 1.shard").out, file("expected.csv"));
  EXPECT_EQ(shell("$0 robots blueprints.txt --minutes 100 --format csv --resume -o stopped.csv").status, 1);
  EXPECT_EQ(file("stopped.csv"), file("expected.csv"));
}

// Release 0.1.0 made the stored files. It read `same.txt` as today, but each of qqwing's statistics in
// `revised.txt` as a bad record.
TEST_F(LongRuns, OldResultsGoOnUnlessTheirInputIsNowReadDifferently) {
  shell("cp " BROOD_SOURCE_DIR "/tests/cli/stored/1/sudoku/* .");
  for (const std::string name : {"same", "revised"})
    shell(concat("$0 sudoku ", name, ".txt --format csv --count 30000 --shard 0/2 -o ", name, ".new"));
  const std::string whole = shell("$0 sudoku same.txt --format csv --count 30000").out;
  EXPECT_EQ(shell("$0 merge same.new same.1").out, whole);
  EXPECT_EQ(shell("$0 sudoku same.txt --format csv --count 30000 --resume -o same.csv").status, 1);
  EXPECT_EQ(file("same.csv"), whole);

  EXPECT_TRUE(contains(shell("$0 merge revised.0 revised.1").out, "Difficulty: Easy"));
  expect_refused("$0 merge revised.new revised.1", "revised.1 was made by brood 0.1.0");
  const std::string stopped = file("revised.csv");
  expect_refused("$0 sudoku revised.txt --format csv --count 30000 --resume -o revised.csv",
                 "revised.txt:1 is now read differently");
  EXPECT_EQ(file("revised.csv"), stopped);
}

// Each is in a shard other than the one that is run.
TEST_F(LongRuns, AShardKnowsWhetherAnyRecordIsNowReadDifferently) {
  struct Input {
    std::string family, same, revised;
  };
  for (const auto& [family, same, revised] :
       std::vector<Input>{{"flow", "3 1\nA.A\n", "1 3\nA.A\n"},
                          {"flow", "1 . 1\n\nA..\n", "1 0 1\n"},
                          {"alphametic", "X + X = Y\nA +\n", "A x B = C\n"},
                          {"alphametic", " A\n+B\n--\n C\n", "1. A + B = C\n"},
                          {"sudoku", "1...............\n", "1..X............\n"},
                          {"knapsack", "1 5\n1 1\n", "5 1\n1 1\n"},
                          {"knapsack", R"({"capacities":[1],"values":[-1],"weights":[[1]]})",
                           R"({"capacities":[1],"values":[1],"weights":[[-1]]})"},
                          {"knapsack", R"({"capacities":[1],"values":[1],"weights":[[1]],"groups":["id"]})",
                           R"({"id":1})"}}) {
    for (const std::string& text : {same, revised}) {
      folder_.write("records", text);
      shell(concat("$0 ", family, " records --shard 7/1000 -o out"));
      EXPECT_TRUE(contains(file("out"), text == same ? R"("revised":0)" : R"("revised":1)")) << text;
    }
  }
}

TEST_F(LongRuns, ArchivesAreReadWholeOrRefused) {
  const std::string plain = shell("$0 robots good good").out;
  for (const std::string pack : {"gzip", "zstd -q"}) {
    shell(concat("(", pack, " <good; ", pack, " <good) >packed"));
    EXPECT_EQ(shell("$0 robots packed").out, plain);
    EXPECT_EQ(shell("cat packed | $0 robots").out, plain);
    for (const std::string harm : {"head -c -1 packed", "head -c 900 packed", "head -c 4 packed",
                                   "cat packed good", "tr A-Z B-Y <packed"}) {
      const Outcome outcome = shell(harm + " >harmed; $0 robots harmed");
      EXPECT_TRUE(outcome.status == 2 || (harm.starts_with("tr") && outcome.status == 1))
          << pack << ' ' << harm;
      if (harm.starts_with("head")) {
        EXPECT_TRUE(contains(outcome.err, "cut short") && plain.starts_with(outcome.out)) << outcome.err;
        EXPECT_EQ(outcome.out.size() > plain.size() / 2, harm == "head -c -1 packed");
      }
    }
  }
}

TEST_F(LongRuns, TextAfterAnArchiveCostsNoRecord) {
  const std::string plain = shell("$0 robots good").out;
  for (const std::string pack : {"gzip", "zstd -q"}) {
    for (const std::string after : {"'\\n'", "'Signed: somebody\\n'", "'\\0\\0\\0\\0\\0(end)'"}) {
      const Outcome outcome =
          shell(concat("(head -c -1 good | ", pack, "; printf ", after, ") >packed; $0 robots packed"));
      EXPECT_EQ(outcome.out, plain) << pack << after;
      EXPECT_EQ(outcome.status, 2);
      EXPECT_TRUE(contains(outcome.err, "the archive is followed by")) << outcome.err;
    }
    EXPECT_EQ(shell(concat("(", pack, " <good; head -c 99999 /dev/zero) | $0 robots")).status, 0);
  }
}

TEST_F(LongRuns, ARefusedResumeMakesNoFile) {
  const std::string call = "$0 robots input -o out --resume --format jsonl --plan";
  fill_the_disk(call);
  shell("rm out");
  expect_refused(call + " --minutes 25", "another call");
  EXPECT_FALSE(std::filesystem::exists(folder_.path("out")));
}

// strace kills the merge as it enters each call that changes a file, one after another.
TEST_F(LongRuns, AKilledMergeLeavesTheOldResultsOrTheNew) {
  if (shell("strace -o /dev/null true").status != 0) GTEST_SKIP() << "strace cannot run here";
  const Outcome outcome = shell(R"sh(
      export ASAN_OPTIONS=detect_leaks=0
      call="robots good good --format jsonl --echo"
      $0 $call >whole; for i in 0 1; do $0 $call --shard $i/2 -o s$i; done
      for step in flock ftruncate write fchmod fdatasync '/^unlink' '/^rename' fsync; do
        for ((nth = 1; ; ++nth)); do
          echo old >out
          strace -o /dev/null -e "inject=$step:signal=KILL:when=$nth" $0 merge s0 s1 -o out && break
          if cmp -s out whole; then echo "$step new"; elif [[ $(<out) == old ]]; then echo "$step old"; else echo "$step spoilt"; fi
          ((nth < 99)) || exit
        done
        cmp out whole
      done 2>/dev/null | uniq; ls out*)sh");
  EXPECT_EQ(outcome.out,
            "flock old\nftruncate old\nwrite old\nfchmod old\nfdatasync old\n/^unlink old\n/^rename "
            "old\nfsync new\nout\n");
}

TEST_F(LongRuns, MergeKeepsLinksModesAndPipes) {
  shell(
      "$0 robots good >whole; $0 robots good --shard 0/1 -o s0; echo old >out; chmod 640 out; ln -s out "
      "link");
  EXPECT_EQ(shell("$0 merge s0 -o link; stat -c %a out; readlink link").out, "640\nout\n");
  EXPECT_EQ(file("out"), file("whole"));
  EXPECT_EQ(shell("$0 merge s0 -o /dev/stdout | cat").out, file("whole"));
  expect_refused("$0 merge s0 -o s0", "it is the input");
  expect_refused("flock out $0 merge s0 -o out", "another process is writing it");
  expect_refused("ulimit -f 1; $0 merge s0 -o out", "File too large");
  EXPECT_EQ(shell("ls out*").out, "out\n");
}

}  // namespace
}  // namespace brood::testing
