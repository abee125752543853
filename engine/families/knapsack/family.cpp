#include "engine/families/knapsack/family.hpp"

#include "engine/core/scan.hpp"

namespace brood::knapsack {
namespace {

void check_item_columns(const Reading& reading) {
  if (reading.layout != Layout::automatic && reading.layout != Layout::plain &&
      reading.layout != Layout::jooken)
    throw FatalError("--columns is for CSV without a header, and for the plain and jooken layouts");
  const auto has = [&](std::string_view name) {
    return !sheet::columns_named(reading.columns, name).empty();
  };
  if (reading.columns.size() != 2 || !has("weight") || !(has("value") || has("profit")))
    throw FatalError(
        "--columns is weight,value or value,weight, unless the input is CSV, which needs --capacity");
}

}  // namespace

void Family::declare(OptionTable& options) {
  options.choice("--from", "The input's layout (default: told from its first lines)", reading_.layout,
                 {"auto", "plain", "jooken", "pisinger", "orlib", "orlib2", "csv", "jsonl"});
  options.choice("--groups", "How many items each group gives (default: at-most-one)", reading_.groups,
                 {"at-most-one", "exactly-one"});
  options.number("--decimals", "Round values, weights and capacities to N places (default: exact)",
                 reading_.decimals, 0, sheet::most_places);
  options.add(
      {"--capacity", "[COLUMN=]AMOUNT",
       "CSV: the most that a column may total; once for each (default column: weight)",
       [this](std::string_view word) { reading_.capacities.push_back(sheet::parse_capacity(word)); }});
  options.add({"--columns", "NAME,NAME...",
               "The order of columns that have no header (default: value,weight)",
               [this](std::string_view word) {
                 if (!sheet::take_row(word, ',', reading_.columns))
                   throw FatalError("a quote is never closed");
               }});
  const auto column = [&](std::string option, std::string help, std::string& target) {
    options.add(
        {std::move(option), "COLUMN", std::move(help), [&target](std::string_view word) { target = word; }});
  };
  column("--value", "CSV: the column to maximise (default: value or profit)", reading_.value);
  column("--name", "CSV: the items' names (default: name, or the first unused column), or none",
         reading_.name);
  column("--copies", "CSV: the most copies of each item (default: count), or none", reading_.count);
  column("--min", "CSV: the fewest copies of each item (default: min), or none", reading_.minimum);
  column("--group", "CSV: each item's group (default: group), or none", reading_.group);
  options.choice("--decimal-mark", "CSV: what 1,250 and 1.250 mean (default: as their column shows)",
                 reading_.mark, {"auto", "point", "comma"});
}

void Family::prepare(Call&) const {
  if (reading_.expects_csv() && reading_.layout != Layout::automatic && reading_.layout != Layout::csv)
    throw FatalError("--capacity and the options that name columns are for CSV input only");
  if (reading_.layout == Layout::csv && reading_.capacities.empty())
    throw FatalError("--from csv needs --capacity");
  if (!reading_.columns.empty() && !reading_.expects_csv()) check_item_columns(reading_);
  if (reading_.capacities.size() > most_dimensions)
    throw FatalError("past the limit of ", most_dimensions, " capacities");
}

}  // namespace brood::knapsack
