#include <gtest/gtest.h>

#include "cli/machine.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

const std::string three_planets = "3\n1 3\n1 7\n1 3\n=x\n1 6\n2 9\n";

Outcome run_shell(const std::string& script, std::string_view input = "") {
  return run_program({"bash", "-c", script, BROOD_PROGRAM}, input);
}

TEST(Options, Formats) {
  EXPECT_EQ(
      run_brood({"swarm", "--format", "jsonl", "--keep", "optimal", "--echo"}, three_planets).out,
      R"({"index":0,"file":"-","line":2,"status":"optimal","zerg":3,"minerals":7,"attacks":[{"base":0,"zerg":3}],"input":"1 3\n1 7"})"
      "\n"
      R"({"index":2,"file":"-","line":6,"status":"optimal","zerg":6,"minerals":9,"attacks":[{"base":0,"zerg":6}],"input":"1 6\n2 9"})"
      "\n");
  EXPECT_EQ(run_brood({"swarm", "--format=CSV", "--fail-fast"}, three_planets).out,
            "index,file,line,label,status,zerg,minerals,bound,attacks,message\n"
            "0,-,2,,optimal,3,7,,0 3,\n"
            "1,-,4,,error,,,,,\"the strength must be a whole number, 0 or more, not '=x'\"\n");
}

TEST(Options, TheSameBytesHoweverTheWorkIsShared) {
  const Folder folder;
  for (const std::string family : {"robots", "swarm"}) {
    const std::string input = folder.write(
        "input", run_brood({"generate", family, "--records", family == "swarm" ? "200" : "5000"}).out);
    const Outcome alone = run_brood({family, input, "-j1", "--format", "jsonl"});
    ASSERT_EQ(alone.status, 0);
    for (const char* more :
         {"-j5", "-j2 --pin", "-j3 --chunk-size 1", "--chunk-size 1G", "--kernel scalar"}) {
      EXPECT_EQ(run_shell(concat("OMP_PROC_BIND=true $0 ", family, ' ', input, " --format jsonl ", more)).out,
                alone.out)
          << more;
    }
    EXPECT_EQ(run_shell(concat("cat ", input, " | $0 ", family)).out, run_brood({family, input}).out);
  }
}

TEST(Options, GeneratedInputDependsOnTheSeedAlone) {
  const auto generated = [](const char* seed, const char* jobs) {
    return run_brood({"generate", "robots", "--records", "999", "--seed", seed, "-j", jobs}).out;
  };
  EXPECT_EQ(generated("1", "1"), generated("1", "3"));
  EXPECT_NE(generated("1", "1"), generated("2", "1"));
}

TEST(Options, AWrongCallSaysWhy) {
  const Folder folder;
  const std::string input = folder.write("input", three_planets);
  for (const auto& [call, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "Usage:"},
           {"swam", "no such family or verb: 'swam'"},
           {"swarm --for csv", "no such option: '--for'"},
           {"swarm --minutes 3", "no such option"},
           {"swarm -j", "-j needs a value"},
           {"swarm -j0", "--jobs: expected a whole number from 1"},
           {"swarm --kernel mmx", "scalar, not 'mmx'"},
           {"swarm --keep unique", "--keep: expected"},
           {"swarm --memory-limit 12X", "expected a size"},
           {"swarm --time-limit nan", "expected seconds"},
           {"swarm --echo", "--echo needs"},
           {"swarm /", "Is a directory"},
           {"swarm " + input + " absent", "cannot read absent: No such file"},
           {concat("swarm ", input, " -o ", input), "it is the input"},
           {concat("swarm ", input, " >>", input), "it is the input"},
           {"swarm " + input + " >/dev/full", "cannot write standard output: No space left"},
           {"generate", "needs a family"}}) {
    const Outcome outcome = run_shell("$0 " + call);
    EXPECT_EQ(outcome.status, 2) << call;
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(contains(outcome.err, message)) << outcome.err;
  }
  EXPECT_EQ(read_file(input), three_planets);
}

TEST(Options, AClosedPipeEndsTheRunQuietly) {
  const Outcome outcome =
      run_shell("trap '' PIPE; $0 generate robots --records 1000000000 | $0 robots | head -n1");
  EXPECT_TRUE(outcome.out.starts_with("1 "));
  EXPECT_EQ(outcome.err, "");
}

TEST(Options, HelpHasExamples) {
  for (const char* verb : {"robots", "swarm", "generate", "merge", "verify"}) {
    EXPECT_TRUE(contains(run_brood({verb, "--help"}).out, concat("Examples:\n  brood ", verb)));
  }
}

TEST(Options, StatsGoToStandardError) {
  const Outcome outcome = run_brood({"swarm", "--stats=json", "-j3"}, "1\n1 3\n1 7\n");
  EXPECT_EQ(outcome.out, "3 7\n0 3\n");
  const Json stats = Json::parse(outcome.err);
  EXPECT_EQ(stats["statuses"]["optimal"].integer(), 1);
  EXPECT_EQ(stats["threads"].integer(), 3);
  EXPECT_TRUE(stats.has("serial_share") && stats.has("idle_seconds") && stats.has("peak_memory_mib"));
}

TEST(Options, ProgressShowsOnlyOnATerminal) {
  // The input stays open until the bar has been drawn, or for a minute.
  const Folder folder;
  const std::string screen = folder.path("screen");
  const std::string feed =
      concat("(echo 0; for i in $(seq 600); do grep -q records ", screen, " && break; sleep 0.1; done)");
  run_program({"script", "-qfc", concat(feed, " | TERM=xterm " BROOD_PROGRAM " swarm"), screen});
  EXPECT_TRUE(contains(read_file(screen), "0 records  0.0/s"));
  EXPECT_EQ(run_shell("(echo 0; sleep 0.5) | $0 swarm").err, "");
}

TEST(Options, ControlCharactersReachNoTerminalOrPicture) {
  const Folder folder;
  const std::string hostile = "a\x1b]0;b\x07\u009bc\xef\xbf\xbf";
  const auto expect_clean = [](const std::string& text) {
    for (const char* control : {"\x1b]", "\x07", "\u009b", "\xef\xbf\xbf"})
      EXPECT_FALSE(contains(text, control)) << text;
  };
  const std::string sheet = folder.write(hostile + ".csv", "name,value,weight\n\"" + hostile + "\",1,1\n");
  const Outcome table = run_brood({"knapsack", sheet, "--capacity", "1"});
  EXPECT_TRUE(contains(table.out, "a ]0;b  c "));
  expect_clean(table.out + table.err + run_brood({"swarm", sheet}).err);
  const std::string row = run_brood({"knapsack", sheet, "--capacity", "1", "--format", "jsonl"}).out;
  expect_clean(row);
  EXPECT_EQ(Json::parse(row)["file"].text(), sheet);
  for (const std::string name : {"\u009b", "\xef\xbf\xbf"}) {
    const Outcome picture = run_brood({"flow", "--picture", "svg"}, concat("R.R\n", name, '.', name));
    EXPECT_TRUE(contains(picture.err, "not a printable"));
    expect_clean(picture.out + picture.err);
  }
  const std::string screen =
      run_program({"script", "-qc",
                   concat(BROOD_PROGRAM " knapsack --capacity 1 --format csv --echo ", folder.path("*.csv")),
                   "/dev/null"})
          .out;
  EXPECT_TRUE(contains(screen, R"(a\x1b]0;b\x07\xc2\x9bc)")) << screen;
  expect_clean(screen);
}

TEST(Program, AllocatesWithMimalloc) {
#ifdef BROOD_SANITIZED
  GTEST_SKIP() << "sanitizers bring their own allocator";
#else
  EXPECT_TRUE(contains(run_shell("LD_DEBUG=bindings $0 kernels 2>&1 | grep \"brood .* to .*_Znwm\"").out,
                       "libmimalloc"));
#endif
}

TEST(Machine, ReadsTheTightestCgroupLimits) {
  const auto limits_of = [](const std::vector<std::pair<std::string, std::string>>& files) {
    const Folder root;
    for (const auto& [name, content] : files) {
      std::filesystem::create_directories(std::filesystem::path(root.path(name)).parent_path());
      root.write(name, content);
    }
    return CgroupLimits::read(root.path(""));
  };
  const CgroupLimits v2 =
      limits_of({{"proc/self/cgroup", "0::/job/step\n"},
                 {"proc/self/mountinfo", "9 1 0:9 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n"},
                 {"sys/fs/cgroup/job/memory.high", "1000000\n"},
                 {"sys/fs/cgroup/job/cpu.max", "50000 100000\n"},
                 {"sys/fs/cgroup/job/step/cpu.max", "max 100000\n"},
                 {"sys/fs/cgroup/job/memory.max", "2000000\n"},
                 {"sys/fs/cgroup/job/step/memory.max", "1500000\n"}});
  EXPECT_EQ(default_jobs(v2), 1);
  EXPECT_EQ(cli::default_memory_limit(v2), 800'000U);
  setenv("OMPI_COMM_WORLD_RANK", "0", 1);
  setenv("OMPI_COMM_WORLD_LOCAL_SIZE", "4", 1);
  EXPECT_EQ(cli::default_memory_limit(v2), 200'000U);
  unsetenv("OMPI_COMM_WORLD_RANK");
  const CgroupLimits v1 = limits_of({{"proc/self/cgroup", "4:memory:/box/in\n3:cpuacct,cpu:/\n"},
                                     {"proc/self/mountinfo",
                                      "7 1 0:7 / /cgroup/set rw - cgroup cgroup rw,cpuset\n"
                                      "8 1 0:8 / /cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                                      "9 1 0:9 /box /cgroup/mem rw - cgroup cgroup rw,memory\n"},
                                     {"cgroup/cpu/cpu.cfs_quota_us", "250000\n"},
                                     {"cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                                     {"cgroup/mem/in/memory.limit_in_bytes", "4096\n"}});
  EXPECT_EQ(v1.cpus, 2.5);
  EXPECT_EQ(v1.memory, 4096U);
  EXPECT_FALSE(limits_of({}).cpus);
}

}  // namespace
}  // namespace brood::testing
