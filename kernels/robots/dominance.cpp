#include "kernels/robots/dominance.hpp"

#include <algorithm>
#include <cstring>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/robots/dominance.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

//   bucket   [ stock 0 | stock 1 | stock 2 | stock 3 ]  [ fleet 0 | fleet 1 | fleet 2 | fleet 3 ]
//   mine     [ stock   | stock   | stock   | stock   ]  [ fleet   | fleet   | fleet   | fleet   ]
//
// The newcomer goes first and the oldest is forgotten, whatever the outcome: nothing here branches, as no
// outcome could be predicted. A dominated state that is remembered dominates only what its own better does.
HWY_INLINE bool admit(DominanceBucket& bucket, const RobotState<std::uint8_t>& state) {
  const auto stock = std::bit_cast<std::uint32_t>(state.stock),
             fleet = std::bit_cast<std::uint32_t>(state.fleet);
#if HWY_TARGET == HWY_SCALAR
  bool dominated = false;
  std::uint32_t newer_stock = stock, newer_fleet = fleet;
  for (std::size_t place = 0; place < bucket.stocks.size(); ++place) {
    const auto mine = state.stock, theirs = std::bit_cast<Stock<std::uint8_t>>(bucket.stocks[place]);
    dominated |= (bucket.fleets[place] == fleet) & (theirs.ore >= mine.ore) & (theirs.clay >= mine.clay) &
                 (theirs.obsidian >= mine.obsidian) & (theirs.geodes >= mine.geodes);
    std::swap(newer_stock, bucket.stocks[place]);
    std::swap(newer_fleet, bucket.fleets[place]);
  }
  return !dominated;
#else
  const hn::Full128<std::uint32_t> d;
  const hn::Full128<std::uint8_t> amounts;
  const auto stocks = Load(d, bucket.stocks.data()), fleets = Load(d, bucket.fleets.data());
  const auto my_stock = Set(d, stock), my_fleet = Set(d, fleet);
  const auto excess = BitCast(d, SaturatedSub(BitCast(amounts, my_stock), BitCast(amounts, stocks)));
  Store(hn::CombineShiftRightBytes<12>(d, stocks, my_stock), d, bucket.stocks.data());
  Store(hn::CombineShiftRightBytes<12>(d, fleets, my_fleet), d, bucket.fleets.data());
  return AllFalse(d, Or(excess, Xor(fleets, my_fleet)) == Zero(d));
#endif
}

LaneSet admit_states(const RobotBatch<std::uint8_t>& batch, const LaneSet& asking,
                     std::span<DominanceBucket> table) {
  // All buckets are found first, as a load may have to wait until it is known where each earlier store goes.
  const RobotState<std::uint8_t>* const states = batch.states;
  RobotColumn<std::uint32_t> places;
  const auto buckets = static_cast<std::uint16_t>(std::min<std::size_t>(table.size(), UINT16_MAX));
  const std::size_t count = (batch.count + 7) / 8 * 8;
#pragma omp simd
  for (std::size_t lane = 0; lane < count; ++lane) {
    std::uint64_t state;
    std::memcpy(&state, states + lane, sizeof state);
    places[lane] = (static_cast<std::uint32_t>(state >> 32) * 0x9e3779b1 >> 16) * buckets >> 16;
  }
  LaneSet admitted;
  for (std::size_t word = 0; word < admitted.words.size(); ++word) {
    std::uint64_t kept = 0;
    for (std::uint64_t rest = asking.words[word]; rest != 0; rest &= rest - 1) {
      const std::size_t lane = word * 64 + std::countr_zero(rest);
      kept |= std::uint64_t{admit(table[places[lane]], states[lane])} << lane % 64;
    }
    admitted.words[word] = kept;
  }
  return admitted;
}

//   mine    [ s0  s1  s2  s3 ]    one state a lane
//   theirs  [ s1  s2  s3  s4 ]    the same columns, loaded 1, 2, 3... places further on, or further back
//
// It stops once no lane meets its own fleet any more.
void mark_dominated(const StockColumns& columns, std::uint64_t* marks) {
  const hn::CappedTag<std::uint16_t, 32> d;
  const auto [amounts, fleets, count] = columns;
  for (std::size_t first = 0; first < count; first += Lanes(d)) {
    const auto fleet = LoadU(d, fleets + first);
    const auto ore = LoadU(d, amounts[0] + first), clay = LoadU(d, amounts[1] + first);
    const auto obsidian = LoadU(d, amounts[2] + first), geodes = LoadU(d, amounts[3] + first);
    const auto total = ore + clay + obsidian + geodes;
    auto least_lead = Set(d, 1);  // Zero where a state is dominated.
#pragma GCC unroll 2
    for (const std::ptrdiff_t step : {-1, 1}) {
      auto other = static_cast<std::ptrdiff_t>(first);
      for (std::size_t turn = 0; turn < dominance_reach / 4; ++turn) {
        auto strangers = fleet;
#pragma GCC unroll 4
        for (int repeat = 0; repeat < 4; ++repeat) {
          other += step;
          const auto their_ore = LoadU(d, amounts[0] + other), their_clay = LoadU(d, amounts[1] + other);
          const auto their_obsidian = LoadU(d, amounts[2] + other),
                     their_geodes = LoadU(d, amounts[3] + other);
          strangers = Xor(fleet, LoadU(d, fleets + other));
          auto lead = strangers | SaturatedSub(ore, their_ore) | SaturatedSub(clay, their_clay) |
                      SaturatedSub(obsidian, their_obsidian) | SaturatedSub(geodes, their_geodes);
          // A later state must have more of something. No total wraps.
          if (step > 0)
            lead = lead | VecFromMask(d, their_ore + their_clay + their_obsidian + their_geodes == total);
          least_lead = Min(least_lead, lead);
        }
        if (AllFalse(d, strangers == Zero(d))) break;
      }
    }
    marks[first / 64] |= mask_bits(d, least_lead == Zero(d)) << first % 64;
  }
}

// No word of stock reaches its top bit. Set that bit, subtract, and it survives exactly where the amount was
// large enough. The newest are asked first, as neighbours are most alike.
std::size_t drop_dominated(Stock<std::uint16_t>* stocks, std::uint32_t* tags, std::size_t count,
                           std::uint64_t* kept) {
  const hn::CappedTag<std::uint64_t, dominance_slack / 2> d;
  constexpr std::uint64_t top_bits = 0x8000'8000'8000'8000;
  const auto tops = Set(d, top_bits);
  std::fill_n(kept, dominance_slack, top_bits);
  kept += dominance_slack;
  std::ptrdiff_t size = 0;
  for (std::size_t place = 0; place < count; ++place) {
    Stock<std::uint16_t> stock = stocks[place];
    ++stock.geodes;  // So that an empty place dominates nothing.
    const auto bits = std::bit_cast<std::uint64_t>(stock);
    const auto covered = [&](std::ptrdiff_t first)
                             HWY_ATTR { return And(LoadU(d, kept + first) - Set(d, bits), tops) == tops; };
    const auto lanes = static_cast<std::ptrdiff_t>(Lanes(d));
    std::ptrdiff_t end = size;
    while (end > 0 && AllFalse(d, Or(covered(end - lanes), covered(end - 2 * lanes)))) end -= 2 * lanes;
    if (end > 0) continue;
    kept[size] = bits | top_bits;
    stocks[size] = stocks[place];
    tags[size++] = tags[place];
  }
  return size;
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

LaneSet admit_states(Kernel kernel, const RobotBatch<std::uint8_t>& batch, const LaneSet& asking,
                     std::span<DominanceBucket> table) {
  return BROOD_DISPATCH(kernel, admit_states)(batch, asking, table);
}

void mark_dominated(Kernel kernel, const StockColumns& columns, std::uint64_t* marks) {
  BROOD_DISPATCH(kernel, mark_dominated)(columns, marks);
}

std::size_t drop_dominated(Kernel kernel, Stock<std::uint16_t>* stocks, std::uint32_t* tags,
                           std::size_t count, std::uint64_t* kept) {
  return BROOD_DISPATCH(kernel, drop_dominated)(stocks, tags, count, kept);
}

}  // namespace brood::kernels
#endif
