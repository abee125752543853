#include "engine/families/knapsack/sheet.hpp"

#include <algorithm>

#include "engine/core/errors.hpp"
#include "engine/families/knapsack/item_names.hpp"

namespace brood::knapsack {
namespace {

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
      sheet::refuse_totals(rows[item], label.text, "rename it if it is an item");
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
    sheet::refuse_totals(where, name, "move it up if it is an item");
  }
}

// A rule may name an item further down, so these are read last.
void read_pairs(const Header& header, std::string_view text, const Captions& captions, Draft& draft) {
  for (const std::string& name : captions.items) draft.hold(2 * (96 + name.size()));
  const ItemNames names(captions.items);
  std::uint32_t item = 0;
  for_each_row(header, text, [&](const Cells& row, const char* where) {
    const auto named_in = [&](std::optional<std::size_t> column) {
      return column ? names.find_all(row[*column], header.cells[*column], where)
                    : std::vector<std::uint32_t>();
    };
    for (const std::uint32_t other : named_in(header.required)) draft.add_requirement({item, other});
    for (const std::uint32_t other : named_in(header.excluded)) {
      if (other == item) throw BadRecord(where, excerpt(captions.items[item]), " excludes itself");
      draft.add_exclusion({item, other});
    }
    ++item;
  });
}

}  // namespace

void read_sheet(std::string_view text, Draft& draft, Instance& instance) {
  using sheet::AmountColumn;
  const Reading& reading = draft.reading();
  const Header header(reading, text);
  instance.remarks.push_back(header.describe(reading));
  sheet::check_row_count(header, text, most_items);
  const auto column_at = [&](std::optional<std::size_t> column) {
    return column ? std::optional(AmountColumn(header, *column, reading.mark, reading.decimals))
                  : std::nullopt;
  };
  AmountColumn values(header, header.value, reading.mark, reading.decimals);
  std::optional<AmountColumn> counts = column_at(header.count), minimums = column_at(header.minimum);
  std::vector<AmountColumn> weights;
  Captions& captions = instance.captions.emplace();
  captions.value = header.cells[header.value];
  captions.has_objective = header.has_objective;
  if (header.name) captions.name = header.cells[*header.name];
  for (const std::size_t column : header.weights) {
    weights.emplace_back(header, column, reading.mark, reading.decimals);
    captions.weights.push_back(header.cells[column]);
  }

  for_each_row(header, text, [&](const Cells& row, const char* where) {
    if (const auto* label = label_of_totals(header, row);
        label != nullptr && sheet::is_word_for_total(*label))
      sheet::refuse_totals(where, *label, "rename it if it is an item");
    values.survey(row);
    for (AmountColumn& column : weights) column.survey(row);
    if (counts) counts->survey(row);
    if (minimums) minimums->survey(row);
  });

  draft.allow_negative_weights();
  for (const ColumnLimit& limit : reading.capacities) draft.add_sense(limit.sense, header.where);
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
    draft.add_value(values.read(row, where), where);
    for (std::size_t dimension = 0; dimension < weights.size(); ++dimension)
      draft.add_weight(dimension, weights[dimension].read(row, where), where);
    if (counts) draft.add_count(counts->read_copies(row, 1, true, where));
    if (minimums) draft.add_minimum(minimums->read_copies(row, 0, false, where));
    if (header.group) draft.add_group(row[*header.group] == "-" ? "" : row[*header.group]);
    if (header.name) captions.items.push_back(row[*header.name]);
  });
  for (std::size_t dimension = 0; dimension < weights.size(); ++dimension)
    draft.add_capacity(
        weights[dimension].read_typed(reading.capacities[dimension].amount, "the capacity", header.where),
        header.where);
  if (header.required || header.excluded) read_pairs(header, text, captions, draft);
  draft.finish(instance, rows);
  check_labels(instance.problem, labels, rows);
  if (!rows.empty()) check_last_row(instance, rows.back());
}

}  // namespace brood::knapsack
