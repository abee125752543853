#include "engine/families/knapsack/family.hpp"

#include "engine/core/scan.hpp"
#include "engine/families/knapsack/what_if/questions.hpp"
#include "engine/families/knapsack/what_if/write.hpp"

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
  options.add({"--capacity", "[COLUMN=]AMOUNT",
               "CSV: the most that a column may total; once for each (default column: weight)",
               [this](std::string_view word) {
                 reading_.capacities.push_back({sheet::parse_column_amount(word, "the capacity")});
               }});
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
  column("--value", "CSV: the column to maximise (default: value or profit; --exactly needs none)",
         reading_.value);
  column("--name", "CSV: the items' names (default: name, or the first unused column), or none",
         reading_.name);
  column("--copies", "CSV: the most copies of each item (default: count), or none", reading_.count);
  column("--min", "CSV: the fewest copies of each item (default: min), or none", reading_.minimum);
  column("--group", "CSV: each item's group (default: group), or none", reading_.group);
  options.choice("--decimal-mark", "CSV: what 1,250 and 1.250 mean (default: as their column shows)",
                 reading_.mark, {"auto", "point", "comma"});
  declare_side_rules(options);
  declare_what_ifs(options);
}

void Family::declare_side_rules(OptionTable& options) {
  const auto limit = [&](std::string option, std::string help, Sense sense) {
    options.add({std::move(option), "COLUMN=AMOUNT", std::move(help), [this, sense](std::string_view word) {
                   reading_.capacities.push_back({sheet::parse_column_amount(word, "the amount"), sense});
                 }});
  };
  limit("--at-least", "CSV: the least that a column must total", Sense::at_least);
  limit("--exactly", "CSV: what a column must total", Sense::exactly);
  options.flag("--minimize", "Find the least value, not the most", reading_.minimize);
  options.add({"--requires", "COLUMN", "CSV: the names of the items that each item needs",
               [this](std::string_view word) { reading_.required = word; }});
  options.add({"--excludes", "COLUMN", "CSV: the names of the items that each item rules out",
               [this](std::string_view word) { reading_.excluded = word; }});
}

void Family::declare_what_ifs(OptionTable& options) {
  options.number("--best", "List the N best packings, in order", reading_.best, 1, 100'000);
  options.add(
      {"--why", "ITEM",
       "What it costs to force this item in or out, and what moves; a name or an index, once for each",
       [this](std::string_view word) { reading_.why.emplace_back(trim(word)); }});
  options.add({"--sweep", "COLUMN[=FROM..TO]",
               "The best value at every capacity of a column, or of a dimension from 0 (default range: 0 to "
               "its capacity)",
               [this](std::string_view word) {
                 if (reading_.sweep) throw FatalError("one capacity can be swept, so give it once");
                 reading_.sweep = parse_sweep(word);
               }});
  options.choice("--picture", "Plot each sweep as SVG, one document a line", picture_, {"none", "svg"});
}

void Family::prepare(Call& call) {
  writes_json_ = call.format == Format::jsonl;
  if (picture_ != Picture::none &&
      (call.format != Format::text || !reading_.sweep || reading_.best != 0 || !reading_.why.empty()))
    throw FatalError("--picture needs --sweep and --format text, and has no room for --best or --why");
  if (reading_.expects_csv() && reading_.layout != Layout::automatic && reading_.layout != Layout::csv)
    throw FatalError("--capacity and the options that name columns are for CSV input only");
  if (reading_.layout == Layout::csv && reading_.capacities.empty())
    throw FatalError("--from csv needs --capacity");
  if (!reading_.columns.empty() && !reading_.expects_csv()) check_item_columns(reading_);
  if (reading_.sweep) check_order(*reading_.sweep, reading_.mark);
  if (reading_.capacities.size() > most_dimensions)
    throw FatalError("past the limit of ", most_dimensions, " capacities");
}

void Family::write(const Instance& instance, const Answer& answer, Text& out) const {
  if (picture_ == Picture::svg) return plot_steps(instance, answer, out);
  write_packing(instance, answer, out);
  write_what_ifs(instance, answer, out);
}

std::vector<std::string_view> Family::columns() const {
  std::vector<std::string_view> names = {"value", "bound", "weights", "items", "counts"};
  if (reading_.best != 0) names.emplace_back("best");
  if (!reading_.why.empty()) names.emplace_back("why");
  if (reading_.sweep) names.emplace_back("sweep");
  return names;
}

void Family::write(const Instance& instance, const Answer& answer, Fields& fields) const {
  write_packing(instance, answer, fields);
  write_what_ifs(instance, answer, fields);
  // CSV has no column for it: its header is written before any record shows that it has side rules.
  if (answer.conflict.rules.empty() || !writes_json_) return;
  Text list;
  for (const RuleName rule : answer.conflict.rules)
    write_json_string(list << (list.empty() ? '[' : ','), describe(instance, rule));
  fields.number("conflict", (list << ']').view());
}

}  // namespace brood::knapsack
