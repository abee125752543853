// The fixture of the tests that run shell scripts around the program, which they know as $0.
#pragma once

#include <gtest/gtest.h>

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {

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

}  // namespace brood::testing
