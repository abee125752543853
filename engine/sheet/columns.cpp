#include "engine/sheet/columns.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::sheet {
namespace {

bool has_word_for_total(std::string_view cell) {
  while (!cell.empty()) {
    if (is_word_for_total(take_word(cell))) return true;
  }
  return false;
}

}  // namespace

ColumnAmount parse_column_amount(std::string_view word, std::string_view what) {
  const std::size_t equals = word.rfind('=');
  ColumnAmount option = {std::string(equals == word.npos ? "" : trim(word.substr(0, equals))),
                         std::string(trim(word.substr(equals + 1)))};
  const Amount amount(option.amount);
  try {
    read_decimal(amount.plain(amount.shown_mark()).value_or(option.amount), 0, what, nullptr, option.amount);
  } catch (const BadRecord& error) {
    throw FatalError(error.what());
  }
  return option;
}

ColumnAmount parse_capacity(std::string_view word) {
  ColumnAmount option = parse_column_amount(word, "the capacity");
  if (Amount(option.amount).negative) throw FatalError("a capacity cannot be negative");
  return option;
}

AmountColumn::AmountColumn(const Header& header, std::size_t column, Mark mark, int decimals)
    : column_(column),
      what_("the column " + excerpt(header.cells[column])),
      mark_(mark),
      decimals_(decimals) {}

void AmountColumn::survey(const Cells& row) {
  if (mark_ != Mark::automatic) return;
  const Amount amount(row[column_]);
  if (amount.body.find_first_not_of("0123456789., eE+-") == std::string::npos &&
      amount.plain(amount.shown_mark()))
    mark_ = amount.shown_mark();
}

Decimal AmountColumn::read(const Cells& row, const char* where) {
  if (row[column_].empty()) throw BadRecord(where, what_, " is empty");
  return read_decimal(plain(row[column_], where), decimals_, what_, where, row[column_]);
}

std::int64_t AmountColumn::read_copies(const Cells& row, std::int64_t if_empty, bool may_be_endless,
                                       const char* where) {
  if (row[column_].empty()) return if_empty;
  return sheet::read_copies(plain(row[column_], where), may_be_endless, what_, where, row[column_]);
}

Decimal AmountColumn::read_typed(std::string_view text, std::string_view what, const char* where) const {
  AmountColumn typed = *this;
  if (const Mark shown = Amount(text).shown_mark(); shown != Mark::automatic) typed.mark_ = shown;
  typed.what_ = concat(what, " for ", what_);
  return read_decimal(typed.plain(text, where), decimals_, typed.what_, where, text);
}

std::string AmountColumn::plain(std::string_view cell, const char* where) {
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

void for_each_row(const Header& header, std::string_view text,
                  const std::function<void(const Cells&, const char*)>& visit) {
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

// Each item has a digit; whatever else is wrong is left for the reading to name.
void check_row_count(const Header& header, std::string_view text, std::uint64_t most_items) {
  if (std::cmp_less(std::ranges::count(text, '\n'), most_items)) return;
  Cells row;
  for (std::size_t items = 0; !text.empty();) {
    std::string_view start = text;
    const std::string_view line = take_line(text);
    if (is_blank_or_comment(line)) continue;
    if (std::ranges::count(line, '"') % 2 != 0) {
      if (!take_row(start, header.separator, row)) return;
      text = start;
    }
    if (std::ranges::any_of(line, is_digit) && ++items > most_items)
      throw BadRecord(line.data(), "past the limit of ", most_items, " items");
  }
}

bool is_word_for_total(std::string_view cell) {
  static constexpr std::array<std::string_view, 14> words = {
      "total",  "totals",      "sum",    "subtotal", "sub-total", "grand total",    "summe",
      "gesamt", "gesamtsumme", "totale", "totaal",   "suma",      "gesamtergebnis", "zwischensumme"};
  if (cell.ends_with(':')) cell = trim(cell.substr(0, cell.size() - 1));
  return std::ranges::any_of(words, [&](std::string_view word) { return equals_word(cell, word); });
}

const std::string* label_of_totals(const Header& header, const Cells& row) {
  const std::string& first = *std::ranges::find_if_not(row, &std::string::empty);
  if (has_word_for_total(first)) return &first;
  return header.name && has_word_for_total(row[*header.name]) ? &row[*header.name] : nullptr;
}

void refuse_totals(const char* where, std::string_view name, std::string_view advice) {
  throw BadRecord(where, name.empty() ? "this row" : excerpt(name),
                  " seems to be a row of totals: delete it, or ", advice);
}

}  // namespace brood::sheet
