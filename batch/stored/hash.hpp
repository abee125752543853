// XXH3, which tells whether stored bytes or an input have changed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/text.hpp"

struct XXH3_state_s;

namespace brood::batch {

class Hasher {
 public:
  Hasher();
  void add(std::string_view bytes);
  // 16 hexadecimal digits, of all that was added so far.
  std::string digest() const;
  // A hash of those bytes and of where they stand in the input, to be added to others. It starts afresh.
  std::uint64_t take_term(std::uint64_t file, std::uint64_t offset);

 private:
  struct Free {
    void operator()(XXH3_state_s* state) const;
  };
  std::unique_ptr<XXH3_state_s, Free> state_;
};

std::string hexadecimal(std::uint64_t hash);
std::string hash_of(std::string_view bytes);

// For sets of so many texts that 64 bits might clash.
Uint128 wide_hash_of(std::string_view bytes);

// A sealed file ends with a line that holds the hash of all before it. Returns that part, if the seal holds.
std::optional<std::string_view> unseal(std::string_view file);

enum class Depth {
  whole,    // Every byte: copies of a file on other machines agree.
  quick,    // The same up to 64 MiB a file. Of a larger one: its size, time of last change, and samples.
  sampled,  // Only each file's size and a few samples, for a caller that has another guard too.
};

// Stands for the content of regular files. Throws FatalError for a pipe, saying that `option` needs files.
std::string fingerprint(const std::vector<std::string>& names, Depth depth, std::string_view option);

// Stands for the files' times of last change.
std::string hash_of_times(const std::vector<std::string>& names);

// Stands for when the files' status last changed, which every write does and which no user can set back. A
// copy has another.
std::string hash_of_stamps(const std::vector<std::string>& names);

}  // namespace brood::batch
