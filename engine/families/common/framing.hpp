// How a family says where its records start.
//
// Framing is a small state machine over lines: `starts_record(state, line)`. The line comes without the
// spaces around it. A record's text runs from the line that starts it to the line that starts the next, so it
// includes blank lines and comments. Lines before a file's first record are dropped: start a record on
// anything that should be reported.
//
// Workers run the machine on their own blocks from a guessed state, and the serial step runs it again only
// until both agree on a record's start and the state after it. So keep in the state no more than framing
// needs: a machine that forgets the past at each record is framed wholly in parallel.
#pragma once

#include <cstdint>
#include <string_view>

namespace brood {

// All zero at the start of a file.
struct FrameState {
  // Set it to pass over this many lines unseen, not counting blank lines and those that start with '#'.
  // That takes no time for each line.
  std::uint64_t skip = 0;
  // The family's own.
  std::uint64_t count = 0;
  std::uint32_t phase = 0;
  std::uint32_t extra = 0;

  bool operator==(const FrameState&) const = default;
};

// A place in a block of lines, with the framing state just after the line there.
struct Mark {
  std::uint32_t offset = 0;
  std::uint32_t line = 0;  // From 0 at the block's start.
  FrameState state;
};

enum class Framing {
  guessable,   // The machine soon finds its way from the zero state, wherever in a file it is started.
  counted,     // Only counts from the file's start tell where a record starts; no guess is tried.
  whole_file,  // Each file is one record, even if empty.
};

// This many bytes before and after a record's text may be read, whatever they hold.
inline constexpr std::size_t record_padding = 128;

struct Record {
  std::string_view text;  // With its line ends; the last line has one too.
  FrameState state;       // Just after the record's first line.
  std::string_view file;  // As the user named it; "-" is standard input.
};

}  // namespace brood
