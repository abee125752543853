#include "engine/families/minizinc/diagnosis.hpp"

#include <charconv>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"

namespace brood::minizinc {
namespace {

struct Place {
  std::string_view file;
  std::size_t line = 0;
};

// MiniZinc gives a place on a line of its own, as FILE:LINE.COLUMN-COLUMN, perhaps with a colon after it.
Place read_place(std::string_view text) {
  if (text.ends_with(':')) text.remove_suffix(1);
  const std::size_t colon = text.rfind(':');
  Place place{text.substr(0, colon)};
  if (colon != std::string_view::npos &&
      text.find_first_not_of("0123456789.-", colon + 1) == std::string_view::npos)
    std::from_chars(text.data() + colon + 1, text.data() + text.size(), place.line);
  return place;
}

}  // namespace

Diagnosis diagnose(std::string_view output, std::string_view data_path) {
  std::string_view error;
  std::string_view last;
  Place place;
  while (!output.empty()) {
    const std::string_view line = take_line(output);
    if (line.empty()) continue;
    last = line;
    const bool is_error = line.starts_with("Error:");
    if (is_error && !error.empty()) break;
    if (is_error) {
      error = trim(line.substr(line.find(':') + 1));
      // Only a syntax error has its place first; any other place so far belongs to a warning.
      if (!error.starts_with("syntax error")) place = {};
    } else if (const Place named = read_place(line); named.line != 0 && (error.empty() || place.line == 0)) {
      place = named;
    }
  }
  if (error.empty()) error = last.empty() ? "minizinc ended without a result" : last;
  error = error.substr(0, 400);
  if (place.line == 0) return {std::string(error)};
  if (place.file == data_path) return {std::string(error), place.line};
  return {concat(place.file, ':', place.line, ": ", error)};
}

}  // namespace brood::minizinc
