// Side rules, conflicts and what-ifs against enumeration, on seeded problems. BROOD_TRIALS sets their number.
#include <gtest/gtest.h>

#include <cstdlib>
#include <numeric>

#include "engine/families/knapsack/draft.hpp"
#include "engine/families/knapsack/family.hpp"
#include "engine/families/knapsack/rules/plain_form.hpp"
#include "engine/families/knapsack/what_if/write.hpp"
#include "tests/support/clock.hpp"
#include "tests/support/threads.hpp"

namespace brood::knapsack {
namespace {

using Choice = std::vector<std::int64_t>;

int rule_trials() {
  const char* const wanted = std::getenv("BROOD_TRIALS");
  return wanted != nullptr ? std::stoi(wanted) : 2000;
}

Instance draw_ruled(Random& random, int most_items = 6) {
  Reading reading;
  reading.best = 1;
  reading.groups = random.below(2) == 0 ? GroupRule::exactly_one : GroupRule::at_most_one;
  Draft draft(reading, nullptr);
  draft.allow_negative_weights();
  const auto sometimes = [&](int one_in) { return random.below(one_in) == 0; };
  const int size = random.between(most_items - 6, most_items),
            dimensions = random.pick(std::array{1, 1, 2, 3});
  const std::int64_t top = random.pick(std::array<std::int64_t, 4>{3, 20, 1000, std::int64_t{1} << 54});
  const bool is_plain = sometimes(4), counts = sometimes(3), groups = sometimes(4), forced = sometimes(5);
  Choice planted, first_row;
  for (int item = 0; item < size; ++item) {
    const std::int64_t count = counts ? random.between(0, 3) : 1;
    planted.push_back(random.between<std::int64_t>(0, count));
    draft.add_count(count);
    if (forced) draft.add_minimum(sometimes(3) ? planted.back() : 0);
    if (groups) draft.add_group(sometimes(3) ? "" : concat(random.below(2)));
  }
  draft.add_dimensions(dimensions, nullptr);
  for (int row = 0; row < dimensions; ++row) {
    const std::int64_t least = !is_plain && sometimes(3) ? -top : 0;
    std::int64_t capacity = sometimes(3) ? random.between<std::int64_t>(0, top) : 0;
    for (int item = 0; item < size; ++item) {
      const std::int64_t weight = random.between(least, top);
      draft.add_weight(row, {weight}, nullptr);
      capacity += weight * planted[item];
      if (row == 0) first_row.push_back(weight);
    }
    draft.add_capacity({capacity}, nullptr);
    draft.add_sense(is_plain ? Sense::at_most : static_cast<Sense>(random.below(3)), nullptr);
  }
  const bool follows_weight = sometimes(5);
  const std::int64_t least_value = sometimes(3) ? -top : 0;
  for (int item = 0; item < size; ++item)
    draft.add_value({follows_weight ? first_row[item] : random.between(least_value, top)}, nullptr);
  draft.set_minimize(!is_plain && sometimes(2));
  for (int pairs = !is_plain && size > 0 && sometimes(3) ? random.between(1, 4) : 0; pairs > 0; --pairs) {
    const ItemPair pair = {random.between(0, size - 1), random.between(0, size - 1)};
    sometimes(2) ? draft.add_requirement(pair) : draft.add_exclusion(pair);
  }
  Instance instance;
  draft.finish(instance);
  return instance;
}

std::int64_t total_of(const Choice& each, const Choice& choice) {
  return std::inner_product(each.begin(), each.end(), choice.begin(), std::int64_t{0});
}

bool keeps(const Instance& instance, RuleName rule, const Choice& choice) {
  const Problem& problem = instance.problem;
  const std::uint32_t index = rule.index;
  switch (rule.kind) {
    case RuleName::Kind::dimension: {
      const std::int64_t excess = total_of(problem.weights[index], choice) - problem.capacities[index];
      return excess == 0 || instance.rules.sense(index) == (excess < 0 ? Sense::at_most : Sense::at_least);
    }
    case RuleName::Kind::minimum:
      return choice[index] >= problem.minimums[index];
    case RuleName::Kind::group: {
      std::int64_t given = 0;
      for (std::size_t item = 0; item < choice.size(); ++item)
        given += problem.groups[item] == index ? choice[item] : 0;
      return given == 1 || (given == 0 && !problem.exactly_one);
    }
    case RuleName::Kind::requirement:
      return choice[instance.rules.requirements[index].first] == 0 ||
             choice[instance.rules.requirements[index].second] != 0;
    default:
      return choice[instance.rules.exclusions[index].first] == 0 ||
             choice[instance.rules.exclusions[index].second] == 0;
  }
}

std::vector<RuleName> rules_of(const Instance& instance) {
  const std::array<std::size_t, 5> counts = {instance.problem.dimensions(), instance.problem.minimums.size(),
                                             instance.problem.group_count, instance.rules.requirements.size(),
                                             instance.rules.exclusions.size()};
  std::vector<RuleName> rules;
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    for (std::uint32_t index = 0; index < counts[kind]; ++index)
      rules.push_back({static_cast<RuleName::Kind>(kind), index});
  }
  return rules;
}

// Best first.
std::vector<Choice> choices_keeping(const Instance& instance, const std::vector<RuleName>& rules) {
  std::vector<Choice> choices;
  Choice choice(instance.problem.size());
  for (bool more = true; more;) {
    if (std::ranges::all_of(rules, [&](RuleName rule) { return keeps(instance, rule, choice); }))
      choices.push_back(choice);
    std::size_t item = 0;
    for (; item < choice.size() && choice[item] == instance.problem.count(item); ++item) choice[item] = 0;
    more = item < choice.size();
    if (more) ++choice[item];
  }
  std::ranges::sort(choices, std::greater(), [&](const Choice& one) {
    return instance.rules.direction() * total_of(instance.problem.values, one);
  });
  return choices;
}

std::vector<SweepStep> steps_by_enumeration(const Instance& instance) {
  const auto [dimension, from, to] = *instance.questions.sweep;
  std::vector<RuleName> others = rules_of(instance);
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(dimension));
  const bool is_capacity = instance.rules.sense(dimension) == Sense::at_most;
  std::vector<SweepStep> steps;
  for (const Choice& choice : choices_keeping(instance, others)) {
    const std::int64_t weight = total_of(instance.problem.weights[dimension], choice);
    const SweepStep step = {std::clamp(weight, from, to), total_of(instance.problem.values, choice)};
    if (is_capacity ? weight > to : weight < from) continue;
    if (!steps.empty() &&
        (is_capacity ? step.amount >= steps.back().amount : step.amount <= steps.back().amount))
      continue;
    if (!steps.empty() && steps.back().value == step.value) steps.pop_back();
    steps.push_back(step);
  }
  std::ranges::sort(steps, {}, &SweepStep::amount);
  return steps;
}

void ask_everything(Instance& instance, Random& random) {
  const Problem& problem = instance.problem;
  instance.questions.best = random.between(1, 8);
  if (problem.size() != 0) instance.questions.why.push_back(random.below(problem.size()));
  const std::size_t dimension = random.below(problem.dimensions());
  const std::int64_t reach = std::abs(problem.capacities[dimension]) + 2;
  const std::int64_t from = random.between(-reach, reach);
  if (instance.rules.sense(dimension) != Sense::exactly)
    instance.questions.sweep = {dimension, from, random.between(from, 2 * reach)};
}

// Solves, and has the family's checker add up the result. That also finds a packing that is listed twice.
Answer answer_and_check(const Instance& instance, const Context& context = {}) {
  Answer answer;
  find_answer(instance, context, answer);
  Text row;
  Fields fields(Format::jsonl, {}, row);
  fields.text("status", name_of(answer.status));
  write_packing(instance, answer, fields);
  write_what_ifs(instance, answer, fields);
  fields.end_row();
  EXPECT_NO_THROW(check_packing(instance, Json::parse(row.view()))) << row.view();
  return answer;
}

void expect_minimal(const Instance& instance, const Conflict& conflict) {
  ASSERT_TRUE(conflict.minimal);
  ASSERT_TRUE(choices_keeping(instance, conflict.rules).empty());
  for (std::ptrdiff_t place = 0; place < std::ssize(conflict.rules); ++place) {
    std::vector<RuleName> fewer = conflict.rules;
    fewer.erase(fewer.begin() + place);
    ASSERT_FALSE(choices_keeping(instance, fewer).empty());
  }
}

void expect_as_enumerated(const Instance& instance, const Answer& answer) {
  const std::vector<Choice> choices = choices_keeping(instance, rules_of(instance));
  const auto value_of = [&](const Choice& choice) { return total_of(instance.problem.values, choice); };
  ASSERT_EQ(answer.status, choices.empty() ? Status::infeasible : Status::optimal);
  if (instance.questions.sweep) {
    ASSERT_EQ(answer.steps, steps_by_enumeration(instance));
  }
  if (choices.empty()) return expect_minimal(instance, answer.conflict);
  ASSERT_EQ(answer.value, value_of(choices[0]));
  ASSERT_EQ(answer.best.size(), std::min(choices.size(), instance.questions.best));
  for (std::size_t rank = 0; rank < answer.best.size(); ++rank)
    ASSERT_EQ(answer.best[rank].value, value_of(choices[rank]));
  ASSERT_EQ(answer.alternatives.size(), instance.questions.why.size());
  for (const Alternative& other : answer.alternatives) {
    ASSERT_NE(other.is_forced_in, std::ranges::binary_search(answer.items, other.item));
    const auto first = std::ranges::find_if(
        choices, [&](const Choice& choice) { return (choice[other.item] != 0) == other.is_forced_in; });
    ASSERT_EQ(other.packing.found, first != choices.end());
    ASSERT_TRUE(!other.packing.found || other.packing.value == value_of(*first));
  }
}

TEST(SideRules, EveryRuleAndWhatIfAgreesWithEnumeration) {
  Random random(1);
  const int trials = rule_trials();
  int infeasible = 0, optimised = 0;
  testing::on_threads(1, [&] {
    for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
      SCOPED_TRACE(trial);
      Instance instance = draw_ruled(random);
      ask_everything(instance, random);
      const Answer answer = answer_and_check(instance);
      expect_as_enumerated(instance, answer);
      infeasible += answer.found ? 0 : 1;
      const std::optional<Ranges> ranges = find_ranges(instance.problem, instance.rules);
      optimised += ranges && !PlainForm::of(instance.problem, instance.rules, *ranges) ? 1 : 0;
    }
  });
  EXPECT_GT(infeasible, trials / 10);
  EXPECT_GT(optimised, trials / 10);
}

// A cover with any number of copies has the same best packings as one with more copies than they can use.
TEST(SideRules, EndlessCopiesAgreeWithEnumeration) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    Instance instance;
    instance.is_plain = false;
    instance.rules = {{Sense::at_least, static_cast<Sense>(random.below(3))}, true, {}, {}};
    if (trial % 3 == 0) instance.rules.requirements = {{0, 1}};
    instance.weight_places = {0, 0};
    Problem& problem = instance.problem;
    problem.capacities = {random.between(0, 8), random.between(0, 8)};
    problem.weights.resize(2);
    for (int item = 0; item < 3; ++item) {
      problem.values.push_back(random.between(0, 5));
      for (Choice& row : problem.weights) row.push_back(random.between(0, 4));
    }
    problem.counts.assign(3, any_number);
    instance.questions = {4, {2}, {}};
    const Answer answer = answer_and_check(instance);
    problem.counts.assign(3, 12);
    SCOPED_TRACE(trial);
    ASSERT_NO_FATAL_FAILURE(expect_as_enumerated(instance, answer));
  }
}

TEST(SideRules, ThreadsChangeNothing) {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    Instance instance = draw_ruled(random, 14);
    instance.questions.best = 3;
    Answer one, many;
    testing::on_threads(1, [&] { one = answer_and_check(instance); });
    testing::on_threads(3, [&] { many = answer_and_check(instance); });
    ASSERT_TRUE(std::ranges::equal(one.best, many.best, {}, &Packing::items, &Packing::items)) << trial;
  }
}

TEST(SideRules, AStopLeavesATrueResult) {
  Random random(4);
  int stopped = 0;
  for (int trial = 0; trial < 150; ++trial) {
    Instance instance = draw_ruled(random);
    ask_everything(instance, random);
    const Answer whole = answer_and_check(instance);
    for (int looks = 1; looks < 200; looks += 1 + looks / 2) {
      const Answer answer = answer_and_check(instance, testing::stopping_after(looks));
      if (answer.status != Status::limit) {
        ASSERT_EQ(answer.status, whole.status) << trial;
        ASSERT_EQ(answer.steps, whole.steps) << trial;
        continue;
      }
      ++stopped;
      ASSERT_TRUE(whole.found ? instance.rules.direction() * (Int128{answer.bound} - whole.value) >= 0
                              : !answer.found)
          << trial;
      for (std::size_t rank = 0; rank < answer.best.size(); ++rank)
        ASSERT_EQ(answer.best[rank].value, whole.best[rank].value) << trial;
      for (const SweepStep& step : answer.steps) ASSERT_EQ(std::ranges::count(whole.steps, step), 1) << trial;
    }
  }
  EXPECT_GT(stopped, 300);
}

}  // namespace
}  // namespace brood::knapsack
