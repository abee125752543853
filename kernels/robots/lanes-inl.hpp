// A batch's states in vector lanes. Compiled once for each instruction set, hence the toggled guard.
//
//   in memory   ore clay obsidian geodes ... | ore clay obsidian geodes ... | ...    eight numbers a state
//   in lanes    ore ore ore ... | clay clay clay ... | ...                           one vector a quantity
#if defined(BROOD_ROBOTS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_ROBOTS_LANES_INL
#undef BROOD_ROBOTS_LANES_INL
#else
#define BROOD_ROBOTS_LANES_INL
#endif

#include <hwy/highway.h>

#include <limits>

#include "kernels/mask_bits-inl.hpp"
#include "kernels/robots/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Lanes are signed, as every instruction set can compare those. A condition is a lane of -1 or 0.
template <class T>
struct RobotLanes {
  using Lane = hwy::MakeSigned<T>;
  using D = hn::ScalableTag<Lane>;
  using V = hn::Vec<D>;
  static constexpr D d = {};
  static constexpr hn::RebindToUnsigned<D> plain = {};
  static constexpr std::size_t width = MaxLanes(d);

  static HWY_INLINE V all(int number) { return Set(d, static_cast<Lane>(number)); }
  static HWY_INLINE V above(V a, V b) { return VecFromMask(d, a > b); }
  static HWY_INLINE V same(V a, V b) { return VecFromMask(d, a == b); }
  static HWY_INLINE std::uint64_t bits(V condition) { return mask_bits(d, MaskFromVec(condition)); }
  static HWY_INLINE V load(const T* from) { return BitCast(d, LoadU(plain, from)); }
  static HWY_INLINE void store(V v, T* to) { StoreU(BitCast(plain, v), plain, to); }

  // Amounts use a lane's whole range: these take lanes as unsigned, and saturate.
  static HWY_INLINE V plus(V a, V b) {
    return BitCast(d, SaturatedAdd(BitCast(plain, a), BitCast(plain, b)));
  }
  static HWY_INLINE V minus(V a, V b) {
    return BitCast(d, SaturatedSub(BitCast(plain, a), BitCast(plain, b)));
  }
  static HWY_INLINE V least(V a, V b) { return BitCast(d, Min(BitCast(plain, a), BitCast(plain, b))); }
  static HWY_INLINE V covers(V a, V b) { return same(minus(b, a), Zero(d)); }
  static HWY_INLINE V times(V a, V b) {
#if HWY_TARGET == HWY_SCALAR
    const std::uint32_t product = std::uint32_t{GetLane(BitCast(plain, a))} * GetLane(BitCast(plain, b));
    return all(static_cast<int>(std::min<std::uint32_t>(product, std::numeric_limits<T>::max())));
#else
    const hn::Repartition<std::uint16_t, D> words;
    const auto x = BitCast(words, a), y = BitCast(words, b);
    if constexpr (sizeof(T) == 2) {
      return Or(BitCast(d, x * y), Not(same(BitCast(d, MulHigh(x, y)), Zero(d))));
    } else {
      const auto low = Set(words, 255);
      const auto even = Min(And(x, low) * And(y, low), low);
      const auto odd = Min(hn::ShiftRight<8>(x) * hn::ShiftRight<8>(y), low);
      return BitCast(d, Or(even, hn::ShiftLeft<8>(odd)));
    }
#endif
  }

  // In a game that is played minute by minute, a byte of stock is held as its excess over -128, so that
  // signed comparison and saturation serve its whole range. A word never needs its top bit.
  static HWY_INLINE V as_stock(V amount) { return sizeof(T) == 1 ? Xor(amount, all(-128)) : amount; }
  // Stock above this pays the price.
  static HWY_INLINE V short_of(V price) { return as_stock(price - all(1)); }

  struct States {
    V ore, clay, obsidian, geodes;
    V ore_robots, clay_robots, obsidian_robots, instance;
  };
  struct Instances {
    V ore_robot, clay_robot, obsidian_robot, geode_robot;
    V clay, obsidian, dearest, best;
  };

  // Turns `width` structs of eight numbers into eight vectors.
  template <class Eight>
  static HWY_INLINE Eight unpack(const void* structs) {
    V v[8];
#pragma GCC unroll 8
    for (std::size_t at = 0; at < 8; ++at)
      v[at] = load_blocks(d, static_cast<const Lane*>(structs) + at * block);
    shuffle<std::countr_zero(block)>(v);
    return {v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]};
  }

  static HWY_INLINE void pack(const States& s, RobotState<T>* structs) {
    V v[8] = {s.ore,        s.clay,        s.obsidian,        s.geodes,
              s.ore_robots, s.clay_robots, s.obsidian_robots, s.instance};
    shuffle<3>(v);
#pragma GCC unroll 8
    for (std::size_t at = 0; at < 8; ++at)
      store_blocks(d, v[at], reinterpret_cast<Lane*>(structs) + at * block);
  }

  // Calls `visit(first, states, instances)` for each vector of a batch.
  template <class Visit>
  static HWY_INLINE void for_each_vector(const RobotBatch<T>& batch, const Visit& visit) {
    // All are gathered before any is loaded, as a load that spans several recent stores must wait for them.
    HWY_ALIGN RobotInstance<T> instances[RobotBatch<T>::capacity];
    const RobotState<T>* const states = batch.states;
    const RobotInstance<T>* const table = batch.instances;
    const std::size_t count = batch.count;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < count; ++lane) instances[lane] = table[states[lane].fleet.instance];
    std::fill_n(instances + count, -count % width, RobotInstance<T>());
    for (std::size_t first = 0; first < count; first += width)
      visit(first, unpack<States>(states + first), unpack<Instances>(instances + first));
  }

  // Stock that pays each price now and in every later minute that counts. One robot is built a minute, so no
  // more can be spent. To lead to a geode, a geode robot must be started with 2 minutes left, and so an
  // obsidian robot with 4.
  struct UsefulStock {
    HWY_INLINE UsefulStock(const States& s, const Instances& prices, int minutes)
        : ore(enough(prices.dearest, s.ore_robots, minutes - 2)),
          clay(enough(prices.clay, s.clay_robots, minutes - 4)),
          obsidian(enough(prices.obsidian, s.obsidian_robots, minutes - 2)) {}

    static HWY_INLINE V enough(V price, V robots, int later_minutes) {
      return plus(price, times(minus(price, robots), all(std::max(later_minutes, 0))));
    }

    V ore, clay, obsidian;
  };

 private:
  // Shuffles are quick only within 16 bytes, so each such block of a vector has its own run of structs.
  static constexpr std::size_t block = std::min(width, 16 / sizeof(T));

  template <class Part>
  static HWY_INLINE hn::Vec<Part> load_blocks(Part part, const Lane* from) {
    if constexpr (MaxLanes(Part()) == block) {
      return LoadU(part, from);
    } else {
      const hn::Half<Part> half;
      return Combine(part, load_blocks(half, from + 8 * MaxLanes(half)), load_blocks(half, from));
    }
  }

  template <class Part>
  static HWY_INLINE void store_blocks(Part part, hn::Vec<Part> v, Lane* to) {
    if constexpr (MaxLanes(Part()) == block) {
      StoreU(v, part, to);
    } else {
      const hn::Half<Part> half;
      store_blocks(half, LowerHalf(half, v), to);
      store_blocks(half, UpperHalf(half, v), to + 8 * MaxLanes(half));
    }
  }

  // Number the lanes of one block of all eight vectors. A perfect shuffle rotates the bits of each number by
  // one place, so enough of them exchange the bits of the state with those of the quantity.
  template <int Rounds>
  static HWY_INLINE void shuffle(V (&v)[8]) {
    if constexpr (width > 1 && Rounds > 0) {
      V next[8];
#pragma GCC unroll 4
      for (std::size_t at = 0; at < 4; ++at) {
        next[2 * at] = InterleaveLower(d, v[at], v[at + 4]);
        next[2 * at + 1] = InterleaveUpper(d, v[at], v[at + 4]);
      }
#pragma GCC unroll 8
      for (std::size_t at = 0; at < 8; ++at) v[at] = next[at];
      shuffle<Rounds - 1>(v);
    }
  }
};

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
