// Solves a problem, and solves it again as it changes. The C++ library and the Python package are fronts on
// it.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/limits.hpp"
#include "engine/modelling/problem.hpp"

namespace brood::modelling {

struct Result {
  // `solved` is for a problem without an objective: it has a solution, or all have been enumerated.
  Status status = Status::limit;
  std::string message;
  std::optional<std::vector<Value>> values;
  long double objective = 0;
  std::optional<long double> bound;
  std::vector<int> conflict;   // If infeasible: assumptions that cannot all hold.
  std::uint64_t booleans = 0;  // In the solver's model, before presolve.
  std::uint64_t branches = 0;
  std::uint64_t conflicts = 0;
  std::uint64_t propagations = 0;
};

struct Options {
  std::optional<Duration> time = {};
  std::optional<std::size_t> memory = {};
  const std::atomic<bool>* cancelled = nullptr;
  std::uint64_t seed = 0;
  bool enumerate = false;
  bool fixed_search = false;  // Follow the strategies, and on one thread nothing else.
  bool first_solution = false;
  bool fix_hints = false;
  // The search stops, as at a limit, once the bound is this near to the best objective.
  double relative_gap = 0;
  double absolute_gap = 0;
  // These are called one at a time, from any thread. The first returns whether to go on.
  std::function<bool(const Result&)> on_solution = nullptr;
  std::function<void(long double)> on_bound = nullptr;
};

// Parts of a problem that cannot all hold, in the problem's own order.
struct Conflict {
  std::vector<int> parts;
  bool minimal = true;  // Otherwise a limit was reached, and some may not be needed.
};

// The message of a problem that is not valid; empty if it is.
std::string validate(const Problem& problem);

class Solver {
 public:
  Solver();
  ~Solver();

  // Starts the time limit, and takes in the problem, which the calls below do not read.
  void load(const Problem& problem, const Options& options);
  Result solve(const Options& options);

  // These follow a `solve` that found the problem infeasible, and start the time limit anew. The first gives
  // literals. The second gives statements that conflict under the assumptions.
  Conflict minimal_assumptions(const Options& options);
  Conflict minimal_statements(const Options& options);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brood::modelling
