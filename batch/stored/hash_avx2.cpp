// XXH3 for CPUs with AVX2, which gives the same hashes about twice as fast. Only this file is compiled for
// them.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace brood::batch {

void update_hash_with_avx2(void* state, const char* bytes, size_t size) {
  XXH3_64bits_update(static_cast<XXH3_state_t*>(state), bytes, size);
}

}  // namespace brood::batch
