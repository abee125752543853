// `brood verify` on results that were tampered with.
#include "tests/cli/long_runs.hpp"

namespace brood::testing {
namespace {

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

TEST_F(LongRuns, VerifyHoldsACountAgainstTheSolutionsListed) {
  for (const auto& [call, puzzle] :
       std::vector<std::pair<std::string, std::string>>{{"alphametic puzzle", "TWO + TWO = FOUR"},
                                                        {"sudoku puzzle", "1234............"},
                                                        {"flow puzzle --rule sparse", "R..\n...\n..R"}}) {
    folder_.write("puzzle", puzzle);
    shell(concat("$0 ", call, " --all --format jsonl >all; $0 ", call, " --count 3 --format jsonl >three"));
    const auto verify = [&](const std::string& edit, const std::string& options) {
      return shell(concat("sed -E ", edit, " >edited; $0 verify ", call, " edited ", options));
    };
    EXPECT_EQ(verify("'' all", "--all").status, 0);
    EXPECT_EQ(verify("'' three", "--count 3").status, 0);
    for (const auto& [edit, options, why] : std::vector<std::array<std::string, 3>>{
             {"'1p;2d' all", "--all", "listed twice: it stands on line 1"},
             {"2d all", "--all", "solutions are listed"},
             {"1s/solved/limit/ all", "--all", "must have the status"},
             {"'$s/solved/infeasible/' all", "--all", "infeasible, but its count"},
             {R"('s/"count":/&-/' three)", "", "is negative"},
             {R"('s/"count":3/"count":0/' three)", "", "its count is 0"},
             {R"('s/,"count":3//' three)", "--count 3", "'count' is missing"},
             {"s/solved/optimal/ three", "", "cannot be 'optimal'"},
             {"'' three", "--count 2", "past --count 2"}}) {
      const Outcome outcome = verify(edit, options);
      EXPECT_EQ(outcome.status, 1) << call << edit;
      EXPECT_TRUE(contains(outcome.err, why)) << call << edit << outcome.err;
    }
  }
}

TEST_F(LongRuns, VerifyKnowsASolutionThatIsWrittenAnotherWay) {
  folder_.write("board", "R.R\nG.G\n");
  folder_.write("rows",
                R"({"index":0,"status":"solved","paths":{"R":[[0,0],[0,1],[0,2]],"G":[[1,0],[1,1],[1,2]]}}
{"index":0,"status":"solved","paths":{"G":[[1,2],[1,1],[1,0]],"R":[[0,0],[0,1],[0,2]]}}
{"index":0,"status":"solved","count":2})");
  EXPECT_TRUE(contains(shell("$0 verify flow board rows --all").err,
                       "rows:2: record 0 (board:1): the solution is listed twice"));
}

}  // namespace
}  // namespace brood::testing
