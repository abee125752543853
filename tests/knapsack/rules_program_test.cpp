// Side rules and what-ifs, as a user meets them.
#include <gtest/gtest.h>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

Outcome ask(std::string_view options, std::string_view input) {
  std::vector<std::string> arguments = {"knapsack"};
  while (!trim(options).empty()) arguments.emplace_back(take_word(options));
  return run_brood(arguments, input);
}

struct Question {
  std::string options, input, expected;
};

const std::string projects =
    "Project,Value,Cost,Needs,Clashes\nPlant,10,60,,\nWing,100,50,plant,\n\"Shed, small\",20,50,-,\n"
    "Road,30,10,\"Plant; Shed, small\",Wing\n";
const std::string invoices = "Invoice,Amount\nA,100.00\nB,250.50\nCN1,(20.50)\n";
const std::string three = "3 50\n60 10\n100 20\n120 30\n";

TEST(RulesProgram, KeepsEachRule) {
  for (
      const auto& [options, input, expected] : std::vector<Question>{
          {"--capacity Cost=110", projects, "150 110\n"},
          {"--capacity Cost=110 --requires Needs", projects, "110 110\n"},
          {"--capacity Cost=170 --requires Needs --excludes Clashes", projects, "130 160\n"},
          {"--minimize --at-least Cost=100.5", projects, "30 110\n"},
          {"--at-least Cost=100 --capacity Cost=105", projects, "120 100 100\n"},
          {"--value Amount --exactly Amount=230", invoices, "230 230\n"},
          {"--value Amount --exactly Amount=230.001", invoices, "infeasible\n"},
          {"--value Amount --capacity Amount=-20.499", invoices, "-20.5 -20.5\n"},
          {"--value Amount --capacity Amount=-20.501", invoices, "infeasible\n"},
          {"",
           R"({"minimize": true, "senses": [">="], "capacities": [10], "values": [7, 5, 4], "weights": [[9, 6, 4]]})",
           "9 10\n1 2\n"},
          {"",
           R"({"capacities": [1], "values": [5, 3, -1], "weights": [[2, 2, -1]], "requires": [[0, 1]], "excludes": []})",
           "2 1\n1 2\n"},
      }) {
    const Outcome outcome = ask(options, input);
    EXPECT_TRUE(outcome.out.starts_with(expected)) << options << '\n' << outcome.out << outcome.err;
    EXPECT_EQ(outcome.status, 0) << options;
  }
}

TEST(RulesProgram, NamesTheRulesThatConflict) {
  const std::string options = "--capacity Cost=100 --at-least Value=90 --requires Needs --excludes Clashes";
  const Outcome outcome = ask(options, projects);
  EXPECT_EQ(outcome.out, "infeasible\n\n");
  EXPECT_TRUE(contains(outcome.err, "together: Cost at most 100; Value at least 90; Wing requires Plant\n"))
      << outcome.err;
  EXPECT_TRUE(contains(ask(options + " --format jsonl", projects).out, R"("conflict":["Cost at most 100",)"));
  EXPECT_TRUE(contains(ask("--capacity 9", "name,value,weight,min,group\na,1,1,1,g\nb,1,1,1,g\n").err,
                       "at least 1 of a; at least 1 of b; at most one of the group 'g'"));
}

TEST(RulesProgram, NamesTheFaultAndItsLine) {
  const std::string start = R"({"capacities": [5], "values": [1, 1], "weights": [[1, -1]], )";
  for (const auto& [options, input, expected] : std::vector<Question>{
           {"--capacity Cost=9 --requires Needs", replaced(projects, "plant", "Plan"),
            "-:3: the column 'Needs' names 'Plan'"},
           {"--capacity Cost=9 --requires Needs", projects + "Plant,1,1,,\n",
            "-:3: several items are called"},
           {"--capacity Cost=9 --excludes Project --name Project", projects, "-:2: 'Plant' excludes itself"},
           {"--capacity Cost=9 --requires Wants", projects, "-:1: there is no column 'Wants'"},
           {"--at-least Days=9", projects, "name one with --at-least"},
           {"--exactly Cost=1,250", projects, "can be read two ways"},
           {"--capacity Cost=-1", projects, "the capacity -1 is negative"},
           {"--capacity Cost=9 --why Tower", projects, "no item has the name or the index 'Tower'"},
           {"--capacity Cost=9 --sweep Days", projects, "--sweep: 'Days' is no column"},
           {"--capacity Cost=9 --sweep Cost=0.2..0.7", projects, "no total of the weights lies"},
           {"--exactly Amount=230 --minimize", invoices, "name one with --value"},
           {"--at-least Amount=230", invoices, "name one with --value"},
           {"--at-least 50", "Food,Value,Weight,count\nEgg,3,6,inf\n",
            "-:2: no rule by itself limits the copies of 'Egg', so the optimum may be unbounded; give it a "
            "count, or give --minimize"},
           {"--at-least 50 --minimize", "Food,Value,Weight,count\nEgg,-3,6,inf\n", "give it a count\n"},
           {"--capacity 5", "Food,Value,Weight,count\nEgg,3,0,inf\n", "unbounded: 'Egg' has value"},
           {"--capacity 5", "Food,Value,Weight,min\nEgg,3,1,2\n", "'Egg' has a min of 2"},
           {"--capacity 5", "Food,Value,Weight,count\nEgg,9e18,1,2\n", "at 'Egg' the total"},
           {"--exactly 2", "Food,Value,Weight,count\nEgg,9e18,1,2\n", "at 'Egg' the total"},
           {"--exactly Cost=9 --sweep Cost", projects, "must be met exactly"},
           {"", start + R"("requires": [[0, 2]]})", "'requires' names item 2, but there are 2"},
           {"", start + R"("excludes": [0, 1]})", "must be a list of pairs of indices"},
           {"", start + R"("excludes": [[0]]})", "must be a list of pairs of indices"},
           {"", start + R"("senses": ["<"]})", "'senses' must be a list of"},
           {"", start + R"("senses": ["=", "="]})", "1 capacities, but 2 senses"},
           {"", start + R"("minimize": 1})", "'minimize' must be true or false"},
           {"", start + R"("counts": ["inf", "inf"]})", "the optimum may be unbounded"},
       }) {
    const Outcome outcome = ask(options, input);
    EXPECT_TRUE(contains(outcome.err, expected)) << options << input << outcome.err;
    EXPECT_EQ(outcome.status, 1) << options << input;
  }
  EXPECT_EQ(ask("", concat(start, "\"requires\": [[0, 2]]}\n", start, "\"id\": 1}\n")).out,
            "error\n\n2 0\n0 1\n");
  for (const char* options : {"--best 0", "--sweep 0=5", "--sweep 0=a..b", "--picture svg",
                              "--at-least Cost=x", "--sweep 0=0..1,250"})
    EXPECT_EQ(ask(options, three).status, 2) << options;
}

TEST(RulesProgram, AnExactAmountNeedsNoValue) {
  const std::string table =
      "230 230\nitem  Invoice  count  Amount\n   1  B            1   250.5\n   2  CN1          1   -20.5\n"
      "      total            230.0\n      exactly          230.0\n";
  for (const std::string& saved : {invoices, "Open items\n\n" + invoices}) {
    const Outcome outcome = ask("--exactly Amount=230", saved);
    EXPECT_EQ(outcome.out, table);
    EXPECT_TRUE(contains(outcome.err, "read 'Amount' as a weight, 'Invoice' as the name; there is no value"))
        << outcome.err;
  }
  for (const auto& [options, input, expected] : std::vector<Question>{
           {"--exactly Amount=5", "Amount\n2\n4\n3\n", "5 5\n"},
           {"--exactly Amount=5", "#,Amount\n1,2\n2,3\n", "5 5\n"},
           {"--exactly Amount=5 --columns name,Amount", "a,2\nb,3\n", "5 5\n"},
           {"--capacity Days=3 --exactly Amount=5", "Amount,Days\n5,9\n2,1\n3,1\n", "5 2 5\n"},
           {"--exactly Amount=5", "Amount,Profit\n5,1\n2,4\n3,4\n", "8 5\n"},
           {"--exactly Amount=1", invoices, "infeasible\n"},
       })
    EXPECT_TRUE(ask(options, input).out.starts_with(expected)) << options << '\n' << input;
}

TEST(RulesProgram, AReversedSweepIsAUsageError) {
  for (const char* range :
       {"100..20", "-1..-2", "0.75..0.7", "9e18..0.01", "1,250..2 --decimal-mark point"}) {
    const Outcome outcome = ask(concat("--sweep 0=", range), three);
    EXPECT_TRUE(contains(outcome.err, "is reversed")) << range << outcome.err;
    EXPECT_EQ(outcome.status, 2) << range;
  }
  for (const char* range : {"20..20", "1,250..2 --decimal-mark comma"})
    EXPECT_EQ(ask(concat("--sweep 0=", range), three).status, 0) << range;
}

TEST(RulesProgram, ANameBeatsAnIndex) {
  const std::string numbered = "name,value,weight\n1,5,3\n2,9,3\n3,4,2\n";
  for (const char* item : {"1", "0"})
    EXPECT_TRUE(contains(ask(concat("--capacity 5 --why ", item), numbered).out, "with 1: 9,")) << item;
}

TEST(RulesProgram, PointsToCopiesThatAreNoRule) {
  const std::string stock = "name,value,weight,Qty.\na,5,3,4\n";
  const Outcome outcome = ask("--capacity 9", stock);
  EXPECT_TRUE(outcome.out.starts_with("5 3\n"));
  EXPECT_TRUE(contains(outcome.err, "each row is one copy, unless --copies names 'Qty.'")) << outcome.err;
  EXPECT_FALSE(contains(ask("--capacity 9 --copies none", stock).err, "one copy"));
}

TEST(RulesProgram, AnswersWhatIfs) {
  EXPECT_EQ(ask("--best 3", three).out, "220 50\n1 2\n180 40\n0 2\n160 30\n0 1\n");
  EXPECT_EQ(ask("--why 0", three).out,
            "220 50\n1 2\nwith item 0: 180, which costs 40; add item 0; drop item 1\n");
  EXPECT_EQ(
      ask("--sweep 0=35..70", three).out,
      "220 50\n1 2\nweight 0  value\n      35    160\n      40    180\n      50    220\n      60    280\n");
  EXPECT_TRUE(ask("--capacity Cost=110 --requires Needs --why plant --why Road", projects)
                  .out.ends_with("without Plant: 20, which costs 90; add Shed, small; drop Plant, Wing\nwith "
                                 "Road: infeasible\n"));
  EXPECT_TRUE(ask("--best 2 --why 2 --sweep 0=45..50 --format csv", three)
                  .out.ends_with(",220: 1 2 | 180: 0 2,\"without item 2: 160, which costs 60; add item 0; "
                                 "drop item 2\",45: 180 | 50: 220,\n"));
  const std::string plot =
      ask("--capacity <Cost>=110 --sweep <Cost> --picture svg", replaced(projects, "Cost", "<Cost>")).out;
  EXPECT_TRUE(plot.starts_with("<svg ") && plot.ends_with("</svg>\n") && contains(plot, "&#60;Cost&#62;"))
      << plot;
}

TEST(RulesProgram, VerifyChecksRulesAndWhatIfs) {
  const Folder folder;
  const std::string input = folder.write("projects.csv", projects);
  const auto verify = [&](const std::string& results) {
    return run_brood({"verify", "knapsack", input, folder.write("results", results), "--capacity", "Cost=110",
                      "--requires", "Needs", "--sweep", "Cost"})
        .status;
  };
  const std::string common = input + " --capacity Cost=110 --format jsonl --sweep Cost";
  const std::string results = ask(common + " --requires Needs --best 3 --why Plant", "").out;
  EXPECT_EQ(verify(results), 0);
  EXPECT_EQ(verify(ask(common, "").out), 1);
  for (const auto& [from, to] : {std::pair(R"("cost":90)", R"("cost":80)"),
                                 {R"({"value":20,)", R"({"value":21,)"},
                                 {R"("capacity":50)", R"("capacity":0)"}})
    EXPECT_EQ(verify(replaced(results, from, to)), 1) << from;
}

}  // namespace
}  // namespace brood::testing
