// Solves a 0-1 knapsack exactly. No method is best on all, and none can tell beforehand, so they take turns
// with growing budgets. Each better solution fixes more bundles for all that follow.
//
// Budgets count work, never time or free memory, so the same solution is found on every run.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/knapsack/fixing.hpp"
#include "engine/knapsack/multiple_choice.hpp"
#include "engine/knapsack/sweep.hpp"

namespace brood::knapsack {

class ZeroOneSolver {
 public:
  // Of its arrays, but for states and tables, which reserve their own.
  static constexpr std::size_t bytes_for_each_bundle = 280;

  // For tests: a first budget of 1 brings every method to bear on a small problem.
  static constexpr std::uint64_t usual_first_budget = 4000;

  static constexpr int all_rounds = 1000;

  // Throws Stopped, which `solve` does not.
  ZeroOneSolver(std::vector<Bundle> bundles, std::int64_t capacity, Meter& meter,
                std::uint64_t first_budget = usual_first_budget);

  // Call once. The selection's items are the ids of bundles, in no order; its weight is not set. It ends as
  // Status::limit after so many rounds. Round 0 is a short search with the plainest bound.
  Selection solve(int most_rounds = all_rounds, int first_round = 0);

 private:
  bool settled() const { return best_.value >= best_.bound; }
  Wanted wanted() const;
  void offer(std::span<const Bundle> open, const std::vector<std::uint32_t>& places);
  void lower_bound_to(std::int64_t open_value);
  void apply(const std::vector<Fixing>& fixings);
  void fill_greedily();
  void tighten();
  void impose_multiplier();
  void strengthen(int round);
  void bound_by_bonuses();
  void forget_proofs();
  void advance(Sweep& sweep, std::span<const Bundle> bundles, const Plan& plan, bool trusted);
  void search_for_better(int& fruitless, std::uint64_t budget, void (ZeroOneSolver::*search)(std::uint64_t));
  void follow_guide(std::uint64_t budget);
  void search_thinly(std::uint64_t budget);
  void prove(const Plan& plan);
  bool all_tie() const;
  double dense_work() const;
  void solve_densely();
  void play_round(int round, std::uint64_t budget);

  Meter& meter_;
  std::uint64_t first_budget_;
  Selection best_;

  // If there is a better solution than best_, then a best one is the taken bundles and some open ones.
  std::vector<Bundle> open_;
  std::vector<std::uint32_t> taken_;
  std::int64_t taken_value_ = 0;
  std::int64_t capacity_;                          // For the open bundles.
  std::int64_t weight_step_ = 1, value_step_ = 1;  // Their greatest common divisors.
  Relaxation relaxation_;
  bool sorted_ = false;  // By adjusted value.

  std::optional<CardinalityMultiplier> guide_;  // It holds for the likelier solutions only.
  std::array<std::optional<Sweep>, 2> proofs_;  // For each order.
  std::int64_t strengthened_at_ = 0;            // The best value then.
  int fruitless_guides_ = 0, fruitless_thinnings_ = 0;
  bool nearest_lags_ = false, owes_dominance_ = false;
};

}  // namespace brood::knapsack
