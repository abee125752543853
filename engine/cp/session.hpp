// Solves one model many times, under changing assumptions and objectives, while it gains variables and
// constraints.
//
// The portfolio cannot keep its clauses, as it presolves the model and learns under a bound on the objective.
// So a session has one further solver, which lives from call to call. Assumptions and objective bounds are
// only decisions to it, so that whatever it learns follows from the constraints alone, and stays true as they
// grow. It gets a budget of work in each call. If that is not enough, the portfolio takes over, and the
// solver is then told the portfolio's solution and what it proved.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/cp/solve_model.hpp"

namespace brood::cp {

// Each says that an atom has a value.
using Assumptions = std::span<const model::Hint>;

// A copy of the model, with a constraint on line 0 for each assumption.
model::Model with_assumptions(const model::Model& model, Assumptions assumptions);

class Session {
 public:
  Session();
  ~Session();

  // As `cp::solve`. The model has no set variables, and begins with the variables and constraints of the last
  // call's. The memory budget must be the same in each call, and outlive the session. After an exception the
  // session is of no further use.
  Verdict solve(const model::Model& model, Assumptions assumptions, const Settings& settings,
                const Listener& listener);

  // After a complete search that found no solution: the places of assumptions that cannot all hold,
  // ascending.
  const std::vector<int>& core() const { return core_; }

 private:
  struct Increment;
  class Incremental;

  // What the portfolio has proved: under these assumptions there is no solution, or none past the bound.
  struct Lemma {
    std::vector<model::Hint> assumptions;
    model::Objective objective;
    std::optional<Value> bound;
  };

  bool resume(const model::Model& model, Assumptions assumptions, const Settings& settings,
              const Listener& listener, Verdict& verdict);

  std::unique_ptr<Incremental> incremental_;
  std::vector<int> core_;
  std::optional<Lemma> lemma_;              // Not yet told to the incremental solver,
  std::optional<model::Assignment> found_;  // and nor is this, the portfolio's last solution.
  bool resumes_ = false;      // A call without assumptions starts in the incremental solver too.
  std::uint64_t credit_ = 0;  // Work that the incremental solver may do beyond its usual budget.
  int misses_ = 0;            // The calls in a row that it has not finished.
};

}  // namespace brood::cp
