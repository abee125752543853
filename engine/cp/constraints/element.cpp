// array[index] = result. An array of constants is a table of two columns. Otherwise each position has a
// conditional equation, and a propagator keeps the result within the entries that can still be chosen.
#include <algorithm>
#include <memory>
#include <utility>

#include "engine/cp/constraints.hpp"

namespace brood::cp {
namespace {

struct Candidate {
  Lit chosen;
  Term entry;
};

// The result is no lower than the lowest entry that can be chosen.
class ElementFloor final : public Propagator {
 public:
  ElementFloor(std::vector<Candidate> candidates, Term result)
      : candidates_(std::move(candidates)), result_(result) {}

  bool propagate(Solver& solver) override {
    const Value now = solver.min(result_);
    const auto allows = [&](const Candidate& each) {
      return solver.min(each.entry) <= now && !solver.is_false(each.chosen);
    };
    if (allows(candidates_[support_])) return true;
    solver.spend(2 * candidates_.size());
    Value lowest = max_value;
    for (std::size_t index = 0; index < candidates_.size() && lowest > now; ++index) {
      const Candidate& candidate = candidates_[index];
      if (solver.is_false(candidate.chosen) || solver.min(candidate.entry) >= lowest) continue;
      lowest = solver.min(candidate.entry);
      support_ = index;
    }
    return solver.set(at_least(result_, lowest), {id()});
  }

  void explain(const Solver& solver, Lit lit, const Reason& /*reason*/, int when,
               std::vector<Lit>& causes) override {
    for (const auto& [chosen, entry] : candidates_) {
      const Lit high = at_least(entry, Wide{lit.bound} + result_.offset);
      const Lit out = ~chosen;
      if (solver.root_min(out.view) >= out.bound) continue;
      causes.push_back(solver.min_before(high.view, when) >= high.bound ? high : out);
    }
  }

 private:
  std::vector<Candidate> candidates_;
  Term result_;
  std::size_t support_ = 0;  // Where the lowest entry was last found.
};

void post_floor(Encoder& encoder, const std::vector<Candidate>& candidates, Term result) {
  std::vector<View> watched;
  for (const auto& [chosen, entry] : candidates)
    watched.insert(watched.end(), {opposite(chosen.view), entry.view});
  encoder.add(std::make_unique<ElementFloor>(candidates, result), Cost::cheap, watched);
}

}  // namespace

void post_element(Encoder& encoder, Term index, Terms array, Term result) {
  encoder.restrict(index, 1, array.size());
  if (encoder.solver().refuted()) return;
  std::vector<Candidate> candidates;
  std::vector<Value> rows;
  Range hull{max_value, -max_value};
  bool constants = true;
  for (const ValueLiteral& choice : encoder.value_literals(index)) {
    const Term entry = array[choice.value - 1];
    candidates.push_back({choice.lit, entry});
    rows.insert(rows.end(), {choice.value, encoder.min(entry)});
    hull = {std::min(hull.min, encoder.min(entry)), std::max(hull.max, encoder.max(entry))};
    constants = constants && encoder.is_fixed(entry);
  }
  if (constants) return post_table(encoder, std::vector{index, result}, rows);

  encoder.restrict(result, hull.min, hull.max);
  for (const auto& [chosen, entry] : candidates) post_equal(encoder, chosen, entry, result);
  if (encoder.is_fixed(result) || candidates.size() == 1) return;
  post_floor(encoder, candidates, result);
  for (Candidate& candidate : candidates) candidate.entry = -candidate.entry;
  post_floor(encoder, candidates, -result);
}

}  // namespace brood::cp
