#include "engine/families/knapsack/what_if/questions.hpp"

#include "engine/core/errors.hpp"
#include "engine/families/knapsack/item_names.hpp"
#include "engine/families/knapsack/rules/ranges.hpp"

namespace brood::knapsack {
namespace {

std::size_t swept_dimension(const Instance& instance, const std::string& column) {
  const std::vector<std::size_t> named = instance.captions
                                             ? sheet::columns_named(instance.captions->weights, column)
                                             : std::vector<std::size_t>();
  // Of a column with two rules, the capacity.
  for (const std::size_t dimension : named) {
    if (instance.rules.sense(dimension) == Sense::at_most) return dimension;
  }
  if (!named.empty()) return named[0];
  const std::optional<std::size_t> number = as_number<std::size_t>(column);
  if (number && *number < instance.problem.dimensions()) return *number;
  throw BadRecord(nullptr, "--sweep: ", excerpt(column), " is ",
                  instance.captions ? "no column with a --capacity or an --at-least, and " : "",
                  "no dimension from 0 to ", instance.problem.dimensions() - 1);
}

Decimal read_end(const std::string& typed, sheet::Mark mark) {
  const sheet::Amount amount(typed);
  if (amount.shown_mark() != sheet::Mark::automatic) mark = amount.shown_mark();
  if (mark == sheet::Mark::automatic && amount.reads_two_ways()) {
    throw BadRecord(nullptr, "--sweep: ", excerpt(typed),
                    " can be read two ways; give --decimal-mark point or --decimal-mark comma");
  }
  return read_decimal(amount.plain(mark).value_or(typed), no_rounding, "--sweep", nullptr, typed);
}

// In the dimension's units, rounded down if the sign is 1, and up if it is -1.
std::int64_t end_of_range(const std::string& typed, sheet::Mark mark, int places, int sign) {
  const Decimal number = read_end(typed, mark);
  if (const auto scaled = sheet::scaled_down({sign * number.digits, number.places}, places))
    return sign * *scaled;
  throw BadRecord(nullptr, "--sweep: with the weights' ", places, " decimals, ", number,
                  " is past the limit of 2^63");
}

SweepRange range_of(const Reading& reading, const Instance& instance) {
  const SweepOption& option = *reading.sweep;
  const std::size_t dimension = swept_dimension(instance, option.column);
  if (instance.rules.sense(dimension) == Sense::exactly)
    throw BadRecord(nullptr, "--sweep: ", excerpt(option.column), " must be met exactly, so it has no steps");
  const std::int64_t given = instance.problem.capacities[dimension];
  if (option.from.empty())
    return {dimension, std::min<std::int64_t>(given, 0), std::max<std::int64_t>(given, 0)};
  const int places = instance.weight_places[dimension];
  const SweepRange range = {dimension, end_of_range(option.from, reading.mark, places, -1),
                            end_of_range(option.to, reading.mark, places, 1)};
  if (range.from > range.to)
    throw BadRecord(nullptr, "--sweep: no total of the weights lies from ", option.from, " to ", option.to);
  return range;
}

}  // namespace

SweepOption parse_sweep(std::string_view word) {
  const std::size_t equals = word.rfind('='), dots = word.rfind("..");
  if (equals == word.npos && dots == word.npos) return {std::string(trim(word)), "", ""};
  if (dots == word.npos || (equals != word.npos && dots < equals))
    throw FatalError("expected COLUMN or COLUMN=FROM..TO, not ", excerpt(word));
  const sheet::ColumnAmount from = sheet::parse_column_amount(word.substr(0, dots), "FROM");
  return {from.column.empty() ? "0" : from.column, from.amount,
          sheet::parse_column_amount(word.substr(dots + 2), "TO").amount};
}

void check_order(const SweepOption& option, sheet::Mark mark) try {
  if (option.from.empty()) return;
  const Decimal from = read_end(option.from, mark), to = read_end(option.to, mark);
  const int places = std::max(from.places, to.places);
  // One end keeps its places. If the other then overflows, it is the further from zero.
  const auto scaled = [&](Decimal end) -> Int128 {
    const std::optional<std::int64_t> digits = sheet::scaled_down(end, places);
    return digits ? *digits : Int128{end.digits < 0 ? -2 : 2} * INT64_MAX;
  };
  if (scaled(from) > scaled(to)) {
    throw FatalError("--sweep: the range ", option.from, "..", option.to, " is reversed; write ", option.to,
                     "..", option.from);
  }
} catch (const BadRecord& error) {
  throw FatalError(error.what());
}

void pose_questions(const Reading& reading, Instance& instance) {
  Questions& questions = instance.questions;
  questions.best = reading.best;
  if (!reading.why.empty()) {
    const ItemNames names(instance.item_names());
    for (const std::string& name : reading.why) {
      std::optional<std::uint32_t> item = names.find(name, nullptr);
      if (!item) item = as_number<std::uint32_t>(name);
      if (!item || *item >= instance.problem.size())
        throw BadRecord(nullptr, "--why: no item has the name or the index ", excerpt(name));
      questions.why.push_back(*item);
    }
  }
  if (reading.sweep) questions.sweep = range_of(reading, instance);
  // The questions reach more copies than the best packing can, and their totals must fit too.
  if (questions.best > 1 || !questions.why.empty())
    find_ranges(instance.problem, instance.rules, std::max<std::int64_t>(reading.best, 2) - 1,
                {{}, instance.item_names()});
  if (!questions.sweep) return;
  for (const std::int64_t end : {questions.sweep->from, questions.sweep->to}) {
    std::int64_t& capacity = instance.problem.capacities[questions.sweep->dimension];
    const std::int64_t given = std::exchange(capacity, end);
    find_ranges(instance.problem, instance.rules, 0, {{}, instance.item_names()});
    capacity = given;
  }
}

}  // namespace brood::knapsack
