// Chooses which of a model's decisions a large neighbourhood search frees. Each shape has a size of its own,
// which grows while its neighbourhoods are searched to the end, and shapes that gain are chosen more often.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/model/model.hpp"

namespace brood::cp {

// Which variables stand in which constraints.
class ConstraintGraph {
 public:
  explicit ConstraintGraph(const model::Model& model);

  // Those of the search annotations, or else the modeller's own that no constraint computes from others.
  std::vector<int> decisions;
  std::vector<char> is_decision;
  std::vector<model::Addend> costs;  // The objective's terms.

  std::span<const int> variables_in(int constraint) const {
    return run(variables_, variable_starts_, constraint);
  }
  std::span<const int> constraints_on(int variable) const {
    return run(constraints_, constraint_starts_, variable);
  }
  int constraint_count() const { return static_cast<int>(variable_starts_.size()) - 1; }
  std::size_t size() const { return variables_.size() + is_decision.size(); }

 private:
  static std::span<const int> run(const std::vector<int>& all, const std::vector<int>& starts, int index) {
    return {all.data() + starts[index], all.data() + starts[index + 1]};
  }
  void find_decisions(const model::Model& model);

  std::vector<int> variables_;
  std::vector<int> variable_starts_{0};
  std::vector<int> constraints_;
  std::vector<int> constraint_starts_;
};

class Neighbourhoods {
 public:
  enum Shape {
    scattered,
    adjacent,     // A few runs of neighbours in the model's order.
    similar,      // Values close together, which in a schedule is a window of time.
    connected,    // Outwards in the constraint graph, often from a term that costs something.
    constrained,  // All that some constraints depend on.
    relaxed,      // Where the relaxation differs from the solution. The caller chooses these.
    ordered,  // The tasks that are not freed keep their order, and not their times. The caller sees to that.
    shape_count
  };

  Neighbourhoods(const model::Model& model, const ConstraintGraph& graph, Random& random)
      : model_(model), graph_(graph), random_(random) {}

  enum class Ending {
    stopped,
    exhausted,
    trivial,  // Exhausted in less time than it took to set up.
  };

  Shape next_shape(bool can_relax, bool can_order);
  double freed_share(Shape shape) const { return records_[shape].freed; }
  // The decisions to keep, in random order.
  std::vector<int> kept(Shape shape, double freed, const model::Assignment& solution);
  void record(Shape shape, Ending ending, bool gained, std::uint64_t work);

  // Since the last call.
  std::uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  struct Record {
    double freed = 0.15;
    double charged = 0;
    double gain_rate = 0.2;
    double tries = 0;
  };

  bool reach(int variable);
  int pick_start(const model::Assignment& solution);
  void spread(const model::Assignment& solution);
  void free_inputs(int constraint, int depth);

  const model::Model& model_;
  const ConstraintGraph& graph_;
  Random& random_;
  std::array<Record, shape_count> records_;
  std::vector<char> reached_;  // By variable.
  std::vector<char> visited_;  // By constraint.
  std::ptrdiff_t wanted_ = 0;  // The decisions that are still to be freed.
  std::uint64_t work_ = 0;
};

}  // namespace brood::cp
