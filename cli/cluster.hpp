// Which shard this process is.
#pragma once

#include <string_view>

#include "batch/stored/shard.hpp"

namespace brood::cli {

// "I/N", or "auto" to ask the environment that Open MPI, MPICH or Slurm set. Throws FatalError.
batch::Shard parse_shard(std::string_view word);

bool is_array_task();

// How many processes of its launch, this one among them, run on this machine.
std::uint64_t ranks_on_this_node();

}  // namespace brood::cli
