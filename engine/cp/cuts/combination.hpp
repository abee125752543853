// A sum of whole multiples of rows, as an exact equation on whole numbers that are not negative: each
// column's distance from one of its bounds, and each row's slack.
#pragma once

#include <span>
#include <vector>

#include "engine/cp/cuts/separation.hpp"

namespace brood::cp {

struct Multiple {
  int row;
  Value factor;
};

class Combination {
 public:
  struct Part {
    Wide weight;
    double value;  // At the point to cut off.
    int index;     // Of the column or the row.
    bool is_slack;
    bool from_max;  // It is measured down from the upper bound or side.
  };

  explicit Combination(Separation& separation)
      : separation_(separation), dense_(separation.bounds.size()), listed_(dense_.size()) {}

  // The factors may add up to 2^60, so that with rows below 2^57 nothing here passes 2^120.
  void assign(std::span<const Multiple> multiples);
  void negate();
  // Measures a column from its other bound.
  void complement(Part& part);

  // An estimate of how deep the mixed-integer rounding with this divisor cuts.
  double depth(Wide divisor) const;
  // Offers that rounding. The divisor is positive.
  void offer_rounding(Wide divisor);
  // Offers `weights . parts <= bound`, in terms of the columns.
  void offer(std::span<const Wide> weights, Wide bound);

  std::vector<Part> parts;
  Wide total = 0;

 private:
  void add(int column, Wide weight);
  std::vector<LinearSum::Part> collect();

  Separation& separation_;
  std::vector<Wide> dense_;
  std::vector<char> listed_;
  std::vector<int> touched_;
};

}  // namespace brood::cp
