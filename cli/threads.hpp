// The threads of a run, and the CPUs that they stand on.
#pragma once

#include <functional>

namespace brood::cli {

inline constexpr int most_threads = 4096;

// Gives the calling thread the affinity that the process started with. Under OMP_PROC_BIND, libgomp narrows
// it to one CPU before main, and every TBB thread would inherit that.
void restore_affinity();

// Runs `body` in a TBB arena of exactly `threads`; with `pin`, each stays on a CPU of its own. Otherwise,
// if they fill the machine, each stays on its NUMA node.
int with_threads(int threads, bool pin, const std::function<int()>& body);

}  // namespace brood::cli
