#include "engine/families/binpack/framing.hpp"

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/binpack/read.hpp"

namespace brood::binpack {
namespace {

// FrameState::phase.
enum Phase : std::uint32_t {
  at_start,
  in_sheet,     // The whole file.
  in_json,      // `extra` is 1 while an object is not closed.
  after_count,  // Of items, or of OR-Library's problems. It is in `count`.
  in_bpplib,    // `extra` is the number of cells in a record's first line.
  in_orlib,     // `count` is the problems that the file still lacks; `extra` is 1 just after a name.
};

// Or a broken record of it, which must not pass for a title.
bool is_json(std::string_view line) {
  return line.starts_with('{') || line == "[" || line.find("\":") != line.npos;
}

// Not "2024 orders".
bool is_numbers(std::string_view line) {
  return sheet::starts_with_number(line) &&
         std::ranges::none_of(line.substr(0, line.find_first_of("#/")), is_letter);
}

bool starts_json(FrameState& state, std::string_view line) {
  const bool starts = state.extra == 0 || line.starts_with('{');
  state.extra = (!starts || line.starts_with('{')) && !line.ends_with('}') ? 1 : 0;
  return starts;
}

// Without a count of its items, a record is the rest of the file.
void start_bpplib(FrameState& state, std::string_view line) {
  const std::size_t digits = std::ranges::find_if_not(line, is_digit) - line.begin();
  const bool is_alone = count_cells(line) == 1;
  state.count = as_number(line.substr(0, digits)).value_or(UINT64_MAX);
  state.skip = is_alone ? 0 : state.count;
  state.phase = is_alone ? after_count : in_bpplib;
  state.extra = is_alone ? 1 : 2;
}

void start_first(const Reading& reading, FrameState& state, std::string_view line) {
  const bool is_told = reading.layout != Layout::automatic;
  if (reading.expects_csv() ||
      (!is_told && !is_json(line) && (is_header(expected_header(reading), line) || sheet::is_row(line)))) {
    state = {.skip = UINT64_MAX, .phase = in_sheet};
  } else if (is_told ? reading.layout == Layout::jsonl : is_json(line)) {
    state.phase = in_json;
    starts_json(state, line);
  } else if (reading.layout != Layout::bpplib && (is_name(line) || count_cells(line) == 3)) {
    state = {.phase = in_orlib, .extra = is_name(line) ? 1U : 0U};
  } else {
    start_bpplib(state, line);
  }
}

}  // namespace

bool starts_instance(const Reading& reading, FrameState& state, std::string_view line) {
  // A spreadsheet may head its row numbers with '#'.
  const bool is_numbered_header =
      state.phase == at_start && line.find_first_of(",;\t") == 1 && is_header(expected_header(reading), line);
  if (is_blank_or_comment(line) && !is_numbered_header) return false;
  switch (state.phase) {
    case at_start:
      start_first(reading, state, line);
      return true;
    case in_json:
      return starts_json(state, line);
    case after_count:
      if (reading.layout == Layout::automatic ? is_name(line) : reading.layout == Layout::orlib) {
        state = {.count = state.count - (state.count == 0 ? 0 : 1),
                 .phase = in_orlib,
                 .extra = is_name(line) ? 1U : 0U};
      } else {
        state = {.skip = state.count, .phase = in_bpplib, .extra = 1};
      }
      return false;
    case in_bpplib:
      // Any other line stays with the record above, and is reported there.
      if (count_cells(line) != state.extra || is_name(line)) return false;
      start_bpplib(state, line);
      return true;
    default:
      // A problem starts at its name, or at its sizes if it has none.
      const bool follows_name = std::exchange(state.extra, is_name(line) ? 1 : 0) == 1;
      if (!is_name(line) && (follows_name || count_cells(line) != 3)) return false;
      if (state.count != 0) --state.count;
      return true;
  }
}

bool is_instance_cut(const FrameState& sample, std::string_view line) {
  return sample.phase == in_json && line.starts_with('{');
}

bool is_title(const Reading& reading, std::string_view line, std::string_view rest) {
  const sheet::Expected header = expected_header(reading);
  if (reading.expects_csv()) return sheet::is_title(header, line, rest);
  if (is_json(line) || is_numbers(line) || is_header(header, line)) return false;
  const std::string_view next = take_content_line(rest);
  if (sheet::is_row(line) && sheet::is_row(next) && !is_header(header, next)) return false;
  return !is_name(line) || !is_numbers(next) || count_cells(next) != 3;
}

std::string missing_instances(const FrameState& state) {
  if (state.phase != in_orlib || state.count == 0) return "";
  return concat("the file ends with ", state.count, " of the problems that it counts still to come");
}

void parse_instance(const Reading& reading, const Record& record, MemoryBudget* memory, Instance& instance) {
  instance = {};
  Draft draft(memory);
  if (record.state.phase == in_sheet) return read_sheet(reading, record.text, draft, instance);
  if (!reading.kerf.empty())
    draft.set_kerf(sheet::read_decimal(reading.kerf, reading.decimals, "the kerf", nullptr), nullptr);
  (record.state.phase == in_json ? read_json : read_list)(reading, record.text, draft, instance);
  draft.finish(instance);
}

}  // namespace brood::binpack
