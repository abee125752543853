// Counting values, as sums of their literals: a sum keeps its slack incrementally and explains lazily, which
// is all that a counting propagator would do.
#include <algorithm>

#include "engine/cp/constraints.hpp"

namespace brood::cp {

void post_count(Encoder& encoder, Terms terms, Term value, Term count) {
  encoder.restrict(count, 0, terms.size());
  Sum sum{{-1, count}};
  for (const Term term : terms) {
    const Lit same = encoder.is_fixed(value) ? encoder.equals(term, encoder.min(value)) : encoder.new_bool();
    if (!encoder.is_fixed(value)) {
      post_equal(encoder, same, term, value);
      post_not_equal(encoder, ~same, term, value);
    }
    sum.push_back({1, encoder.as_int(same)});
  }
  post_sum_equal(encoder, always, sum, 0);
}

void post_cardinality(Encoder& encoder, Terms terms, std::span<const Value> values, Terms counts) {
  Sum total;
  for (std::size_t i = 0; i < values.size(); ++i) {
    post_count(encoder, terms, constant(values[i]), counts[i]);
    total.push_back({1, counts[i]});
  }
  // MiniZinc's definition bounds the total even if a value is listed twice.
  post_sum_at_most(encoder, always, total, terms.size());

  // A term that can only take listed values is counted at least once.
  const std::vector<Range> listed = to_ranges({values.begin(), values.end()});
  const auto is_listed = [&](Range range) {
    const auto around = std::ranges::lower_bound(listed, range.max, {}, &Range::max);
    return around != listed.end() && around->min <= range.min;
  };
  const auto counted = std::ranges::count_if(
      terms, [&](Term term) { return std::ranges::all_of(encoder.domain(term), is_listed); });
  post_sum_at_least(encoder, always, total, counted);
}

}  // namespace brood::cp
