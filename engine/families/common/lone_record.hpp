// A record that a program hands over as text, for a family's reader.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "engine/core/scan.hpp"
#include "engine/families/common/family.hpp"

namespace brood {

// It holds a padded copy of the text, which an instance may point into. Moving it leaves that copy in place.
class LoneRecord {
 public:
  // Frames the text as a file's is. Throws BadRecord if that finds no text, or more than one record.
  template <Family F>
  LoneRecord(const F& family, std::string_view given) : bytes_(given.size() + 1 + 2 * record_padding, '\n') {
    if (trim(given).empty()) throw BadRecord(nullptr, "the puzzle is empty");
    // A first row's indentation, or its empty TSV fields, may matter.
    std::ranges::copy(given, bytes_.begin() + record_padding);
    const std::string_view text(bytes_.data() + record_padding, given.size() + 1);
    record_ = {text, {}, ""};
    FrameState state;
    std::size_t records = 0;
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view from_line = rest;
      const std::string_view line = take_line(rest);
      if (state.skip != 0) {
        if (!is_blank_or_comment(line)) --state.skip;
      } else if (family.starts_record(state, line) && records++ == 0) {
        record_ = {from_line, state, ""};
      }
    }
    if constexpr (Dividing<F>) {
      if (const std::vector<Part> parts = family.divide(record_); records == 1 && !parts.empty()) {
        records = parts.size();
        record_ = {text.substr(parts[0].start - text.data()), parts[0].state, ""};
      }
    }
    if (records > 1) throw BadRecord(nullptr, "the text holds more than one record: give each by itself");
  }
  LoneRecord(LoneRecord&&) = default;

  std::string_view text() const { return record_.text; }
  const FrameState& state() const { return record_.state; }

 private:
  std::vector<char> bytes_;
  Record record_;
};

}  // namespace brood
