// Passes over a line that is too long to hold, and keeps what framing needs of it: its two ends.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "batch/input/block.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {

class LongLine {
 public:
  // Takes the block's bytes from `begin` on, which start the line, and frees the room that they took.
  LongLine(Block& block, std::size_t begin) : block_(block) {
    add(block.bytes().substr(begin));
    Text before;
    before << block.storage.view().substr(0, record_padding + begin);
    block.storage = std::move(before);
  }

  // Takes bytes off the front, up to and with a newline. True if there was one.
  bool take(std::string_view& bytes) {
    const std::size_t newline = bytes.find('\n');
    add(bytes.substr(0, newline));
    bytes.remove_prefix(newline == std::string_view::npos ? bytes.size() : newline + 1);
    return newline != std::string_view::npos;
  }

  // Appends the shortened line to the block, as its last.
  void finish() {
    block_.storage << kept_ << '\n';
    if (trim_front(kept_).starts_with('#')) return;  // A comment has lost nothing.
    Counter kept;
    kept.add(kept_);
    block_.dropped = {whole_.bytes - kept.bytes, whole_.words - std::min(whole_.words, kept.words)};
  }

 private:
  static constexpr std::size_t end_size = 4096;

  struct Counter {
    std::uint64_t bytes = 0;
    std::uint64_t words = 0;
    bool in_word = false;

    void add(std::string_view text) {
      bytes += text.size();
      for (const char c : text) {
        const bool was_in_word = std::exchange(in_word, !is_space(c) && c != ',' && c != ';');
        words += in_word && !was_in_word ? 1 : 0;
      }
    }
  };

  void add(std::string_view bytes) {
    whole_.add(bytes);
    const std::string_view front = bytes.substr(0, end_size - std::min(end_size, kept_.size()));
    bytes.remove_prefix(front.size());
    kept_.append(front).append(bytes.substr(bytes.size() - std::min(end_size, bytes.size())));
    if (kept_.size() > 2 * end_size) kept_.erase(end_size, kept_.size() - 2 * end_size);
  }

  Block& block_;
  Counter whole_;
  std::string kept_;
};

}  // namespace brood::batch
