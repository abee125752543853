#include "engine/families/knapsack/sheet.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::knapsack {
namespace {

// Reads the numbers of one column. All its cells are surveyed first, as a later one may settle an earlier.
class AmountColumn {
 public:
  AmountColumn(const Header& header, std::size_t column, Mark mark)
      : column_(column), what_("the column " + excerpt(header.cells[column])), mark_(mark) {}

  void survey(const Cells& row) {
    if (mark_ != Mark::automatic) return;
    const Amount amount(row[column_]);
    if (amount.body.find_first_not_of("0123456789., eE+-") == std::string::npos &&
        amount.plain(amount.shown_mark()))
      mark_ = amount.shown_mark();
  }

  Decimal read(const Cells& row, const Draft& draft, const char* where) {
    if (row[column_].empty()) throw BadRecord(where, what_, " is empty");
    return draft.read(plain(row[column_], where), what_, where);
  }

  std::int64_t read_copies(const Cells& row, std::int64_t if_empty, bool may_be_endless, const char* where) {
    if (row[column_].empty()) return if_empty;
    return Draft::read_copies(plain(row[column_], where), may_be_endless, what_, where);
  }

  // A capacity is typed, so it may have the other mark if it leaves no doubt.
  Decimal read_capacity(std::string_view text, const Draft& draft, const char* where) {
    if (const Mark shown = Amount(text).shown_mark(); shown != Mark::automatic) mark_ = shown;
    what_ = "the capacity for " + what_;
    return draft.read(plain(text, where), what_, where);
  }

 private:
  std::string plain(std::string_view cell, const char* where) {
    const Amount amount(cell);
    if (currency_.empty()) currency_ = amount.currency;
    if (!amount.currency.empty() && amount.currency != currency_)
      throw BadRecord(where, what_, " mixes the currencies ", excerpt(currency_), " and ",
                      excerpt(amount.currency));
    if (mark_ == Mark::automatic && amount.reads_two_ways()) {
      throw BadRecord(where, excerpt(cell), " in ", what_,
                      " can be read two ways, with decimals or with thousands; ",
                      "give --decimal-mark point or --decimal-mark comma");
    }
    if (const std::optional<std::string> digits = amount.plain(mark_)) return *digits;
    if (mark_ == Mark::automatic)
      throw BadRecord(where, "expected a number for ", what_, ", not ", excerpt(cell));
    throw BadRecord(where, excerpt(cell), " is no number in ", what_, ", whose decimal mark is a ",
                    mark_ == Mark::comma ? "comma" : "point");
  }

  std::size_t column_;
  std::string what_;
  Mark mark_;
  std::string currency_;
};

// Calls visit(row, where) for each row with something in it. A row has at least the header's cells.
template <class Visit>
void for_each_row(const Header& header, std::string_view text, const Visit& visit) {
  Cells row;
  while (!text.empty()) {
    const char* const where = text.data();
    std::string_view rest = text;
    if (const std::string_view line = take_line(rest); is_blank_or_comment(line)) {
      if (line.size() > 1 && !is_space(line[1]) &&
          std::ranges::count(line, header.separator) + 1 >= std::ssize(header.cells))
        throw BadRecord(where, excerpt(line),
                        " could be a comment or an item: put a space after '#', or quote the cell");
      text = rest;
      continue;
    }
    if (!take_row(text, header.separator, row)) throw BadRecord(where, "a quote in this row is never closed");
    if (count_filled(row) == 0) continue;
    while (row.size() > header.cells.size() && row.back().empty()) row.pop_back();
    if (row.size() > header.cells.size()) {
      throw BadRecord(where, "this row has ", row.size(), " cells, but the header ", header.cells.size(),
                      "; a cell that holds the separator needs quotes");
    }
    row.resize(header.cells.size());
    visit(row, where);
  }
}

// Refuses too many items in a fraction of the time that reading them would take. Each has a digit; whatever
// else is wrong is left for the reading to name.
void check_row_count(char separator, std::string_view text) {
  if (std::cmp_less(std::ranges::count(text, '\n'), most_items)) return;
  Cells row;
  for (std::size_t items = 0; !text.empty();) {
    std::string_view start = text;
    const std::string_view line = take_line(text);
    if (is_blank_or_comment(line)) continue;
    if (std::ranges::count(line, '"') % 2 != 0) {
      if (!take_row(start, separator, row)) return;
      text = start;
    }
    if (std::ranges::any_of(line, is_digit)) Draft::check_items(++items, line.data());
  }
}

bool is_word_for_total(std::string_view cell) {
  static constexpr std::array<std::string_view, 14> words = {
      "total",  "totals",      "sum",    "subtotal", "sub-total", "grand total",    "summe",
      "gesamt", "gesamtsumme", "totale", "totaal",   "suma",      "gesamtergebnis", "zwischensumme"};
  if (cell.ends_with(':')) cell = trim(cell.substr(0, cell.size() - 1));
  return std::ranges::any_of(words, [&](std::string_view word) { return equals_word(cell, word); });
}

bool has_word_for_total(std::string_view cell) {
  while (!cell.empty()) {
    if (is_word_for_total(take_word(cell))) return true;
  }
  return false;
}

// The row's first cell or its name, if either speaks of a total.
const std::string* label_of_totals(const Header& header, const Cells& row) {
  const std::string& first = *std::ranges::find_if_not(row, &std::string::empty);
  if (has_word_for_total(first)) return &first;
  return header.name && has_word_for_total(row[*header.name]) ? &row[*header.name] : nullptr;
}

[[noreturn]] void refuse_totals(const char* where, std::string_view name, std::string_view advice) {
  throw BadRecord(where, name.empty() ? "this row" : excerpt(name),
                  " seems to be a row of totals: delete it, or ", advice);
}

// A row that is the sum of those above it is at least as large as the last of them. That, with a label such
// as "IT Total", is enough: the sum itself may be rounded, weighted or of a section.
struct Label {
  std::size_t item;
  std::string text;
};

void check_labels(const Problem& problem, const std::vector<Label>& labels,
                  const std::vector<const char*>& rows) {
  for (const Label& label : labels) {
    const std::size_t item = label.item;
    const auto grows = [item](const std::vector<std::int64_t>& numbers) {
      return numbers[item] >= numbers[item - 1];
    };
    if (item != 0 && grows(problem.values) && std::ranges::all_of(problem.weights, grows)) {
      refuse_totals(rows[item], label.text, "rename it if it is an item");
    }
  }
}

// A last row that is the sum of the others, whatever it is called; with two others, that is too often chance.
// Or one that alone has no name, and the largest value.
void check_last_row(const Instance& instance, const char* where) {
  const Problem& problem = instance.problem;
  const std::vector<std::string>& names = instance.captions->items;
  if (problem.size() < 3) return;
  const std::string_view name = names.empty() ? std::string_view() : names.back();
  const bool nameless = name.empty() && std::ranges::count(names, "") == 1 &&
                        std::ranges::max_element(problem.values) == problem.values.end() - 1;
  const auto ends_in_sum = [](const std::vector<std::int64_t>& numbers) {
    Int128 sum = 0;
    for (const std::int64_t number : numbers) sum += number;
    return sum == 2 * Int128{numbers.back()};
  };
  if (nameless || (problem.size() > 3 && problem.values.back() != 0 && ends_in_sum(problem.values) &&
                   std::ranges::all_of(problem.weights, ends_in_sum))) {
    refuse_totals(where, name, "move it up if it is an item");
  }
}

}  // namespace

void read_sheet(std::string_view text, Draft& draft, Instance& instance) {
  const Reading& reading = draft.reading();
  const Header header(reading, text);
  instance.remarks.push_back(header.describe(reading));
  check_row_count(header.separator, text);
  const auto column_at = [&](std::optional<std::size_t> column) {
    return column ? std::optional(AmountColumn(header, *column, reading.mark)) : std::nullopt;
  };
  AmountColumn values(header, header.value, reading.mark);
  std::optional<AmountColumn> counts = column_at(header.count), minimums = column_at(header.minimum);
  std::vector<AmountColumn> weights;
  Captions& captions = instance.captions.emplace();
  captions.value = header.cells[header.value];
  if (header.name) captions.name = header.cells[*header.name];
  for (const std::size_t column : header.weights) {
    weights.emplace_back(header, column, reading.mark);
    captions.weights.push_back(header.cells[column]);
  }

  for_each_row(header, text, [&](const Cells& row, const char* where) {
    if (const auto* label = label_of_totals(header, row); label != nullptr && is_word_for_total(*label))
      refuse_totals(where, *label, "rename it if it is an item");
    values.survey(row);
    for (AmountColumn& column : weights) column.survey(row);
    if (counts) counts->survey(row);
    if (minimums) minimums->survey(row);
  });

  draft.add_dimensions(weights.size(), header.where);
  std::vector<const char*> rows;
  std::vector<Label> labels;
  for_each_row(header, text, [&](const Cells& row, const char* where) {
    // Thrice, as for the numbers.
    draft.hold(3 * sizeof(where) + (header.name ? 3 * sizeof(std::string) + row[*header.name].size() : 0));
    if (const auto* label = label_of_totals(header, row)) {
      draft.hold(3 * sizeof(Label) + label->size());
      labels.push_back({rows.size(), *label});
    }
    rows.push_back(where);
    draft.add_value(values.read(row, draft, where), where);
    for (std::size_t dimension = 0; dimension < weights.size(); ++dimension)
      draft.add_weight(dimension, weights[dimension].read(row, draft, where), where);
    if (counts) draft.add_count(counts->read_copies(row, 1, true, where));
    if (minimums) draft.add_minimum(minimums->read_copies(row, 0, false, where));
    if (header.group) draft.add_group(row[*header.group] == "-" ? "" : row[*header.group]);
    if (header.name) captions.items.push_back(row[*header.name]);
  });
  for (std::size_t dimension = 0; dimension < weights.size(); ++dimension)
    draft.add_capacity(
        weights[dimension].read_capacity(reading.capacities[dimension].amount, draft, header.where),
        header.where);
  draft.finish(instance, rows);
  check_labels(instance.problem, labels, rows);
  if (!rows.empty()) check_last_row(instance, rows.back());
}

}  // namespace brood::knapsack
