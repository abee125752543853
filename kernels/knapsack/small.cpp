#include "kernels/knapsack/small.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/knapsack/small.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// As CompressStore, which for AVX2 and NEON copies its whole table to the stack at each call under GCC 12.
template <class D>
HWY_INLINE std::size_t compress(hn::Vec<D> numbers, hn::Mask<D> kept, D d, std::int32_t* to) {
  if constexpr (MaxLanes(d) == 1 || MaxLanes(d) > 8) {
    return CompressStore(numbers, kept, d, to);
  } else {
    alignas(32) static constexpr auto orders = [] {
      std::array<std::array<std::int32_t, MaxLanes(D())>, 1 << MaxLanes(D())> table{};
      for (std::uint32_t bits = 0; bits < table.size(); ++bits) {
        for (std::uint32_t left = bits, place = 0; left != 0; left &= left - 1)
          table[bits][place++] = std::countr_zero(left);
      }
      return table;
    }();
    std::uint8_t bits = 0;
    StoreMaskBits(d, kept, &bits);
    StoreU(TableLookupLanes(numbers, SetTableIndices(d, orders[bits].data())), d, to);
    return hwy::PopCount(bits);
  }
}

// One item a lane. The columns are filled up to whole vectors with items that are too heavy to take.
class SmallSolver {
 public:
  HWY_INLINE SmallSolver(SmallKnapsack& space, std::int32_t capacity) : space_(space), capacity_(capacity) {}

  HWY_INLINE bool solve(std::span<const std::uint32_t> items) {
    if (!list_fitting(items)) return false;
    find_price();
    if (!find_gap() || !solve_free()) return false;
    const std::size_t taken =
        list([&](std::size_t item) HWY_ATTR { return reduced_costs(item) > Set(d, gap_); },
             [&](std::size_t item) HWY_ATTR { return at(space_.places, item); });
    space_.taken = {space_.listed.data(), taken};
    return true;
  }

 private:
  using Tag = hn::CappedTag<std::int32_t, SmallKnapsack::slack>;
  using Numbers = hn::Vec<Tag>;
  static constexpr Tag d{};
  static constexpr std::size_t lanes = MaxLanes(d);
  static constexpr std::int32_t too_heavy = 1 << 14;

  static HWY_INLINE Numbers at(const SmallKnapsack::Column& column, std::size_t item) {
    return Load(d, column.data() + item);
  }
  static HWY_INLINE std::int32_t sum(Numbers numbers) { return GetLane(SumOfLanes(d, numbers)); }
  HWY_INLINE Numbers weights(std::size_t item) const { return at(space_.weights, item); }
  HWY_INLINE Numbers values(std::size_t item) const { return at(space_.values, item); }
  HWY_INLINE Numbers ratios(std::size_t item) const { return at(space_.ratios, item); }
  HWY_INLINE Numbers reduced_costs(std::size_t item) const { return at(space_.reduced_costs, item); }

  template <class Wanted, class Entry>
  HWY_INLINE std::size_t list(const Wanted& wanted, const Entry& entry) {
    std::size_t listed = 0;
    for (std::size_t item = 0; item < count_; item += lanes)
      listed += compress(entry(item), wanted(item), d, space_.listed.data() + listed);
    return listed;
  }
  template <class Wanted>
  HWY_INLINE std::span<const std::int32_t> list(const Wanted& wanted) {
    return {space_.listed.data(), list(wanted, [](std::size_t item) HWY_ATTR {
              return Iota(d, 0) + Set(d, static_cast<std::int32_t>(item));
            })};
  }

  // False if an item has no weight.
  HWY_INLINE bool list_fitting(std::span<const std::uint32_t> items) {
    const auto* const packed = reinterpret_cast<const std::int32_t*>(items.data());
    const Numbers heavy = Set(d, (capacity_ + 1) << 16);
    Numbers places = Iota(d, 0);
    std::size_t count = 0;
    const auto keep = [&](std::size_t first, hn::Mask<Tag> fits) HWY_ATTR {
      compress(LoadU(d, packed + first), fits, d, space_.listed.data() + count);
      count += compress(places, fits, d, space_.places.data() + count);
      places += Set(d, lanes);
    };
    std::size_t first = 0;
#pragma GCC unroll 2
    for (; first + lanes <= items.size(); first += lanes) keep(first, LoadU(d, packed + first) < heavy);
    keep(first, And(LoadU(d, packed + first) < heavy, FirstN(d, items.size() - first)));
    count_ = count;
    StoreU(Set(d, too_heavy << 16), d, space_.listed.data() + count);

    const hn::RebindToFloat<Tag> floats;
    Numbers lightest = Set(d, too_heavy);
    for (std::size_t item = 0; item < count_; item += lanes) {
      const Numbers weight = hn::ShiftRight<16>(at(space_.listed, item));
      const Numbers value = at(space_.listed, item) & Set(d, 0xffff);
      Store(weight, d, space_.weights.data() + item);
      Store(value, d, space_.values.data() + item);
      Store(BitCast(d, ConvertTo(floats, value) / ConvertTo(floats, weight)), d, space_.ratios.data() + item);
      lightest = Min(lightest, weight);
    }
    return AllTrue(d, lightest > Zero(d));
  }

  // Bisects on the bits of a float, which rise with its logarithm, until the items above `low_ratio_` do not
  // fit together and those a step higher do. It only suggests: any price gives a true bound.
  HWY_INLINE void find_price() {
    constexpr std::int32_t octave = 1 << 23, last_step = octave / 64;
    Numbers low = Set(d, std::bit_cast<std::int32_t>(0x1p-16F));
    for (std::int32_t step = 16 * octave; step >= last_step; step /= 2) {
      const Numbers middle = low + Set(d, step);
      Numbers weight = Zero(d);
      for (std::size_t item = 0; item < count_; item += lanes)
        weight += IfThenElseZero(ratios(item) > middle, weights(item));
      low = IfThenElse(SumOfLanes(d, weight) > Set(d, capacity_), middle, low);
    }
    low_ratio_ = GetLane(low);
    const auto ratio = std::bit_cast<float>(low_ratio_ + last_step);
    scale_ = static_cast<std::int32_t>(std::clamp(1024 / ratio, 1.0F, 65536.0F));
    price_ = static_cast<std::int32_t>(ratio * static_cast<float>(scale_)) + 1;
  }

  // At the price `price_ / scale_`, no selection is worth more than the items of positive reduced cost and
  // the price of the room that they leave (see engine/knapsack/price.hpp). The gap is from there down to a
  // selection: those items, any that fit of the ones at about the price, and the best other that then fits.
  HWY_INLINE bool find_gap() {
    Numbers weight = Zero(d);
    for (std::size_t item = 0; item < count_; item += lanes) {
      const Numbers reduced_cost = values(item) * Set(d, scale_) - weights(item) * Set(d, price_);
      Store(reduced_cost, d, space_.reduced_costs.data() + item);
      weight += IfThenElseZero(reduced_cost > Zero(d), weights(item));
    }
    bound_room_ = capacity_ - sum(weight);
    if (bound_room_ < 0) return false;

    std::int32_t room = bound_room_, added = 0;
    const auto unchosen = [&](std::size_t item) HWY_ATTR { return reduced_costs(item) < Set(d, 1); };
    const auto near = [&](std::size_t item) HWY_ATTR { return ratios(item) > Set(d, low_ratio_); };
    for (const std::int32_t item :
         list([&](std::size_t first) HWY_ATTR { return And(unchosen(first), near(first)); })) {
      const std::int32_t fits = space_.weights[item] <= room ? -1 : 0;
      room -= space_.weights[item] & fits;
      added += space_.values[item] & fits;
    }
    Numbers filler = Zero(d);
    for (std::size_t item = 0; item < count_; item += lanes) {
      const auto fits = And(AndNot(near(item), unchosen(item)), weights(item) < Set(d, room + 1));
      filler = Max(filler, IfThenElseZero(fits, values(item)));
    }
    added += GetLane(MaxOfLanes(d, filler));
    gap_ = price_ * bound_room_ - scale_ * added;
    return true;
  }

  // Leaving out an item of positive reduced cost, or taking one of negative, takes that much off the bound.
  // If that is strictly more than the gap, no selection of the best value does so, and the tie-break is not
  // affected. The other items are free. Those of them that are taken get a reduced cost above the gap.
  HWY_INLINE bool solve_free() {
    Numbers fixed_weight = Zero(d), chosen_value = Zero(d);
    const std::span<const std::int32_t> free = list([&](std::size_t item) HWY_ATTR {
      const auto fixed = reduced_costs(item) > Set(d, gap_);
      fixed_weight += IfThenElseZero(fixed, weights(item));
      chosen_value += IfThenElseZero(AndNot(fixed, reduced_costs(item) > Zero(d)), values(item));
      return Abs(reduced_costs(item)) < Set(d, gap_ + 1);
    });
    space_.cells_filled = 0;
    if (free.empty()) return true;
    const std::int32_t room = capacity_ - sum(fixed_weight);
    // By the bound, no free items that fit the room are worth more.
    const bool narrow =
        std::int64_t{price_} * bound_room_ <= std::int64_t{scale_} * (INT16_MAX - sum(chosen_value));
    return narrow ? solve_by_table<std::int16_t>(free, room) : solve_by_table<std::int32_t>(free, room);
  }

  // Every row is kept, so no decisions are. A vector of the lowest number stands before each. Cells past the
  // room may wrap, but no other cell is made from those.
  template <class Cell>
  HWY_INLINE bool solve_by_table(std::span<const std::int32_t> free, std::ptrdiff_t room) {
    const hn::CappedTag<Cell, 64 / sizeof(Cell)> cells;
    constexpr std::ptrdiff_t step = MaxLanes(cells);
    const std::ptrdiff_t width = (room / step + 1) * step, stride = width + step;
    if ((free.size() + 1) * stride * sizeof(Cell) > space_.table.size()) return false;
    space_.cells_filled = free.size() * width;
    Cell* row = reinterpret_cast<Cell*>(space_.table.data()) + step;
    for (std::ptrdiff_t cell = 0; cell < width; cell += step) Store(Zero(cells), cells, row + cell);
    for (const std::int32_t item : free) {
      Store(Set(cells, std::numeric_limits<Cell>::min()), cells, row - step);
      const auto value = Set(cells, static_cast<Cell>(space_.values[item]));
      const std::ptrdiff_t weight = space_.weights[item];
      for (std::ptrdiff_t cell = 0; cell < width; cell += step) {
        const auto with_item = LoadU(cells, row + std::max(cell - weight, -step)) + value;
        Store(Max(Load(cells, row + cell), with_item), cells, row + stride + cell);
      }
      row += stride;
    }

    std::ptrdiff_t left = room;
    while (left > 0 && row[left - 1] == row[room]) --left;
    for (std::size_t place = free.size(); place-- > 0; row -= stride) {
      const std::int32_t taken = row[left] != row[left - stride] ? -1 : 0;
      left -= space_.weights[free[place]] & taken;
      space_.reduced_costs[free[place]] = (gap_ + 1) & taken;
    }
    return true;
  }

  SmallKnapsack& space_;
  std::int32_t capacity_;
  std::size_t count_ = 0;  // Of the items that fit.
  std::int32_t low_ratio_ = 0;
  // A reduced cost is value * scale_ - weight * price_. Each product is below 2^30.
  std::int32_t price_ = 0, scale_ = 1;
  std::int32_t bound_room_ = 0;  // What the items of positive reduced cost leave.
  std::int32_t gap_ = 0;         // Scaled likewise.
};

bool solve_small(std::span<const std::uint32_t> items, std::int32_t capacity, SmallKnapsack& knapsack) {
  return SmallSolver(knapsack, capacity).solve(items);
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
bool brood::kernels::solve_small(Kernel kernel, std::span<const std::uint32_t> items, std::int64_t capacity,
                                 SmallKnapsack& knapsack) {
  return items.size() <= SmallKnapsack::most_items && capacity < 1 << 14 &&
         BROOD_DISPATCH(kernel, solve_small)(items, static_cast<std::int32_t>(capacity), knapsack);
}
#endif
