#include "engine/model/values.hpp"

namespace brood::model {

IntSet to_ranges(std::vector<Value> values) {
  std::ranges::sort(values);
  IntSet ranges;
  for (const Value value : values) {
    if (ranges.empty() || distance(ranges.back().max, value) > 1) ranges.push_back({value, value});
    ranges.back().max = value;
  }
  return ranges;
}

IntSet intersection(const IntSet& a, const IntSet& b) {
  IntSet both;
  auto first = b.begin();
  for (const Range own : a) {
    while (first != b.end() && first->max < own.min) ++first;
    for (auto other = first; other != b.end() && other->min <= own.max; ++other)
      both.push_back({std::max(own.min, other->min), std::min(own.max, other->max)});
  }
  return both;
}

}  // namespace brood::model
