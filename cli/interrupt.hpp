// Ctrl-C, as a request to stop and print what has been found.
#pragma once

#include <atomic>

namespace brood::cli {

// From now on SIGINT sets the flag returned. Another, a second or more later, ends the process at once.
std::atomic<bool>& catch_interrupt();

// Ends the process by SIGINT, which tells a shell to stop its script too.
void end_by_interrupt();

}  // namespace brood::cli
