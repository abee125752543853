#include "kernels/text/short_pairs.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/text/short_pairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

bool read_short_pairs(std::string_view /*text*/, std::size_t /*count*/, char /*separator*/, bool /*crlf*/,
                      std::uint32_t* /*pairs*/) {
  return false;
}

#else

// The 8 bytes before each line's end go into a lane, last byte lowest:
//
//   text       9 \n 1 2 _ 3 4 5
//   line       5 4 3 _ 2 1 \n 9
//   halves     5 4 3 _ | 2 1 \n 9    the upper half starts after the first separator
//   digits     5 4 3 0 | 2 1 0  0    each half ends at its first byte that is no digit
//
// No byte is checked on its own. A lane whose separator follows its lower digits has matched the end of its
// line, and can match no more than the line. So if the lengths matched add up to the text's, each is whole.
class LineLanes {
 public:
  using Lines = hn::ScalableTag<std::uint64_t>;

  HWY_INLINE explicit LineLanes(char separator)
      : separator_(Set(Bytes(), static_cast<std::int8_t>(separator))) {}

  HWY_INLINE void convert(const std::uint64_t* copies, std::uint32_t* pairs) {
    const Lines d;
    const Bytes bytes;
    const hn::Repartition<std::int16_t, Lines> quarters;
    const hn::Repartition<std::int32_t, Lines> halves;
    alignas(16) static constexpr std::array<std::int8_t, 16> backwards = {7,  6,  5,  4,  3,  2,  1, 0,
                                                                          15, 14, 13, 12, 11, 10, 9, 8};
    const auto line = TableLookupBytes(BitCast(bytes, LoadU(d, copies)), LoadDup128(bytes, backwards.data()));
    const auto marks = BitCast(d, VecFromMask(bytes, line == separator_));
    const auto shift = bytes_sum(AndNot(marks, marks - Set(d, 1)) & Set(d, 0x0008'0808'0808'0808));
    const auto both = BitCast(
        bytes, OddEven(BitCast(halves, hn::ShiftLeft<24>(BitCast(d, line) >> shift)), BitCast(halves, line)));
    const auto moved = both + to_bottom_;
    const auto others = BitCast(halves, VecFromMask(bytes, moved > moved_nine_));
    const auto inside = BitCast(bytes, AndNot(others, others - Set(halves, 1)));
    shifts_ += shift;
    recent_digits_ -= inside;
    all_inside_ &= inside;

    const auto digits = BitCast(quarters, both & inside & Set(bytes, 15));
    const auto twos = hn::ShiftRight<8>(digits * BitCast(quarters, tens_));
    auto rest = Zero(halves);
    const auto first = ReorderWidenMulAccumulate(halves, twos, BitCast(quarters, Set(halves, 100 << 16 | 1)),
                                                 Zero(halves), rest);
    const hn::Rebind<std::int16_t, decltype(halves)> numbers;
    const hn::Repartition<std::uint32_t, decltype(numbers)> packed;
    StoreU(BitCast(packed, DemoteTo(numbers, RearrangeToOddPlusEven(first, rest))), packed, pairs);
  }

  // Call it within every 255 conversions.
  HWY_INLINE void add_up() {
    const auto counts = BitCast(Lines(), recent_digits_);
    digits_ += bytes_sum(counts);
    lower_digits_ += bytes_sum(counts & Set(Lines(), 0xffff'ffff));
    recent_digits_ = Zero(Bytes());
  }

  // Whether every lane held two numbers and a separator, with this many digits in all.
  HWY_INLINE bool matched(std::size_t digits) const {
    const Lines d;
    const auto firsts = Set(d, 0xff'0000'00ff);
    return AllTrue(d, (BitCast(d, all_inside_) & firsts) == firsts) &&
           AllTrue(d, shifts_ == hn::ShiftLeft<3>(lower_digits_)) &&
           GetLane(SumOfLanes(d, digits_)) == digits;
  }

 private:
  using Bytes = hn::Repartition<std::int8_t, Lines>;

  static HWY_INLINE hn::Vec<Lines> bytes_sum(hn::Vec<Lines> lanes) {
    return SumsOf8(BitCast(hn::Repartition<std::uint8_t, Lines>(), lanes));
  }

  // GCC 12 replaces a product with a known number by five shifts and sums, and a comparison by two.
  static HWY_INLINE hn::Vec<Bytes> unknown(std::uint16_t two_bytes) {
    const volatile std::uint16_t hidden = two_bytes;
    return BitCast(Bytes(), Set(hn::Repartition<std::uint16_t, Lines>(), hidden));
  }

  hn::Vec<Bytes> tens_ = unknown(256 + 10);
  // Adding this moves the digits to the bottom of the signed range.
  hn::Vec<Bytes> to_bottom_ = unknown(0x0101 * (128 - '0')), moved_nine_ = unknown(0x0101 * (128 + 9));
  hn::Vec<Bytes> separator_, all_inside_ = Set(Bytes(), -1), recent_digits_ = Zero(Bytes());
  hn::Vec<Lines> shifts_ = Zero(Lines()), digits_ = Zero(Lines()), lower_digits_ = Zero(Lines());
};

// A bit for the first byte of each line end among 64 bytes.
template <bool crlf>
HWY_INLINE std::uint64_t line_ends(const char* text) {
  const hn::ScalableTag<std::int8_t> d;
  const auto* bytes = reinterpret_cast<const std::int8_t*>(text);
  std::uint64_t ends = 0;
  for (std::size_t offset = 0; offset < 64; offset += Lanes(d)) {
    auto found = LoadU(d, bytes + offset) == Set(d, crlf ? '\r' : '\n');
    if (crlf) found = And(found, LoadU(d, bytes + offset + 1) == Set(d, '\n'));
    ends |= mask_bits(d, found) << offset;
  }
  return ends;
}

// Copies the 8 bytes before each end, and up to 9 more in vain, as that is cheaper than a loop of a length
// that cannot be predicted.
HWY_INLINE std::uint64_t* copy_lines(const char* text, std::uint64_t ends, std::uint64_t* copies) {
  std::uint64_t* const end = copies + hwy::PopCount(ends);
#pragma GCC unroll 9
  for (int copy = 0; copy < 9; ++copy, ends &= ends - 1)
    std::memcpy(copies++, text - 8 + lowest_bit(ends), 8);
  for (; ends != 0; ends &= ends - 1) std::memcpy(copies++, text - 8 + lowest_bit(ends), 8);
  return end;
}

template <bool crlf>
HWY_INLINE bool read_lines(std::string_view text, std::size_t count, char separator, std::uint32_t* pairs) {
  const LineLanes::Lines d;
  constexpr std::size_t lanes = MaxLanes(d);
  constexpr std::size_t stretch = 255 * lanes - 64;  // Of lines, between calls of add_up.
  alignas(64) std::array<std::uint64_t, stretch + 128> copies;
  LineLanes lines(separator);
  std::size_t found = 0, spare = 0;
  const char* next = text.data();
  const char* const last = next + text.size() / 64 * 64;
  for (bool ended = false; !ended;) {
    std::uint64_t* end = copies.data();
    const std::uint64_t* line = end;
    std::uint32_t* pair = pairs + found;
    // Copying keeps the scalar units busy, and converting the vector units, so they take turns. Converting
    // stays behind, as a vector cannot be loaded from several stores that are still under way.
    for (const auto* const full = end + std::min(stretch, count - found + 1); next != last && end < full;
         next += 64) {
      end = copy_lines(next, line_ends<crlf>(next), end);
      if (end < line + 24) continue;
#pragma GCC unroll 4
      for (std::size_t part = 0; part < 8; part += lanes, line += lanes, pair += lanes)
        lines.convert(line, pair);
    }
    ended = end < &copies[stretch];
    if (ended)
      end = copy_lines(next, line_ends<crlf>(next) & ((std::uint64_t{1} << text.size() % 64) - 1), end);
    found += end - copies.data();
    if (found > count) return false;
    // Spare lanes read "0 0".
    StoreU(Set(d, std::uint64_t{'0' * 0x010001U + separator * 0x0100U} << 40), d, end);
    for (; line < end; line += lanes, pair += lanes) lines.convert(line, pair);
    spare += line - end;
    lines.add_up();
  }
  return found == count && lines.matched(text.size() - (crlf ? 3 : 2) * count + 2 * spare);
}

bool read_short_pairs(std::string_view text, std::size_t count, char separator, bool crlf,
                      std::uint32_t* pairs) {
  return crlf ? read_lines<true>(text, count, separator, pairs)
              : read_lines<false>(text, count, separator, pairs);
}

#endif

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
bool brood::kernels::read_short_pairs(Kernel kernel, std::string_view text, std::size_t count,
                                      std::uint32_t* pairs) {
  const bool crlf = text.ends_with("\r\n");
  if (text.size() < 4 || text.size() > (crlf ? 10 : 9) * count) return false;
  // Spaces at the ends of lines would otherwise cost a whole pass in vain.
  if (text[text.size() - (crlf ? 3 : 2)] < '0') return false;
  const auto separates = [](char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; };
  const char separator = *std::find_if(text.begin(), text.end() - 1, separates);
  return separates(separator) &&
         BROOD_DISPATCH(kernel, read_short_pairs)(text, count, separator, crlf, pairs);
}
#endif
