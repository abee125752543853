#include "engine/knapsack/menu_relaxation.hpp"

#include <algorithm>

namespace brood::knapsack {

// Sets each menu's choice of best surplus, and the least that another choice loses. Returns the surpluses'
// sum.
template <class Wide>
Wide MenuRelaxation::choose_by_surplus(const Menus& menus, Meter& meter) {
  const Price price = price_;
  meter.resize(chosen_, menus.size());
  meter.resize(losses_, menus.size());
  std::uint32_t* const chosen = chosen_.data();
  std::int64_t* const losses = losses_.data();
  const auto clamped = [](Wide loss) { return static_cast<std::int64_t>(std::min<Wide>(loss, INT64_MAX)); };
  Wide sum = 0;
  if (menus.items.size() == menus.size()) {
    // The same as below, without a branch that could not be predicted.
    for (std::uint32_t menu = 0; const Item item : meter.over(menus.items)) {
      const Wide shortfall = -price.surplus<Wide>(item);
      const Wide taken = shortfall >> (8 * sizeof(Wide) - 1);
      chosen[menu] = menu | ~static_cast<std::uint32_t>(taken);
      losses[menu++] = clamped((shortfall ^ taken) - taken);
      sum -= shortfall & taken;
    }
    return sum;
  }
  for (const std::uint32_t menu : meter.up_to(menus.size())) {
    Wide first = 0, second = -Wide{INT64_MAX / 2};
    chosen[menu] = nothing;
    for (std::uint32_t item = menus.starts[menu]; item < menus.starts[menu + 1]; ++item) {
      const Wide surplus = price.surplus<Wide>(menus.items[item]);
      if (surplus > first) chosen[menu] = item;
      second = std::max(second, std::min(first, surplus));
      first = std::max(first, surplus);
    }
    losses[menu] = clamped(first - second);
    sum += first;
  }
  return sum;
}

void MenuRelaxation::collect_relaxed(const Menus& menus, Meter& meter) {
  meter.resize(relaxed_.items, menus.size());
  std::uint32_t* end = relaxed_.items.data();
  for (const std::uint32_t item : meter.over(chosen_)) {
    *end = item;
    end += item != nothing ? 1 : 0;
  }
  relaxed_.items.resize(end - relaxed_.items.data());
  Item sum = {0, 0};
  for (const std::uint32_t item : meter.over(relaxed_.items))
    sum = {sum.weight + menus.items[item].weight, sum.value + menus.items[item].value};
  relaxed_.weight = sum.weight;
  relaxed_.value = sum.value;
}

void MenuRelaxation::relax(const Menus& menus, Item all, Meter& meter) {
  price_ = finder_.find(menus, meter);
  bound_ = Int128{price_.value} * menus.capacity;
  bound_ +=
      is_small(all) ? choose_by_surplus<std::int64_t>(menus, meter) : choose_by_surplus<Int128>(menus, meter);
  collect_relaxed(menus, meter);

  meter.resize(doubts_, menus.size());
  const Int128 gap = gap_above(relaxed_);
  const std::int64_t most_loss = gap > INT64_MAX ? INT64_MAX : static_cast<std::int64_t>(gap);
  Doubt* end = doubts_.data();
  for (std::uint32_t menu = 0; const std::int64_t loss : meter.over(losses_)) {
    *end = {loss, menu++, 0};
    end += loss <= most_loss ? 1 : 0;
  }
  doubts_.resize(end - doubts_.data());
}

void MenuRelaxation::fill_greedily(const Menus& menus, Meter& meter, Selection& best) {
  // Items of no surplus are as good a choice as nothing, so they join the relaxation.
  std::int64_t room = menus.capacity - relaxed_.weight;
  for (const Doubt& doubt : meter.over(doubts_)) {
    if (doubt.loss != 0 || chosen_[doubt.menu] != nothing) continue;
    const Item lightest = menus[doubt.menu].front();
    if (lightest.weight > room || price_.surplus(lightest) != 0) continue;
    chosen_[doubt.menu] = menus.starts[doubt.menu];
    room -= lightest.weight;
  }
  if (room != menus.capacity - relaxed_.weight) collect_relaxed(menus, meter);
  best.items.reserve(relaxed_.items.size() + 1);
  best.items = relaxed_.items;
  best.value = relaxed_.value;
  best.weight = relaxed_.weight;

  std::uint32_t filler = nothing;
  std::int64_t most = 0;
  for (const Doubt& doubt : meter.over(doubts_)) {
    const std::uint32_t item = menus.starts[doubt.menu];
    const bool unchosen = chosen_[doubt.menu] == nothing, light = menus.items[item].weight <= room;
    const bool fits = unchosen & light;
    if (const std::int64_t value = menus.items[item].value * (fits ? 1 : 0); value > most) {
      filler = item;
      most = value;
    }
  }
  if (filler == nothing) return;
  best.take(menus, filler);
  std::rotate(std::upper_bound(best.items.begin(), best.items.end() - 1, filler), best.items.end() - 1,
              best.items.end());
}

void MenuRelaxation::settle_doubts(const Selection& best, Meter& meter) {
  meter.erase_if(doubts_, [gap = gap_above(best)](const Doubt& doubt) { return doubt.loss > gap; });
}

}  // namespace brood::knapsack
