#include "engine/families/knapsack/header.hpp"

#include <algorithm>
#include <array>

#include "engine/core/errors.hpp"
#include "engine/sheet/copies.hpp"

namespace brood::knapsack {
namespace {

using sheet::chosen_or;
using sheet::Names;

Names value_names(const Reading& reading) { return chosen_or(reading.value, {"value", "profit"}); }
Names weight_names(const Reading& reading, std::size_t dimension) {
  return reading.capacities.empty() ? Names{"weight"}
                                    : chosen_or(reading.capacities[dimension].column, {"weight"});
}

std::string_view option_for(const Reading& reading, std::size_t dimension) {
  const Sense sense = reading.capacities.empty() ? Sense::at_most : reading.capacities[dimension].sense;
  return sense == Sense::at_most    ? "--capacity COLUMN=AMOUNT"
         : sense == Sense::at_least ? "--at-least COLUMN=AMOUNT"
                                    : "--exactly COLUMN=AMOUNT";
}

// The first dimension to be met exactly, if the options ask for no objective.
std::optional<std::size_t> stand_in_for_value(const Reading& reading) {
  const auto exact = std::ranges::find(reading.capacities, Sense::exactly, &ColumnLimit::sense);
  if (!reading.value.empty() || reading.minimize || exact == reading.capacities.end()) return std::nullopt;
  return exact - reading.capacities.begin();
}

}  // namespace

sheet::Expected expected_header(const Reading& reading) {
  return {value_names(reading), weight_names(reading, 0), reading.columns, reading.layout == Layout::csv};
}

bool is_sheet_header(const Reading& reading, std::string_view line) {
  sheet::Expected expected = expected_header(reading);
  if (stand_in_for_value(reading)) expected.first = expected.second;
  return is_header(expected, line);
}

bool turns_off_a_column(const Reading& reading, std::string_view text) try {
  const Header header(reading, text);
  return std::ranges::any_of(std::array{reading.name, reading.count, reading.minimum, reading.group},
                             [&](const std::string& chosen) { return header.is_none(chosen); });
} catch (const BadRecord&) {
  return false;
}

Header::Header(const Reading& reading, std::string_view& text)
    : sheet::Header(expected_header(reading), text) {
  const std::optional<std::size_t> stand_in = stand_in_for_value(reading);
  has_objective = !stand_in || find(value_names(reading));
  if (has_objective) value = take(value_names(reading), "--value COLUMN");
  for (std::size_t dimension = 0; dimension < std::max<std::size_t>(reading.capacities.size(), 1);
       ++dimension)
    weights.push_back(take(weight_names(reading, dimension), option_for(reading, dimension)));
  if (!has_objective) value = weights[*stand_in];
  if (reading.capacities.empty())
    throw BadRecord(where, "a CSV file needs --capacity, --at-least or --exactly");
  count = take_optional(reading.count, {"count"}, "--copies COLUMN");
  minimum = take_optional(reading.minimum, {"min"}, "--min COLUMN");
  group = take_optional(reading.group, {"group"}, "--group COLUMN");
  if (!reading.required.empty()) required = take({reading.required}, "--requires COLUMN");
  if (!reading.excluded.empty()) excluded = take({reading.excluded}, "--excludes COLUMN");
  take_name(reading.name);
  if ((required || excluded) && !name)
    throw BadRecord(where, "--requires and --excludes need a column of names; give it with --name COLUMN");
}

std::string Header::describe(const Reading& reading) const {
  Text text;
  text << "read ";
  if (has_objective)
    text << excerpt(cells[value]) << (reading.minimize ? " as the value to minimise, " : " as the value, ");
  for (std::size_t dimension = 0; dimension < weights.size(); ++dimension)
    text << (dimension == 0 ? "" : ", ") << excerpt(cells[weights[dimension]]) << " as a weight";
  if (name) text << ", " << excerpt(cells[*name]) << " as the name";
  if (required) text << ", " << excerpt(cells[*required]) << " as the items that each requires";
  if (excluded) text << ", " << excerpt(cells[*excluded]) << " as the items that each excludes";
  const auto rule = [&](std::optional<std::size_t> column, std::string_view meaning,
                        std::string_view option) {
    if (column)
      text << "; " << excerpt(cells[*column]) << " is a rule: " << meaning << " (" << option
           << " none turns it off)";
  };
  rule(count, "the most copies of each item", "--copies");
  rule(minimum, "the fewest copies of each item", "--min");
  rule(group,
       reading.groups == GroupRule::exactly_one ? "exactly one item of each group"
                                                : "at most one item of each group",
       "--group");
  if (!has_objective)
    text << "; there is no value, so any packing that keeps the rules will do (--value COLUMN gives one)";
  list_unused(text);
  for (std::size_t column = 0; !count && reading.count.empty() && column < cells.size(); ++column) {
    if ((is_taken(column) && column != name) || !sheet::heads_copies(cells[column])) continue;
    text << "; each row is one copy, unless --copies names " << excerpt(cells[column]);
    break;
  }
  return std::string(text.view());
}

}  // namespace brood::knapsack
