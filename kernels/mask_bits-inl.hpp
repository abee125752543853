// A Highway mask as the bits of an integer. Compiled once for each instruction set, hence the toggled guard.
#if defined(BROOD_MASK_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_MASK_BITS_INL
#undef BROOD_MASK_BITS_INL
#else
#define BROOD_MASK_BITS_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {

// Bit i stands for lane i.
template <class D>
HWY_INLINE std::uint64_t mask_bits(D d, hwy::HWY_NAMESPACE::Mask<D> mask) {
  std::uint64_t bits = 0;
#if HWY_TARGET == HWY_AVX2
  // For these lanes Highway uses PEXT, which takes AMD's processors before Zen 3 about a hundred cycles.
  if constexpr (sizeof(hwy::HWY_NAMESPACE::TFromD<D>) == 2) {
    const hwy::HWY_NAMESPACE::RebindToSigned<D> words;
    const hwy::HWY_NAMESPACE::Rebind<std::int8_t, D> bytes;
    return mask_bits(bytes, MaskFromVec(DemoteTo(bytes, BitCast(words, VecFromMask(d, mask)))));
  }
#endif
  StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// As std::countr_zero, for which GCC 12 adds a branch on zero.
HWY_INLINE std::size_t lowest_bit(std::uint64_t bits) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  return _tzcnt_u64(bits);
#else
  return std::countr_zero(bits);
#endif
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
