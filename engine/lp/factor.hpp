// The inverse of a simplex basis: a sparse LU factorisation, and an eta vector for each pivot since (Dantzig
// and Orchard-Hays, 1954).
//
// A basis holds some columns of the matrix, and the unit columns of some rows. Each basic column is given the
// position of the row on which it was pivoted, so a solve permutes nothing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/lp/sparse.hpp"

namespace brood::lp {

class Factor {
 public:
  // `chosen` names the basic ones of `columns`, and `unit` marks the rows whose unit column is basic. Returns
  // the column for each position, or -1 for a unit column. If the basis is singular, unit columns take the
  // place of some of `chosen`.
  const std::vector<int>& build(const SparseVectors& columns, std::span<const int> chosen,
                                const std::vector<char>& unit);

  // In place, on a dense vector: x becomes the inverse times x, or x times the inverse.
  void solve(double* x);
  void solve_transposed(double* x);

  // The column whose `solve` gave `x`, nonzero at `places`, takes over `position`.
  void update(int position, const double* x, std::span<const int> places);
  int updates() const { return etas_.size(); }
  void undo_updates(int kept) {
    etas_.truncate(kept);
    eta_pivots_.resize(kept);
  }
  // Solving has become slow enough to pay for factorising again.
  bool is_worn() const;

  // Entries handled so far.
  std::uint64_t work() const { return work_; }
  std::size_t bytes() const;

 private:
  void eliminate_singletons();
  void eliminate_nucleus();
  void eliminate(int row, int column);
  void remove_from_row(int row, int column);

  // Step k pivots on row pivots_[k].index, and pivots_[k].value is the pivot's reciprocal.
  std::vector<Entry> pivots_;
  SparseVectors upper_;          // By step: the column's entries in the rows pivoted before.
  SparseVectors upper_rows_;     // The same by row.
  SparseVectors lower_;          // The multiples of a pivot's row that were taken from later rows...
  std::vector<int> lower_rows_;  // ...and that row.
  std::vector<int> unit_rows_;   // Those that have entries in `upper_rows_`.
  SparseVectors etas_;
  std::vector<Entry> eta_pivots_;
  std::vector<int> column_at_;

  // While building. Columns are numbered as in `chosen`.
  std::span<const int> chosen_;
  std::vector<std::vector<Entry>> active_;  // By column: its entries in the rows not yet pivoted.
  std::vector<std::vector<Entry>> done_;    // By column: the others.
  std::vector<std::vector<int>> in_row_;    // By row: the active columns that have an entry there.
  std::vector<int> place_;                  // By row: scratch, otherwise -1.
  std::vector<int> lone_columns_;
  std::vector<int> lone_rows_;

  std::uint64_t work_ = 0;
  std::uint64_t build_work_ = 0;
  std::uint64_t eta_work_ = 0;
};

}  // namespace brood::lp
