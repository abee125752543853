#include <gtest/gtest.h>

#include <map>

#include "engine/core/random.hpp"
#include "tests/support/puzzles.hpp"

namespace brood::testing {
namespace {

TEST(Alphametic, ReadsWhatPeopleType) {
  for (const char* text :
       {"SEND + MORE = MONEY", "send+more==Money\r\n", "My puzzles\n# note\n\tSEND +\u00a0MORE = MONEY\n",
        "  S E N D\n+ M O R E\n---------\nM O N E Y\n", "SEND +\nMORE\n====\n= MONEY\n",
        "Two sums:\n SEND\n+MORE\n\n-----\nMONEY", "Puzzle\nSEND\n+MORE\n-----\nMONEY",
        "αβγδ + εζηΒ = ΕΖΓβθ"}) {
    EXPECT_EQ(run_brood({"alphametic"}, text).out, "9567 + 1085 = 10652\n") << text;
  }
  EXPECT_EQ(run_brood({"alphametic"}, "A\nA\n+A\n--\nBA\nA×A=BA\n").out, "5 + 5 + 5 = 15\n5 * 5 = 25\n");
  EXPECT_EQ(run_brood({"alphametic", "--base", "16"}, "(A - '5') ^ 1 = 10").out, "(F - 5) ^ 1 = 10\n");
  EXPECT_EQ(run_brood({"alphametic"}, "i = 1 && ı = 2").out, "1 = 1 && 2 = 2\n");
}

TEST(Alphametic, ReadsCrossesDivisionAndSemicolons) {
  const auto count = [](const std::string& text) {
    return run_brood({"alphametic", "--count", "all"}, text).out;
  };
  const std::string product = count("AB * C = DEB");
  EXPECT_TRUE(product.starts_with("45 "));
  for (const char* text : {"AB x C = DEB", "(AB)X(C) = DEB;", " AB\nx C\n---\nDEB", "A B\nX C\n---\nD E B",
                           "AB x\nC\n---\nDEB", "XB x C = DEB"})
    EXPECT_EQ(count(text).substr(0, 3), "45 ") << text;
  EXPECT_EQ(count("X x X = AX"), "2 5 * 5 = 25\n");
  EXPECT_EQ(count("X Y\n+ Y\n---\nY X"), "1 89 + 9 = 98\n");
  EXPECT_TRUE(count("ABC / D = EF").starts_with("76 "));
  EXPECT_EQ(count("A / 2 * 2 = 7"), "0 infeasible\n");
  EXPECT_EQ(count("0 * (6 ÷ A) + B = 9"), "4 0 * (6 / 1) + 9 = 9\n");
  EXPECT_EQ(count("A + B = CD; A * B = EC"), count("A + B = CD && A * B = EC"));
  EXPECT_TRUE(contains(verify_claim("alphametic", "A / B = C\n", R"("digits":{"A":7,"B":2,"C":3})").err,
                       "remainder"));
}

TEST(Alphametic, AListNumberIsALabel) {
  const std::string stack = "   TWO\n+  TWO\n------\n  FOUR\n";
  for (const std::string& text : std::vector<std::string>{"7. TWO + TWO = FOUR\n", "7)TWO+TWO=FOUR\n",
                                                          "7.\n" + stack, "7. " + stack.substr(3)}) {
    EXPECT_EQ(run_brood({"alphametic"}, text + text).out, "734 + 734 = 1468\n734 + 734 = 1468\n") << text;
    EXPECT_TRUE(contains(run_brood({"alphametic", "--format", "jsonl"}, text).out, R"("label":"7")")) << text;
  }
  EXPECT_EQ(run_brood({"alphametic"}, "1. A\n   A\n  +A\n  --\n  BA\n").out, "5 + 5 + 5 = 15\n");
}

TEST(Alphametic, CountsAndLists) {
  EXPECT_EQ(run_brood({"alphametic", "--count", "all"}, "TWO + TWO = FOUR\nABCDEF + GHIJK = LMN\n").out,
            "7 734 + 734 = 1468\n0 infeasible\n");
  EXPECT_EQ(run_brood({"alphametic", "--all"}, "A * A = A").out,
            "0 * 0 = 0\n1 * 1 = 1\n# record 0: 2 solutions solved\n");
}

// Ten letters are too many to try every assignment, so the general solver gives the second opinion.
TEST(Alphametic, CountsAsTheGeneralSolverDoes) {
  Random random(1);
  for (int round = 0; round < 8; ++round) {
    std::map<char, int> weights;
    Text sum;
    Text constraints;
    for (const int sign : {1, 1, 1, -1}) {
      sum << (sum.empty() ? "" : sign > 0 ? "+" : "=");
      for (int place = 10'000; place > 0; place /= 10) {
        const auto letter = static_cast<char>('a' + random.below(10));
        if (place == 10'000) constraints << "constraint int_ne(" << letter << ",0);\n";
        weights[letter] += sign * place;
        sum << letter;
      }
    }
    Text model;
    Text factors;
    Text letters;
    for (const auto& [letter, weight] : weights) {
      model << "var 0..9: " << letter << " :: output_var;\n";
      for (const auto& [other, unused] : weights) {
        if (other < letter) constraints << "constraint int_ne(" << letter << ',' << other << ");\n";
      }
      factors << (factors.empty() ? "" : ",") << weight;
      letters << (letters.empty() ? "" : ",") << letter;
    }
    model << constraints.view() << "constraint int_lin_eq([" << factors.view() << "],[" << letters.view()
          << "],0);\nsolve satisfy;\n";
    const Folder folder;
    const Outcome listed = run_brood({"fzn", "-a", folder.write("sum.fzn", model.view())});
    ASSERT_EQ(listed.status, 0) << listed.err;
    EXPECT_EQ(std::stoul(run_brood({"alphametic", "--count", "all"}, sum.view()).out),
              std::ranges::count(listed.out, ';') / weights.size())
        << sum.view();
  }
}

TEST(Alphametic, NamesWhatIsWrong) {
  expect_errors("alphametic", "TO + GO = OUT\n", "error\n",
                {{"(A + B = C\n", 1, "never closed"},
                 {"A + B) = C\n", 1, "closes nothing"},
                 {"A + B\n", 1, "no '='"},
                 {"A % B = C\n", 1, "'%'"},
                 {"A x = B\n", 1, "operator is missing"},
                 {"1.5 + A = B\n", 1, "'.'"},
                 {"A ^ B = C\n", 1, "constant"},
                 {"2A = B\n", 1, "operator is missing"},
                 {"A + \xff = B\n", 1, "UTF-8"},
                 {"A\n+B\n--\n", 3, "below the rule"},
                 {"A\nB\n--\nC\n", 1, "sign"},
                 {std::string(61, 'A') + " = B\n", 1, "limit of 60"},
                 {"(AB ^ 1000) ^ 1000 = C\n", 1, "bits"},
                 {std::string(5000, '(') + "A = B\n", 1, "nest"}});
}

TEST(Alphametic, AStackTakesOnlyItsOwnRows) {
  const std::string stack = " TWO\n+TWO\n----\nFOUR\n";
  const std::string answer = "734 + 734 = 1468\n";
  const auto solve = [](const std::string& text) { return run_brood({"alphametic"}, text).out; };
  EXPECT_EQ(solve(" SEND\n+MORE\nMONEY\n\n" + stack), "error\n" + answer);
  EXPECT_EQ(solve(stack + "badline\n\n" + stack), answer + "error\n" + answer);
  EXPECT_EQ(solve(" SEND\n+MORE\nMONEY\n" + stack), "error\n");
  EXPECT_EQ(solve(" TWO\n+TWO\n────\nFOUR\n"), answer);
  EXPECT_EQ(solve("TWO\nTWO +\n----\nFOUR\n"), answer);
  expect_errors("alphametic", stack, "error\n",
                {{"Hard\n" + stack, 1, "letter case"}, {"HARDER\n" + stack, 1, "alignment"}});
}

TEST(Alphametic, AStackWithoutItsTotalCostsNoOther) {
  for (const std::string gap : {"", "\n"}) {
    for (const std::string good : {" TWO\n+TWO\n----\nFOUR\n", "TWO +\nTWO\n----\nFOUR\n",
                                   "TWO\nTWO +\n----\nFOUR\n", " TWO\n\n+TWO\n\n----\n\nFOUR\n\n"}) {
      const std::string bad = good.substr(0, good.find("FOUR"));
      const auto rule_line = static_cast<int>(std::count(bad.begin(), bad.begin() + bad.find('-'), '\n') + 1);
      expect_errors("alphametic", good + gap, "error\n", {{bad + gap, rule_line, "below the rule"}});
    }
  }
  const std::string three = " A\n+A\n+A\n--\nBA\n";
  EXPECT_EQ(run_brood({"alphametic"}, concat('+', three, '+', three)).out,
            "5 + 5 + 5 = 15\n5 + 5 + 5 = 15\n");
  const Outcome unclear = run_brood({"alphametic"}, concat(" A\n+B\n--\n", three, three));
  EXPECT_EQ(unclear.out, "error\nerror\n5 + 5 + 5 = 15\n");
  EXPECT_TRUE(contains(unclear.err, "may be a total"));
}

// Nothing parts these stacks, and each starts with two bare rows.
TEST(Alphametic, ADoubledOrMissingTotalSpoilsNoAnswer) {
  const std::string stack = "  A\n  A\n+ A\n---\n BA\n";
  const std::string answer = "5 + 5 + 5 = 15\n";
  for (const int before : {1, 999, 1000, 1001}) {
    std::string text;
    std::string answers;
    for (int copy = 0; copy < before; ++copy) text += stack, answers += answer;
    const Outcome doubled = run_brood({"alphametic"}, concat(text, " BA\n", stack, stack));
    EXPECT_TRUE(doubled.out == concat(answers, "error\n", answer)) << before;
    EXPECT_TRUE(contains(doubled.err, "repeats the total"));
    EXPECT_TRUE(run_brood({"alphametic"}, concat(text, " AB\n+CD\n---\n", stack, stack)).out ==
                concat(answers, "error\nerror\n", answer))
        << before;
  }
  const std::string product = " A\nx A\n--\nBA\n";
  EXPECT_EQ(run_brood({"alphametic"}, "AB\nx C\n--\n" + product).out, "error\n5 * 5 = 25\n");
}

TEST(Alphametic, RefusesLongMultiplication) {
  const std::string product = " A\n*A\n--\nBA\n";
  expect_errors("alphametic", product, "error\n",
                {{"  ABC\n*  DE\n-----\n  FEC\n DEC\n-----\n HGBC\n", 1, "long multiplication"},
                 {"  ABC\n*  DE\n-----\n  FEC\n+DEC\n-----\n HGBC\n", 1, "long multiplication"},
                 {"AB\n\n*CDE\n\n---\n\nFG\n\nHI\n\n+JA\n\n---\n\nBCDE\n\n", 1, "long multiplication"},
                 {"  ABC\nx  DE\n-----\n  FEC\n DEC\n-----\n HGBC\n", 1, "long multiplication"},
                 {"A B C\nX D E\n-----\nF E C\nD E C\n-----\nH G B C\n", 1, "long multiplication"},
                 {"\nDEC\n----\nHGBC\n", 2, "only one row"}});
  EXPECT_EQ(run_brood({"alphametic"}, product + " TWO\n+TWO\n----\nFOUR\n").out,
            "5 * 5 = 25\n734 + 734 = 1468\n");
}

TEST(Alphametic, ACommentPartsStacks) {
  const std::string stack = "  TWO\n+ TWO\n-----\n FOUR\n";
  const std::string answer = "734 + 734 = 1468\n";
  EXPECT_EQ(run_brood({"alphametic"}, " SEND\n+MORE\n-----\n\nMONEY\n# next\n" + stack).out,
            "9567 + 1085 = 10652\n" + answer);
  EXPECT_EQ(run_brood({"alphametic"}, stack + " FOUR\n# next\n" + stack).out, answer + "error\n" + answer);
  EXPECT_EQ(run_brood({"alphametic"}, "A\n# within\nA\n+A\n--\nBA\n").out, "5 + 5 + 5 = 15\n");
}

TEST(Alphametic, ARowThatAGapCutsOffIsOneError) {
  expect_errors("alphametic", " TWO\n+TWO\n----\nFOUR\n\n", "error\n",
                {{"  THIS\n\n    IS\n+ VERY\n------\n  EASY\n", 1, "'THIS' may be a stray word"},
                 {"HARDER\n\n", 1, "expected an equation"}});
}

TEST(Alphametic, GeneratesUniquePuzzles) {
  expect_unique_puzzles("alphametic", 20, {});
  expect_unique_puzzles("alphametic", 3, {"--addends", "2", "--length", "2"});
  expect_unique_puzzles("alphametic", 3, {"--addends", "2", "--length", "58"});
}

TEST(Alphametic, VerifyCatchesEachFault) {
  const auto verdict = [](const std::string& digits) {
    return verify_claim("alphametic", "AB + B = CA\n", R"("digits":{)" + digits + "}");
  };
  EXPECT_EQ(verdict(R"("A":2,"B":6,"C":3)").status, 0);
  EXPECT_TRUE(contains(verdict(R"("A":2,"B":1,"C":2)").err, "two letters"));
  EXPECT_TRUE(contains(verdict(R"("A":0,"B":5,"C":1)").err, "starts with 0"));
  EXPECT_TRUE(contains(verdict(R"("A":2,"B":6,"C":4)").err, "one side"));
  EXPECT_EQ(verdict(R"("A":2,"B":6)").status, 1);
}

}  // namespace
}  // namespace brood::testing
