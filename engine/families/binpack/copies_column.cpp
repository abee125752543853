#include "engine/families/binpack/copies_column.hpp"

#include <algorithm>
#include <array>

#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"
#include "engine/sheet/copies.hpp"

namespace brood::binpack {
namespace {

// The user has said that the column holds the names.
bool is_for_names(const Reading& reading, const sheet::Header& header, std::size_t column) {
  const std::vector<std::size_t> named =
      sheet::columns_named(header.cells, reading.name.empty() ? "name" : reading.name);
  return std::ranges::find(named, column) != named.end();
}

// "Pieces" heads their names as often as their number.
bool lists_pieces(const sheet::Header& header, std::size_t column, std::string_view rows) {
  if (!equals_word(header.cells[column], "pieces")) return false;
  bool has_number = false;
  for_each_row(header, rows, [&](const sheet::Cells& row, const char*) {
    has_number = has_number || sheet::starts_with_number(row[column]);
  });
  return !has_number;
}

// Under either decimal mark, so "1,000" and "2.00" are.
bool may_be_whole(std::string_view cell) {
  const sheet::Amount amount(cell);
  if (amount.negative || !amount.currency.empty()) return false;
  return std::ranges::any_of(std::array{sheet::Mark::point, sheet::Mark::comma}, [&](sheet::Mark mark) {
    const std::string digits = amount.plain(mark).value_or("");
    const std::size_t end = digits.find_first_not_of("0123456789");
    return !digits.empty() &&
           (end == std::string::npos ||
            (digits[end] == '.' && digits.find_first_not_of('0', end + 1) == std::string::npos));
  });
}

}  // namespace

std::optional<std::size_t> take_copies(const Reading& reading, sheet::Header& header, std::string_view rows) {
  if (!reading.count.empty()) return header.take_optional(reading.count, {}, "--copies COLUMN");
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    if (header.is_taken(column) || !sheet::heads_copies(header.cells[column]) ||
        is_for_names(reading, header, column) || lists_pieces(header, column, rows))
      continue;
    if (found) {
      throw BadRecord(header.where, "two columns could be the copies: ", excerpt(header.cells[*found]),
                      " and ", excerpt(header.cells[column]), "; name one with --copies COLUMN");
    }
    found = column;
  }
  if (found) header.take(*found);
  return found;
}

std::string warn_of_unread_copies(const Reading& reading, const sheet::Header& header, std::size_t weight,
                                  std::string_view rows) {
  constexpr std::size_t most_named = 10;
  if (!reading.count.empty()) return "";
  // A column of ones would change nothing.
  std::vector<bool> all_whole(header.cells.size(), true), matters(header.cells.size());
  all_whole[weight] = false;
  for_each_row(header, rows, [&](const sheet::Cells& row, const char*) {
    for (std::size_t column = 0; column < all_whole.size(); ++column) {
      if (!all_whole[column] || row[column].empty() || row[column] == "1") continue;
      all_whole[column] = may_be_whole(row[column]);
      matters[column] = true;
    }
  });
  Text named;
  std::size_t count = 0;
  for (std::size_t column = 0; column < all_whole.size() && count < most_named; ++column) {
    const std::string& heading = header.cells[column];
    if (!all_whole[column] || !matters[column] || is_for_names(reading, header, column)) continue;
    named << (count++ == 0 ? "" : " or ")
          << (heading.empty() ? concat("column ", column + 1, ", which has no heading,") : excerpt(heading));
  }
  if (count == 0) return "";
  return concat("warning: each row is packed once, but the whole numbers in ", named.view(),
                " may be its copies; give --copies COLUMN if so, or else --copies none");
}

}  // namespace brood::binpack
