#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/core/random.hpp"
#include "engine/core/team.hpp"
#include "engine/knapsack/multiple_choice_solver.hpp"
#include "tests/support/clock.hpp"

namespace brood::knapsack {
namespace {

// The best value at every exact weight after every class, then the tie-break as it is defined.
std::vector<std::uint32_t> naive_items(const ItemClasses& classes) {
  std::vector<std::map<std::int64_t, std::int64_t>> layers = {{{0, 0}}};
  for (std::size_t item_class = 0; item_class < classes.size(); ++item_class) {
    auto next = layers.back();
    for (const auto& [weight, value] : layers.back()) {
      for (const Item item : classes[item_class]) {
        if (weight + item.weight <= classes.capacity)
          next[weight + item.weight] = std::max(next[weight + item.weight], value + item.value);
      }
    }
    layers.push_back(std::move(next));
  }
  const auto top = std::ranges::max_element(layers.back(), {}, [](const auto& pair) { return pair.second; });
  Item left = {top->first, top->second};
  std::vector<std::uint32_t> items;
  for (std::size_t item_class = classes.size(); item_class-- > 0;) {
    const auto reaches = [&](Item item) {
      const auto found = layers[item_class].find(left.weight - item.weight);
      return found != layers[item_class].end() && found->second == left.value - item.value;
    };
    if (reaches({0, 0})) continue;
    const auto item =
        std::find_if(classes.items.begin() + classes.starts[item_class], classes.items.end(), reaches);
    items.insert(items.begin(), item - classes.items.begin());
    left = {left.weight - item->weight, left.value - item->value};
  }
  return items;
}

struct Shape {
  int classes, items;
  std::int64_t weight, noise, rate;  // A step's value is rate * weight + up to noise.
};

ItemClasses random_classes(Random& random, Shape shape) {
  ItemClasses classes;
  const std::int64_t unit = random.between(1, 3);
  classes.capacity = random.between<std::int64_t>(0, shape.weight * shape.classes / 3 * unit + 1);
  for (int item_class = random.between(shape.classes / 2, shape.classes); item_class > 0; --item_class) {
    Item item = {0, 0};
    for (int count = random.between(1, shape.items); count > 0; --count) {
      const auto step = random.between<std::int64_t>(1, shape.weight);
      item = {item.weight + unit * step,
              item.value + shape.rate * step +
                  random.between<std::int64_t>(shape.rate == 0 ? 1 : 0, shape.noise)};
      if (item.weight <= classes.capacity) classes.items.push_back(item);
    }
    classes.close_class();
  }
  return classes;
}

Selection solved(const ItemClasses& classes, Method method, const Context& context = {},
                 std::size_t most_bytes = 1 << 28) {
  Meter meter(context, context.start(), usual_stride, most_bytes);
  Selection best;
  MultipleChoiceSolver().solve(classes, meter, best, method);
  Selection sum;
  for (const std::uint32_t item : best.items) sum.take(classes, item);
  EXPECT_EQ(sum.value, best.value);
  EXPECT_EQ(sum.weight, best.weight);
  EXPECT_LE(best.weight, classes.capacity);
  return best;
}

TEST(ItemClasses, EveryMethodGivesTheDefinedAnswer) {
  Random random(1);
  for (const Shape shape : {Shape{8, 1, 4, 3, 0},
                            {12, 3, 3, 2, 0},
                            {40, 1, 12, 0, 1},
                            {60, 1, 9, 2, 5},
                            {90, 2, 6, 900, 0},
                            {100, 3, 4, 1, 1},
                            {70, 1, 9, 1'000'000'000, 0},
                            {50, 3, 5, 20'000'000'000'000'000, 0}}) {
    for (int round = 0; round < 600 / shape.classes; ++round) {
      const ItemClasses classes = random_classes(random, shape);
      const std::vector<std::uint32_t> right = naive_items(classes);
      for (const Kernel kernel : available_kernels()) {
        Context context;
        context.kernel = kernel;
        for (const Method method :
             {Method::automatic, Method::whole_table, Method::core_table, Method::core_lists}) {
          // With no memory to spare, rows and lists are computed again.
          for (const std::size_t most_bytes : {1 << 28, 0}) {
            const Selection best = solved(classes, method, context, most_bytes);
            ASSERT_EQ(best.items, right)
                << shape.classes << ' ' << round << ' ' << static_cast<int>(method) << ' ' << most_bytes;
            ASSERT_EQ(best.status, Status::optimal);
          }
        }
      }
    }
  }
}

TEST(ItemClasses, ThePrefilterKeepsTheAnswer) {
  const Context context;
  Meter meter(context, {});
  Random random(5);
  int sifted = 0;
  for (const Shape shape : {Shape{900, 1, 20, 500, 0}, {900, 1, 9, 3, 0}, {900, 1, 12, 9, 4}}) {
    for (int round = 0; round < 25; ++round) {
      ItemClasses classes = random_classes(random, shape);
      classes.capacity = random.between(60, 200);
      Item total = {0, 0};
      for (const Item item : classes.items) total = {total.weight + item.weight, total.value + item.value};
      sifted += Prefilter().filter(classes, total, meter) ? 1 : 0;
      ASSERT_EQ(solved(classes, Method::automatic).items, naive_items(classes));
    }
  }
  EXPECT_GT(sifted, 20);
}

TEST(ItemClasses, ACapacityThatNoTableCouldHold) {
  Random random(2);
  for (const Shape shape :
       {Shape{12, 1, 100'000'000'000'000'000, 200'000'000'000'000'000, 0}, {8, 3, 1'000'000'000'000, 9, 7}}) {
    for (int round = 0; round < 40; ++round) {
      const ItemClasses classes = random_classes(random, shape);
      ASSERT_EQ(solved(classes, Method::automatic).items, naive_items(classes));
    }
  }
}

TEST(ItemClasses, AWideTableRunsOnTheTeam) {
  Random random(3);
  for (int round = 0; round < 4; ++round) {
    ItemClasses classes = random_classes(random, {140, 1 + round % 2, 4000, 50, 3});
    classes.capacity = std::max<std::int64_t>(classes.capacity, 70'000);
    int offers = 0;
    // The cores are free only at times, so that the team and one thread take turns.
    Team team(3, [&] { return ++offers % 40 == 0; });
    Context context;
    context.team = &team;
    EXPECT_EQ(solved(classes, Method::whole_table, context, round < 2 ? 0 : 1 << 28).items,
              solved(classes, Method::core_lists).items);
    EXPECT_GE(offers, 40);
  }
}

TEST(ItemClasses, AStoppedSearchHasASelectionAndATrueBound) {
  Random random(4);
  ItemClasses classes;
  classes.capacity = 600'001;
  for (int item_class = 0; item_class < 150; ++item_class) {
    const auto weight = random.between<std::int64_t>(5000, 20'000);
    classes.items.push_back({weight, weight + 2000});
    classes.close_class();
  }
  const std::int64_t optimum = solved(classes, Method::automatic).value;
  MemoryBudget little(100'000);
  Context starved;
  starved.memory = &little;
  for (const Context& context : {testing::stopping_after(1), starved}) {
    for (const Method method : {Method::automatic, Method::core_table, Method::core_lists}) {
      const Selection best = solved(classes, method, context);
      EXPECT_EQ(best.status, Status::limit);
      EXPECT_LE(best.value, optimum);
      EXPECT_GE(best.bound, optimum);
    }
  }
  EXPECT_EQ(little.left(), little.total());
}

}  // namespace
}  // namespace brood::knapsack
