// For formats in which only later lines show where a record started, as when a grid lacks a row.
//
// The framing machine cannot look ahead. So where it is in doubt it starts no record, and the records there
// run together as an *ambiguous span*, which the family then divides with all of it in view. That happens in
// the serial step: keep spans rare, and bound their length.
#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <string_view>
#include <vector>

#include "engine/families/common/framing.hpp"

namespace brood {

// A record of a span.
struct Part {
  const char* start;  // Of its first line.
  FrameState state;
};

template <class F>
concept Dividing = requires(const F& family, const FrameState& state, const Record& record) {
  // Whether what stands above the record that starts in this state may be a span.
  { family.follows_span(state) } -> std::same_as<bool>;
  // The first part starts where the span does, or at the top of a file may drop lines. Given a plain
  // record, it returns no parts, or just that one.
  { family.divide(record) } -> std::same_as<std::vector<Part>>;
};

// The records of `text` run from each mark to the next. Returns the marks with every span divided, or none
// if that changes nothing.
template <Dividing F>
std::vector<Mark> divide_spans(const F& family, std::string_view text, std::span<const Mark> marks) {
  std::vector<Mark> finer;
  auto uncopied = marks.begin();
  for (auto next = marks.begin() + 1; next != marks.end(); ++next) {
    // The last mark may be a file's end, whose state says nothing.
    if (!family.follows_span(next->state) && next + 1 != marks.end()) continue;
    Mark mark = next[-1];
    const std::vector<Part> parts =
        family.divide({text.substr(mark.offset, next->offset - mark.offset), mark.state, ""});
    if (parts.empty()) continue;
    finer.insert(finer.end(), uncopied, next - 1);
    uncopied = next;
    for (const Part& part : parts) {
      mark.line += std::count(text.data() + mark.offset, part.start, '\n');
      mark.offset = part.start - text.data();
      mark.state = part.state;
      finer.push_back(mark);
    }
  }
  if (!finer.empty()) finer.insert(finer.end(), uncopied, marks.end());
  return finer;
}

}  // namespace brood
