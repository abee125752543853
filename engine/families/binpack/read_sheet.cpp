// A cutting list or a list of parcels, as a spreadsheet saved it.
#include <algorithm>

#include "engine/core/errors.hpp"
#include "engine/families/binpack/copies_column.hpp"
#include "engine/families/binpack/read.hpp"

namespace brood::binpack {
namespace {

sheet::Names weight_names(const Reading& reading) {
  const sheet::Names usual = {"weight", "length", "size"};
  return reading.capacity ? sheet::chosen_or(reading.capacity->column, usual) : usual;
}

// Finds rows of totals, which must not be packed.
class TotalsWatch {
 public:
  explicit TotalsWatch(const sheet::Header& header) : header_(header) {}

  // A label such as "Oak total" is enough if the row is no smaller than the one above.
  void see(const sheet::Cells& row, Decimal weight, const char* where) {
    weights_.add(weight, where);
    const std::vector<std::int64_t>& weights = weights_.numbers;
    const std::string* label = label_of_totals(header_, row);
    if (label != nullptr && weights.size() > 1 && weights.back() >= weights.end()[-2])
      sheet::refuse_totals(where, *label, "rename it if it is an item");
    last_ = where;
  }

  // A last row that alone has no name, and is the sum of two or more others, with or without their counts.
  void check_last_row(const Instance& instance) const {
    const auto& [capacity, kerf, weights, counts] = instance.problem;
    if (weights.size() < 3 || instance.names.empty() || !instance.names.back().empty() ||
        std::ranges::count(instance.names, "") != 1)
      return;
    Int128 sum = 0, sum_of_copies = 0;
    for (std::size_t item = 0; item + 1 < weights.size(); ++item) {
      sum += weights[item];
      sum_of_copies += Int128{weights[item]} * counts[item];
    }
    if (weights.back() == sum || weights.back() == sum_of_copies)
      sheet::refuse_totals(last_, "", "name it if it is an item");
  }

 private:
  const sheet::Header& header_;
  sheet::Column weights_;
  const char* last_ = nullptr;
};

}  // namespace

sheet::Expected expected_header(const Reading& reading) {
  return {weight_names(reading), weight_names(reading), reading.columns, reading.layout == Layout::csv};
}

void read_sheet(const Reading& reading, std::string_view text, Draft& draft, Instance& instance) {
  sheet::Header header(expected_header(reading), text);
  const std::size_t weight = header.take(weight_names(reading), "--capacity COLUMN=AMOUNT");
  if (!reading.capacity) throw BadRecord(header.where, "a CSV file needs --capacity");
  check_row_count(header, text, most_items);
  const std::optional<std::size_t> count = take_copies(reading, header, text);
  header.take_name(reading.name);
  Text how_read;
  how_read << "read " << excerpt(header.cells[weight]) << " as the weight";
  if (count) how_read << ", " << excerpt(header.cells[*count]) << " as the number of copies";
  if (header.name) how_read << ", " << excerpt(header.cells[*header.name]) << " as the name";
  header.list_unused(how_read);
  if (!count) how_read << "; each row is one copy (--copies COLUMN gives more)";
  instance.how_read = how_read.view();
  if (!count) instance.warning = warn_of_unread_copies(reading, header, weight, text);

  sheet::AmountColumn weights(header, weight, reading.mark, reading.decimals);
  std::optional<sheet::AmountColumn> counts;
  if (count) counts.emplace(header, *count, reading.mark, sheet::no_rounding);
  for_each_row(header, text, [&](const sheet::Cells& row, const char* where) {
    if (const auto* label = label_of_totals(header, row);
        label != nullptr && sheet::is_word_for_total(*label))
      sheet::refuse_totals(where, *label, "rename it if it is an item");
    weights.survey(row);
    if (counts) counts->survey(row);
  });
  TotalsWatch totals(header);
  for_each_row(header, text, [&](const sheet::Cells& row, const char* where) {
    draft.hold(3 * sizeof(std::int64_t) +
               (header.name ? 3 * sizeof(std::string) + row[*header.name].size() : 0));
    const Decimal number = weights.read(row, where);
    draft.add_weight(number, where);
    totals.see(row, number, where);
    if (counts) draft.add_count(counts->read_copies(row, 1, false, where), where);
    if (header.name) instance.names.push_back(row[*header.name]);
  });
  draft.set_capacity(weights.read_typed(reading.capacity->amount, "the capacity", header.where),
                     header.where);
  if (!reading.kerf.empty())
    draft.set_kerf(weights.read_typed(reading.kerf, "the kerf", header.where), header.where);
  draft.finish(instance);
  totals.check_last_row(instance);
}

}  // namespace brood::binpack
