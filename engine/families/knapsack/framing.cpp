#include "engine/families/knapsack/framing.hpp"

#include <algorithm>
#include <optional>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/knapsack/header.hpp"
#include "engine/families/knapsack/read.hpp"
#include "engine/families/knapsack/sheet.hpp"
#include "engine/families/knapsack/what_if/questions.hpp"

namespace brood::knapsack {
namespace {

// FrameState::phase.
enum Phase : std::uint32_t {
  at_start,
  in_preamble,  // Prose, as mknap2 starts with.
  in_items,     // Plain or Jooken's: the whole file.
  in_sheet,     // The whole file.
  in_json,      // `extra` is 1 while an object is not closed.
  in_pisinger,  // `extra` is 1 after a record's last line.
  // `count` is the numbers that this problem still lacks, and `extra` the problems that the file does.
  in_orlib,
  in_orlib_uncounted,
  in_orlib_beyond_count,
  in_orlib2_notes,
  in_orlib2_numbers,
};

constexpr std::uint64_t before_first = UINT64_MAX;

bool has_letters(std::string_view line) {
  return std::ranges::any_of(line, [](char c) { return is_letter(c) || static_cast<signed char>(c) < 0; });
}

// Or a broken record of it, which must not pass for a title.
bool is_json(std::string_view line) {
  return line.starts_with('{') || line == "[" || line.find("\":") != line.npos;
}

bool is_name(std::string_view line) { return has_letters(line) && line.find_first_of(" \t,;") == line.npos; }

bool names_problem(std::string_view line) {
  return equals_word(take_word(line), "problem") && !take_word(line).empty() && take_word(line).empty();
}

bool is_pisinger_count(std::string_view line) {
  return equals_word(take_word(line), "n") && as_number<std::uint32_t>(trim(line)).has_value();
}

// Not "2024 budget".
bool is_numbers(std::string_view line) {
  if (!has_letters(line)) return true;
  if (!starts_with_number(line)) return false;
  take_word(line);
  return line.empty() || starts_with_number(trim(line)) || !has_letters(line) ||
         trim(line).starts_with("//") || trim(line).starts_with('#');
}

Phase first_phase(const Reading& reading, std::string_view line) {
  switch (reading.layout) {
    case Layout::plain:
    case Layout::jooken:
      return in_items;
    case Layout::pisinger:
      return in_pisinger;
    case Layout::orlib:
      return in_orlib;
    case Layout::orlib2:
      return starts_with_number(line)               ? in_orlib2_numbers
             : is_name(line) || names_problem(line) ? in_orlib2_notes
                                                    : in_preamble;
    case Layout::csv:
      return in_sheet;
    case Layout::jsonl:
      return in_json;
    case Layout::automatic:
      break;
  }
  if (reading.expects_csv()) return in_sheet;
  if (is_json(line)) return in_json;
  if (is_numbers(line)) return in_items;
  if (names_problem(line)) return in_orlib2_notes;
  if (is_name(line) || is_pisinger_count(line)) return in_pisinger;
  return is_header(expected_header(reading), line) || sheet::is_row(line) ? in_sheet : in_preamble;
}

bool starts_json(FrameState& state, std::string_view line) {
  const bool starts = state.extra == 0 || line.starts_with('{');
  state.extra = (!starts || line.starts_with('{')) && !line.ends_with('}') ? 1 : 0;
  return starts;
}

// A name starts a record even where the dashes before it are missing.
bool starts_pisinger(FrameState& state, std::string_view line) {
  const bool ends = line.starts_with("--");
  return (std::exchange(state.extra, ends ? 1 : 0) == 1 && !ends) || is_name(line);
}

bool starts_orlib(FrameState& state, std::string_view line) {
  const std::uint64_t words = count_numbers(line);
  if (words == 0) return false;
  // A header has three numbers. Where a problem lacks fewer, or has too many, the next is still found.
  const bool starts =
      state.count == before_first || (words == 3 && state.count < 3) || (words == 2 && state.count == 0);
  if (!starts) {
    state.count -= std::min(state.count, words);
    return false;
  }
  const std::uint64_t items = as_number<std::uint32_t>(take_word(line)).value_or(0),
                      dimensions = as_number<std::uint32_t>(take_word(line)).value_or(0);
  state.count = std::max(3 + items + items * dimensions + dimensions, words) - words;
  if (state.phase == in_orlib && state.extra == 0) state.phase = in_orlib_beyond_count;
  if (state.phase == in_orlib) --state.extra;
  return true;
}

bool starts_orlib2(FrameState& state, std::string_view line) {
  if (starts_with_number(line)) {
    state.phase = in_orlib2_numbers;
    return false;
  }
  const bool starts = names_problem(line) ||
                      (state.phase == in_orlib2_numbers && has_letters(line) && count_numbers(line) != 0);
  if (starts) state.phase = in_orlib2_notes;
  return starts;
}

bool starts_first(const Reading& reading, FrameState& state, std::string_view line) {
  const Phase phase = first_phase(reading, line);
  // A preamble may hold anything, even an example.
  if (state.phase == in_preamble && !names_problem(line) &&
      (phase != in_sheet || !is_header(expected_header(reading), line)))
    return false;
  state.phase = phase;
  if (phase == in_items || phase == in_sheet) state.skip = UINT64_MAX;
  if (phase == in_json) starts_json(state, line);
  if (phase != in_orlib) return phase != in_preamble;
  state.count = before_first;
  std::string_view words = line;
  if (const auto problems = as_number<std::uint32_t>(take_word(words));
      problems && count_numbers(line) == 1) {
    state.extra = static_cast<std::uint32_t>(*problems);
    return false;
  }
  state.phase = in_orlib_uncounted;
  starts_orlib(state, line);
  return true;
}

void read_record(const Reading& reading, const Record& record, MemoryBudget* memory, Instance& instance) {
  instance = {};
  Draft draft(reading, memory);
  if (!reading.columns.empty() && record.state.phase != in_items && record.state.phase != in_sheet)
    throw BadRecord(nullptr, "this layout fixes the order of its numbers, so --columns does not apply");
  switch (record.state.phase) {
    case in_items:
      return read_items(record.text, draft, instance);
    case in_sheet:
      return read_sheet(record.text, draft, instance);
    case in_json:
      return read_json(record.text, draft, instance);
    case in_pisinger:
      return read_pisinger(record.text, draft, instance);
    case in_orlib:
    case in_orlib_uncounted:
      return read_orlib(record.text, draft, instance);
    case in_orlib_beyond_count:
      throw BadRecord(nullptr,
                      "the file goes on after the problems that it counts: that count, or an earlier "
                      "problem's size, is wrong");
    default:
      return read_orlib2(record.text, draft, instance);
  }
}

// Only a record with something like a minus sign is read for it.
bool has_negative_weight(const Reading& reading, const Record& record) try {
  if (record.text.find_first_of("-(\xe2") == record.text.npos) return false;
  Instance instance;
  read_record(reading, record, nullptr, instance);
  return !instance.is_plain;
} catch (const BadRecord&) {
  return false;
}

}  // namespace

bool starts_knapsack(const Reading& reading, FrameState& state, std::string_view line) {
  // A spreadsheet may head its row numbers with '#'.
  const bool header =
      state.phase == at_start && line.find_first_of(",;\t") == 1 && is_sheet_header(reading, line);
  if (is_blank_or_comment(line) && !header) return false;
  switch (state.phase) {
    case at_start:
    case in_preamble:
      return starts_first(reading, state, line);
    case in_json:
      return starts_json(state, line);
    case in_pisinger:
      return starts_pisinger(state, line);
    case in_orlib2_notes:
    case in_orlib2_numbers:
      return starts_orlib2(state, line);
    default:
      return starts_orlib(state, line);
  }
}

bool is_knapsack_cut(const Reading& reading, const FrameState& sample, std::string_view line) {
  if (sample.phase == in_json) return line.starts_with('{');
  return sample.phase == in_pisinger && is_name(line) && is_letter(line[0]) &&
         first_phase(reading, line) == in_pisinger;
}

bool is_knapsack_title(const Reading& reading, std::string_view line, std::string_view rest) {
  if (reading.expects_csv()) return sheet::is_title(expected_header(reading), line, rest);
  if (is_json(line) || is_numbers(line) || is_pisinger_count(line)) return false;
  const std::string_view next = take_content_line(rest);
  if (is_pisinger_count(next) || is_header(expected_header(reading), line)) return false;
  if (line.find_first_of(",;") != line.npos && sheet::is_row(next) &&
      !is_header(expected_header(reading), next))
    return false;
  if (reading.layout == Layout::orlib2 && is_name(line)) return names_problem(next);
  // From a pipe the next line may not have come yet.
  if (next.empty() && is_name(line) && (reading.layout == Layout::pisinger || line.starts_with("knapPI")))
    return false;
  return !names_problem(line) || (reading.layout != Layout::automatic && reading.layout != Layout::orlib2);
}

void pass_over_numbers(FrameState& state, std::uint64_t numbers) {
  if (state.phase >= in_orlib && state.phase <= in_orlib_beyond_count)
    state.count -= std::min(state.count, numbers);
}

std::string missing_knapsacks(const FrameState& state) {
  if (state.phase == in_preamble)
    return "the file starts with prose, and no line 'problem NAME' or CSV header follows; --from names its "
           "layout";
  if (state.phase != in_orlib || state.extra == 0) return "";
  return concat("the file ends with ", state.extra, " of the problems that it counts still to come");
}

void parse_knapsack(const Reading& reading, const Record& record, MemoryBudget* memory, Instance& instance) {
  read_record(reading, record, memory, instance);
  pose_questions(reading, instance);
}

bool is_revised_knapsack(const Reading& reading, const Record& record) {
  switch (record.state.phase) {
    case in_items:
      return reading.layout != Layout::jooken && has_capacity_first(record.text);
    case in_sheet:
      return turns_off_a_column(reading, record.text) || has_negative_weight(reading, record);
    case in_json:
      return has_later_field(record.text) || has_negative_weight(reading, record);
    default:
      return false;
  }
}

}  // namespace brood::knapsack
