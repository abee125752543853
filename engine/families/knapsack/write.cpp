#include "engine/families/knapsack/write.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "engine/sheet/table.hpp"

namespace brood::knapsack {
namespace {

using Line = Cells;
using sheet::in_column;

constexpr std::size_t value_column = 3;  // Of the table. The weights follow it.

// Rounded down, so that 100% means full.
std::string share_used(std::int64_t weight, std::int64_t capacity) {
  if (capacity == 0) return "-";
  return in_column(static_cast<std::int64_t>(Int128{weight} * 1000 / capacity), 1) + '%';
}

// A line for each sense that some dimension has, and one for the shares of the capacities that are used.
void visit_limits(const Instance& instance, const Packing& packing,
                  const std::function<void(const Line&)>& visit) {
  constexpr std::size_t first = value_column + 1;
  std::array<Line, 3> lines = {Line{"", "capacity"}, Line{"", "at least"}, Line{"", "exactly"}};
  Line used = {"", "used"};
  for (std::size_t dimension = 0; dimension < packing.weights.size(); ++dimension) {
    const int places = instance.weight_places[dimension];
    const Decimal given = instance.capacities[dimension];
    const std::int64_t weight = packing.weights[dimension], capacity = instance.problem.capacities[dimension];
    Line& line = lines[static_cast<int>(instance.rules.sense(dimension))];
    line.resize(first + dimension);
    line.push_back(given.places > places ? concat(given) : in_column(capacity, places));
    if (&line != lines.data()) continue;
    used.resize(first + dimension);
    used.push_back(weight < 0 ? "-"
                   : given.places > places
                       ? share_used(*sheet::scaled_down({weight, places}, given.places), given.digits)
                       : share_used(weight, capacity));
  }
  for (const Line& line : {lines[0], used, lines[1], lines[2]}) {
    if (line.size() > first) visit(line);
  }
}

// Makes the lines one at a time: all together may not fit in memory.
void for_each_line(const Instance& instance, const Packing& packing,
                   const std::function<void(const Line&)>& visit) {
  const Problem& problem = instance.problem;
  const Captions& captions = *instance.captions;
  Line line = {"item", captions.name, "count", captions.value};
  for (const std::string& caption : captions.weights) line.push_back(caption);
  visit(line);
  for (std::size_t place = 0; place < packing.items.size(); ++place) {
    const std::uint32_t item = packing.items[place];
    const std::int64_t count = packing.counts[place];
    line = {concat(item), captions.items.empty() ? "" : captions.items[item], concat(count),
            in_column(count * problem.values[item], instance.value_places)};
    for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension)
      line.push_back(in_column(count * problem.weights[dimension][item], instance.weight_places[dimension]));
    visit(line);
  }
  Line total = {"", "total", "", in_column(packing.value, instance.value_places)};
  for (std::size_t dimension = 0; dimension < problem.dimensions(); ++dimension)
    total.push_back(in_column(packing.weights[dimension], instance.weight_places[dimension]));
  visit(total);
  visit_limits(instance, packing, visit);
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

void write_items(const Packing& packing, Text& out) {
  for (std::size_t place = 0; place < packing.items.size(); ++place) {
    out << (place == 0 ? "" : " ") << packing.items[place];
    if (packing.counts[place] != 1) out << 'x' << packing.counts[place];
  }
}

void write_packing(const Instance& instance, const Packing& packing, Text& out) {
  if (!packing.found) {
    out << name_of(packing.status) << "\n\n";
    return;
  }
  out << Decimal{packing.value, instance.value_places};
  for (std::size_t dimension = 0; dimension < packing.weights.size(); ++dimension)
    out << ' ' << Decimal{packing.weights[dimension], instance.weight_places[dimension]};
  out << (packing.status == Status::limit ? " limit\n" : "\n");
  const auto lines = [&](const auto& visit) {
    for_each_line(instance, packing, [&](Line line) {
      if (!instance.captions->has_objective) line.erase(line.begin() + value_column);
      visit(line);
    });
  };
  if (instance.captions) return sheet::write_table(lines, {1}, out);
  write_items(packing, out);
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
