// One row implies another if, within the variables' bounds, the other's sum can pass the first's by no more
// than its bound does. That covers repeated rows, clauses that contain others, and parts of at-most-ones.
#include <algorithm>

#include "engine/presolve/reduction.hpp"

namespace brood::presolve {
namespace {

// The least and the greatest value of a's sum less b's.
Range difference(const Reduction& reduction, const Row& a, const Row& b) {
  Range range{0, 0};
  auto left = a.entries.begin();
  auto right = b.entries.begin();
  while (left != a.entries.end() || right != b.entries.end()) {
    Entry entry{std::min(left == a.entries.end() ? INT32_MAX : left->variable,
                         right == b.entries.end() ? INT32_MAX : right->variable),
                0};
    if (left != a.entries.end() && left->variable == entry.variable) entry.weight += (left++)->weight;
    if (right != b.entries.end() && right->variable == entry.variable) entry.weight -= (right++)->weight;
    range = {range.min + reduction.least(entry), range.max + reduction.most(entry)};
  }
  return range;
}

}  // namespace

void drop_dominated_rows(Reduction& reduction) {
  constexpr std::size_t most_neighbours = 200;
  auto budget = static_cast<std::ptrdiff_t>(20'000 + 8 * reduction.entry_count());
  // A row is compared only with those that seem to have all of its variables.
  std::vector<std::uint64_t> signatures;
  for (const Row& row : reduction.rows) {
    signatures.push_back(0);
    for (const Entry entry : row.entries)
      signatures.back() |= std::uint64_t{1} << (entry.variable * 0x9e3779b1U >> 26);
  }
  for (int index = 0; index < std::ssize(reduction.rows) && budget > 0; ++index) {
    Row& row = reduction.rows[index];
    if (row.entries.empty()) continue;
    const int rarest = std::ranges::min(row.entries, {}, [&](Entry entry) {
                         return reduction.rows_of(entry.variable).size();
                       }).variable;
    if (reduction.rows_of(rarest).size() > most_neighbours) continue;
    for (const int place : reduction.rows_of(rarest)) {
      if ((signatures[index] & ~signatures[place]) != 0 || place == index) continue;
      Row& other = reduction.rows[place];
      if (row.dropped || other.dropped || other.entries.size() < row.entries.size()) continue;
      budget -= std::ssize(other.entries);
      const Range excess = difference(reduction, other, row);
      const Value allowed = other.bound - row.bound;
      if (other.is_equation ? row.is_equation && excess == Range{allowed, allowed} : excess.max <= allowed) {
        reduction.drop(other);
      } else if (!row.is_equation && excess.min >= allowed) {
        reduction.drop(row);
      }
    }
    reduction.tick();
  }
}

}  // namespace brood::presolve
