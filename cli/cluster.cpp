#include "cli/cluster.hpp"

#include <cstdlib>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/common/options.hpp"

namespace brood::cli {
namespace {

constexpr std::uint64_t most_shards = 1'000'000;

std::string_view text_of(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_set(const char* name) { return !text_of(name).empty(); }

std::uint64_t variable(const char* name, std::uint64_t otherwise) {
  try {
    return is_set(name) ? OptionTable::parse_number(text_of(name), 0, UINT32_MAX) : otherwise;
  } catch (const FatalError& error) {
    throw FatalError(name, ": ", error.what());
  }
}

// One of the processes that mpirun or srun started together. The count is 0 for any other process.
struct Rank {
  batch::Shard shard = {0, 0};
  std::uint64_t on_node = 1;
};

// A batch script is no step, whatever --ntasks says. One that was submitted from a step inherits that step's
// variables, but Slurm resets SLURM_GTIDS (this node's tasks) to 0, and the job's number of nodes.
Rank slurm_rank() {
  if (!is_set("SLURM_STEP_NUM_TASKS")) return {};
  const std::uint64_t on_node = 1 + std::ranges::count(text_of("SLURM_GTIDS"), ',');
  if (variable("SLURM_STEP_NUM_NODES", 0) > variable("SLURM_JOB_NUM_NODES", UINT32_MAX)) return {};
  if (text_of("SLURM_GTIDS") == "0" && variable("SLURM_NODEID", 0) == 0) {
    // As "2(x3),1": its first number is the tasks on the step's first node.
    const std::string_view tasks = text_of("SLURM_STEP_TASKS_PER_NODE");
    if (as_number(tasks.substr(0, tasks.find_first_of("(,"))).value_or(1) != 1) return {};
  }
  return {{variable("SLURM_PROCID", 0), variable("SLURM_STEP_NUM_TASKS", 0)}, on_node};
}

// Within a Slurm job, mpirun starts its helpers as a step, so its own variables come first.
Rank rank() {
  if (is_set("OMPI_COMM_WORLD_RANK")) {
    return {{variable("OMPI_COMM_WORLD_RANK", 0), variable("OMPI_COMM_WORLD_SIZE", 0)},
            variable("OMPI_COMM_WORLD_LOCAL_SIZE", 1)};
  }
  // srun may set PMI_RANK too, but only MPICH's launcher sets MPI_LOCALNRANKS.
  if (is_set("PMI_RANK") && (is_set("MPI_LOCALNRANKS") || !is_set("SLURM_STEP_NUM_TASKS")))
    return {{variable("PMI_RANK", 0), variable("PMI_SIZE", 0)}, variable("MPI_LOCALNRANKS", 1)};
  return slurm_rank();
}

batch::Shard array_task() {
  if (!is_array_task()) return {0, 0};
  const std::uint64_t first = variable("SLURM_ARRAY_TASK_MIN", 0);
  const std::uint64_t step = std::max<std::uint64_t>(variable("SLURM_ARRAY_TASK_STEP", 1), 1);
  const std::uint64_t count = (variable("SLURM_ARRAY_TASK_MAX", 0) - first) / step + 1;
  if (variable("SLURM_ARRAY_TASK_COUNT", count) != count) {
    throw FatalError("the job array has gaps; name the shard, as --shard $SLURM_ARRAY_TASK_ID/N");
  }
  return {(variable("SLURM_ARRAY_TASK_ID", 0) - first) / step, count};
}

batch::Shard from_environment() {
  const batch::Shard inner = rank().shard;
  const batch::Shard outer = array_task();
  if (inner.count == 0 && outer.count == 0) {
    throw FatalError("'auto' works under mpirun, srun or a Slurm job array; elsewhere give I/N");
  }
  if (outer.count == 0) return inner;
  // Each task of an array may start several ranks.
  const std::uint64_t ranks = std::max<std::uint64_t>(inner.count, 1);
  return {outer.index * ranks + inner.index, outer.count * ranks};
}

}  // namespace

bool is_array_task() { return is_set("SLURM_ARRAY_TASK_ID"); }

std::uint64_t ranks_on_this_node() { return std::max<std::uint64_t>(rank().on_node, 1); }

batch::Shard parse_shard(std::string_view word) {
  batch::Shard shard;
  if (word == "auto") {
    shard = from_environment();
  } else if (const std::size_t slash = word.find('/'); slash != std::string_view::npos) {
    shard.index = OptionTable::parse_number(word.substr(0, slash), 0, most_shards);
    shard.count = OptionTable::parse_number(word.substr(slash + 1), 1, most_shards);
  } else {
    throw FatalError("expected I/N or auto, not ", excerpt(word));
  }
  if (shard.index >= shard.count || shard.count > most_shards) {
    throw FatalError("there is no shard ", shard.index, '/', shard.count, ": shards count from 0, up to ",
                     most_shards);
  }
  return shard;
}

}  // namespace brood::cli
