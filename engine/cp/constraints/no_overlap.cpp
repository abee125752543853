// Rectangles that do not overlap: each pair is apart on one of four sides. Also, the rectangles that a line
// crosses must fit along it, which is a cumulative constraint on either axis.
#include <algorithm>

#include "engine/cp/constraints/linear.hpp"

namespace brood::cp {
namespace {

void post_projection(Encoder& encoder, Terms starts, Terms lengths, Terms across, Terms breadths) {
  Wide low = max_value;
  Wide high = -max_value;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (encoder.min(lengths[i]) < 0 || encoder.min(breadths[i]) < 0) return;
    low = std::min<Wide>(low, encoder.min(across[i]));
    high = std::max(high, Wide{encoder.max(across[i])} + encoder.max(breadths[i]));
  }
  if (starts.size() > 2 && high - low < max_value)
    post_cumulative(encoder, starts, lengths, breadths, constant(static_cast<Value>(high - low)));
}

}  // namespace

void post_no_overlap(Encoder& encoder, Terms x, Terms y, Terms widths, Terms heights, bool strict) {
  std::vector<Lit> sides;
  const auto add_side = [&](Term start, Term length, Term next) {
    if (Wide{encoder.min(start)} + encoder.min(length) > encoder.max(next)) return;
    const Sum overlap{{1, start}, {1, length}, {-1, next}};
    sides.push_back(encoder.new_bool());
    post_sum_at_most(encoder, sides.back(), overlap, 0);
    post_sum_at_least(encoder, ~sides.back(), overlap, 1);
  };
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = i + 1; j < x.size(); ++j) {
      sides.clear();
      add_side(x[i], widths[i], x[j]);
      add_side(x[j], widths[j], x[i]);
      add_side(y[i], heights[i], y[j]);
      add_side(y[j], heights[j], y[i]);
      for (const Term size : {widths[i], widths[j], heights[i], heights[j]}) {
        if (!strict) sides.push_back(encoder.equals(size, 0));
      }
      encoder.clause(sides);
    }
  }
  post_projection(encoder, x, widths, y, heights);
  post_projection(encoder, y, heights, x, widths);
}

}  // namespace brood::cp
