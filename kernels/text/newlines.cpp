#include "kernels/text/newlines.hpp"

#include <algorithm>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/text/newlines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::uint64_t count_newlines(std::string_view text) {
  const hn::ScalableTag<std::uint8_t> d;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::uint64_t count = 0;
  std::size_t at = 0;
#pragma GCC unroll 4
  for (; at + Lanes(d) <= text.size(); at += Lanes(d))
    count += CountTrue(d, LoadU(d, bytes + at) == Set(d, '\n'));
  return count + std::ranges::count(text.substr(at), '\n');
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::uint64_t brood::kernels::count_newlines(Kernel kernel, std::string_view text) {
  return BROOD_DISPATCH(kernel, count_newlines)(text);
}
#endif
