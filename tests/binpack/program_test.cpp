// The layouts, messages and outputs, as a user meets them.
#include <gtest/gtest.h>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace brood::testing {
namespace {

Outcome run_binpack(std::string_view options, std::string_view input) {
  std::vector<std::string> arguments = {"binpack"};
  while (!trim(options).empty()) arguments.emplace_back(take_word(options));
  return run_brood(arguments, input);
}

struct Case {
  std::string options, input, expected;
};

TEST(BinpackProgram, ReadsEveryLayoutHoweverItWasSaved) {
  const std::string bpplib = "3\n10\n6\n5\n4\n", orlib = " u3_00\n 10.0 3 2\n6\n5.0\n4\n";
  const std::string one = "2\n1: 0 2\n1: 1\n";
  const std::string table =
      "2\nbins  used  left  items\n   1    10     0  a (6), c (4)\n   1     5     5  b (5)\n";
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"", bpplib, one},
           {"", bpplib + bpplib, one + one},
           {"", "3 10\n\n6\n# note\n5\n4\n", one},
           {"", "2\n10\n5\t6\n3 3\n", "4\n3: 0x2\n1: 1x3\n"},
           {"", concat("2\n", orlib, orlib), one + one},
           {"--from orlib", orlib + orlib, one + one},
           {"", "{\"capacity\": 1, \"weights\": [0.6, 5e-1, 0.4]}\n", one},
           {"--kerf 0.01", bpplib, "2\n1: 0\n1: 1 2\n"},
           {"--kerf 9", "{\"capacity\": 10, \"weights\": [3], \"counts\": [6], \"kerf\": 0.5}\n",
            "2\n2: 0x3\n"},
           {"--capacity 10", "Part,Length (mm)\na,6\nb,5\nc,4\n", table},
           {"--capacity kg=10", "KG;Qty;Name\n6,0;1;a\n5;;b\n;;\n4;1;c\n", table},
           {"--capacity 10 --columns name,weight", "a\t6\nb\t5\nc\t4\n", table},
       }) {
    for (const std::string& saved : {input, "\xef\xbb\xbf" + replaced(input, "\n", "\r\n"),
                                     "My order\n# note\n\n" + input, input.substr(0, input.size() - 1)}) {
      const Outcome outcome = run_binpack(options, saved);
      EXPECT_EQ(outcome.out, expected) << saved << outcome.err;
      EXPECT_EQ(outcome.status, 0) << saved;
    }
  }
}

TEST(BinpackProgram, NamesTheFaultAndItsLine) {
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"", "3\n10\n6\n5\n", "-:1: the items end after 2 of the 3"},
           {"", "2\n10\n6\n-5\n", "-:4: the weight -5 is negative"},
           {"", "2\n10\n6 1\n5\n", "-:4: expected a weight and a count"},
           {"", "2\n10\n6,5\n5,5\n", "-:3: '6,5' can be read two ways"},
           {"", "1\n10\n6 2\n5 1\n", "-:4: the record goes on"},
           {"", "1000001\n10\n", "-:1: "},
           {"", "1\n10\n1 1000000001\n", "-:3: past the limit of 1000000000 copies"},
           {"", "1\n9000000000000000000\n5000000000000000000 2\n", "overflows the limit"},
           {"", "2\na\n10 1 1\n3\n", "1 of the problems that it counts"},
           {"", R"({"capacity": 5, "weight": [1]})", "the field 'weight' is none of"},
           {"", R"({"capacity": [5], "weights": [1]})", "'capacity' must be a number"},
           {"", R"({"capacity": 5, "weights": [1], "counts": [1, 2]})", "1 weights, but 2 counts"},
           {"", "Part,Length\na,3\n", "needs --capacity"},
           {"--capacity Width=9", "Part,Length\na,3\n", "-:1: there is no column 'Width'"},
           {"--capacity 2400", "Part,Length\na,1.250\n",
            "-:2: '1.250' in the column 'Length' can be read two"},
           {"--capacity 96", "Part,Length\na,23 1/2\n",
            "-:2: expected a number for the column 'Length', not '23 1/2'"},
           {"--capacity 96", "Part,Length\na,($x)\n", "not '($x)'"},
           {"--capacity 96", "Part;Length;Qty\na;3;1.000,5\n", "from 0 for the column 'Qty', not '1.000,5'"},
           {"--capacity 96", "Length\n99 999 999 999 999 999 999\n", "'99 999 999 999 999 999 999' is past"},
           {"--capacity 96", "Length,Qty,Pcs\n1,2,3\n",
            "-:1: two columns could be the copies: 'Qty' and 'Pcs'"},
           {"--capacity 20", "Part,Length\na,3\nb,4\nTotal,7\n", "-:4: 'Total' seems to be a row of totals"},
           {"--capacity 20", "Part,Length,Qty\na,3,2\nb,4,1\n,10,\n",
            "-:4: this row seems to be a row of totals"},
       }) {
    const Outcome outcome = run_binpack(options, input);
    EXPECT_TRUE(contains(outcome.err, expected)) << input << outcome.err;
    EXPECT_EQ(outcome.status, 1) << input;
  }
  for (const char* options : {"--kerf -1", "--kerf wide", "--capacity 1 --capacity 2", "--name Part",
                              "--picture svg --format csv", "--capacity 3 --from jsonl"})
    EXPECT_EQ(run_binpack(options, "").status, 2) << options;
}

TEST(BinpackProgram, FindsTheCopiesUnderTheirUsualHeadings) {
  for (const char* heading : {"Quantity (pcs)", "Qty.", "QTY:", "Pcs", "Pieces", "Copies", "Count [ea]",
                              "No. of pieces", "# of parts", "qty_required", "Demand", "Stück"}) {
    const Outcome outcome = run_binpack("--capacity 2400", concat("Length,", heading, "\n700,30\n500,4\n"));
    EXPECT_TRUE(outcome.out.starts_with("11\n")) << heading << outcome.out;
    EXPECT_FALSE(contains(outcome.err, "warning") || contains(outcome.err, "as the name")) << outcome.err;
  }
}

TEST(BinpackProgram, WarnsOfWholeNumbersThatMayBeTheCopies) {
  for (const auto& [options, input, expected] : std::vector<Case>{
           {"", "Length,Wanted\n7,30\n5,\n", "'Wanted'"},
           {"", "Part no.,Length,Quantity (kg),Price\n11,7,\"1,000\",2.5\n12,5,2.0,3\n",
            "'Part no.' or 'Quantity (kg)'"},
           {"", "Part,Length,\na,7,3\n", "column 3, which has no heading,"},
           {"", "Pieces,Length,Layers\nshelf,7,1\n", ""},
           {"", "Name,Length\n1001,7\n", ""},
           {"--name Pcs", "Length,Pcs\n7,30\n", ""},
           {"--copies none", "Length,Pcs\n7,30\n", ""},
       }) {
    const Outcome outcome = run_binpack("--capacity 20 " + options, input);
    EXPECT_TRUE(outcome.out.starts_with("1\n")) << input << outcome.err;
    EXPECT_EQ(contains(outcome.err, "warning: each row is packed once"), !expected.empty()) << outcome.err;
    EXPECT_EQ(contains(outcome.err, "numbers in " + expected + " may be"), !expected.empty()) << outcome.err;
  }
}

TEST(BinpackProgram, ABadRecordCostsNoOther) {
  EXPECT_EQ(run_binpack("", "1\n5\n2\n2\n5\nx\n1\n1\n5\n3\n").out, "1\n1: 0\nerror\n1\n1: 0\n");
  EXPECT_EQ(run_binpack("", "2\na\n5 2 1\n2\nb\n5 1 1\n2\n").out, "error\n1\n1: 0\n");
}

TEST(BinpackProgram, NamesAnItemThatIsTooLarge) {
  const Outcome outcome = run_binpack("--capacity 2.4", "Part,Length\nshelf,0.8\nbeam,2.41\n");
  EXPECT_EQ(outcome.out, "infeasible\n");
  EXPECT_TRUE(contains(outcome.err, "item 1, 'beam', is larger than a bin: 2.41 against 2.4")) << outcome.err;
  EXPECT_EQ(outcome.status, 0);
}

TEST(BinpackProgram, WritesFieldsAndPictures) {
  const std::string order = R"({"id": "A7", "capacity": 10, "weights": [3, 4], "counts": [4, 2]})";
  EXPECT_TRUE(
      contains(run_binpack("--format jsonl", order).out,
               R"("label":"A7","status":"optimal","bins":2,"patterns":[{"items":[0,0,1],"times":2}]})"));
  EXPECT_TRUE(contains(run_binpack("--format csv", order).out, "2,,,2: 0x2 1"));
  const std::string picture = run_binpack("--capacity 10 --picture svg", "Part,Size,Count\n<b>&,5,4\n").out;
  EXPECT_TRUE(picture.starts_with("<svg ") && picture.ends_with("</svg>\n"));
  EXPECT_TRUE(contains(picture, "&#60;b&#62;&#38;") && contains(picture, "2 bins of 10")) << picture;
}

TEST(BinpackProgram, AListTooLongForMemoryIsALimit) {
  const std::string order = "1\n1000000000\n1 1000000000\n";
  EXPECT_EQ(run_binpack("--memory-limit 64M", order).out, "1\n1: 0x1000000000\n");
  EXPECT_TRUE(contains(run_binpack("--memory-limit 64M --format jsonl", order).out, R"("limit","bound":1})"));
}

TEST(BinpackProgram, VerifiesWhatItGenerates) {
  const Folder folder;
  for (const char* kind : {"uniform", "triplets", "cutting"}) {
    const std::string input =
        folder.write("input", run_brood({"generate", "binpack", "--records", "20", "--kind", kind}).out);
    const std::string results = run_brood({"binpack", input, "--format", "jsonl", "-j1"}).out;
    EXPECT_EQ(run_brood({"binpack", input, "--format", "jsonl", "-j3"}).out, results);
    EXPECT_EQ(run_brood({"verify", "binpack", input, folder.write("results", results)}).status, 0);
    EXPECT_EQ(run_brood({"verify", "binpack", input, folder.path("results"), "--kerf", "9"}).status, 1);
    for (const auto& [from, to] :
         {std::pair("\"times\":1", "\"times\":2"), {"\"bins\":", "\"bins\":1"}, {"[0,", "["}}) {
      const std::string spoilt = folder.write("spoilt", replaced(results, from, to));
      EXPECT_EQ(run_brood({"verify", "binpack", input, spoilt}).status, 1) << from;
    }
  }
}

}  // namespace
}  // namespace brood::testing
