#include "engine/families/knapsack/read.hpp"

#include <algorithm>
#include <array>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::knapsack {
namespace {

std::string_view take_number(std::string_view& line) {
  const std::string_view word = take_word(line);
  if (word.starts_with("//") || word.starts_with('#') || word.starts_with("++"))
    return line = line.substr(line.size());
  return word;
}

// The numbers of a text, wherever its lines break.
class Numbers {
 public:
  explicit Numbers(std::string_view text) : text_(text) {}

  // Empty at the end.
  std::string_view next() {
    while (true) {
      if (const std::string_view word = take_number(line_); !word.empty() || text_.empty()) return word;
      line_ = take_line(text_);
    }
  }
  std::string_view take(std::string_view what) {
    const std::string_view word = next();
    if (word.empty()) throw BadRecord(last_, "the problem ends where ", what, " should be");
    last_ = word.data();
    return word;
  }
  std::uint64_t take_count(std::uint64_t most, std::string_view what) {
    return whole_number(take(what), most, what);
  }
  Decimal take_decimal(const Draft& draft, std::string_view what) {
    const std::string_view word = take(what);
    return draft.read(word, what, word.data());
  }
  const char* last() const { return last_; }
  void expect_end() {
    if (const std::string_view word = next(); !word.empty())
      throw BadRecord(word.data(), "the problem goes on after its last number, with ", excerpt(word));
  }

 private:
  std::string_view text_, line_;
  const char* last_ = nullptr;
};

// A line of exactly `size` cells, parted by spaces, or by one comma or semicolon each.
template <std::size_t size>
std::array<std::string_view, size> split_cells(std::string_view line, std::string_view what) {
  std::array<std::string_view, size> cells;
  std::string_view rest = line;
  const auto ends = [](char c) { return is_space(c) || c == ',' || c == ';'; };
  for (std::string_view& cell : cells) {
    cell = rest.substr(0, std::ranges::find_if(rest, ends) - rest.begin());
    rest = trim_front(rest.substr(cell.size()));
    if (!rest.empty() && ends(rest[0])) rest = trim_front(rest.substr(1));
  }
  if (cells.back().empty() || !take_number(rest).empty())
    throw BadRecord(line.data(), "expected ", what, ", not ", excerpt(line));
  return cells;
}

std::size_t count_cells(std::string_view line) {
  return std::max<std::size_t>(count_numbers(line),
                               1 + std::ranges::count_if(line.substr(0, line.find_last_not_of(",;")),
                                                         [](char c) { return c == ',' || c == ';'; }));
}

// An item is the last two of a line's cells, but for `ignored` more.
template <std::size_t size, std::size_t ignored = 0>
void read_rows(std::string_view& text, std::uint64_t items, std::string_view what, Draft& draft) {
  draft.add_dimensions(1, nullptr);
  std::size_t value = size - ignored - 2, weight = value + 1;
  if (draft.reading().has_weight_first()) std::swap(value, weight);
  for (std::uint64_t item = 0; item < items; ++item) {
    const std::string_view line = take_content_line(text);
    if (line.empty() || line.starts_with("--"))
      throw BadRecord(line.data(), "the items end after ", item, " of the ", items, " counted");
    const auto cells = split_cells<size>(line, what);
    draft.add_value(draft.read(cells[value], "the value", line.data()), line.data());
    draft.add_weight(0, draft.read(cells[weight], "the weight", line.data()), line.data());
  }
}

void read_capacity(std::string_view word, Draft& draft) {
  draft.add_capacity(draft.read(word, "the capacity", word.data()), word.data());
}

void expect_no_more(std::string_view text, std::uint64_t items) {
  if (const std::string_view line = take_content_line(text); !line.empty())
    throw BadRecord(line.data(), "the record goes on after the ", items, " items that it counts, with ",
                    excerpt(line));
}

bool is_solution_row(std::string_view line, std::uint64_t items) {
  return line.find_first_not_of("01 \t,;") == line.npos &&
         std::ranges::count_if(line, is_digit) == static_cast<std::ptrdiff_t>(items);
}

std::array<std::string_view, 2> take_count_and_capacity(std::string_view& text) {
  const std::string_view first = take_content_line(text);
  if (count_cells(first) > 1) return split_cells<2>(first, "the number of items and the capacity");
  return {split_cells<1>(first, "the number of items")[0],
          split_cells<1>(take_content_line(text), "the capacity")[0]};
}

void read_plain(std::string_view text, bool capacity_first, Draft& draft) {
  std::array cells = take_count_and_capacity(text);
  if (capacity_first) std::swap(cells[0], cells[1]);
  const std::uint64_t items = whole_number(cells[0], most_items, "the number of items");
  read_capacity(cells[1], draft);
  read_rows<2>(text, items, "a value and a weight", draft);
  if (std::string_view rest = text; is_solution_row(take_content_line(rest), items)) text = rest;
  expect_no_more(text, items);
}

void read_jooken(std::string_view text, Draft& draft) {
  const std::uint64_t items = whole_number(split_cells<1>(take_content_line(text), "the number of items")[0],
                                           most_items, "the number of items");
  read_rows<3>(text, items, "an id, a value and a weight", draft);
  read_capacity(split_cells<1>(take_content_line(text), "the capacity")[0], draft);
  expect_no_more(text, items);
}

void read_values(Numbers& numbers, std::uint64_t items, Draft& draft) {
  for (std::uint64_t item = 0; item < items; ++item) {
    const Decimal value = numbers.take_decimal(draft, "a value");
    draft.add_value(value, numbers.last());
  }
}

void read_weights(Numbers& numbers, std::uint64_t items, std::uint64_t dimensions, Draft& draft) {
  draft.add_dimensions(dimensions, nullptr);
  for (std::uint64_t place = 0; place < items * dimensions; ++place) {
    const Decimal weight = numbers.take_decimal(draft, "a weight");
    draft.add_weight(place / items, weight, numbers.last());
  }
}

void read_capacities(Numbers& numbers, std::uint64_t dimensions, Draft& draft) {
  for (std::uint64_t dimension = 0; dimension < dimensions; ++dimension)
    read_capacity(numbers.take("a capacity"), draft);
}

void read_mknap1(Numbers& numbers, Draft& draft) {
  const std::uint64_t items = numbers.take_count(most_items, "the number of items");
  const std::uint64_t dimensions = numbers.take_count(most_dimensions, "the number of dimensions");
  numbers.take_decimal(draft, "the optimum");
  read_values(numbers, items, draft);
  read_weights(numbers, items, dimensions, draft);
  read_capacities(numbers, dimensions, draft);
}

void read_mknap2(Numbers& numbers, Draft& draft) {
  const std::uint64_t dimensions = numbers.take_count(most_dimensions, "the number of dimensions");
  const std::uint64_t items = numbers.take_count(most_items, "the number of items");
  read_values(numbers, items, draft);
  read_capacities(numbers, dimensions, draft);
  read_weights(numbers, items, dimensions, draft);
  numbers.take_decimal(draft, "the optimum");
}

// Whether a whole file can be read as OR-Library's, of the first or second kind. A count past the limit on
// items is taken for one of items, so that it is refused at once.
bool fits_orlib(const Draft& tried, std::string_view text, Layout layout) {
  try {
    Numbers numbers(text);
    const std::uint64_t problems = layout == Layout::orlib ? numbers.take_count(most_items, "a count") : 1;
    for (std::uint64_t problem = 0; problem < problems; ++problem) {
      Draft draft = tried.another();
      (layout == Layout::orlib ? read_mknap1 : read_mknap2)(numbers, draft);
    }
    return problems != 0 && numbers.next().empty();
  } catch (const BadRecord&) {
    return false;
  }
}

}  // namespace

std::size_t count_numbers(std::string_view line) {
  std::size_t count = 0;
  while (!take_number(line).empty()) ++count;
  return count;
}

bool has_capacity_first(std::string_view text) try {
  const std::array cells = take_count_and_capacity(text);
  const std::optional<std::uint64_t> first = as_number(cells[0]), second = as_number(cells[1]);
  if (!second || *second == 0 || *second > most_items) return false;
  if (*second > text.size() / 4) return false;  // A row takes four bytes or more.
  std::uint64_t rows = 0;
  std::string_view last;
  for (std::string_view line; rows <= *second + 1 && !(line = take_content_line(text)).empty(); ++rows)
    last = line;
  const auto fits = [&](std::uint64_t items) {
    return rows == items || (rows == items + 1 && is_solution_row(last, items));
  };
  return take_content_line(text).empty() && fits(*second) && !(first && fits(*first));
} catch (const BadRecord&) {
  return false;
}

void read_items(std::string_view text, Draft& draft, Instance& instance) {
  const Layout layout = draft.reading().layout;
  const bool told = layout != Layout::automatic;
  std::string_view rest = text;
  const bool lone_count = count_cells(take_content_line(rest)) == 1;
  const bool jooken =
      told ? layout == Layout::jooken : lone_count && count_cells(take_content_line(rest)) == 3;
  instance.order_assumed = draft.reading().columns.empty();
  const bool capacity_first = !jooken && has_capacity_first(text);
  if (capacity_first)
    instance.remarks.emplace_back(
        "read the first two numbers as CAPACITY N, as only the second counts the rows");
  try {
    if (jooken) {
      read_jooken(text, draft);
    } else {
      read_plain(text, capacity_first, draft);
    }
  } catch (const BadRecord&) {
    if (!told && fits_orlib(draft, text, Layout::orlib))
      throw BadRecord(
          nullptr, "the first lines fit both Jooken's layout and OR-Library's; the rest fits --from orlib");
    if (!told && fits_orlib(draft, text, Layout::orlib2))
      throw BadRecord(
          nullptr, "the first line fits both the plain layout and OR-Library's; the rest fits --from orlib2");
    throw;
  }
  if (!told && jooken && fits_orlib(draft, text, Layout::orlib))
    throw BadRecord(nullptr, "two layouts fit this file: give --from jooken or --from orlib");
  draft.finish(instance);
}

void read_pisinger(std::string_view text, Draft& draft, Instance& instance) {
  const auto take_keyed = [&](std::string_view key) {
    std::string_view rest = text, line = take_content_line(rest);
    if (!equals_word(take_word(line), key)) return std::string_view();
    text = rest;
    return trim(line);
  };
  const auto expect_keyed = [&](std::string_view key) {
    if (const std::string_view word = take_keyed(key); !word.empty()) return word;
    const std::string_view line = take_content_line(text);
    throw BadRecord(line.data(), "expected Pisinger's line '", key, " NUMBER', not ", excerpt(line));
  };
  std::string_view count = take_keyed("n");
  if (count.empty()) {
    instance.label = take_content_line(text);
    count = expect_keyed("n");
  }
  const std::uint64_t items = whole_number(count, most_items, "the number of items");
  read_capacity(expect_keyed("c"), draft);
  take_keyed("z");
  take_keyed("time");
  read_rows<4, 1>(text, items, "I,VALUE,WEIGHT,X", draft);
  for (std::string_view rest = text; take_content_line(rest).starts_with("--");) text = rest;
  expect_no_more(text, items);
  draft.finish(instance);
}

void read_orlib(std::string_view text, Draft& draft, Instance& instance) {
  Numbers numbers(text);
  read_mknap1(numbers, draft);
  numbers.expect_end();
  draft.finish(instance);
}

void read_orlib2(std::string_view text, Draft& draft, Instance& instance) {
  std::string_view rest = text;
  for (std::string_view line; !(line = take_content_line(rest)).empty() && !starts_with_number(line);
       text = rest) {
    if (!instance.label.empty()) continue;
    instance.label = line;
    if (equals_word(take_word(line), "problem") && !line.empty()) instance.label = trim(line);
  }
  Numbers numbers(text);
  read_mknap2(numbers, draft);
  numbers.expect_end();
  draft.finish(instance);
}

}  // namespace brood::knapsack
