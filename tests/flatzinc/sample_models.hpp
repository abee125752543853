// Generated FlatZinc of the usual kinds, the same text on every run, for fingerprints and benchmarks.
#pragma once

#include <numeric>
#include <string>
#include <vector>

#include "engine/core/random.hpp"

namespace brood::testing {

// The texts of element(0) to element(count - 1), as a FlatZinc array.
template <class Element>
std::string array_of(int count, const Element& element) {
  Text text;
  for (int i = 0; i < count; ++i) text << (i == 0 ? "" : ",") << element(i);
  return concat('[', text.view(), ']');
}

inline std::string names_of(char letter, int count) {
  return array_of(count, [&](int i) { return concat(letter, i); });
}

inline std::string numbers_between(Random& random, int count, int least, int most) {
  return array_of(count, [&](int) { return random.between(least, most); });
}

inline void declare_each(Text& text, std::string_view type, char letter, int count) {
  for (int i = 0; i < count; ++i) text << "var " << type << ": " << letter << i << " :: output_var;\n";
}

// Declares `total` as the sum of the variables with these weights.
inline void declare_total(Text& text, const std::string& weights, char letter, int count) {
  const auto extended = [](std::string array, std::string_view last) {
    return array.insert(array.size() - 1, last);
  };
  text << "var int: total :: output_var;\nconstraint int_lin_eq(" << extended(weights, ",-1") << ','
       << extended(names_of(letter, count), ",total") << ",0);\n";
}

inline std::string queens_flatzinc(int size) {
  Text text;
  declare_each(text, concat("1..", size), 'q', size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < i; ++j) {
      for (const int gap : {0, i - j, j - i})
        text << "constraint int_lin_ne([1,-1],[q" << i << ",q" << j << "]," << gap << ");\n";
    }
  }
  return concat(text.view(), "solve satisfy;\n");
}

inline std::string jobshop_flatzinc(int size) {
  Random random(1);
  Text text;
  std::vector<Text> starts(size);
  std::vector<Text> durations(size);
  std::vector<int> machines(size);
  std::iota(machines.begin(), machines.end(), 0);
  for (int task = 0; task < size * size; ++task) text << "var 0..100000: s" << task << ";\n";
  text << "var 0..100000: end :: output_var;\n";
  for (int task = 0; task < size * size; ++task) {
    if (task % size == 0) random.shuffle(machines);
    const int duration = random.between(1, 99);
    const std::string next = task % size == size - 1 ? "end" : concat('s', task + 1);
    text << "constraint int_lin_le([1,-1],[s" << task << ',' << next << "]," << -duration << ");\n";
    starts[machines[task % size]] << 's' << task << ',';
    durations[machines[task % size]] << duration << ',';
  }
  for (int machine = 0; machine < size; ++machine)
    text << "constraint brood_disjunctive([" << starts[machine].view() << "],[" << durations[machine].view()
         << "],true);\n";
  return concat(text.view(), "solve minimize end;\n");
}

// Tasks with precedences, on two resources.
inline std::string project_flatzinc(int size) {
  Random random(2);
  Text text;
  declare_each(text, "0..500", 's', size);
  text << "var 0..500: end :: output_var;\n";
  std::vector<int> lengths(size);
  for (int task = 0; task < size; ++task) {
    lengths[task] = random.between(1, 9);
    const int later = task + random.between(1, 12);
    text << "constraint int_lin_le([1,-1],[s" << task << ',' << (later < size ? concat('s', later) : "end")
         << "]," << -lengths[task] << ");\n";
  }
  for (int resource = 0; resource < 2; ++resource) {
    text << "constraint fzn_cumulative(" << names_of('s', size) << ','
         << array_of(size, [&](int task) { return lengths[task]; }) << ','
         << numbers_between(random, size, 0, 6) << ",10);\n";
  }
  return concat(text.view(), "solve :: int_search(", names_of('s', size),
                ",smallest,indomain_min,complete) minimize end;\n");
}

// The cheapest successors that form one circuit, or else that only differ.
inline std::string permutation_flatzinc(int size, bool circuit) {
  Random random(3);
  Text text;
  declare_each(text, concat("1..", size), 'x', size);
  declare_each(text, "1..99", 'c', size);
  for (int i = 0; i < size; ++i) {
    text << "constraint array_int_element(x" << i << ',' << numbers_between(random, size, 1, 99) << ",c" << i
         << ");\n";
  }
  text << "constraint " << (circuit ? "brood_circuit(" : "fzn_all_different_int(") << names_of('x', size)
       << (circuit ? ",1,false);\n" : ");\n");
  declare_total(text, numbers_between(random, size, 1, 1), 'c', size);
  return concat(text.view(), "solve minimize total;\n");
}
inline std::string tour_flatzinc(int size) { return permutation_flatzinc(size, true); }
inline std::string assignment_flatzinc(int size) { return permutation_flatzinc(size, false); }

// A knapsack of three dimensions.
inline std::string knapsack_flatzinc(int size) {
  Random random(4);
  Text text;
  declare_each(text, "0..1", 'x', size);
  for (int dimension = 0; dimension < 3; ++dimension) {
    text << "constraint int_lin_le(" << numbers_between(random, size, 1, 99) << ',' << names_of('x', size)
         << ',' << 20 * size << ");\n";
  }
  declare_total(text, numbers_between(random, size, 40, 99), 'x', size);
  return concat(text.view(), "solve maximize total;\n");
}

// Triples of seven points, of which any two share one point.
inline std::string triples_flatzinc(int size) {
  Text text;
  declare_each(text, "set of 1..7", 's', size);
  for (int i = 0; i < size; ++i) {
    text << "constraint set_card(s" << i << ",3);\n";
    if (i > 0) text << "constraint set_lt(s" << i - 1 << ",s" << i << ");\n";
    for (int j = 0; j < i; ++j) {
      const std::string both = concat('b', i, '_', j);
      text << "var set of 1..7: " << both << ";\nconstraint set_intersect(s" << i << ",s" << j << ',' << both
           << ");\nconstraint set_card(" << both << ",1);\n";
    }
  }
  return concat(text.view(), "solve satisfy;\n");
}

}  // namespace brood::testing
