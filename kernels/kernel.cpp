#include "kernels/kernel.hpp"

#include <array>
#include <vector>

#if defined(__aarch64__)
#include <sys/auxv.h>
#endif

namespace brood {
namespace {

// Each test lists what Highway's target of that name may emit (hwy/ops/set_macros-inl.h). Only releases
// after 1.0.3 add avx512cd.
std::vector<Kernel> detect_kernels() {
  std::vector<Kernel> kernels;
#if defined(__x86_64__)
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes") &&
                    __builtin_cpu_supports("f16c") && __builtin_cpu_supports("sse4.2");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512cd");
  if (avx512) kernels.push_back(Kernel::avx512);
  if (avx2) kernels.push_back(Kernel::avx2);
#elif defined(__aarch64__)
  if ((getauxval(AT_HWCAP) & HWCAP_AES) != 0) kernels.push_back(Kernel::neon);
#endif
  kernels.push_back(Kernel::scalar);
  return kernels;
}

}  // namespace

std::span<const Kernel> available_kernels() {
  static const std::vector<Kernel> kernels = detect_kernels();
  return kernels;
}

std::string_view name_of(Kernel kernel) {
  constexpr std::array<std::string_view, 4> names = {"avx512", "avx2", "neon", "scalar"};
  return names[static_cast<int>(kernel)];
}

}  // namespace brood
