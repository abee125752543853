#include "engine/model/checker.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace brood::model {
namespace {

using Numbers = std::vector<Int128>;

bool is_within(const IntSet& inner, const IntSet& outer) {
  return std::ranges::all_of(inner, [&](Range part) {
    const auto range = std::ranges::partition_point(outer, [&](Range each) { return each.max < part.max; });
    return range != outer.end() && range->min <= part.min;
  });
}

Numbers elements_of(const IntSet& set) {
  Numbers elements;
  for (const Range range : set) {
    for (Int128 value = range.min; value <= range.max; ++value) elements.push_back(value);
  }
  return elements;
}

bool is_power(Int128 base, Int128 exponent, Int128 power) {
  if (base == 0) return exponent >= 0 && power == (exponent == 0 ? 1 : 0);
  if (base == 1 || base == -1) return power == (exponent % 2 == 0 ? 1 : base);
  if (exponent < 0) return power == 0;
  for (; exponent > 0 && power != 0 && power % base == 0; --exponent) power /= base;
  return exponent == 0 && power == 1;
}

class Judge {
 public:
  Judge(const Model& model, const Constraint& constraint, const Assignment& assignment)
      : model_(model), constraint_(constraint), assignment_(assignment) {}

  bool relation_holds() const {
    switch (constraint_.kind) {
        // clang-format off
      case Kind::equal: return number(0) == number(1);
      case Kind::not_equal: return number(0) != number(1);
      case Kind::at_most: return number(0) <= number(1);
      case Kind::less: return number(0) < number(1);
      case Kind::sum_equal: return weighted_sum() == number(2);
      case Kind::sum_not_equal: return weighted_sum() != number(2);
      case Kind::sum_at_most: return weighted_sum() <= number(2);
      case Kind::all: return count(0, 0) == 0;
      case Kind::any: return count(0, 1) > 0;
      case Kind::odd: return count(0, 1) % 2 == 1;
      case Kind::clause: return count(0, 1) + count(1, 0) > 0;
      case Kind::plus: return number(0) + number(1) == number(2);
      case Kind::times: return number(0) * number(1) == number(2);
      case Kind::quotient: return number(1) != 0 && number(0) / number(1) == number(2);
      case Kind::remainder: return number(1) != 0 && number(0) % number(1) == number(2);
      case Kind::power: return is_power(number(0), number(1), number(2));
      case Kind::absolute: return std::max(number(0), -number(0)) == number(1);
      case Kind::minimum: return std::min(number(0), number(1)) == number(2);
      case Kind::maximum: return std::max(number(0), number(1)) == number(2);
      case Kind::array_minimum: return !array(1).empty() && std::ranges::min(numbers(1)) == number(0);
      case Kind::array_maximum: return !array(1).empty() && std::ranges::max(numbers(1)) == number(0);
      case Kind::element: return is_entry(1, number(0) - 1, number(2));
      case Kind::member: return contains(set(1), number(0));
      case Kind::set_equal: return set(0) == set(1);
      case Kind::set_not_equal: return set(0) != set(1);
      case Kind::subset: return is_within(set(0), set(1));
      case Kind::superset: return is_within(set(1), set(0));
      case Kind::set_at_most: return elements_of(set(0)) <= elements_of(set(1));
      case Kind::set_less: return elements_of(set(0)) < elements_of(set(1));
      case Kind::cardinality: return Int128{elements_of(set(0)).size()} == number(1);
      case Kind::set_union: return is_result([](bool a, bool b) { return a || b; });
      case Kind::set_intersection: return is_result([](bool a, bool b) { return a && b; });
      case Kind::set_difference: return is_result([](bool a, bool b) { return a && !b; });
      case Kind::set_symmetric_difference: return is_result([](bool a, bool b) { return a != b; });
      case Kind::set_element: return is_set_entry();
      case Kind::all_different: return all_differ(numbers(0));
      case Kind::table: return is_row();
      case Kind::regular: return is_accepted();
      case Kind::cumulative: return fits_capacity();
      case Kind::disjunctive: return runs_one_at_a_time();
      case Kind::circuit: return is_circuit();
      case Kind::inverse: return is_inverse(0, 2) && is_inverse(2, 0);
      case Kind::count: return count(0, number(1)) == number(2);
      case Kind::global_cardinality: return has_counts();
      case Kind::diffn: return rectangles_are_apart();
      case Kind::bin_packing: return has_loads();
      case Kind::knapsack: return is_packed();
      case Kind::lexicographic: return number(2) != 0 ? numbers(0) < numbers(1) : numbers(0) <= numbers(1);
        // clang-format on
    }
    return false;
  }

 private:
  std::span<const Atom> array(int position) const { return model_.array(constraint_, position); }
  Int128 number(int position, std::size_t index = 0) const {
    return assignment_.value(array(position)[index]);
  }
  const IntSet& set(int position, std::size_t index = 0) const {
    return assignment_.set(model_, array(position)[index]);
  }

  Numbers numbers(int position) const {
    Numbers all(array(position).size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = number(position, i);
    return all;
  }

  Int128 count(int position, Int128 value) const {
    return std::ranges::count_if(array(position),
                                 [&](Atom atom) { return assignment_.value(atom) == value; });
  }

  // The solver refuses a sum that could overflow this.
  Int128 weighted_sum(int weights = 0, int terms = 1) const {
    Int128 sum = 0;
    for (std::size_t i = 0; i < array(weights).size(); ++i) sum += number(weights, i) * number(terms, i);
    return sum;
  }

  bool is_index(int position, Int128 index) const {
    return index >= 0 && index < Int128{array(position).size()};
  }
  bool is_entry(int position, Int128 index, Int128 value) const {
    return is_index(position, index) && number(position, static_cast<std::size_t>(index)) == value;
  }
  bool is_set_entry() const {
    return is_index(1, number(0) - 1) && set(1, static_cast<std::size_t>(number(0) - 1)) == set(2);
  }

  template <class Keeps>
  bool is_result(const Keeps& keeps) const {
    for (const int position : {0, 1, 2}) {
      for (const Int128 value : elements_of(set(position))) {
        if (keeps(contains(set(0), value), contains(set(1), value)) != contains(set(2), value)) return false;
      }
    }
    return true;
  }

  static bool all_differ(Numbers values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) == values.end();
  }

  bool is_row() const {
    const Numbers tuple = numbers(0);
    for (std::size_t start = 0; start < array(1).size(); start += tuple.size()) {
      if (std::ranges::equal(tuple, array(1).subspan(start, tuple.size()), {}, {},
                             [](Atom atom) { return Int128{atom.value}; }))
        return true;
    }
    return false;
  }

  bool is_accepted() const {
    Int128 state = number(4);
    for (const Int128 symbol : numbers(0)) {
      if (symbol < 1 || symbol > number(2)) return false;
      state = number(3, static_cast<std::size_t>((state - 1) * number(2) + symbol - 1));
      if (state == 0) return false;
    }
    return contains(set(5), state);
  }

  bool fits_capacity() const {
    std::map<Int128, Int128> changes;
    for (std::size_t i = 0; i < array(0).size(); ++i) {
      if (number(1, i) < 0 || number(2, i) < 0) return false;
      changes[number(0, i)] += number(2, i);
      changes[number(0, i) + number(1, i)] -= number(2, i);
    }
    Int128 load = 0;
    return std::ranges::all_of(changes,
                               [&](const auto& change) { return (load += change.second) <= number(3); });
  }

  template <class Test>
  bool all_pairs(const Test& test) const {
    for (std::size_t i = 0; i < array(0).size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!test(i, j)) return false;
      }
    }
    return true;
  }

  // On the axis whose starts and lengths are these arguments.
  bool are_apart(int starts, int lengths, bool strict, std::size_t i, std::size_t j) const {
    return number(starts, i) + number(lengths, i) <= number(starts, j) ||
           number(starts, j) + number(lengths, j) <= number(starts, i) ||
           (!strict && (number(lengths, i) == 0 || number(lengths, j) == 0));
  }

  bool runs_one_at_a_time() const {
    return std::ranges::all_of(numbers(1), [](Int128 duration) { return duration >= 0; }) &&
           all_pairs([&](std::size_t i, std::size_t j) { return are_apart(0, 1, number(2) != 0, i, j); });
  }

  bool rectangles_are_apart() const {
    const bool strict = number(4) != 0;
    return all_pairs([&](std::size_t i, std::size_t j) {
      return are_apart(0, 2, strict, i, j) || are_apart(1, 3, strict, i, j);
    });
  }

  bool is_circuit() const {
    Numbers next = numbers(0);
    std::size_t visited = 0;
    std::size_t start = 0;
    for (std::size_t node = 0; node < next.size(); ++node) {
      next[node] -= number(1);
      if (!is_index(0, next[node])) return false;
      if (next[node] == Int128{node}) continue;
      ++visited;
      start = node;
    }
    if (!all_differ(next) || (number(2) == 0 && visited < next.size())) return false;
    if (visited == 0) return true;
    std::size_t length = 1;
    for (auto node = static_cast<std::size_t>(next[start]); node != start;
         node = static_cast<std::size_t>(next[node]))
      ++length;
    return length == visited;
  }

  // Each array is followed by its first index.
  bool is_inverse(int from, int back) const {
    for (std::size_t i = 0; i < array(from).size(); ++i) {
      if (!is_entry(back, number(from, i) - number(back + 1), number(from + 1) + i)) return false;
    }
    return true;
  }

  bool has_loads() const {
    Numbers loads(array(0).size());
    for (std::size_t item = 0; item < array(1).size(); ++item) {
      const Int128 bin = number(1, item) - number(3);
      if (!is_index(0, bin)) return false;
      loads[static_cast<std::size_t>(bin)] += number(2, item);
    }
    return loads == numbers(0);
  }

  bool is_packed() const {
    return std::ranges::all_of(numbers(2), [](Int128 count) { return count >= 0; }) && number(3) >= 0 &&
           number(4) >= 0 && weighted_sum(0, 2) == number(3) && weighted_sum(1, 2) == number(4);
  }

  bool has_counts() const {
    Int128 total = 0;
    for (std::size_t i = 0; i < array(1).size(); ++i) {
      if (count(0, number(1, i)) != number(2, i)) return false;
      total += number(2, i);
    }
    return total <= Int128{array(0).size()};
  }

  const Model& model_;
  const Constraint& constraint_;
  const Assignment& assignment_;
};

}  // namespace

bool holds(const Model& model, const Constraint& constraint, const Assignment& assignment) {
  const bool enforced = assignment.value(constraint.enforcement) != 0;
  if (!enforced && constraint.reification == Reification::half) return true;
  return Judge(model, constraint, assignment).relation_holds() == enforced;
}

std::optional<int> find_violation(const Model& model, const Assignment& assignment) {
  for (std::size_t index = 0; index < model.variables.size(); ++index) {
    const Variable& variable = model.variables[index];
    const IntSet& domain = model.sets[variable.domain];
    const Value value = assignment.values[index];
    if (variable.type == Type::set ? !is_within(assignment.sets[value], domain) : !contains(domain, value))
      return variable.line;
  }
  for (const Constraint& constraint : model.constraints) {
    if (!holds(model, constraint, assignment)) return constraint.line;
  }
  return std::nullopt;
}

void expect_solution(const Model& model, const Assignment& assignment) {
  if (const std::optional<int> line = find_violation(model, assignment))
    throw Error(*line, "a fault in brood: it found a solution that breaks this line, and has withheld it");
}

}  // namespace brood::model
