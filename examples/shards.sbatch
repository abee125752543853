#!/usr/bin/env bash
# Spreads one brood run over a Slurm cluster, and merges the shards when all are done:
#
#   sbatch --array=0-15 examples/shards.sbatch results.txt robots blueprints.txt --minutes 48
#
# The first argument names the results; the rest are brood's. Every node must see the same folder.
# After a failure or a time-out, submit the same command, or only the tasks that failed, as --array=3,7:
# finished shards stay, and the others go on. BROOD names the program, if it is not on the PATH.
#SBATCH --job-name=brood
#SBATCH --array=0-3
#SBATCH --requeue
set -euo pipefail
shopt -s nullglob

results=${1:?usage: sbatch --array=0-N shards.sbatch RESULTS FAMILY FILE... [OPTION...]}
shift
brood=${BROOD:-brood}
parts=$results.shards
task=$SLURM_ARRAY_TASK_ID
job=$parts/job-$SLURM_ARRAY_JOB_ID

refuse() { echo "$1" >&2 && exit 2; }
# Statuses 1 and 3 tell of bad or stopped records, in output that is whole all the same.
run_brood() {
  status=0
  "$brood" "$@" || status=$?
  ((status == 0 || status == 1 || status == 3)) || exit "$status"
}
# claim LINK TEXT: prints what the first caller stored. Making a link is atomic on every shared file system.
claim() { ln -sT -- "$2" "$1" 2>/dev/null || true && readlink -- "$1"; }

# The first array decides which task is which shard, so that a later one may be any part of it.
first=$SLURM_ARRAY_TASK_MIN step=${SLURM_ARRAY_TASK_STEP:-1} count=$SLURM_ARRAY_TASK_COUNT
[[ -L $parts/array ]] || ((first + (count - 1) * step == SLURM_ARRAY_TASK_MAX)) || refuse "The first array may have no gaps."
mkdir -p -- "$job"
read -r first step count < <(claim "$parts/array" "$first $step $count")
shard=$(((task - first) / step))
((task >= first && (task - first) % step == 0 && shard < count)) ||
  refuse "Task $task is not one of the $count that began this run; remove $parts to start afresh."

rm -f -- "$parts/$shard.done"
run_brood "$@" --shard "$shard/$count" --resume -o "$parts/{shard}.shard"
touch -- "$parts/$shard.done" "$job/$task.done"

# The last task of this array merges, if every shard is finished. If it is requeued, it merges again.
tasks_done=("$job"/*.done) shards_done=("$parts"/*.done)
((${#tasks_done[@]} == SLURM_ARRAY_TASK_COUNT)) || exit "$status"
if ((${#shards_done[@]} < count)); then
  echo "Only ${#shards_done[@]} of $count shards are finished, so $results is not written yet." >&2
elif [[ $(claim "$job/merger" "$task") == "$task" ]]; then
  run_brood merge -o "$results" -- "$parts"/*.shard
  # The results are now on the disk. The shards go in one step, so that no later task finds only some of them.
  rm -rf -- "$parts.merged"
  mv -T -- "$parts" "$parts.merged"
  rm -r -- "$parts.merged"
fi
exit "$status"
