#include <gtest/gtest.h>

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

// Runs scripts in a folder that holds `input`: blueprints, with a bad one among them.
class LongRuns : public ::testing::Test {
 protected:
  LongRuns() {
    shell(
        "$0 generate robots --records 700 >good; (head -n300 good; echo Blueprint; tail -n400 good) >input");
  }

  Outcome shell(const std::string& script) const {
    return run_program({"bash", "-c", "cd \"$1\"; " + script, BROOD_PROGRAM, folder_.path("")});
  }
  std::string file(std::string_view name) const { return read_file(folder_.path(name)); }

  void expect_refused(const std::string& script, std::string_view why) const {
    const std::string before = file("out");
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 2) << script;
    EXPECT_TRUE(contains(outcome.err, why)) << script << '\n' << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(file("out"), before) << script;
  }

  // The output may grow to 32 KiB.
  void fill_the_disk(const std::string& call) const {
    const Outcome outcome = shell("ulimit -f 32; " + call);
    ASSERT_EQ(outcome.status, 2);
    ASSERT_TRUE(contains(outcome.err, "cannot write out: File too large")) << outcome.err;
  }

  Folder folder_;
};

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
      call="robots input --minutes 58 --format jsonl -j2"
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

TEST_F(LongRuns, AutoTakesTheShardFromTheEnvironment) {
  for (const auto& [variables, shard] : std::vector<std::pair<std::string, std::string>>{
           {"OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=5 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1",
            "2,\"of\":5"},
           {"SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=3", "1,\"of\":3"},
           {"SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_ARRAY_TASK_ID=30 SLURM_ARRAY_TASK_MIN=10 "
            "SLURM_ARRAY_TASK_MAX=40 SLURM_ARRAY_TASK_STEP=10",
            "2,\"of\":4"},
           {"SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_MAX=2",
            "5,\"of\":6"}}) {
    shell("env -i " + variables + " $0 robots good --shard auto -o out");
    EXPECT_TRUE(contains(file("out"), "{\"shard\":" + shard)) << variables;
  }
  expect_refused("env -i $0 robots good --shard auto -o out", "elsewhere give I/N");
  expect_refused(
      "env -i SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MAX=9 SLURM_ARRAY_TASK_COUNT=3 $0 robots good --shard "
      "auto -o out",
      "has gaps");
}

TEST_F(LongRuns, OpenMpiRunsTheShards) {
  if (shell("command -v mpirun").status != 0) GTEST_SKIP() << "mpirun is not installed";
  const Outcome outcome = shell(
      "mpirun --allow-run-as-root --oversubscribe --bind-to none -n 3 $0 robots good --shard auto -o "
      "'s{shard}' >&2 && $0 merge s?");
  EXPECT_EQ(outcome.out, shell("$0 robots good").out) << outcome.err;
}

TEST_F(LongRuns, TheBatchScriptMergesOnASlurmCluster) {
  const std::string with_slurm = public_case("../tools/with-slurm");
  if (shell("[[ -x '" + with_slurm + "' ]] && command -v slurmctld && unshare --net true").status != 0) {
    GTEST_SKIP() << "no private Slurm can be started here";
  }
  const Outcome outcome = shell("BROOD=$0 '" + with_slurm +
                                "' sbatch --wait --array=1-3 " BROOD_SOURCE_DIR
                                "/examples/shards.sbatch out robots good --format csv; cat slurm-*");
  EXPECT_EQ(file("out"), shell("$0 robots good --format csv").out) << outcome.out << outcome.err;
  EXPECT_FALSE(std::filesystem::exists(folder_.path("out.shards")));
}

// Files that version 1 of each format wrote. They are never made again: every release must open them.
TEST_F(LongRuns, StoredFilesOfEveryVersionOpen) {
  shell("cp " BROOD_SOURCE_DIR "/tests/cli/stored/1/* .");
  EXPECT_EQ(shell("$0 merge 0.shard 1.shard").out, file("expected.csv"));
  EXPECT_EQ(shell("$0 robots blueprints.txt --minutes 100 --format csv --resume -o stopped.csv").status, 1);
  EXPECT_EQ(file("stopped.csv"), file("expected.csv"));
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

TEST_F(LongRuns, VerifyFindsWrongMissingAndExtraResults) {
  shell("$0 robots good --plan --format jsonl >right");
  const Outcome right = shell("$0 verify robots good right");
  EXPECT_EQ(right.status, 0);
  EXPECT_TRUE(contains(right.out, "the value stated: 700") && contains(right.out, "not checked"));
  EXPECT_TRUE(contains(right.out, "or a record infeasible"));
  for (const auto& [edit, why] : std::vector<std::pair<std::string, std::string>>{
           {R"(5s/"geodes":/&1/)", "wrong:5: record 4 (good:5): in 24 minutes the plan opens"},
           {"5d", "record 4 (good:5) has no result"},
           {"5p", "repeated"},
           {"5s/}$//", "not valid JSON"},
           {R"($a{"index":700})", "no record 700"},
           {"5s/optimal/error/", "can be read"},
           {R"(s/"plan":\[/&{"minute":1,"robot":"geode"},/)", "too little ore in minute 1"}}) {
    const Outcome outcome = shell("sed '" + edit + "' right >wrong; $0 verify robots good wrong");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.err, why)) << edit << '\n' << outcome.err.substr(0, 300);
  }
}

TEST_F(LongRuns, VerifyRefusesInfeasibleWhereDoingNothingIsASolution) {
  for (const std::string family : {"robots", "swarm"}) {
    shell(concat("$0 generate ", family, " --records 1 --seed 1 >one; $0 ", family,
                 " one --format jsonl >right"));
    EXPECT_EQ(shell("$0 verify " + family + " one right").status, 0);
    for (const std::string claim : {R"("infeasible")", R"("infeasible","bound":1000000000)"}) {
      shell(R"(sed 's/"optimal"/)" + claim + "/' right >wrong");
      EXPECT_EQ(shell("$0 verify " + family + " one wrong").status, 1) << family << claim;
    }
  }
}

TEST_F(LongRuns, ALimitMarksItsRecordAndTheRestGoOn) {
  shell(
      "cp " BROOD_SOURCE_DIR
      "/tests/cli/stored/1/blueprints.txt .; sed -n 3p blueprints.txt >hard; sed -n 4p blueprints.txt >easy");
  for (const std::string limit : {"--time-limit 1e-6", "--memory-limit 32M"}) {
    const Outcome outcome = shell("$0 robots hard easy --minutes 100 " + limit);
    EXPECT_TRUE(outcome.out.ends_with(" limit\n4 4950\n")) << outcome.out;
    EXPECT_EQ(outcome.status, 3);
  }
}

}  // namespace
}  // namespace brood::testing
