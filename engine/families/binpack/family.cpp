#include "engine/families/binpack/family.hpp"

#include "engine/families/binpack/solve.hpp"

namespace brood::binpack {

void Family::declare(OptionTable& options) {
  options.choice("--from", "The input's layout (default: told from its first lines)", reading_.layout,
                 {"auto", "bpplib", "orlib", "csv", "jsonl"});
  options.add({"--kerf", "WIDTH", "What is lost between each two items of a bin (default: 0)",
               [this](std::string_view word) {
                 const sheet::ColumnAmount kerf = sheet::parse_column_amount(word, "the kerf");
                 if (!kerf.column.empty() || sheet::Amount(kerf.amount).negative)
                   throw FatalError("expected a number from 0, not ", excerpt(word));
                 reading_.kerf = kerf.amount;
               }});
  options.number("--decimals", "Round weights, capacity and kerf to N places (default: exact)",
                 reading_.decimals, 0, sheet::most_places);
  options.choice("--picture", "Draw each cutting plan as SVG, one document a line", picture_,
                 {"none", "svg"});
  options.add(
      {"--capacity", "[COLUMN=]AMOUNT",
       "CSV: the size of a bin, and the column of the items' sizes (default column: weight, length or size)",
       [this](std::string_view word) {
         if (reading_.capacity) throw FatalError("bins have one capacity, so give it once");
         reading_.capacity = sheet::parse_capacity(word);
       }});
  options.add({"--columns", "NAME,NAME...", "CSV: the order of columns that have no header",
               [this](std::string_view word) {
                 if (!sheet::take_row(word, ',', reading_.columns))
                   throw FatalError("a quote is never closed");
               }});
  options.add({"--name", "COLUMN",
               "CSV: the items' names (default: name, or the first unused column), or none",
               [this](std::string_view word) { reading_.name = word; }});
  options.add({"--copies", "COLUMN",
               "CSV: the copies of each item (default: count, quantity, qty, pcs or the like), or none",
               [this](std::string_view word) { reading_.count = word; }});
  options.choice("--decimal-mark", "CSV: what 1,250 and 1.250 mean (default: as their column shows)",
                 reading_.mark, {"auto", "point", "comma"});
}

void Family::prepare(Call& call) {
  if (reading_.capacity && reading_.layout != Layout::automatic && reading_.layout != Layout::csv)
    throw FatalError("--capacity is for CSV input only");
  if (!reading_.capacity && (reading_.layout == Layout::csv || !reading_.columns.empty() ||
                             !(reading_.name + reading_.count).empty()))
    throw FatalError("--from csv and the options that name columns need --capacity");
  if (picture_ != Picture::none && call.format != Format::text)
    throw FatalError("--picture needs --format text");
  lists_copies_ = call.format == Format::jsonl;
}

std::uint64_t Family::solve(std::span<const Instance> instances, std::span<Plan> plans, Workspace&,
                            const Context& context) const {
  Plan& plan = plans[0];
  const std::uint64_t work = binpack::solve(instances[0].problem, context, plan);
  // JSON names each copy in a bin, and one bin may hold 10^9. A text that grows takes thrice its size.
  constexpr std::size_t unreserved_bytes = 1 << 20;
  std::size_t bytes = 0;
  for (const RepeatedPattern& repeated : plan.patterns) {
    for (const auto& [item, copies] : repeated.pattern)
      bytes += 3 * copies * (item < 10 ? 2 : item < 1000 ? 4 : 7);
  }
  if (lists_copies_ && bytes > unreserved_bytes && context.memory != nullptr &&
      bytes > context.memory->left())
    plan = {Status::limit, false, 0, plan.bound, {}, {}};
  return work;
}

}  // namespace brood::binpack
