// One round of the search for cuts: the point to cut off, and the cuts found so far. Cuts rest on the root's
// bounds alone, so they hold at every node and on every thread.
#pragma once

#include <span>
#include <vector>

#include "engine/cp/relaxation/relaxation.hpp"

namespace brood::cp {

class Separation {
 public:
  // The relaxation must just have been solved.
  Separation(Relaxation& solved, Worker& owner);

  // Keeps `sum <= 0` if it cuts the point off. Large weights are rounded, in a way that keeps it valid.
  void offer(LinearSum sum);
  // Each family of cuts gets the same work.
  void renew_budget() { end_ = worker.solver().work() + 1'000'000 + 400 * bounds.size(); }
  bool has_time() const { return worker.solver().work() < end_; }

  bool has_cuts() const { return !candidates_.empty(); }
  // Adds the deepest cuts that differ enough in direction to the relaxation, and returns them.
  std::vector<Row> apply(std::size_t most);

  // How far the column's value is from its nearer bound.
  double inset(int column) const {
    return std::min(values[column] - static_cast<double>(bounds[column].min),
                    static_cast<double>(bounds[column].max) - values[column]);
  }
  bool is_nearer_max(int column) const {
    return 2 * values[column] > static_cast<double>(bounds[column].min + bounds[column].max);
  }

  Relaxation& relaxation;
  Worker& worker;
  const LinearModel& linear;
  std::span<const double> values;
  std::vector<Range> bounds;  // At the root.

 private:
  struct Candidate {
    Row row;
    double norm;
    double score;
  };

  void shorten_weights(LinearSum& sum) const;

  std::vector<Candidate> candidates_;
  std::uint64_t end_ = 0;
};

// Each of these is in the file of its family.
void separate_covers(Separation& separation);
void separate_roundings(Separation& separation);
void separate_gomory(Separation& separation);
void separate_zero_half(Separation& separation);
void separate_subtours(Separation& separation);

}  // namespace brood::cp
