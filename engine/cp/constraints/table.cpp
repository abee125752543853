// A table of allowed tuples, as clauses on which unit propagation removes every unsupported value (Bacchus,
// 2007): a row implies its values, and a value implies one of its rows. Two columns need no row literals.
#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "engine/cp/constraints.hpp"

namespace brood::cp {
namespace {

// The rows that have one value in one column.
struct Support {
  Lit value;
  std::vector<int> rows;
};

std::vector<Support> supports_of(Encoder& encoder, Term term, const std::vector<Value>& column) {
  std::vector<int> order(column.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int row) { return column[row]; });
  std::vector<Support> supports;
  for (const int row : order) {
    if (supports.empty() || column[supports.back().rows.front()] != column[row])
      supports.push_back({encoder.equals(term, column[row]), {}});
    supports.back().rows.push_back(row);
  }
  return supports;
}

template <class RowLit>
void require_support(Encoder& encoder, const Support& support, const RowLit& row_lit) {
  std::vector<Lit> clause{~support.value};
  for (const int row : support.rows) clause.push_back(row_lit(row));
  encoder.clause(clause);
}

}  // namespace

void post_table(Encoder& encoder, Terms terms, std::span<const Value> rows) {
  const std::size_t width = terms.size();
  std::vector<std::vector<Value>> columns(width);
  for (std::size_t start = 0; start < rows.size(); start += width) {
    encoder.tick();
    bool possible = true;
    for (std::size_t i = 0; i < width && possible; ++i)
      possible = encoder.contains(terms[i], rows[start + i]);
    for (std::size_t i = 0; i < width && possible; ++i) columns[i].push_back(rows[start + i]);
  }
  // A column that was fixed already says nothing more.
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < width; ++i) {
    if (!encoder.is_fixed(terms[i])) open.push_back(i);
  }
  for (std::size_t i = 0; i < width; ++i) encoder.restrict_to_values(terms[i], columns[i]);
  if (open.size() < 2 || encoder.solver().refuted()) return;

  std::vector<std::vector<Support>> supports;
  supports.reserve(open.size());
  for (const std::size_t i : open) supports.push_back(supports_of(encoder, terms[i], columns[i]));
  if (open.size() == 2) {
    for (const int side : {0, 1}) {
      const std::size_t other = open[1 - side];
      for (const Support& support : supports[side])
        require_support(encoder, support,
                        [&](int row) { return encoder.equals(terms[other], columns[other][row]); });
    }
    return;
  }

  // A value that only one row has can stand for that row.
  std::vector<std::optional<Lit>> row_lits(columns[0].size());
  for (const std::vector<Support>& column : supports) {
    for (const Support& support : column) {
      if (support.rows.size() == 1) row_lits[support.rows.front()] = support.value;
    }
  }
  for (std::optional<Lit>& lit : row_lits) {
    if (!lit) lit = encoder.new_bool();
  }
  for (const std::vector<Support>& column : supports) {
    for (const Support& support : column) {
      for (const int row : support.rows) encoder.clause({~*row_lits[row], support.value});
      require_support(encoder, support, [&](int row) { return *row_lits[row]; });
    }
  }
}

}  // namespace brood::cp
