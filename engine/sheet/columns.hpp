// Reads the rows below a spreadsheet's header. Nothing is guessed: what could be read two ways is refused.
// Any call may throw BadRecord, and `where` points to the line for its message.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/sheet/decimal.hpp"
#include "engine/sheet/header.hpp"

namespace brood::sheet {

// The value of an option such as `--capacity Cost=500`.
struct ColumnAmount {
  std::string column;  // Empty for the usual one.
  std::string amount;
};

// These throw FatalError unless the amount is a number. A capacity cannot be negative.
ColumnAmount parse_column_amount(std::string_view word, std::string_view what);
ColumnAmount parse_capacity(std::string_view word);

// Reads the numbers of one column. All its cells are surveyed first, as a later one may settle an earlier.
class AmountColumn {
 public:
  AmountColumn(const Header& header, std::size_t column, Mark mark, int decimals);

  void survey(const Cells& row);
  Decimal read(const Cells& row, const char* where);
  std::int64_t read_copies(const Cells& row, std::int64_t if_empty, bool may_be_endless, const char* where);
  // An amount from an option. It is typed, so it may have the other mark if it leaves no doubt.
  Decimal read_typed(std::string_view text, std::string_view what, const char* where) const;

 private:
  std::string plain(std::string_view cell, const char* where);

  std::size_t column_;
  std::string what_;
  Mark mark_;
  int decimals_;
  std::string currency_;
};

// Calls visit(row, where) for each row with something in it. A row has at least the header's cells.
void for_each_row(const Header& header, std::string_view text,
                  const std::function<void(const Cells&, const char*)>& visit);

// Refuses too many items in a fraction of the time that reading them would take.
void check_row_count(const Header& header, std::string_view text, std::uint64_t most_items);

bool is_word_for_total(std::string_view cell);
// The row's first cell or its name, if either speaks of a total.
const std::string* label_of_totals(const Header& header, const Cells& row);
[[noreturn]] void refuse_totals(const char* where, std::string_view name, std::string_view advice);

}  // namespace brood::sheet
