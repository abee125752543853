// What a constraint offers the solver.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "engine/cp/trail.hpp"

namespace brood::cp {

class Solver;

// A propagator runs once at the root, and again after any view that it watches has risen, even by its own
// doing. It may prune as little as it likes, but must fail once its variables are fixed to a non-solution.
// Variables may be repeated. Each belongs to one solver, and so to one thread.
class Propagator {
 public:
  Propagator() = default;
  Propagator(const Propagator&) = delete;
  Propagator& operator=(const Propagator&) = delete;
  virtual ~Propagator() = default;

  // False on a conflict: return at once when `set`, `imply` or `fail` does.
  virtual bool propagate(Solver& solver) = 0;

  // Needed only by those that call `set` with their own id as the source. Appends literals that were true
  // before event `when` and that imply `lit`, which may be weaker than what was set.
  virtual void explain(const Solver& /*solver*/, Lit /*lit*/, const Reason& /*reason*/, int /*when*/,
                       std::vector<Lit>& /*causes*/) {
    throw std::logic_error("a propagator gave no explanation");
  }

  // If event `when` only passed on another view's bound plus a constant, returns that view, and appends true
  // literals under which it always does. It lets the solver refute a cycle of such steps without going round.
  virtual std::optional<View> shift(const Solver& /*solver*/, int /*when*/,
                                    std::vector<Lit>& /*conditions*/) const {
    return std::nullopt;
  }

  int id() const { return id_; }

 private:
  friend class Solver;
  int id_ = -1;
};

// Costly propagators wait until the cheap ones have nothing more to say.
enum class Cost { cheap, costly };

}  // namespace brood::cp
