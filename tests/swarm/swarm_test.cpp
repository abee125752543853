#include <gtest/gtest.h>

#include <array>

#include "engine/families/swarm/family.hpp"
#include "engine/families/swarm/gain.hpp"
#include "tests/support/clock.hpp"
#include "tests/support/program.hpp"

namespace brood::swarm {
namespace {

using testing::contains;
using testing::Outcome;
using testing::run_brood;

// The checker works the formula out in 256 bits.
bool formula_gives(std::int64_t won, std::int64_t strength, std::int64_t minerals, std::int64_t zerg) {
  const Planet planet = {
      zerg, 1, {static_cast<std::uint64_t>(strength), static_cast<std::uint64_t>(minerals)}};
  try {
    check_deployment(planet, Json::parse(concat(R"({"status":"optimal","zerg":)", zerg, R"(,"minerals":)",
                                                won, R"(,"attacks":[{"base":0,"zerg":)", zerg, "}]}")));
    return true;
  } catch (const WrongResult&) {
    return false;
  }
}

TEST(Swarm, GainsAreExact) {
  // First where the products come nearest to a half: from the convergents of the two fractions.
  std::vector<std::int64_t> amounts = {
      165'206, 3'381'216, 288'020'129, 94'504'249'266, 209'563, 14'998'723, 262'163'308,  14'141'819'909,
      0,       1,         11'013,      11'014,         29'937,  29'938,     most_minerals};
  Random random(1);
  for (int round = 0; round < 300; ++round)
    amounts.push_back(static_cast<std::int64_t>(random.below(most_minerals)));
  for (const std::int64_t minerals : amounts) {
    for (int offset = -3; offset <= 3; ++offset) {
      EXPECT_TRUE(formula_gives(gain(offset, minerals), 5, minerals, 15 + offset))
          << minerals << ' ' << offset;
    }
    EXPECT_FALSE(formula_gives(gain(0, minerals) + 1, 5, minerals, 15));
  }
}

// Tries every force near each base's balance. Later bases vary slowest and forces rise, so of equal
// deployments the first met is the defined one.
void try_all(const Planet& planet, std::size_t bases_left, Deployment& now, Deployment& best) {
  if (bases_left == 0) {
    if (std::pair(now.minerals, -now.zerg) > std::pair(best.minerals, -best.zerg)) best = now;
    return;
  }
  const auto base = static_cast<std::uint32_t>(bases_left - 1);
  try_all(planet, base, now, best);
  for (int offset = -2; offset <= 2; ++offset) {
    const std::int64_t zerg = 3 * planet.strength(base) + offset;
    if (zerg < 1 || now.zerg + zerg > planet.zerg) continue;
    Deployment next = now;
    next.zerg += zerg;
    next.minerals += gain(offset, planet.minerals(base));
    next.attacks.insert(next.attacks.begin(), {base, zerg});
    try_all(planet, base, next, best);
  }
}

TEST(Swarm, AgreesWithEnumeration) {
  const std::array<std::uint64_t, 12> minerals = {
      0, 1, 2, 5, 5, 10, 11'013, 11'014, 29'937, 29'938, most_minerals - 11, most_minerals};
  Random random(2);
  Solver solver;
  for (int round = 0; round < 600; ++round) {
    const bool huge = round % 5 == 0;
    Planet planet = {static_cast<std::int64_t>(huge ? most_zerg - random.below(3) : random.below(30)),
                     random.below(6),
                     {}};
    for (std::size_t base = 0; base < planet.bases; ++base) {
      planet.numbers.push_back(huge ? most_strength / random.between(1, 12) : random.below(5));
      planet.numbers.push_back(minerals[random.below(round % 2 == 0 ? 7 : minerals.size())]);
    }
    Deployment none, right, got;
    try_all(planet, planet.bases, none, right);
    solver.solve(planet, {}, got);
    ASSERT_EQ(got.attacks, right.attacks) << round;
    ASSERT_EQ(got.minerals, right.minerals);
    ASSERT_EQ(got.zerg, right.zerg);
  }
}

void expect_feasible(const Planet& planet, const Deployment& deployment) {
  std::int64_t zerg = 0, minerals = 0, last_base = -1;
  for (const Attack& attack : deployment.attacks) {
    EXPECT_GT(attack.base, std::exchange(last_base, attack.base));
    zerg += attack.zerg;
    minerals +=
        gain(static_cast<int>(attack.zerg - 3 * planet.strength(attack.base)), planet.minerals(attack.base));
  }
  EXPECT_EQ(zerg, deployment.zerg);
  EXPECT_LE(zerg, planet.zerg);
  EXPECT_EQ(minerals, deployment.minerals);
}

// With a stride of 1, every step of every pass is followed by a look at the clock.
TEST(Swarm, AStopAtAnyLookLeavesATrueResult) {
  using knapsack::Method;
  Random random(4);
  Solver solver;
  for (int round = 0; round < 16 && !HasFailure(); ++round) {
    const bool sifted = round == 0;
    Planet planet = {1500, sifted ? 260U : 40U, {}};
    for (std::size_t base = 0; base < planet.bases; ++base) {
      planet.numbers.push_back(random.between(1, 80));
      planet.numbers.push_back(random.below(round % 8 < 4 ? 5000 : most_minerals));
    }
    Deployment right, got;
    solver.solve(planet, {}, right);
    got.status = Status::limit;
    for (int looks = 1; got.status == Status::limit && !HasFailure(); looks += 1 + looks / 100) {
      solver.solve(planet, testing::stopping_after(looks), got, static_cast<Method>(round % 4), 1);
      expect_feasible(planet, got);
      EXPECT_GE(got.bound, right.minerals) << round << ' ' << looks;
    }
    EXPECT_EQ(got.attacks, right.attacks) << round;
  }
}

TEST(Swarm, SolvesAPlanetAtEveryLimit) {
  const testing::Folder folder;
  Random random(3);
  Text text;
  text << "1\n" << most_bases << ' ' << most_zerg << '\n';
  for (std::uint64_t base = 0; base < most_bases; ++base)
    text << (base == 0 ? most_strength : random.below(most_strength / 100)) << ' '
         << (base == 0 ? most_minerals : random.below(10'000)) << '\n';
  const std::string input = folder.write("planet.txt", text.view());
  EXPECT_EQ(run_brood({"swarm", input, "--format", "jsonl", "-o", folder.path("results")}).status, 0);
  EXPECT_EQ(run_brood({"verify", "swarm", input, folder.path("results")}).status, 0);
}

const std::string two_planets = "2\n2 9\n1 7\n2 9\n1 6\n2 9\n";

TEST(SwarmCommand, ReadsFilesAsPeopleSaveThem) {
  for (const auto& [from, to] :
       std::vector<std::pair<std::string, std::string>>{{"\n", "\n"},
                                                        {"\n", "\r\n"},
                                                        {"\n", " \n\n # note\n  "},
                                                        {" ", "\t"},
                                                        {" ", ","},
                                                        {" ", "; "},
                                                        {"2\n2", "Planets of 2009\n2\n2"},
                                                        {"2\n2", "2009 Facebook puzzle\n2\n2"},
                                                        {"2\n2", "0\n2\n2"},
                                                        {"7", "00000000000000000007"}}) {
    const Outcome outcome = run_brood({"swarm"}, testing::replaced(two_planets, from, to));
    EXPECT_EQ(outcome.out, "9 16\n0 3 1 6\n6 9\n0 6\n") << to << outcome.err;
    EXPECT_EQ(outcome.status, 0);
  }
}

// A space at the end of each line leaves the planets to the general reader and solver.
TEST(SwarmCommand, SmallPlanetsGetTheGeneralAnswers) {
  for (const std::string kind : {"forum", "dense", "correlated", "subset"}) {
    const std::string planets =
        run_brood({"generate", "swarm", "--kind", kind, "--records", "60", "--bases", "300", "--zerg", "900"})
            .out +
        "3\n3 8\n0 5\n1 0\n2 9\n2 5\n0 0\n1 4\n1 90000\n9999 1\n";
    const Outcome right = run_brood({"swarm"}, testing::replaced(planets, "\n", " \n"));
    EXPECT_EQ(right.status, 0);
    EXPECT_EQ(run_brood({"swarm"}, planets).out, right.out) << kind;
    EXPECT_EQ(run_brood({"swarm"}, testing::replaced(planets, "\n", "\r\n")).out, right.out) << kind;
  }
}

TEST(SwarmCommand, NamesTheLineAndCauseOfABadPlanet) {
  for (const auto& [input, out, message] : std::vector<std::array<std::string, 3>>{
           {"2\n1 3\n1 x\n1 6\n2 9\n", "error\n\n6 9\n0 6\n",
            "-:3: the number of minerals must be a whole number"},
           {"2\n1 3\n1 1000000000001\n1 6\n2 9\n", "error\n\n6 9\n0 6\n", "past the limit of 1000000000000"},
           {"2\n1 3\n1,000 5\n1 6\n2 9\n", "error\n\n6 9\n0 6\n", "-:3: expected the strength and"},
           {"2\n1 -3\n1 7\n1 6\n2 9\n", "error\n\n6 9\n0 6\n", "-:2: the number of zerg"},
           {"1 3\n1 7\n1 6\n2 9\n", "error\n\n6 9\n0 6\n", "-:1: expected the number of planets"},
           {"1\n3 3\n1 7\n", "error\n\n", "ends after 1 of this planet's 3 bases"},
           {"1\n1000001 3\n1 7\n", "error\n\n", "past the limit of 1000000"},
           {"2\n1 6\n2 9\n", "6 9\n0 6\nerror\n\n", "-:3: the file ends with 1 of the planets"},
           {"1\n1 6\n2 9\n1 6\n2 9\n1 6\n2 9\n", "6 9\n0 6\nerror\n\n6 9\n0 6\n", "-:4: "},
           {"3\nx 6\n2 9\n1 6\n2 9\n", "error\n\n", "no later planet"},
           {"1 planet\n1\n1 6\n2 9\n", "error\n\n6 9\n0 6\n", "-:1: expected the number of planets"},
           {"Only a title\n", "error\n\n", "-:1: this line is no swarm record"}}) {
    const Outcome outcome = run_brood({"swarm"}, input);
    EXPECT_EQ(outcome.out, out) << input;
    EXPECT_TRUE(contains(outcome.err, message)) << outcome.err;
    EXPECT_EQ(outcome.status, 1);
  }
}

}  // namespace
}  // namespace brood::swarm
