#include "batch/stored/hash.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <new>

#include "batch/file.hpp"
#include "engine/core/errors.hpp"
#include "engine/search/branches.hpp"
#include "kernels/kernel.hpp"

namespace brood::batch {

void update_hash_with_avx2(void* state, const char* bytes, std::size_t size);

namespace {

constexpr std::size_t digest_size = 16;

// Hashes `length` bytes out of every `stride`, in parallel.
void add_blocks(Hasher& hasher, const File& file, std::uint64_t size, std::uint64_t stride,
                std::size_t length) {
  std::vector<std::string> digests((size + stride - 1) / stride);
  search::for_each_index(digests.size(), [&](std::size_t block) {
    Text bytes;
    bytes.truncate(file.read_at(bytes.extend(length), length, block * stride));
    digests[block] = hash_of(bytes.view());
  });
  for (const std::string& digest : digests) hasher.add(digest);
}

// A file that has gone has the time 0.
std::string hash_time(const std::vector<std::string>& names, timespec stat::* time) {
  Hasher hasher;
  for (const std::string& name : names) {
    struct stat status = {};
    stat(name.c_str(), &status);
    hasher.add(concat((status.*time).tv_sec, '.', (status.*time).tv_nsec, '\n'));
  }
  return hasher.digest();
}

}  // namespace

Hasher::Hasher() : state_(XXH3_createState()) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

void Hasher::Free::operator()(XXH3_state_s* state) const { XXH3_freeState(state); }

void Hasher::add(std::string_view bytes) {
  static const bool has_avx2 = best_kernel() == Kernel::avx2 || best_kernel() == Kernel::avx512;
  if (has_avx2) return update_hash_with_avx2(state_.get(), bytes.data(), bytes.size());
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
}

std::string Hasher::digest() const { return hexadecimal(XXH3_64bits_digest(state_.get())); }

std::uint64_t Hasher::take_term(std::uint64_t file, std::uint64_t offset) {
  const std::array<std::uint64_t, 3> parts = {XXH3_64bits_digest(state_.get()), file, offset};
  XXH3_64bits_reset(state_.get());
  return XXH3_64bits(parts.data(), sizeof parts);
}

std::string hexadecimal(std::uint64_t hash) {
  std::string digits(digest_size, '0');
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, hash /= 16)
    *digit = "0123456789abcdef"[hash % 16];
  return digits;
}

std::string hash_of(std::string_view bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.digest();
}

Uint128 wide_hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return Uint128{hash.high64} << 64 | hash.low64;
}

std::optional<std::string_view> unseal(std::string_view file) {
  if (file.size() <= digest_size) return std::nullopt;
  const std::string_view content = file.substr(0, file.size() - digest_size - 1);
  if (file.substr(content.size()) != hash_of(content) + '\n') return std::nullopt;
  return content;
}

std::string fingerprint(const std::vector<std::string>& names, Depth depth, std::string_view option) {
  constexpr std::uint64_t quick_limit = 64 << 20;
  constexpr std::size_t block = 256 << 10;
  Hasher hasher;
  for (const std::string& name : names) {
    struct stat status = {};
    if (name == "-" || (stat(name.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) {
      throw FatalError(option, " needs input that can be read again, and ",
                       name == "-" ? "standard input" : name, " is not a regular file");
    }
    const File file = File::open_to_read(name);
    const std::uint64_t size = status.st_size;
    hasher.add(concat(size, '\n'));
    if (depth == Depth::sampled) {
      add_blocks(hasher, file, size, std::max<std::uint64_t>(size / 32, block), 1024);
    } else if (depth == Depth::whole || size <= quick_limit) {
      add_blocks(hasher, file, size, block, block);
    } else {
      hasher.add(concat(status.st_mtim.tv_sec, '.', status.st_mtim.tv_nsec));
      add_blocks(hasher, file, size, size / 1024, 4096);
    }
  }
  return hasher.digest();
}

std::string hash_of_times(const std::vector<std::string>& names) { return hash_time(names, &stat::st_mtim); }

std::string hash_of_stamps(const std::vector<std::string>& names) { return hash_time(names, &stat::st_ctim); }

}  // namespace brood::batch
