#include "engine/flatzinc/set_ranges.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace brood::flatzinc {
namespace {

int range_of_set(const Model& model, Atom set) {
  return set.is_constant() ? static_cast<int>(set.value) : model.variables[set.variable].domain;
}

// `set` lies within the union of `covers`. True if that gives it a range at last.
bool bound_set(Model& model, Atom set, std::span<const Atom> covers) {
  if (range_of_set(model, set) != unknown_range) return false;
  IntSet ranges;
  for (const Atom cover : covers) {
    const int index = range_of_set(model, cover);
    if (index == unknown_range) return false;
    ranges.insert(ranges.end(), model.sets[index].begin(), model.sets[index].end());
  }
  std::ranges::sort(ranges, {}, &Range::min);
  IntSet merged;
  for (const Range range : ranges) {
    if (merged.empty() || range.min > merged.back().max + 1) {
      merged.push_back(range);
    } else {
      merged.back().max = std::max(merged.back().max, range.max);
    }
  }
  model.variables[set.variable].domain = static_cast<int>(model.sets.size());
  model.sets.push_back(std::move(merged));
  return true;
}

bool bound_a_set(Model& model, const Constraint& constraint) {
  if (constraint.reification != Reification::none) return false;
  const auto at = [&](int position) { return model.scalar(constraint, position); };
  const auto within = [&](int inner, int outer) {
    return bound_set(model, at(inner), model.array(constraint, outer));
  };
  const auto within_both = [&](int inner, int a, int b) {
    return bound_set(model, at(inner), std::array{at(a), at(b)});
  };
  switch (constraint.kind) {
    case Kind::set_equal:
      return within(0, 1) || within(1, 0);
    case Kind::subset:
      return within(0, 1);
    case Kind::superset:
      return within(1, 0);
    case Kind::set_union:
      return within_both(2, 0, 1) || within(0, 2) || within(1, 2);
    case Kind::set_intersection:
      return within(2, 0) || within(2, 1);
    case Kind::set_difference:
      return within(2, 0) || within_both(0, 1, 2);
    case Kind::set_symmetric_difference:
      return within_both(2, 0, 1) || within_both(0, 1, 2) || within_both(1, 0, 2);
    case Kind::set_element:
      return within(2, 1);
    default:
      return false;
  }
}

}  // namespace

void infer_set_ranges(Model& model, LimitGuard& limits) {
  for (bool gained = true; gained;) {
    gained = false;
    // Both ways, so that a chain of definitions takes one round in either order.
    const std::size_t count = model.constraints.size();
    for (std::size_t i = 0; i < 2 * count; ++i) {
      while (bound_a_set(model, model.constraints[i < count ? i : 2 * count - 1 - i])) gained = true;
    }
    limits.check(model.bytes());
  }
}

}  // namespace brood::flatzinc
