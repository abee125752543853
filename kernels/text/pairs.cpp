#include "kernels/text/pairs.hpp"

#include <cstring>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/text/pairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// First the layout is checked on bit masks, 64 bytes at a time, and the 8 bytes before each number's end are
// copied:
//
//   text      1 2 _ _ 7 \n 5 _ 6 0 \r \n
//   ends      . . 1 . .  1 . 1 . .  1  .    the byte after a number
//   landing   . . . . 1  1 . . 1 .  .  1    the first from there on that is no blank
//   odd       . . 1 1 1  . . 1 1 1  .  .    after a line's first number: it must land on a digit, and a
//   second
//                                           number on a newline
// Then those copies are converted, one in each lane.
class Layout {
 public:
  // Returns the ends.
  HWY_INLINE std::uint64_t check(const char* text, std::uint64_t inside) {
    const hn::ScalableTag<std::int8_t> d;
    std::uint64_t digits = 0, blanks = 0, newlines = 0;
    for (std::size_t offset = 0; offset < 64; offset += Lanes(d)) {
      const auto bytes = LoadU(d, reinterpret_cast<const std::int8_t*>(text) + offset);
      digits |= mask_bits(d, And(bytes > Set(d, '0' - 1), bytes < Set(d, '9' + 1))) << offset;
      blanks |= mask_bits(d, Or(Or(bytes == Set(d, ' '), bytes == Set(d, '\t')), bytes == Set(d, '\r')))
                << offset;
      newlines |= mask_bits(d, bytes == Set(d, '\n')) << offset;
    }
    const std::uint64_t ends = (digits << 1 | after_digit_) & ~digits & inside;
    after_digit_ = digits >> 63;

    // Adding an end to the run of blanks that it starts carries it past them.
    std::uint64_t carried = 0;
    carry_ = __builtin_add_overflow(blanks, ends | carry_, &carried) ? 1 : 0;
    const std::uint64_t landing = carried & ~blanks;

    std::uint64_t odd = ends;
    for (int shift = 1; shift < 64; shift *= 2) odd ^= odd << shift;
    odd ^= was_odd_;
    was_odd_ = -(odd >> 63);

    faults_ |= (~(digits | blanks | newlines) | (landing & ~(odd ^ newlines))) & inside;
    return ends;
  }

  HWY_INLINE bool holds() const { return faults_ == 0; }

 private:
  std::uint64_t after_digit_ = 0, carry_ = 0, was_odd_ = 0, faults_ = 0;
};

// Copies the 8 bytes that stand `back` before each end. False if the layout or the count is wrong.
HWY_INLINE bool copy_digits(std::string_view text, std::size_t back, std::size_t count,
                            std::uint64_t* words) {
  Layout layout;
  std::size_t found = 0;
  for (std::size_t offset = 0; offset < text.size() && found <= count; offset += 64) {
    const std::size_t left = text.size() - offset;
    std::uint64_t ends =
        layout.check(text.data() + offset, left < 64 ? (std::uint64_t{1} << left) - 1 : ~std::uint64_t{0});
    const char* const base = text.data() + offset - back;
    std::uint64_t* word = words + found;
    found += hwy::PopCount(ends);
    // Some are copied in vain, as that is cheaper than a loop of a length that cannot be predicted.
    do {
#pragma GCC unroll 6
      for (int copy = 0; copy < 6; ++copy, ends &= ends - 1) std::memcpy(word++, base + lowest_bit(ends), 8);
    } while (ends != 0);
  }
  return found == count && layout.holds();
}

using Copies = hn::ScalableTag<std::uint64_t>;
using Copy = hn::Vec<Copies>;

// Of the bytes that may stand in a copy, only digits have bit 4 set. The result has all bits set in the last
// byte that is no digit, and in those before it.
HWY_INLINE Copy before_number(Copy copy) {
  const Copy others = AndNot(hn::ShiftRight<4>(copy), Set(Copies(), 0x0101'0101'0101'0101));
  Copy before = hn::ShiftLeft<8>(others) - others;
  before |= hn::ShiftRight<8>(before);
  before |= hn::ShiftRight<16>(before);
  return before | hn::ShiftRight<32>(before);
}

// In each Part of the lanes: the lower half times `base`, plus the upper half.
template <class Part, Part base>
HWY_INLINE Copy join_halves(Copy copy) {
  constexpr int half = 4 * sizeof(Part);
#if HWY_TARGET == HWY_SCALAR
  constexpr std::uint64_t lower_halves = ~std::uint64_t{0} / ((1U << half) + 1);
  return Set(Copies(), (GetLane(copy) * base + (GetLane(copy) >> half)) & lower_halves);
#else
  const hn::Repartition<Part, Copies> parts;
  return BitCast(Copies(), hn::ShiftRight<half>(BitCast(parts, copy) * Set(parts, (base << half) + 1)));
#endif
}

// Of each lane's lower 32 bits.
HWY_INLINE Copy times(Copy copy, std::uint32_t factor) {
#if HWY_TARGET == HWY_SCALAR
  return Set(Copies(), (GetLane(copy) & 0xffff'ffff) * factor);
#else
  const hn::Repartition<std::uint32_t, Copies> halves;
  return MulEven(BitCast(halves, copy), Set(halves, factor));
#endif
}

HWY_INLINE Copy value_of(Copy copy, Copy before) {
  const Copy digits = AndNot(before, copy & Set(Copies(), 0x0f0f'0f0f'0f0f'0f0f));
  const Copy fours = join_halves<std::uint32_t, 100>(join_halves<std::uint16_t, 10>(digits));
  return times(fours, 10'000) + hn::ShiftRight<32>(fours);
}

PairsRead read_pairs(std::string_view text, std::size_t count, std::uint64_t* numbers,
                     std::uint64_t* scratch) {
  const Copies d;
  if (!copy_digits(text, 8, count, numbers)) return PairsRead::irregular;
  StoreU(Zero(d), d, numbers + count);
  const Copy one = Set(d, 1);
  Copy all_short = one;
  if (scratch == nullptr) {
    for (std::size_t place = 0; place < count; place += Lanes(d)) {
      const Copy copy = LoadU(d, numbers + place);
      const Copy before = before_number(copy);
      all_short &= before;
      StoreU(value_of(copy, before), d, numbers + place);
    }
  } else {
    copy_digits(text, 16, count, scratch);
    StoreU(Zero(d), d, scratch + count);
    for (std::size_t place = 0; place < count; place += Lanes(d)) {
      const Copy low = LoadU(d, numbers + place), high = LoadU(d, scratch + place);
      const Copy before_low = before_number(low);
      const Copy before_high = before_number(high) | (Zero(d) - (before_low & one));
      all_short &= before_high;
      StoreU(times(value_of(high, before_high), 100'000'000) + value_of(low, before_low), d, numbers + place);
    }
  }
  return AllTrue(d, all_short == one) ? PairsRead::done : PairsRead::too_long;
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
brood::kernels::PairsRead brood::kernels::read_pairs(Kernel kernel, std::string_view text, std::size_t count,
                                                     std::uint64_t* numbers, std::uint64_t* scratch) {
  return BROOD_DISPATCH(kernel, read_pairs)(text, count, numbers, scratch);
}
#endif
