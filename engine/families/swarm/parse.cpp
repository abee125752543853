#include "engine/families/swarm/parse.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "kernels/text/pairs.hpp"
#include "kernels/text/short_pairs.hpp"

namespace brood::swarm {
namespace {

// FrameState::phase. Its count is the planets still to come.
enum Phase : std::uint32_t {
  before_count,
  counting,
  bad_count,   // This record is the line that should have been the count.
  uncounted,   // Planets are read to the end of the file.
  past_count,  // This record is one more than the count.
  lost,        // This record's number of bases cannot be read, so nothing after it can be found.
};

// A spreadsheet parts cells by commas or semicolons. Every line here has two numbers, so a single such mark
// can only be that; a line with more is refused.
std::string_view take_cell(std::string_view& line) {
  line = trim_front(line);
  const auto ends = [](char c) { return is_space(c) || c == ',' || c == ';'; };
  const std::string_view cell = line.substr(0, std::ranges::find_if(line, ends) - line.begin());
  line = trim_front(line.substr(cell.size()));
  if (!line.empty() && ends(line[0])) line.remove_prefix(1);
  return cell;
}

struct Field {
  std::string_view name;
  std::uint64_t most;
};

std::pair<std::uint64_t, std::uint64_t> parse_two(const std::string_view line, Field first, Field second) {
  std::string_view rest = line;
  const std::uint64_t a = whole_number(take_cell(rest), first.most, first.name);
  const std::uint64_t b = whole_number(take_cell(rest), second.most, second.name);
  if (!rest.empty())
    throw BadRecord(line.data(), "expected ", first.name, " and ", second.name, " alone, not ",
                    excerpt(line));
  return {a, b};
}

void parse_bases_slowly(std::string_view text, Planet& planet) {
  planet.numbers.clear();
  for (std::size_t base = 0; base < planet.bases; ++base) {
    const std::string_view line = take_content_line(text);
    if (line.empty()) {
      throw BadRecord(line.data(), "the file ends after ", base, " of this planet's ", planet.bases,
                      " bases");
    }
    const auto [strength, minerals] =
        parse_two(line, {"the strength", most_strength}, {"the number of minerals", most_minerals});
    planet.numbers.insert(planet.numbers.end(), {strength, minerals});
  }
}

bool parse_small_bases(std::string_view text, Kernel kernel, Planet& planet) {
  static_assert(kernels::short_pairs_slack >= kernels::SmallKnapsack::slack);
  if (planet.bases > kernels::SmallKnapsack::most_items) return false;
  const std::size_t room = planet.bases + kernels::short_pairs_slack;
  if (planet.items.size() < room) planet.items.resize(room);
  // Blank lines may part the planets.
  while (text.ends_with("\n\n") || text.ends_with("\n\r\n"))
    text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  return kernels::read_short_pairs(kernel, text, planet.bases, planet.items.data());
}

bool parse_bases_quickly(std::string_view text, Kernel kernel, Planet& planet) {
  // The count is only a claim, but a base takes 4 bytes or more.
  if (planet.bases > text.size() / 4) return false;
  const std::size_t count = 2 * planet.bases;
  const std::size_t room = count + kernels::pairs_slack;
  if (planet.numbers.size() < room) planet.numbers.resize(room);
  const bool long_lines = text.size() > 14 * planet.bases;
  auto read = long_lines ? kernels::PairsRead::too_long
                         : kernels::read_pairs(kernel, text, count, planet.numbers.data(), nullptr);
  if (read != kernels::PairsRead::too_long) return read == kernels::PairsRead::done;

  if (planet.numbers.size() < 2 * room) planet.numbers.resize(2 * room);
  read = kernels::read_pairs(kernel, text, count, planet.numbers.data(), planet.numbers.data() + room);
  bool within_limits = true;
  for (std::size_t place = 0; place < count; place += 2) {
    within_limits &= planet.numbers[place] <= most_strength && planet.numbers[place + 1] <= most_minerals;
  }
  return read == kernels::PairsRead::done && within_limits;
}

}  // namespace

bool starts_planet(FrameState& state, std::string_view line) {
  if (is_blank_or_comment(line)) return false;
  const std::optional<std::uint64_t> first = as_number(take_cell(line));
  // A lone number where no planet is due is a count: after a stray line, or where files were joined end to
  // end.
  if (first && line.empty() && (state.phase != counting || state.count == 0)) {
    state.phase = counting;
    state.count = *first;
    return false;
  }
  if (state.phase == before_count) {
    state.phase = bad_count;
    // Two numbers are a planet's line: the count was left out, and that planet is the bad record.
    if (first && as_number(take_cell(line))) state.skip = *first;
    return true;
  }
  if (state.phase != counting) {
    state.phase = uncounted;
  } else if (state.count == 0) {
    state.phase = past_count;
  } else {
    --state.count;
  }
  state.skip = first.value_or(std::numeric_limits<std::uint64_t>::max());
  if (!first) state.phase = lost;
  return true;
}

bool resembles_numbers(std::string_view line) {
  const auto in_word = [](char c) { return static_cast<unsigned char>(to_lower(c)) >= 'a'; };
  if (std::ranges::none_of(line, in_word)) return true;
  // A number and one word may be a count or a planet's line gone wrong.
  const bool starts_with_number = as_number(take_cell(line)).has_value();
  take_cell(line);
  return starts_with_number && line.empty();
}

std::string missing_planets(const FrameState& state) {
  if (state.phase != counting || state.count == 0) return "";
  return concat("the file ends with ", state.count, " of the planets that it counts still to come");
}

void parse_planet(const Record& record, Kernel kernel, Planet& planet) {
  std::string_view text = record.text;
  const std::string_view line = take_line(text);
  if (record.state.phase == bad_count)
    throw BadRecord(nullptr, "expected the number of planets, not ", excerpt(line));
  if (record.state.phase == past_count) {
    throw BadRecord(nullptr,
                    "the file goes on after the planets that it counts: that count, or an earlier number of "
                    "bases, is wrong");
  }
  if (record.state.phase == lost) {
    throw BadRecord(nullptr, "expected the numbers of bases and zerg, not ", excerpt(line),
                    "; no later planet of this file can be found");
  }
  const auto [bases, zerg] =
      parse_two(line, {"the number of bases", most_bases}, {"the number of zerg", most_zerg});
  planet.bases = bases;
  planet.zerg = static_cast<std::int64_t>(zerg);
  planet.is_small = parse_small_bases(text, kernel, planet);
  if (!planet.is_small && !parse_bases_quickly(text, kernel, planet)) parse_bases_slowly(text, planet);
}

}  // namespace brood::swarm
