// The layouts of BPPLIB and OR-Library. An optimum that a file states is passed over.
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/families/binpack/read.hpp"

namespace brood::binpack {
namespace {

// Cells are parted by spaces, or by one comma or semicolon each. A note after them is none.
std::string_view take_cell(std::string_view& line) {
  if (line.starts_with('#') || line.starts_with("//")) line = line.substr(line.size());
  const auto ends = [](char c) { return is_space(c) || c == ',' || c == ';'; };
  const std::string_view cell = line.substr(0, std::ranges::find_if(line, ends) - line.begin());
  line = trim_front(line.substr(cell.size()));
  if (!line.empty() && ends(line[0])) line = trim_front(line.substr(1));
  return cell;
}

void read_weights(const Reading& reading, std::string_view text, std::uint64_t items, bool may_count,
                  Draft& draft) {
  std::optional<bool> has_counts;
  for (std::uint64_t item = 0; item < items; ++item) {
    const std::string_view line = take_content_line(text);
    if (line.empty()) throw BadRecord(nullptr, "the items end after ", item, " of the ", items, " counted");
    std::string_view rest = line;
    const std::string_view weight = take_cell(rest), count = take_cell(rest);
    if (!has_counts) has_counts = may_count && !count.empty();
    if (*has_counts == count.empty() || count_cells(rest) != 0) {
      throw BadRecord(line.data(), "expected ", *has_counts ? "a weight and a count" : "a weight alone",
                      item == 0 ? "" : ", as on the lines above", ", not ", excerpt(line));
    }
    if (*has_counts && weight.data()[weight.size()] == ',' &&
        count.data() == weight.data() + weight.size() + 1 && reading.layout != Layout::bpplib) {
      throw BadRecord(line.data(), excerpt(line),
                      " can be read two ways, as one number or as a weight and a ",
                      "count; write a decimal point, or give --from bpplib for a count");
    }
    draft.add_weight(sheet::read_decimal(weight, reading.decimals, "the weight", line.data()), line.data());
    if (*has_counts) draft.add_count(sheet::read_copies(count, false, "the count", line.data()), line.data());
  }
  if (const std::string_view line = take_content_line(text); !line.empty())
    throw BadRecord(line.data(), "the record goes on after the ", items, " items that it counts, with ",
                    excerpt(line));
}

void read_capacity(const Reading& reading, std::string_view cell, Draft& draft) {
  draft.set_capacity(sheet::read_decimal(cell, reading.decimals, "the capacity", cell.data()), cell.data());
}

void read_bpplib(const Reading& reading, std::string_view text, Draft& draft) {
  std::string_view line = take_content_line(text);
  const std::uint64_t items = whole_number(take_cell(line), most_items, "the number of items");
  if (count_cells(line) == 0) line = take_content_line(text);
  if (line.empty()) throw BadRecord(nullptr, "the record ends where the capacity should be");
  if (count_cells(line) != 1) throw BadRecord(line.data(), "expected the capacity, not ", excerpt(line));
  read_capacity(reading, take_cell(line), draft);
  read_weights(reading, text, items, true, draft);
}

void read_orlib(const Reading& reading, std::string_view text, Draft& draft, Instance& instance) {
  std::string_view line = take_content_line(text);
  if (count_cells(line) == 1 && !is_name(line)) line = take_content_line(text);  // The number of problems.
  if (is_name(line)) instance.label = std::exchange(line, take_content_line(text));
  if (count_cells(line) != 3) {
    throw BadRecord(line.empty() ? nullptr : line.data(), "expected OR-Library's line CAPACITY N BEST",
                    instance.label.empty() ? "" : " after the name " + excerpt(instance.label), ", not ",
                    excerpt(line));
  }
  read_capacity(reading, take_cell(line), draft);
  read_weights(reading, text, whole_number(take_cell(line), most_items, "the number of items"), false, draft);
}

}  // namespace

std::size_t count_cells(std::string_view line) {
  std::size_t filled = 0;
  for (std::size_t cells = 1; !line.empty(); ++cells) {
    if (!take_cell(line).empty()) filled = cells;
  }
  return filled;
}

bool is_name(std::string_view line) { return !line.empty() && !sheet::starts_with_number(line); }

void read_list(const Reading& reading, std::string_view text, Draft& draft, Instance& instance) {
  std::string_view rest = text;
  const std::string_view first = take_content_line(rest), second = take_content_line(rest);
  const bool seems_orlib =
      is_name(first) || count_cells(first) == 3 || (count_cells(first) == 1 && is_name(second));
  if (reading.layout == Layout::automatic ? seems_orlib : reading.layout == Layout::orlib) {
    read_orlib(reading, text, draft, instance);
  } else {
    read_bpplib(reading, text, draft);
  }
}

}  // namespace brood::binpack
