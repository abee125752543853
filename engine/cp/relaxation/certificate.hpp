// Turns the simplex's multipliers into an inequality that holds exactly (Neumaier and Shcherbina, 2004).
//
// Any whole multiples of the rows add up to a valid inequality. So the multipliers are scaled and rounded,
// and the sum is taken in 128 bits. Errors in floating point can only make it weaker.
#pragma once

#include <span>
#include <vector>

#include "engine/cp/relaxation/linear_model.hpp"
#include "engine/lp/sparse.hpp"

namespace brood::cp {

// reduced . columns + constant <= scale * (objective - offset). With a scale of 0 it is about the rows alone.
class Certificate {
 public:
  // The multipliers are indexed by the model's rows, and a positive one goes with a row's lower side.
  void derive(const LinearModel& linear, std::span<const lp::Entry> multipliers, bool with_costs);

  // Reads the columns' bounds, for the calls below. Only objectives up to `limit` over the offset are sought.
  void evaluate(std::span<const Range> bounds, Wide limit);

  bool is_violated() const { return slack_ < 0; }
  // Over the offset. The costs must have been taken in.
  Wide least_objective() const { return ceil_div(least_, scale_); }

  // True literals that make the left side as large as it is, but for `spare`.
  void explain(const LinearModel& linear, const Trail& trail, std::span<const Range> bounds, Wide spare,
               std::vector<Lit>& causes) const;
  // Once violated: how much of the violation is more than a conflict needs.
  Wide excess() const { return -slack_ - 1; }

  // Reduced-cost fixing: appends the bounds beyond which a column would use up the slack.
  void find_fixings(const LinearModel& linear, std::span<const Range> bounds,
                    std::vector<Lit>& fixings) const;

 private:
  std::vector<Wide> reduced_;
  Wide constant_ = 0;
  Wide scale_ = 0;
  Wide least_ = 0;
  Wide slack_ = 0;
};

}  // namespace brood::cp
