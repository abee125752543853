#include "engine/families/knapsack/write.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <functional>

namespace brood::knapsack {
namespace {

using Line = std::vector<std::string>;

// In a terminal's cells. A stray byte takes one.
std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &character);
    width += length > 0 ? utf8proc_charwidth(character) : 1;
    text.remove_prefix(length > 0 ? length : 1);
  }
  return width;
}

// A line break or an escape in a name would spoil the table.
std::string on_one_line(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (const std::size_t length = control_length(std::string_view(text).substr(at)))
      text.replace(at, length, " ");
  }
  return text;
}

// With all its places, so that the points line up.
std::string in_column(std::int64_t digits, int places) {
  std::string text = concat(Decimal{digits, places});
  if (places == 0) return text;
  if (text.find('.') == std::string::npos) text += '.';
  return text.append(places - (text.size() - text.find('.') - 1), '0');
}

// Rounded down, so that 100% means full.
std::string share_used(std::int64_t weight, std::int64_t capacity) {
  if (capacity == 0) return "-";
  return in_column(static_cast<std::int64_t>(Int128{weight} * 1000 / capacity), 1) + '%';
}

// Makes the lines one at a time: all together may not fit in memory.
void for_each_line(const Instance& instance, const Packing& packing,
                   const std::function<void(const Line&)>& visit) {
  const Problem& problem = instance.problem;
  const Captions& captions = *instance.captions;
  Line line = {"item", on_one_line(captions.name), "count", on_one_line(captions.value)};
  for (const std::string& caption : captions.weights) line.push_back(on_one_line(caption));
  visit(line);
  for (std::size_t place = 0; place < packing.items.size(); ++place) {
    const std::uint32_t item = packing.items[place];
    const std::int64_t count = packing.counts[place];
    line = {concat(item), captions.items.empty() ? "" : on_one_line(captions.items[item]), concat(count),
            in_column(count * problem.values[item], instance.value_places)};
    for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension)
      line.push_back(in_column(count * problem.weights[dimension][item], instance.weight_places[dimension]));
    visit(line);
  }
  Line total = {"", "total", "", in_column(packing.value, instance.value_places)};
  Line capacity = {"", "capacity", "", ""}, used = {"", "used", "", ""};
  for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension) {
    const int places = instance.weight_places[dimension];
    const Decimal given = instance.capacities[dimension];
    total.push_back(in_column(packing.weights[dimension], places));
    capacity.push_back(given.places > places ? concat(given)
                                             : in_column(problem.capacities[dimension], places));
    const std::optional<std::int64_t> finer = scaled_down({packing.weights[dimension], places}, given.places);
    used.push_back(given.places > places
                       ? share_used(*finer, given.digits)
                       : share_used(packing.weights[dimension], problem.capacities[dimension]));
  }
  for (const Line& last : {total, capacity, used}) visit(last);
}

void write_table(const Instance& instance, const Packing& packing, Text& out) {
  constexpr std::size_t names = 1, widest = 60;  // One long name must not widen every line.
  std::vector<std::size_t> widths;
  for_each_line(instance, packing, [&](const Line& line) {
    widths.resize(line.size());
    for (std::size_t column = 0; column < line.size(); ++column)
      widths[column] = std::max(widths[column], std::min(width_of(line[column]), widest));
  });
  for_each_line(instance, packing, [&](const Line& line) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      const std::string padding(widths[column] - std::min(widths[column], width_of(line[column])), ' ');
      out << (column == 0 ? "" : "  ") << (column == names ? line[column] + padding : padding + line[column]);
    }
    out << '\n';
  });
}

// `write(out, place)` writes each element.
template <class Write>
void write_list(Fields& fields, std::string_view name, std::size_t size, const Write& write) {
  const auto join = [&](Text& out, char separator) {
    for (std::size_t place = 0; place < size; ++place) write(place == 0 ? out : out << separator, place);
  };
  fields.nested(
      name,
      [&](Text& out) {
        join(out << '[', ',');
        out << ']';
      },
      [&](Text& out) { join(out, ' '); });
}

}  // namespace

void write_packing(const Instance& instance, const Packing& packing, Text& out) {
  if (!packing.found) {
    out << name_of(packing.status) << "\n\n";
    return;
  }
  out << Decimal{packing.value, instance.value_places};
  for (std::size_t dimension = 0; dimension < packing.weights.size(); ++dimension)
    out << ' ' << Decimal{packing.weights[dimension], instance.weight_places[dimension]};
  out << (packing.status == Status::limit ? " limit\n" : "\n");
  if (instance.captions) return write_table(instance, packing, out);
  for (std::size_t place = 0; place < packing.items.size(); ++place) {
    out << (place == 0 ? "" : " ") << packing.items[place];
    if (packing.counts[place] != 1) out << 'x' << packing.counts[place];
  }
  out << '\n';
}

void write_packing(const Instance& instance, const Packing& packing, Fields& fields) {
  if (packing.found) fields.number("value", Decimal{packing.value, instance.value_places});
  if (packing.status == Status::limit) fields.number("bound", Decimal{packing.bound, instance.value_places});
  if (!packing.found) return;
  write_list(fields, "weights", packing.weights.size(), [&](Text& out, std::size_t dimension) {
    out << Decimal{packing.weights[dimension], instance.weight_places[dimension]};
  });
  write_list(fields, "items", packing.items.size(),
             [&](Text& out, std::size_t place) { out << packing.items[place]; });
  write_list(fields, "counts", packing.counts.size(),
             [&](Text& out, std::size_t place) { out << packing.counts[place]; });
}

}  // namespace brood::knapsack
