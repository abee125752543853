// The layouts, messages and outputs, as a user meets them.
#include <gtest/gtest.h>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

Outcome run_knapsack(std::string_view options, std::string_view input) {
  std::vector<std::string> arguments = {"knapsack"};
  while (!trim(options).empty()) arguments.emplace_back(take_word(options));
  return run_brood(arguments, input);
}

struct Case {
  std::string options, input, expected;
};

TEST(KnapsackProgram, ReadsEveryLayoutHoweverItWasSaved) {
  const std::string pisinger =
      "knapPI_1\nn 3\nc 50\nz 1\ntime 0.00\n1,60,10,1\n2,100,20,0\n3,120,30,0\n-----\n\n";
  const std::string mknap1 = "3 2 0\n60 100\n120\n10 20 30\n1 1 1\n50 9\n";
  const std::string mknap2 =
      "problem A.DAT\n++++\n2 3 // sizes\n60 100 120\n50 9\n10 20 30\n1 1 1\n\n7\n++++\n";
  const std::string one = "220 50\n1 2\n", two = "220 50 2\n1 2\n";
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"", "3 50\n60 10\n100 20\n120 30\n1 0 0\n", one},
           {"", "3\n50\n\n60 10\n# note\n100\t20\n120,30\n", one},
           {"", "3\n0 60 10\n1 100 20\n2 120 30\n50\n", one},
           {"", pisinger + pisinger, one + one},
           {"--from orlib", concat("2\n", mknap1, mknap1), two + two},
           {"", concat("Notes on\nthese problems, with an example:\n2 3\n", mknap2, mknap2), two + two},
           {"",
            R"({"capacities": [50], "values": [60, 1e2, 120], "weights": [[10, 20, 30]]})"
            "\n",
            one},
       }) {
    for (const std::string& saved : {input, "\xef\xbb\xbf" + replaced(input, "\n", "\r\n"),
                                     "My loads\n# note\n\n" + input, input.substr(0, input.size() - 1)}) {
      const Outcome outcome = run_knapsack(options, saved);
      EXPECT_EQ(outcome.out, expected) << saved << outcome.err;
      EXPECT_EQ(outcome.status, 0) << saved;
    }
  }
}

TEST(KnapsackProgram, ReadsNumbersExactly) {
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"", "3 0.86\n10 0.29\n10 0.57\n11 0.6\n", "20 0.86\n0 1\n"},
           {"", "3 0.8599\n10 0.29\n10 0.57\n11 0.6\n", "11 0.6\n2\n"},
           {"--decimals 1", "2 1\n0.25 0.54\n1.96 0.549\n", "2.3 1\n0 1\n"},
           {"", "2 5\n4611686018427387903 5\n4611686018427387902 4\n", "4611686018427387903 5\n0\n"},
           {"", "3 0\n5 0\n9223372036854775807 1\n-1 0\n", "5 0\n0\n"},
           {"", R"({"capacities":[1e15],"values":[7,4],"weights":[[3,2]],"counts":["inf","inf"]})",
            "2333333333333332 1000000000000000\n0x333333333333332 1x2\n"},
           {"--groups exactly-one",
            R"({"capacities":[1],"values":[7,4],"weights":[[1,1]],"groups":["a","b"]})", "infeasible\n\n"},
           {"--capacity 3", "value;weight\n1.250,5 €;1\n2.000 €;1\n1 000;1\n", "4250.5 3\n"},
           {"--capacity 3", "Title,,\n\nProfit,Weight (kg),Name\n\"$1,250\",1,a\n,,\n$0.50,2,\"b\nc\"\n",
            "1250.5 3\n"},
           {"--capacity 2", "value,weight\n $ -   ,1\n$5, $- \n$2.50,- $\n", "7.5 0\n"},
           {"--capacity 3 --decimal-mark comma", "value\tweight\n1,250\t1\n", "1.25 1\n"},
           {"--capacity 9", "#,value,weight,count,min,group\n1,1,2,inf,2,\n2,5,1,,,g\n3,6,1,,,g\n", "10 9\n"},
       }) {
    const Outcome outcome = run_knapsack(options, input);
    EXPECT_TRUE(outcome.out.starts_with(expected)) << input << outcome.out << outcome.err;
  }
}

TEST(KnapsackProgram, ReadsColumnsInTheOrderGiven) {
  const std::string sheet = "name,value,weight,count,min,group\na,5,1,2,0,g\nb,4,1,1,0,g\nc,-1,1,1,1,\n";
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"--columns weight,value", "4 8\n3 31\n4 52\n5 58\n2 9\n", "89 8\n0 2\n"},
           {"--columns Weight,Profit", "2\n0 3 31\n1 4 52\n4\n", "52 4\n1\n"},
           {"--columns weight,value --capacity 8", "3,31\n4,52\n5,58\n2,9\n", "89 8\n"},
           {"--columns weight,value --capacity 8", "My items\n;\n3;31,5\n4;52\n5;58\n", "89.5 8\n"},
           {"--columns name,Cost,NPV --value NPV --capacity Cost=8", "tent\t3\t31\nstove\t5\t58\n", "89 8\n"},
           {"--columns weight,value --capacity 8", "value,weight\n31,3\n", "31 3\n"},
           {"", "100 3\n31 30\n52 41\n58 50\n", "110 91\n1 2\n"},
           {"", "100\n2\n31 30\n52 41\n1 0\n", "83 71\n"},
           {"", "2 3\n5 1\n6 2\n1 1\n", "11 3\n0 1\n"},
           {"--capacity 9", sheet, "4 2\n"},
           {"--capacity 9 --group none", sheet, "13 4\n"},
           {"--capacity 9 --group none --copies none --min NONE --name none", sheet, "9 2\n"},
           {"--capacity 9 --group none", "value,weight,None\n5,1,g\n4,1,g\n", "5 1\n"},
           {"--format jsonl",
            R"({"id":"slot 7","capacities":[5],"values":[3,4],"weights":[[2,4]],"min":[1,0]})",
            R"({"index":0,"file":"-","line":1,"label":"slot 7","status":"optimal","value":3,)"},
           {"--format jsonl", R"({"capacities":[5],"values":[3],"weights":[[2]],"id":12})",
            R"({"index":0,"file":"-","line":1,"label":"12",)"},
       }) {
    const Outcome outcome = run_knapsack(options, input);
    EXPECT_TRUE(outcome.out.starts_with(expected)) << input << outcome.out << outcome.err;
  }
  EXPECT_EQ(run_knapsack("--columns weight,cost", "").status, 2);
  EXPECT_EQ(run_knapsack("--columns weight,value --from orlib", "").status, 2);
}

TEST(KnapsackProgram, SaysHowARecordWasRead) {
  const auto thirds = [](std::string_view capacity, std::string_view weight) {
    return concat(R"({"capacities":[)", capacity, R"(],"values":[1],"counts":[3],"weights":[[)", weight,
                  "]]}");
  };
  const std::string rounded =
      "-:1: the packing fits only after rounding to 2 decimals: it exceeds the capacity by ";
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"", "2 8\n3 31\n4 52\n",
            "-:1: no item fits: each row was read as a value and then a weight; if the weight comes first, "
            "give --columns weight,value\n"},
           {"--columns value,weight", "2 8\n3 31\n4 52\n", ""},
           {"", "2 8\n30 31\n40 52\n", ""},
           {"", "8 1\n3 1\n",
            "-:1: read the first two numbers as CAPACITY N, as only the second counts the rows\n"},
           {"--value NPV --capacity Cost=100", "Project,Group,NPV,Cost,Owner\nCRM,Sales,100,10,Ann\n",
            "-:1: read 'NPV' as the value, 'Cost' as a weight, 'Project' as the name; 'Group' is a rule: at "
            "most one item "
            "of each group (--group none turns it off); unused: 'Owner'\n"},
           {"--decimals 2", thirds("1", "0.334"), rounded + "0.002\n"},
           {"--decimals 2", thirds("0.985", "0.33"), rounded + "0.005\n"},
           {"--decimals 2", thirds("0", "1e-3"), rounded + "0.003\n"},
           {"--decimals 2", thirds("1", "0.333"), ""},
           {"--decimals 2", thirds("0.99", "0.326"), ""},
       }) {
    EXPECT_EQ(run_knapsack(options, input).err, expected) << input;
  }
}

TEST(KnapsackProgram, NamesTheItemsOfASpreadsheet) {
  const Outcome outcome =
      run_knapsack("--value Benefit --name Project --capacity Cost=50000 --capacity Days=30",
                   "Project;Cost;Days;Benefit\nRoof;20.000,50;10;7\nShed;40.000;5;3\nCafé;9000;20;2,5\n");
  EXPECT_EQ(outcome.out,
            "9.5 29000.5 30\n"
            "item  Project   count  Benefit     Cost    Days\n"
            "   0  Roof          1      7.0  20000.5      10\n"
            "   2  Café          1      2.5   9000.0      20\n"
            "      total                9.5  29000.5      30\n"
            "      capacity                  50000.0      30\n"
            "      used                        58.0%  100.0%\n");
}

TEST(KnapsackProgram, BadInputNamesLineAndCause) {
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"--capacity 5", "Name,Price,Weight\na,1,2\n",
            "-:1: there is no column 'value' among 'Name', 'Price', 'Weight'"},
           {"--capacity 5", "value,weight\n-,1\n", "-:2: expected a number for the column 'value'"},
           {"--capacity 5", "2 5\n1 1\n2 2\n", "-:1: this input is not CSV"},
           {"--capacity 5", R"({"capacities":[1],"values":[1],"weights":[[1]]})",
            "-:1: this input is not CSV"},
           {"", "name,value,weight\na,1,2\n", "-:1: a CSV file needs --capacity"},
           {"--capacity 5", "value;weight\n3;1\n1,250;2\n",
            "-:3: '1,250' in the column 'value' can be read two ways"},
           {"--capacity 5", "value;weight\n1,5;1\n1.5;2\n", "-:3: '1.5' is no number"},
           {"--capacity 5", "value,weight\n$1,1\n€1,2\n", "-:3: the column 'value' mixes the currencies"},
           {"--capacity 5", "value,weight\n1,5,2\n", "-:2: this row has 3 cells"},
           {"--capacity 5", "value,weight\n1,\n", "-:2: the column 'weight' is empty"},
           {"--capacity 5", "name,value,weight\na,1,2\nTotal:,1,2\n",
            "-:3: 'Total:' seems to be a row of totals"},
           {"--capacity 30", "dept,name,value,weight\nIT,a,5,4\nIT,b,6,5\nIT Total,,11,9\nHR,c,1,1\n",
            "-:4: 'IT Total' seems"},
           {"--capacity 30", "name,value,weight\na,5.33,4\nb,6.33,5\nTotal budget,11.7,9\nAverage,6,4\n",
            "-:4: 'Total budget' seems"},
           {"--capacity 30", "name,value,weight\n#A12,50,4\nb,6,5\n",
            "-:2: '#A12,50,4' could be a comment or an item"},
           {"--capacity 5", "name,value,weight\na,1,2\nb,2,2\n,3,4\n",
            "-:4: this row seems to be a row of totals"},
           {"--capacity 5", "value,weight,count\n1,1,1\n1,0,inf\n", "-:3: the optimum is unbounded"},
           {"", "2 5\n9223372036854775806 1\n9 1\n", "-:1: at item 1 the total of the values overflows"},
           {"", "2 5\n1 1\n1 -1\n", "-:3: the weight -1 is negative"},
           {"", "2 5\n1 1\n1 x\n", "-:3: expected a number for the weight, not 'x'"},
           {"", "9999999 5\n1 1\n", "the items end after 1 of the 9999999 counted"},
           {"", "1 5\n1 1\n2 2\n", "-:3: the record goes on"},
           {"", "1\n2 1 0\n5 6\n1 1\n1\n", "--from orlib"},
           {"--from orlib", "2\n2 1 0\n5 6\n1 1\n1\n", "1 of the problems that it counts"},
           {"", R"({"capacities":[1],"values":[1],"weights":[[1]],"count":[2]})",
            "the field 'count' is none of"},
           {"", R"({"capacities":[1],"values":[1],"weights":[[1]],"min":[0,1]})", "but 2 entries in min"},
           {"", R"({"id":[1]})", "'id' must be a string or a number"},
           {"--columns weight,value", R"({"capacities":[1]})", "--columns does not apply"},
           {"--columns weight,value --capacity 5", "2 5\n1 1\n", "is no CSV row"},
           {"--capacity 5", "2,5\n1,1\n", "give --columns"},
           {"", R"({"capacities":[1],"values":[1,2],"weights":[[1]]})", "2 values, but 1 weights"},
       }) {
    const Outcome outcome = run_knapsack(options, input);
    EXPECT_EQ(outcome.status, 1) << input;
    EXPECT_TRUE(contains(outcome.err, expected)) << input << outcome.err;
  }
}

TEST(KnapsackProgram, ReadingDrawsOnTheMemoryLimit) {
  std::string input = "900000 5\n";
  for (int item = 0; item < 900'000; ++item) input += "1 1\n";
  const Outcome outcome = run_knapsack("--memory-limit 32M", input);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_TRUE(contains(outcome.err, "does not fit in memory")) << outcome.err;
}

TEST(KnapsackProgram, ABadRecordCostsNoOther) {
  const std::string json = R"({"capacities":[1],"values":[6],"weights":[[1]]})"
                           "\n";
  const std::string pisinger = "a\nn 1\nc 1\n1,6,1,0\n-----\n", orlib = "1 1 0\n6\n1\n1\n";
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"", concat(json, "{\"values\": [\n", json), "-:2:"},
           {"", concat(pisinger, "b\nn 2\nc 1\n1,6,1,0\n", pisinger), "the items end after 1"},
           {"--from orlib", concat("3\n", orlib, "1 1 0\n6\n1\n", orlib), "-:8:"},
       }) {
    const Outcome outcome = run_knapsack(options, input);
    EXPECT_EQ(outcome.out, "6 1\n0\nerror\n\n6 1\n0\n") << input;
    EXPECT_TRUE(contains(outcome.err, expected)) << outcome.err;
  }
}

TEST(KnapsackProgram, VerifyCatchesEachBrokenRule) {
  const Folder folder;
  const std::string input =
      folder.write("input.csv", "value,weight,min,group\n1,1,1,\n5,1,,g\n4,1,,g\n9,9,,\n");
  const auto verify = [&](std::string_view fields) {
    const std::string row = concat(R"({"index":0,"status":"optimal",)", fields, "}\n");
    return run_brood({"verify", "knapsack", input, folder.write("row.jsonl", row), "--capacity", "3"}).status;
  };
  EXPECT_EQ(verify(R"("value":6,"weights":[2],"items":[0,1],"counts":[1,1])"), 0);
  for (const std::string_view wrong : {
           R"("value":6.5,"weights":[2],"items":[0,1],"counts":[1,1])",
           R"("value":6,"weights":[1],"items":[0,1],"counts":[1,1])",
           R"("value":5,"weights":[1],"items":[1],"counts":[1])",
           R"("value":2,"weights":[2],"items":[0],"counts":[2])",
           R"("value":10,"weights":[3],"items":[0,1,2],"counts":[1,1,1])",
           R"("value":10,"weights":[10],"items":[0,3],"counts":[1,1])",
       }) {
    EXPECT_EQ(verify(wrong), 1) << wrong;
  }
}

TEST(KnapsackProgram, MatchesOrLibrarysOptima) {
  const std::filesystem::path path = public_case("knapsack/orlib/mknap1.txt");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
  const std::string out = run_brood({"knapsack", path, "--from", "orlib"}).out;
  std::string values;
  for (std::string_view rest = out; !rest.empty(); take_line(rest)) {
    std::string_view line = take_line(rest);
    values += concat(take_word(line), ' ');
  }
  EXPECT_EQ(values, "3800 8706.1 4015 6120 12400 10618 16537 ");
}

}  // namespace
}  // namespace brood::testing
