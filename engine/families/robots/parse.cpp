#include "engine/families/robots/parse.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::robots {
namespace {

// The words around a blueprint's seven numbers.
constexpr std::array<std::string_view, 8> phrases = {"Blueprint ",
                                                     ": Each ore robot costs ",
                                                     " ore. Each clay robot costs ",
                                                     " ore. Each obsidian robot costs ",
                                                     " ore and ",
                                                     " clay. Each geode robot costs ",
                                                     " ore and ",
                                                     " obsidian."};

using Numbers = std::array<std::uint32_t, 7>;

Blueprint from_numbers(const Numbers& numbers) {
  const auto cost = [&](int place) { return static_cast<std::int16_t>(numbers[place]); };
  return {numbers[0], cost(1), cost(2), cost(3), cost(4), cost(5), cost(6)};
}

// The one spelling that nearly every file has. A mismatch comes at the record's newline at the latest, so no
// read passes the padding.
std::optional<Blueprint> parse_usual(std::string_view text) {
  const char* at = text.data();
  Numbers numbers;
#pragma GCC unroll 8
  for (std::size_t place = 0; place < phrases.size(); ++place) {
    if (std::memcmp(at, phrases[place].data(), phrases[place].size()) != 0) return std::nullopt;
    at += phrases[place].size();
    if (place == numbers.size()) break;
    if (!is_digit(at[0])) return std::nullopt;
    // One digit or two is a coin toss, so that step takes no branch.
    const bool two = is_digit(at[1]);
    std::uint32_t number = (at[0] - '0') + (two ? 1 : 0) * (9 * (at[0] - '0') + (at[1] - '0'));
    const char* const last = at + (place == 0 ? 9 : 4);
    for (at += two ? 2 : 1; is_digit(*at) && at != last; ++at) number = 10 * number + (*at - '0');
    numbers[place] = number;
  }
  if (!trim_front({at, text.data() + text.size()}).empty()) return std::nullopt;
  return from_numbers(numbers);
}

// Text from a web page has no-break spaces, and files joined end to end have byte-order marks.
std::size_t unseen_length(std::string_view text) {
  return text.starts_with("\u00a0") ? 2 : text.starts_with("\ufeff") ? 3 : 0;
}

// The words of a record, whatever their case, spacing, punctuation and line breaks.
class Words {
 public:
  explicit Words(std::string_view text) : lines_(text), last_(text.substr(0, 0)) {}

  // At the end it is empty, and points at the last word.
  std::string_view next() {
    while (true) {
      if (line_.empty()) line_ = take_content_line(lines_);
      if (line_.empty()) return last_.substr(0, 0);
      // A full stop or comma between digits stays in its word, so that 1.4 is refused and not read as two
      // numbers.
      const auto parts_words = [&](std::size_t at) {
        const bool in_number = at + 1 < line_.size() && is_digit(line_[at + 1]);
        return is_space(line_[at]) || line_[at] == ':' || line_[at] == ';' || line_[at] == '"' ||
               unseen_length(line_.substr(at)) != 0 || ((line_[at] == '.' || line_[at] == ',') && !in_number);
      };
      std::size_t length = 0;
      while (length < line_.size() && !parts_words(length)) ++length;
      const std::string_view word = line_.substr(0, length);
      line_.remove_prefix(length != 0 ? length : std::max<std::size_t>(unseen_length(line_), 1));
      if (length != 0) return last_ = word;
    }
  }

 private:
  std::string_view lines_;
  std::string_view line_;
  std::string_view last_;
};

Blueprint parse_any(std::string_view text) {
  constexpr std::array<std::string_view, 7> meanings = {"the blueprint's id",
                                                        "the ore robot's cost",
                                                        "the clay robot's cost",
                                                        "the obsidian robot's ore cost",
                                                        "the obsidian robot's clay cost",
                                                        "the geode robot's ore cost",
                                                        "the geode robot's obsidian cost"};
  Words words(text);
  Numbers numbers;
  for (std::size_t place = 0; place < phrases.size(); ++place) {
    Words phrase(phrases[place]);
    for (std::string_view wanted = phrase.next(); !wanted.empty(); wanted = phrase.next()) {
      const std::string_view word = words.next();
      if (word.empty()) throw BadRecord(word.data(), "the blueprint ends where '", wanted, "' should follow");
      if (!std::ranges::equal(word, wanted, {}, to_lower, to_lower)) {
        throw BadRecord(word.data(), "expected '", wanted, "', not ", excerpt(word));
      }
    }
    if (place < numbers.size())
      numbers[place] = whole_number(words.next(), place == 0 ? most_id : most_cost, meanings[place]);
  }
  if (const std::string_view word = words.next(); !word.empty()) {
    throw BadRecord(word.data(), "unexpected ", excerpt(word), " after the blueprint");
  }
  return from_numbers(numbers);
}

bool has_word(std::string_view line, std::string_view lower) {
  return !std::ranges::search(line, lower, {}, to_lower).empty();
}

// The last words of a blueprint are a number and "obsidian".
bool ends_blueprint(std::string_view line) {
  constexpr std::string_view last_word = "obsidian";
  if (line.ends_with("obsidian.")) return true;
  while (!line.empty() &&
         (is_space(line.back()) || std::string_view(".,;\"").find(line.back()) != std::string_view::npos)) {
    line.remove_suffix(1);
  }
  if (line.size() < last_word.size() || !equals_word(line.substr(line.size() - last_word.size()), last_word))
    return false;
  line = trim(line.substr(0, line.size() - last_word.size()));
  return !line.empty() && is_digit(line.back());
}

}  // namespace

Blueprint parse_blueprint(std::string_view text) {
  if (const auto blueprint = parse_usual(text)) return *blueprint;
  return parse_any(text);
}

void write_blueprint(const Blueprint& b, Text& out) {
  out << phrases[0] << b.id << phrases[1] << b.ore_robot_ore << phrases[2] << b.clay_robot_ore << phrases[3]
      << b.obsidian_robot_ore << phrases[4] << b.obsidian_robot_clay << phrases[5] << b.geode_robot_ore
      << phrases[6] << b.geode_robot_obsidian << phrases[7] << '\n';
}

// A line starts a record if it has the word "Blueprint", or if the last record is complete: so a stray line
// is an error of its own, and spoils no blueprint.
bool starts_blueprint(FrameState& state, std::string_view line) {
  enum Phase : std::uint32_t { between, inside };
  if (is_blank_or_comment(line)) return false;
  const bool starts = state.phase == between || has_word(line, "blueprint");
  state.phase = ends_blueprint(line) ? between : inside;
  return starts;
}

bool always_starts_blueprint(std::string_view line) { return starts_with_word(line, "blueprint"); }

bool resembles_blueprint(std::string_view line) {
  if (has_word(line, "robot") && has_word(line, "cost")) return true;
  if (!starts_with_word(line, "blueprint"))
    return std::ranges::none_of(line, [](char c) { return static_cast<unsigned char>(to_lower(c)) >= 'a'; });
  const std::string_view rest = trim_front(line.substr(std::string_view("blueprint").size()));
  return rest.empty() || to_lower(rest[0]) < 'a';
}

}  // namespace brood::robots
