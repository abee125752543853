// What the benchmarks share: generated input, and one run for each kernel.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "engine/families/common/family.hpp"

namespace brood::bench {

using Settings = std::vector<std::pair<std::string_view, std::string_view>>;

// Sets options of a family or generator by their long names.
template <class Target>
void set_options(Target& target, const Settings& settings) {
  OptionTable table;
  target.declare(table);
  for (const auto& [name, value] : settings) {
    const auto option = std::ranges::find(table.options(), name, &Option::names);
    if (option == table.options().end()) throw FatalError("a benchmark sets the unknown option ", name);
    option->set(value);
  }
}

// A whole file.
template <class F>
std::string generated(std::uint64_t records, const Settings& settings = {}) {
  typename F::Generator generator;
  set_options(generator, settings);
  Text text;
  if constexpr (requires { generator.write_header(records, text); }) generator.write_header(records, text);
  Random random(1);
  for (std::uint64_t index = 0; index < records; ++index) generator.write(random, index, text);
  return std::string(text.view());
}

// A text with a Record's padding on both sides.
class Padded {
 public:
  explicit Padded(std::string_view text)
      : bytes_(concat(std::string(record_padding, '\n'), text, std::string(record_padding, '~'))) {}
  std::string_view text() const {
    return std::string_view(bytes_).substr(record_padding, bytes_.size() - 2 * record_padding);
  }

 private:
  std::string bytes_;
};

// Registers NAME/KERNEL for each kernel that this CPU runs.
inline void for_each_kernel(std::string_view name,
                            const std::function<void(benchmark::State&, Kernel)>& body) {
  for (const Kernel kernel : available_kernels()) {
    benchmark::RegisterBenchmark(concat(name, '/', name_of(kernel)).c_str(), body, kernel)
        ->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace brood::bench
