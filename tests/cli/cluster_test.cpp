// Shards under Slurm and MPI launchers, and the batch script.
#include "tests/cli/long_runs.hpp"

namespace brood::testing {
namespace {

TEST_F(LongRuns, AutoTakesTheShardFromTheEnvironment) {
  for (const auto& [variables, shard] : std::vector<std::pair<std::string, std::string>>{
           {"OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=5 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1",
            "2,\"of\":5"},
           {"PMI_RANK=3 PMI_SIZE=4 MPI_LOCALNRANKS=2 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2", "3,\"of\":4"},
           {"PMI_RANK=1 PMI_SIZE=7", "1,\"of\":7"},
           // Batch jobs that were submitted from within a step: of two tasks on a node, and of two nodes.
           {"SLURM_STEP_NUM_TASKS=2 SLURM_STEP_TASKS_PER_NODE=2 SLURM_GTIDS=0 PMI_RANK=1 PMI_SIZE=2 "
            "SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MAX=2",
            "1,\"of\":3"},
           {"SLURM_STEP_NUM_TASKS=2 SLURM_STEP_NUM_NODES=2 SLURM_JOB_NUM_NODES=1 SLURM_ARRAY_TASK_ID=2 "
            "SLURM_ARRAY_TASK_MAX=2",
            "2,\"of\":3"},
           {"SLURM_STEP_NUM_TASKS=2 'SLURM_STEP_TASKS_PER_NODE=1(x2)' SLURM_GTIDS=0 SLURM_STEP_NUM_NODES=2 "
            "SLURM_JOB_NUM_NODES=2",
            "0,\"of\":2"},
           {"SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=3", "1,\"of\":3"},
           {"SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_ARRAY_TASK_ID=30 SLURM_ARRAY_TASK_MIN=10 "
            "SLURM_ARRAY_TASK_MAX=40 SLURM_ARRAY_TASK_STEP=10",
            "2,\"of\":4"},
           {"SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_MAX=2",
            "5,\"of\":6"}}) {
    shell("rm out; env -i " + variables + " $0 robots good --shard auto -o out");
    EXPECT_TRUE(contains(file("out"), "{\"shard\":" + shard)) << variables;
  }
  expect_refused("env -i $0 robots good --shard auto -o out", "elsewhere give I/N");
  expect_refused(
      "env -i SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MAX=9 SLURM_ARRAY_TASK_COUNT=3 $0 robots good --shard "
      "auto -o out",
      "has gaps");
}

TEST_F(LongRuns, OpenMpiRunsTheShards) {
  if (shell("command -v mpirun.openmpi").status != 0) GTEST_SKIP() << "Open MPI is not installed";
  const Outcome outcome = shell(
      "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none -n 3 $0 robots good --shard auto -o "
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

TEST_F(LongRuns, MpichRunsTheShards) {
  if (shell("command -v mpiexec.hydra").status != 0) GTEST_SKIP() << "MPICH is not installed";
  const Outcome outcome =
      shell("mpiexec.hydra -n 3 $0 robots good --shard auto -o 's{shard}' >&2 && $0 merge s?");
  EXPECT_EQ(outcome.out, shell("$0 robots good").out) << outcome.err;
}

TEST_F(LongRuns, PartOfAnArrayReplacesNoShardOfTheWhole) {
  shell("$0 robots good --shard 0/4 -o out");
  for (const std::string more : {"", " --resume"}) {
    expect_refused(
        "env -i SLURM_ARRAY_TASK_{ID,MIN,MAX}=3 SLURM_ARRAY_TASK_COUNT=1 $0 robots good --shard auto -o out" +
            more,
        "give --shard $SLURM_ARRAY_TASK_ID/4");
  }
}

// `task JOB ID MIN MAX [FAULT]` runs the script as Slurm would, and prints its status. Its brood is killed
// where the fault says: in a shard or the merge, or with the whole script before or after the merge.
class BatchScript : public LongRuns {
 protected:
  BatchScript() {
    folder_.write("faulty", R"sh(#!/bin/sh
        case $FAULT.$1 in shard.robots | merge.merge) kill -9 $$ ;; before.merge) kill -9 $PPID $$ ;; esac
        "$REAL" "$@"; status=$?
        [ "$FAULT.$1" != after.merge ] || kill -9 $PPID
        exit $status)sh");
    shell("chmod +x faulty; $0 robots input >whole");
  }

  std::string statuses(const std::string& tasks) const {
    return shell(R"sh(task() {
        REAL=$0 BROOD=./faulty FAULT=${5:-} SLURM_ARRAY_JOB_ID=$1 SLURM_ARRAY_TASK_ID=$2 SLURM_ARRAY_TASK_MIN=$3 \
          SLURM_ARRAY_TASK_MAX=$4 SLURM_ARRAY_TASK_COUNT=$(($4 - $3 + 1)) )sh" BROOD_SOURCE_DIR
                 R"sh(/examples/shards.sbatch out robots input
        echo -n "$? "
      }; )sh" + tasks)
        .out;
  }

  void expect_merged() const {
    EXPECT_EQ(file("out"), file("whole"));
    EXPECT_EQ(shell("ls -d out*; rm out").out, "out\n");
  }
};

TEST_F(BatchScript, AKilledMergeKeepsTheShards) {
  for (const std::string fault : {"merge", "before", "after"}) {
    for (const std::string again : {"task 1 1 0 1", "task 2 0 0 1; task 2 1 0 1", "task 2 0 0 0"}) {
      SCOPED_TRACE(concat(fault, ": ", again));
      EXPECT_TRUE(statuses("task 1 0 0 1; task 1 1 0 1 " + fault).ends_with(" 137 "));
      EXPECT_EQ(shell("ls out.shards/*.shard").out, "out.shards/0.shard\nout.shards/1.shard\n");
      EXPECT_EQ(file("out"), fault == "after" ? file("whole") : "");
      EXPECT_TRUE(statuses(again).ends_with("1 "));  // The input has a bad record.
      expect_merged();
    }
  }
}

TEST_F(BatchScript, FailedTasksCanRunAgainAlone) {
  statuses("task 1 1 1 3 shard; task 1 2 1 3; task 1 3 1 3 shard; task 2 3 3 3");
  EXPECT_EQ(statuses("task 3 4 4 4"), "2 ");
  EXPECT_FALSE(std::filesystem::exists(folder_.path("out")));
  statuses("task 4 1 1 1");
  expect_merged();
}

}  // namespace
}  // namespace brood::testing
