// condition -> from + gap <= to. The solver follows its two edges whenever a bound moves; this propagator
// covers the condition becoming true, and explains all three.
#include <array>
#include <memory>

#include "engine/cp/constraints/linear.hpp"

namespace brood::cp {
namespace {

class Difference final : public Propagator {
 public:
  Difference(Lit condition, View from, Value gap, View to)
      : condition_(condition), from_(from), gap_(gap), to_(to) {}

  bool propagate(Solver& solver) override {
    if (solver.is_true(condition_)) {
      return solver.set({to_, solver.min(from_) + gap_}, {id()}) &&
             solver.set({opposite(from_), gap_ - solver.max(to_)}, {id()});
    }
    return solver.min(from_) + gap_ <= solver.max(to_) ||
           solver.set(~condition_, {id(), Solver::edge_condition});
  }

  void explain(const Solver& solver, Lit lit, const Reason& reason, int when,
               std::vector<Lit>& causes) override {
    if (reason.index == Solver::edge_condition) {
      // Any cut between the two bounds will do; one in the middle asks least of either.
      const Value earliest = solver.min_before(from_, when) + gap_;
      const Value latest = -solver.min_before(opposite(to_), when);
      const Value cut = latest + (earliest - latest + 1) / 2;
      causes.insert(causes.end(), {Lit{from_, cut - gap_}, ~Lit{to_, cut}});
    } else {
      causes.insert(causes.end(),
                    {condition_, Lit{lit.view == to_ ? from_ : opposite(to_), lit.bound - gap_}});
    }
  }

  std::optional<View> shift(const Solver& solver, int when, std::vector<Lit>& conditions) const override {
    const Event& event = solver.events()[when];
    if (event.reason.index == Solver::edge_condition) return std::nullopt;
    conditions.push_back(condition_);
    return event.view == to_ ? from_ : opposite(to_);
  }

 private:
  Lit condition_;
  View from_;
  Value gap_;
  View to_;
};

}  // namespace

void post_difference(Encoder& encoder, Lit condition, View from, Value gap, View to) {
  const int id = encoder.add(std::make_unique<Difference>(condition, from, gap, to), Cost::cheap,
                             std::array{condition.view});
  encoder.solver().add_edge(from, {gap, condition, to, id});
  encoder.solver().add_edge(opposite(to), {gap, condition, opposite(from), id});
}

}  // namespace brood::cp
