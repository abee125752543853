// The items of most value within every capacity.
#pragma once

#include <brood/common.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace brood {

// Values, and each dimension's weights, must sum to less than 2^63 - 1.
struct Knapsack {
  enum class Sense { at_most, at_least, exactly };

  std::vector<std::int64_t> capacities;
  std::vector<std::int64_t> values;
  std::vector<std::vector<std::int64_t>> weights;  // A row for each capacity.
  std::vector<std::int64_t> counts = {};           // The copies of each item; empty for one of each.
  std::vector<std::int64_t> groups = {};           // If given, at most one item of each group is taken.

  // Side rules. Weights may be negative too, and then their sizes must keep the limit on sums.
  std::vector<Sense> senses = {};  // For each capacity; empty if every total is at most its capacity.
  bool minimize = false;
  std::vector<std::pair<std::size_t, std::size_t>> requirements = {};  // The first item needs the second.
  std::vector<std::pair<std::size_t, std::size_t>> exclusions = {};    // The two are not both taken.
};

struct Packing {
  Status status = Status::limit;
  std::string message;  // Also if side rules are infeasible: those that conflict.
  std::int64_t value = 0;
  std::optional<std::int64_t> bound;  // After a limit, if one is known: no packing has a better value.
  std::vector<std::size_t> items;     // Ascending.
  std::vector<std::int64_t> counts;   // Beside the items.
};

Packing solve(const Knapsack& knapsack, const Limits& limits = {});
std::vector<Packing> solve(std::span<const Knapsack> knapsacks, const Limits& limits = {});

}  // namespace brood
