#include "engine/knapsack/multiple_choice_core.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "engine/knapsack/lists.hpp"

namespace brood::knapsack {
namespace {

// Divides the weights by their greatest common divisor, and returns it.
std::int64_t divide_weights(ItemClasses& classes, Meter& meter) {
  std::int64_t divisor = 0;
  for (const Item item : meter.over(classes.items)) {
    divisor = std::gcd(divisor, item.weight);
    if (divisor == 1) return 1;
  }
  if (divisor == 0) return 1;
  for (Item& item : meter.over(classes.items)) item.weight /= divisor;
  classes.capacity /= divisor;
  return divisor;
}

Ceiling ceiling_at(Price price, const ItemClasses& classes, Meter& meter) {
  Int128 reduced_cost = 0;
  std::int64_t all_value = 0;
  for (const std::uint32_t item_class : meter.up_to(classes.size())) {
    reduced_cost += price.best_reduced_cost(classes[item_class]);
    all_value += classes[item_class].back().value;
  }
  const Int128 value =
      std::min<Int128>((reduced_cost + Int128{price.value} * classes.capacity) / price.weight, all_value);
  // The least weight at which the bound reaches that value.
  const Int128 to_buy = std::max<Int128>(value * price.weight - reduced_cost, 0);
  return {static_cast<std::int64_t>(value),
          static_cast<std::int64_t>((to_buy + price.value - 1) / price.value)};
}

}  // namespace

std::span<const FreeClass> MultipleChoiceCore::choose(const ItemClasses& classes,
                                                      const MultipleChoiceRelaxation& relaxation,
                                                      std::size_t size, const Selection& best, Meter& meter) {
  const Price price = relaxation.price();
  meter.copy(relaxation.free_classes(), chosen_);
  for (FreeClass& free_class : meter.over(chosen_)) {
    const std::uint32_t first = classes.starts[free_class.item_class],
                        end = classes.starts[free_class.item_class + 1],
                        chosen = relaxation.chosen(free_class.item_class);
    const Item now = chosen == nothing ? Item{0, 0} : classes.items[chosen];
    free_class.rate = HUGE_VALF;
    for (std::uint32_t item = first; item < end; ++item) {
      const Item other = item == chosen ? Item{0, 0} : classes.items[item];
      const double slope =
          static_cast<double>(other.value - now.value) / static_cast<double>(other.weight - now.weight);
      free_class.rate =
          std::min(free_class.rate, static_cast<float>(std::abs(slope * static_cast<double>(price.weight) -
                                                                static_cast<double>(price.value))));
    }
  }
  std::vector<std::uint32_t> departures;
  std::ranges::set_symmetric_difference(best.items, relaxation.selection().items,
                                        std::back_inserter(departures));
  for (const std::uint32_t item : departures) {
    const auto item_class = static_cast<std::uint32_t>(std::ranges::upper_bound(classes.starts, item) -
                                                       classes.starts.begin() - 1);
    std::ranges::lower_bound(chosen_, item_class, {}, &FreeClass::item_class)->rate = -1;
  }
  size = std::min(std::max(size, departures.size()), chosen_.size());
  std::ranges::nth_element(chosen_, chosen_.begin() + size, meter.counting(std::less()), &FreeClass::rate);
  chosen_.resize(size);
  std::ranges::sort(chosen_, meter.counting(std::less()), &FreeClass::item_class);
  return chosen_;
}

// Returns the weight and value of all that is fixed: the relaxation's choices outside the core, and the
// lightest within it.
Item MultipleChoiceCore::build(const ItemClasses& classes, const MultipleChoiceRelaxation& relaxation,
                               std::span<const FreeClass> core, Int128 gap, Meter& meter) {
  const Price price = relaxation.price();
  const auto item_at = [&](std::uint32_t item) { return item == nothing ? Item{0, 0} : classes.items[item]; };
  const auto possible = [&](std::uint32_t item_class, std::uint32_t item) {
    return price.reduced_cost(item_at(relaxation.chosen(item_class))) - price.reduced_cost(item_at(item)) <=
           gap;
  };
  Item fixed = {relaxation.selection().weight, relaxation.selection().value};
  lightest_.clear();
  lightest_.reserve(core.size());
  std::size_t most_items = 0;
  for (const FreeClass& free_class : meter.over(core)) {
    most_items += classes[free_class.item_class].size();
    std::uint32_t lightest =
        possible(free_class.item_class, nothing) ? nothing : classes.starts[free_class.item_class];
    while (lightest != nothing && !possible(free_class.item_class, lightest)) ++lightest;
    lightest_.push_back(lightest);
    fixed.weight -= item_at(relaxation.chosen(free_class.item_class)).weight - item_at(lightest).weight;
    fixed.value -= item_at(relaxation.chosen(free_class.item_class)).value - item_at(lightest).value;
  }

  core_.reset(classes.capacity - fixed.weight);
  core_.reserve(core.size(), most_items);
  origins_.clear();
  origins_.reserve(most_items);
  for (const std::uint32_t place : meter.up_to(core.size())) {
    const std::uint32_t item_class = core[place].item_class;
    const Item base = item_at(lightest_[place]);
    for (std::uint32_t item = classes.starts[item_class]; item < classes.starts[item_class + 1]; ++item) {
      const Item extra = {classes.items[item].weight - base.weight, classes.items[item].value - base.value};
      if (extra.weight <= 0 || extra.weight > core_.capacity || !possible(item_class, item)) continue;
      core_.items.push_back(extra);
      origins_.push_back(item);
    }
    core_.close_class();
  }
  return fixed;
}

void MultipleChoiceCore::solve(const ItemClasses& classes, const MultipleChoiceRelaxation& relaxation,
                               std::span<const FreeClass> core, Method method, Table& table, Meter& meter,
                               Selection& best) {
  const Item fixed = build(classes, relaxation, core, relaxation.gap_above(best), meter);
  const std::int64_t divisor = divide_weights(core_, meter);
  // Any price is sound, so one that overflows when scaled may give way to another.
  Price price = relaxation.price();
  if (__builtin_mul_overflow(price.value, divisor, &price.value)) price = {1, 1};
  const Ceiling ceiling = ceiling_at(price, core_, meter);

  // A pair of a list costs as much as many cells of a table, but there may be far fewer of them.
  constexpr double cells_for_each_pair = 100;
  constexpr double least_cells_for_lists = 1'000'000;
  const double cells = cells_of(core_.items.size() + 1, core_.capacity);
  constexpr std::size_t largest_table = std::size_t{1} << 34;
  const std::size_t room =
      meter.memory() != nullptr ? std::min(meter.memory()->left(), largest_table) : largest_table;
  const bool table_fits = Table::least_bytes(core_, ceiling) <= static_cast<double>(room);
  const bool use_table = method != Method::core_lists && (table_fits || cells < least_cells_for_lists);
  const bool use_lists = !use_table || (method == Method::automatic && cells >= least_cells_for_lists);
  // The lists, which have one thread, get as long as the table would take.
  const double most_pairs = use_table ? cells / cells_for_each_pair / Table::threads(core_, meter) : HUGE_VAL;
  const bool solved = (use_lists && solve_by_lists(core_, price, best.value - fixed.value, ceiling,
                                                   most_pairs, meter, core_best_)) ||
                      (use_table && table.solve(core_, ceiling, meter, core_best_));
  if (!solved) throw Stopped();
  combine(classes, relaxation.selection(), core, best);
}

// Takes the core's answer within the core, and the given choices outside it.
void MultipleChoiceCore::combine(const ItemClasses& classes, const Selection& outside,
                                 std::span<const FreeClass> core, Selection& best) const {
  best.drop_all();
  best.items.reserve(outside.items.size() + core.size());
  auto relaxed = outside.items.begin();
  auto extra = core_best_.items.begin();
  for (std::size_t place = 0; place < core.size(); ++place) {
    const std::uint32_t end = classes.starts[core[place].item_class + 1];
    for (; relaxed != outside.items.end() && *relaxed < end; ++relaxed) {
      if (*relaxed < classes.starts[core[place].item_class]) best.take(classes, *relaxed);
    }
    const bool has_extra = extra != core_best_.items.end() && origins_[*extra] < end;
    if (const std::uint32_t item = has_extra ? origins_[*extra++] : lightest_[place]; item != nothing)
      best.take(classes, item);
  }
  for (; relaxed != outside.items.end(); ++relaxed) best.take(classes, *relaxed);
}

}  // namespace brood::knapsack
