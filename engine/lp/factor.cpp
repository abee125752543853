#include "engine/lp/factor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace brood::lp {
namespace {

constexpr double negligible = 1e-14;
constexpr double least_pivot = 1e-9;
constexpr double pivot_threshold = 0.1;  // Of the largest entry in the pivot's column.

double largest_of(const std::vector<Entry>& entries) {
  double largest = 0;
  for (const Entry& entry : entries) largest = std::max(largest, std::abs(entry.value));
  return largest;
}

bool is_stable(double pivot, double largest) {
  return std::abs(pivot) >= std::max(least_pivot, pivot_threshold * largest);
}

// Removes the entry of that index, and returns its value.
double take_entry(std::vector<Entry>& entries, int index) {
  const auto entry = std::ranges::find(entries, index, &Entry::index);
  const double value = entry->value;
  *entry = entries.back();
  entries.pop_back();
  return value;
}

}  // namespace

const std::vector<int>& Factor::build(const SparseVectors& columns, std::span<const int> chosen,
                                      const std::vector<char>& unit) {
  const std::uint64_t start = work_;
  const int rows = static_cast<int>(unit.size());
  const int count = static_cast<int>(chosen.size());
  chosen_ = chosen;
  pivots_.clear();
  upper_.truncate(0);
  lower_.truncate(0);
  lower_rows_.clear();
  undo_updates(0);
  column_at_.assign(rows, -1);
  place_.assign(rows, -1);
  active_.resize(std::max(active_.size(), chosen.size()));
  done_.resize(active_.size());
  in_row_.resize(std::max(in_row_.size(), unit.size()));
  for (int row = 0; row < rows; ++row) in_row_[row].clear();
  for (int column = 0; column < count; ++column) {
    active_[column].clear();
    done_[column].clear();
    for (const Entry& entry : columns[chosen[column]]) {
      (unit[entry.index] != 0 ? done_ : active_)[column].push_back(entry);
      if (unit[entry.index] == 0) in_row_[entry.index].push_back(column);
    }
    if (active_[column].size() == 1) lone_columns_.push_back(column);
    work_ += 40 + 8 * columns[chosen[column]].size();
  }
  for (int row = 0; row < rows; ++row) {
    if (in_row_[row].size() == 1) lone_rows_.push_back(row);
  }
  eliminate_singletons();
  eliminate_nucleus();

  upper_rows_.transpose(upper_, rows, [&](int step) { return pivots_[step].index; });
  unit_rows_.clear();
  for (int row = 0; row < rows; ++row) {
    if (column_at_[row] < 0 && !upper_rows_[row].empty()) unit_rows_.push_back(row);
  }
  work_ += 8 * unit.size();
  build_work_ = work_ - start;
  eta_work_ = 0;
  return column_at_;
}

// A row or a column with one entry causes no fill-in. Most of a typical basis goes this way.
void Factor::eliminate_singletons() {
  while (!lone_columns_.empty() || !lone_rows_.empty()) {
    if (!lone_columns_.empty()) {
      const int column = lone_columns_.back();
      lone_columns_.pop_back();
      if (active_[column].size() == 1 && is_stable(active_[column][0].value, 0))
        eliminate(active_[column][0].index, column);
      continue;
    }
    const int row = lone_rows_.back();
    lone_rows_.pop_back();
    if (in_row_[row].size() != 1) continue;
    const std::vector<Entry>& entries = active_[in_row_[row][0]];
    if (is_stable(100 * std::ranges::find(entries, row, &Entry::index)->value, largest_of(entries)))
      eliminate(row, in_row_[row][0]);
  }
}

// Markowitz's rule (1957), within the shortest column: of its stable entries, the one in the shortest row.
void Factor::eliminate_nucleus() {
  std::vector<int> open(chosen_.size());
  std::iota(open.begin(), open.end(), 0);
  while (true) {
    std::erase_if(open, [&](int column) { return active_[column].empty(); });
    if (open.empty()) return;
    work_ += 2 * open.size();
    const int column = std::ranges::min(open, {}, [&](int each) { return active_[each].size(); });
    const double largest = largest_of(active_[column]);
    int row = -1;
    for (const Entry& entry : active_[column]) {
      if (is_stable(entry.value, largest) && (row < 0 || in_row_[entry.index].size() < in_row_[row].size()))
        row = entry.index;
    }
    if (row >= 0) {
      eliminate(row, column);
    } else {
      // It depends on the columns before it, and is left out.
      for (const Entry& entry : active_[column]) remove_from_row(entry.index, column);
      active_[column].clear();
    }
    eliminate_singletons();
  }
}

void Factor::remove_from_row(int row, int column) {
  std::vector<int>& columns = in_row_[row];
  work_ += columns.size() / 2;
  *std::ranges::find(columns, column) = columns.back();
  columns.pop_back();
  if (columns.size() == 1) lone_rows_.push_back(row);
}

void Factor::eliminate(int row, int column) {
  std::vector<Entry>& multiples = active_[column];
  const double reciprocal = 1 / take_entry(multiples, row);
  pivots_.push_back({row, reciprocal});
  column_at_[row] = chosen_[column];
  upper_.add(done_[column]);
  for (Entry& entry : multiples) {
    entry.value *= reciprocal;
    remove_from_row(entry.index, column);
  }
  if (!multiples.empty()) {
    lower_.add(multiples);
    lower_rows_.push_back(row);
  }
  for (const int other : in_row_[row]) {
    if (other == column) continue;
    std::vector<Entry>& entries = active_[other];
    const double value = take_entry(entries, row);
    work_ += 8 + entries.size();
    if (std::abs(value) > negligible) done_[other].push_back({row, value});
    if (std::abs(value) > negligible && !multiples.empty()) {
      for (int place = 0; place < static_cast<int>(entries.size()); ++place)
        place_[entries[place].index] = place;
      for (const Entry& multiple : multiples) {
        if (const int place = place_[multiple.index]; place >= 0) {
          entries[place].value -= value * multiple.value;
        } else {
          entries.push_back({multiple.index, -value * multiple.value});
          in_row_[multiple.index].push_back(other);
        }
      }
      for (const Entry& entry : entries) place_[entry.index] = -1;
      work_ += 2 * (entries.size() + multiples.size());
    }
    if (entries.size() == 1) lone_columns_.push_back(other);
  }
  in_row_[row].clear();
  multiples.clear();
}

void Factor::solve(double* x) {
  std::uint64_t entries = lower_rows_.size() + pivots_.size();
  for (int step = 0; step < lower_.size(); ++step) {
    const double value = x[lower_rows_[step]];
    if (std::abs(value) <= negligible) continue;
    subtract(x, value, lower_[step]);
    entries += 4 + lower_[step].size();
  }
  const auto apply = [&](Entry pivot, const SparseVectors& vectors, int step) {
    if (std::abs(x[pivot.index]) <= negligible) return;
    subtract(x, x[pivot.index] *= pivot.value, vectors[step]);
    entries += 4 + vectors[step].size();
  };
  for (int step = upper_.size(); step-- > 0;) apply(pivots_[step], upper_, step);
  const std::uint64_t before = entries;
  for (int step = 0; step < etas_.size(); ++step) apply(eta_pivots_[step], etas_, step);
  eta_work_ += entries - before;
  work_ += entries;
}

void Factor::solve_transposed(double* x) {
  for (int step = etas_.size(); step-- > 0;) {
    const auto [position, reciprocal] = eta_pivots_[step];
    x[position] = (x[position] - dot(x, etas_[step])) * reciprocal;
  }
  eta_work_ += etas_.entry_count();
  std::uint64_t entries = etas_.entry_count() + unit_rows_.size() + pivots_.size() + lower_.entry_count() +
                          4 * lower_rows_.size();
  const auto apply = [&](int row, double reciprocal) {
    if (std::abs(x[row]) <= negligible) return;
    subtract(x, x[row] *= reciprocal, upper_rows_[row]);
    entries += 4 + upper_rows_[row].size();
  };
  for (const int row : unit_rows_) apply(row, 1);
  for (const auto& [row, reciprocal] : pivots_) apply(row, reciprocal);
  for (int step = lower_.size(); step-- > 0;) x[lower_rows_[step]] -= dot(x, lower_[step]);
  work_ += entries;
}

void Factor::update(int position, const double* x, std::span<const int> places) {
  for (const int place : places) {
    if (place != position) etas_.push({place, x[place]});
  }
  etas_.close();
  eta_pivots_.push_back({position, 1 / x[position]});
  work_ += 2 * places.size();
}

bool Factor::is_worn() const {
  constexpr int fewest = 20;
  constexpr int most = 150;
  return updates() >= most || (updates() >= fewest && eta_work_ > 2 * build_work_);
}

std::size_t Factor::bytes() const {
  // The lists of the build hold each entry about twice more.
  return 3 * (upper_.bytes() + lower_.bytes()) + upper_rows_.bytes() + etas_.bytes() +
         128 * column_at_.capacity();
}

}  // namespace brood::lp
