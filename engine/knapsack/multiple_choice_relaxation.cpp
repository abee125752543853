#include "engine/knapsack/multiple_choice_relaxation.hpp"

#include <algorithm>

namespace brood::knapsack {

// Sets each class's choice of best reduced cost, and the least that another choice loses. Returns the reduced
// costs' sum.
template <class Wide>
Wide MultipleChoiceRelaxation::choose_by_reduced_cost(const ItemClasses& classes, Meter& meter) {
  const Price price = price_;
  meter.resize(chosen_, classes.size());
  meter.resize(losses_, classes.size());
  std::uint32_t* const chosen = chosen_.data();
  std::int64_t* const losses = losses_.data();
  const auto clamped = [](Wide loss) { return static_cast<std::int64_t>(std::min<Wide>(loss, INT64_MAX)); };
  Wide sum = 0;
  if (classes.items.size() == classes.size()) {
    // The same as below, without a branch that could not be predicted.
    for (std::uint32_t item_class = 0; const Item item : meter.over(classes.items)) {
      const Wide shortfall = -price.reduced_cost<Wide>(item);
      const Wide taken = shortfall >> (8 * sizeof(Wide) - 1);
      chosen[item_class] = item_class | ~static_cast<std::uint32_t>(taken);
      losses[item_class++] = clamped((shortfall ^ taken) - taken);
      sum -= shortfall & taken;
    }
    return sum;
  }
  for (const std::uint32_t item_class : meter.up_to(classes.size())) {
    Wide first = 0, second = -Wide{INT64_MAX / 2};
    chosen[item_class] = nothing;
    for (std::uint32_t item = classes.starts[item_class]; item < classes.starts[item_class + 1]; ++item) {
      const Wide reduced_cost = price.reduced_cost<Wide>(classes.items[item]);
      if (reduced_cost > first) chosen[item_class] = item;
      second = std::max(second, std::min(first, reduced_cost));
      first = std::max(first, reduced_cost);
    }
    losses[item_class] = clamped(first - second);
    sum += first;
  }
  return sum;
}

void MultipleChoiceRelaxation::collect_relaxed(const ItemClasses& classes, Meter& meter) {
  meter.resize(relaxed_.items, classes.size());
  std::uint32_t* end = relaxed_.items.data();
  for (const std::uint32_t item : meter.over(chosen_)) {
    *end = item;
    end += item != nothing ? 1 : 0;
  }
  relaxed_.items.resize(end - relaxed_.items.data());
  Item sum = {0, 0};
  for (const std::uint32_t item : meter.over(relaxed_.items))
    sum = {sum.weight + classes.items[item].weight, sum.value + classes.items[item].value};
  relaxed_.weight = sum.weight;
  relaxed_.value = sum.value;
}

void MultipleChoiceRelaxation::relax(const ItemClasses& classes, Item all, Meter& meter) {
  price_ = finder_.find(classes, meter);
  bound_ = Int128{price_.value} * classes.capacity;
  bound_ += is_small(all) ? choose_by_reduced_cost<std::int64_t>(classes, meter)
                          : choose_by_reduced_cost<Int128>(classes, meter);
  collect_relaxed(classes, meter);

  meter.resize(free_classes_, classes.size());
  const Int128 gap = gap_above(relaxed_);
  const std::int64_t most_loss = gap > INT64_MAX ? INT64_MAX : static_cast<std::int64_t>(gap);
  FreeClass* end = free_classes_.data();
  for (std::uint32_t item_class = 0; const std::int64_t loss : meter.over(losses_)) {
    *end = {loss, item_class++, 0};
    end += loss <= most_loss ? 1 : 0;
  }
  free_classes_.resize(end - free_classes_.data());
}

void MultipleChoiceRelaxation::fill_greedily(const ItemClasses& classes, Meter& meter, Selection& best) {
  // Items of no reduced cost are as good a choice as nothing, so they join the relaxation.
  std::int64_t room = classes.capacity - relaxed_.weight;
  for (const FreeClass& free_class : meter.over(free_classes_)) {
    if (free_class.loss != 0 || chosen_[free_class.item_class] != nothing) continue;
    const Item lightest = classes[free_class.item_class].front();
    if (lightest.weight > room || price_.reduced_cost(lightest) != 0) continue;
    chosen_[free_class.item_class] = classes.starts[free_class.item_class];
    room -= lightest.weight;
  }
  if (room != classes.capacity - relaxed_.weight) collect_relaxed(classes, meter);
  best.items.reserve(relaxed_.items.size() + 1);
  best.items = relaxed_.items;
  best.value = relaxed_.value;
  best.weight = relaxed_.weight;

  std::uint32_t filler = nothing;
  std::int64_t most = 0;
  for (const FreeClass& free_class : meter.over(free_classes_)) {
    const std::uint32_t item = classes.starts[free_class.item_class];
    const bool unchosen = chosen_[free_class.item_class] == nothing,
               light = classes.items[item].weight <= room;
    const bool fits = unchosen & light;
    if (const std::int64_t value = classes.items[item].value * (fits ? 1 : 0); value > most) {
      filler = item;
      most = value;
    }
  }
  if (filler == nothing) return;
  best.take(classes, filler);
  std::rotate(std::upper_bound(best.items.begin(), best.items.end() - 1, filler), best.items.end() - 1,
              best.items.end());
}

void MultipleChoiceRelaxation::fix_classes(const Selection& best, Meter& meter) {
  meter.erase_if(free_classes_,
                 [gap = gap_above(best)](const FreeClass& free_class) { return free_class.loss > gap; });
}

}  // namespace brood::knapsack
