#include "cli/placement.hpp"

#include <gtest/gtest.h>

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::cli {
namespace {

std::vector<int> members(const cpu_set_t& set) {
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
  }
  return cpus;
}

TEST(Placement, KeepsEachThreadToTheAllowedCpusOfOneNode) {
  const testing::Folder folder;
  for (const char* entry : {"node0/cpu0", "node0/cpu1", "node0/cpu10", "node0/cpulist", "node2/cpu2",
                            "node2/cpu3", "node3/memory0", "power"})
    std::filesystem::create_directories(folder.path(entry));
  cpu_set_t allowed = {};
  for (const int cpu : {1, 2, 3, 10, 11}) CPU_SET(cpu, &allowed);

  const Placement placement(allowed, 3, folder.path(""));
  EXPECT_EQ(members(placement.cpu_of(0)), std::vector{3});
  EXPECT_EQ(members(placement.cpu_of(3)), std::vector{1});
  EXPECT_EQ(members(placement.node_of(0)), (std::vector{2, 3}));
  EXPECT_EQ(members(placement.node_of(1)), (std::vector{1, 10}));
  EXPECT_EQ(members(placement.node_of(2)), members(allowed));
  EXPECT_EQ(members(placement.node_of(5)), (std::vector{2, 3}));

  const Placement unknown(allowed, 0, folder.path("none"));
  EXPECT_EQ(members(unknown.cpu_of(0)), std::vector{1});
  EXPECT_EQ(members(unknown.node_of(0)), members(allowed));
}

}  // namespace
}  // namespace brood::cli
