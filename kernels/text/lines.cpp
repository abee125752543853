#include "kernels/text/lines.hpp"

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/text/lines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

//   text       1 2 \n \n 7 \n #
//   newlines   0 0  1  1 0  1 0
//   low        0 0  1  1 0  1 1
//   doubtful   0 0  0  1 0  0 1    low, and after a newline
HWY_INLINE bool mark_with_doubts(const std::int8_t* bytes, std::span<LineMarks> marks, std::uint32_t count,
                                 std::uint64_t after_newline) {
  const hn::ScalableTag<std::int8_t> d;
  std::uint64_t any_doubtful = 0;
  for (LineMarks& mark : marks) {
    std::uint64_t newlines = 0;
    std::uint64_t low = 0;
    for (std::size_t offset = 0; offset < 64; offset += Lanes(d)) {
      const auto piece = LoadU(d, bytes + offset);
      newlines |= mask_bits(d, piece == Set(d, '\n')) << offset;
      low |= mask_bits(d, piece < Set(d, '$')) << offset;
    }
    const std::uint64_t doubtful = low & (newlines << 1 | after_newline);
    mark = {newlines, count, doubtful != 0};
    any_doubtful |= doubtful;
    after_newline = newlines >> 63;
    count += hwy::PopCount(newlines);
    bytes += 64;
  }
  return any_doubtful != 0;
}

// Most texts have no doubtful line, and it is cheaper to find out whether there is one than where.
bool mark_lines(const char* text, std::span<LineMarks> marks) {
  const hn::ScalableTag<std::int8_t> d;
  const auto* const first = reinterpret_cast<const std::int8_t*>(text);
  const std::int8_t* bytes = first;
  const auto plain = Set(d, '$');
  auto least = Set(d, *first);  // Of the bytes that start lines.
  std::uint32_t count = 0;
#pragma GCC unroll 2
  for (LineMarks& mark : marks.first(marks.size() - 1)) {
    std::uint64_t newlines = 0;
    for (std::size_t offset = 0; offset < 64; offset += Lanes(d)) {
      const auto found = LoadU(d, bytes + offset) == Set(d, '\n');
      newlines |= mask_bits(d, found) << offset;
      least = Min(least, IfThenElse(found, LoadU(d, bytes + offset + 1), plain));
    }
    mark = {newlines, count, 0};
    count += hwy::PopCount(newlines);
    bytes += 64;
  }
  return AllFalse(d, least < plain) ? mark_with_doubts(bytes, marks.last(1), count, 0)
                                    : mark_with_doubts(first, marks, 0, 1);
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
bool brood::kernels::mark_lines(Kernel kernel, const char* text, std::span<LineMarks> marks) {
  return BROOD_DISPATCH(kernel, mark_lines)(text, marks);
}
#endif
