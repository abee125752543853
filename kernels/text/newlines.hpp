#pragma once

#include <cstdint>
#include <string_view>

#include "kernels/kernel.hpp"

namespace brood::kernels {

std::uint64_t count_newlines(Kernel kernel, std::string_view text);

}  // namespace brood::kernels
