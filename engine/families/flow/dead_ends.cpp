#include "engine/families/flow/dead_ends.hpp"

#include <algorithm>
#include <numeric>

namespace brood::flow {
namespace {

constexpr std::size_t first_slots = 256;
constexpr std::size_t most_key_bytes = 16 << 20;
constexpr std::size_t sieve_share = 8;

}  // namespace

DeadEnds::DeadEnds(std::size_t key_words, MemoryBudget* memory)
    : key_words_(key_words),
      most_bytes_(std::min(most_key_bytes, memory != nullptr ? memory->total() / 32 : SIZE_MAX)),
      reservation_(memory) {}

std::size_t DeadEnds::slot_of(std::span<const std::uint64_t> key) const {
  return (std::accumulate(key.begin(), key.end(), std::uint64_t{0}, mix_into) >> 32 & (slots_ - 1)) *
         key_words_;
}

bool DeadEnds::holds(std::span<const std::uint64_t> key) const {
  return std::ranges::equal(key, std::span(keys_).subspan(slot_of(key), key_words_));
}

void DeadEnds::add(std::uint64_t links, std::span<const std::uint64_t> key) {
  if (++added_ > slots_ / 2) grow();
  if (slots_ == 0) return;
  std::ranges::copy(key, &keys_[slot_of(key)]);
  sieve_[links >> 32 & (sieve_.size() - 1)] = 1;
}

void DeadEnds::grow() {
  added_ = 0;
  const std::size_t slots = std::max(first_slots, 4 * slots_);
  const std::size_t bytes = slots * key_words_ * sizeof(std::uint64_t);
  if (bytes > most_bytes_ || !reservation_.resize(bytes + slots * sieve_share)) return;
  keys_.assign(slots * key_words_, 0);
  sieve_.assign(slots * sieve_share, 0);
  slots_ = slots;
}

}  // namespace brood::flow
