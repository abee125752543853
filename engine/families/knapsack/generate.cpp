#include "engine/families/knapsack/generate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "engine/families/knapsack/instance.hpp"
#include "engine/knapsack/multiple_choice.hpp"

namespace brood::knapsack {
namespace {

using Kind = Generator::Kind;

Item draw_item(Kind kind, std::int64_t range, Random& random) {
  const std::int64_t weight = random.between<std::int64_t>(1, range), tenth = range / 10;
  const auto near = [&](std::int64_t middle, std::int64_t reach) {
    return random.between(std::max<std::int64_t>(middle - reach, 1), middle + reach);
  };
  switch (kind) {
    case Kind::weak:
    case Kind::spanner_weak:
      return {weight, near(weight, tenth)};
    case Kind::strong:
    case Kind::spanner_strong:
      return {weight, weight + tenth};
    case Kind::inverse:
      return {weight + tenth, weight};
    case Kind::almost:
      return {weight, near(weight + tenth, range / 500)};
    case Kind::subset:
      return {weight, weight};
    case Kind::similar:
      return {100 * range + weight % (tenth + 1), random.between<std::int64_t>(1, range)};
    case Kind::multiple:
      return {weight, weight + (weight % 6 == 0 ? 3 : 2) * tenth};
    case Kind::ceiling:
      return {weight, (weight + 2) / 3 * 3};
    case Kind::circle:
      // A square root is rounded alike on every machine.
      return {
          weight,
          2 * static_cast<std::int64_t>(std::sqrt(static_cast<double>(weight * (4 * range - weight)))) / 3};
    default:
      return {weight, random.between<std::int64_t>(1, range)};
  }
}

// Nine classes of items weigh about a half, a quarter... of the capacity, and a tenth of the items are small.
Item draw_jooken_item(std::int64_t place, std::int64_t items, std::int64_t capacity, Random& random) {
  constexpr std::int64_t classes = 9, noise = 100;
  const std::int64_t group = place / std::max<std::int64_t>((items - items / 10) / classes, 1);
  const std::int64_t base = group < classes ? (capacity >> (group + 1)) + capacity / 10'000 : 0;
  return {base + random.between<std::int64_t>(1, noise), base + random.between<std::int64_t>(1, noise)};
}

void write_numbers(const std::vector<std::int64_t>& numbers, Text& out) {
  out << '[';
  for (std::size_t place = 0; place < numbers.size(); ++place)
    out << (place == 0 ? "" : ",") << numbers[place];
  out << ']';
}

}  // namespace

void Generator::declare(OptionTable& options) {
  options.choice("--kind", "The class of instance (default: uncorrelated)", kind,
                 {kind_names.begin(), kind_names.end()});
  options.number("--items", "In each record (default: 100)", items, 1, most_items);
  options.number("--range",
                 "Weights are drawn from 1 to N; for jooken, the capacity is 1000 N (default: 1000)", range,
                 1, 100'000'000);
  options.number("--dimensions", "For --kind dimensions (default: 5)", dimensions, 1, most_dimensions);
}

Problem Generator::draw(Random& random) const {
  Problem problem;
  problem.weights.resize(kind == Kind::dimensions ? dimensions : 1);
  // A spanner's items are multiples, up to ten, of these two.
  std::array<Item, 2> spanners;
  for (Item& spanner : spanners) {
    const Item item = draw_item(kind, range, random);
    spanner = {(item.weight + 4) / 5, (item.value + 4) / 5};
  }
  for (std::int64_t place = 0; place < items; ++place) {
    Item item = kind == Kind::jooken ? draw_jooken_item(place, items, 1000 * range, random)
                                     : draw_item(kind, range, random);
    if (kind >= Kind::spanner && kind <= Kind::spanner_strong) {
      const Item spanner = random.pick(spanners);
      const auto times = random.between<std::int64_t>(1, 10);
      item = {times * spanner.weight, times * spanner.value};
    }
    problem.weights[0].push_back(item.weight);
    std::int64_t all_weights = item.weight;
    for (std::size_t row = 1; row < problem.weights.size(); ++row)
      all_weights += problem.weights[row].emplace_back(random.between<std::int64_t>(1, range));
    problem.values.push_back(kind == Kind::dimensions ? all_weights / dimensions + item.value / 2
                                                      : item.value);
  }
  for (const std::vector<std::int64_t>& row : problem.weights)
    problem.capacities.push_back(kind == Kind::jooken ? 1000 * range
                                                      : std::reduce(row.begin(), row.end()) / 2);
  return problem;
}

void Generator::write(Random& random, std::uint64_t, Text& out) const {
  const Problem problem = draw(random);
  write_numbers(problem.capacities, out << R"({"capacities":)");
  write_numbers(problem.values, out << R"(,"values":)");
  out << R"(,"weights":[)";
  for (std::size_t row = 0; row < problem.dimensions(); ++row)
    write_numbers(problem.weights[row], out << (row == 0 ? "" : ","));
  out << "]}\n";
}

}  // namespace brood::knapsack
