#include "batch/generate.hpp"

#include <algorithm>
#include <vector>

#include "batch/scheduling/chunk_sizer.hpp"
#include "engine/search/branches.hpp"

namespace brood::batch {

void generate(const AnyGenerator& generator, std::uint64_t records, std::uint64_t seed, const File& file) {
  std::vector<Text> parts(8 * static_cast<std::size_t>(search::thread_count()));
  generator.write_header(records, parts[0]);
  file.write(parts[0].view());

  const std::uint64_t first_seed = Random(seed).next();
  ChunkSizer sizer;
  for (std::uint64_t done = 0; done < records;) {
    const std::uint64_t each = sizer.records();
    const Duration start = steady_time();
    search::for_each_index(parts.size(), [&](std::size_t part) {
      parts[part].clear();
      for (std::uint64_t index = done + part * each; index < std::min(records, done + (part + 1) * each);
           ++index) {
        Random random(Random(first_seed + index).next());
        generator.write(random, index, parts[part]);
      }
    });
    sizer.measure(each * parts.size(), (steady_time() - start) * search::thread_count());
    for (const Text& part : parts) file.write(part.view());
    done += each * parts.size();
  }
}

}  // namespace brood::batch
