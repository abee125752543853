#include "engine/cp/neighbourhoods.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/model/linear.hpp"

namespace brood::cp {

ConstraintGraph::ConstraintGraph(const model::Model& model)
    : is_decision(model.variables.size()),
      costs(model::expand_objective(model).terms),
      constraint_starts_(model.variables.size() + 2) {
  for (const model::Constraint& constraint : model.constraints) {
    model.for_each_variable(constraint, [&](model::Atom atom) {
      variables_.push_back(atom.variable);
      ++constraint_starts_[atom.variable + 2];
    });
    variable_starts_.push_back(static_cast<int>(variables_.size()));
  }
  std::partial_sum(constraint_starts_.begin(), constraint_starts_.end(), constraint_starts_.begin());
  constraints_.resize(variables_.size());
  for (int constraint = 0; constraint < constraint_count(); ++constraint) {
    for (const int variable : variables_in(constraint))
      constraints_[constraint_starts_[variable + 1]++] = constraint;
  }
  find_decisions(model);
}

void ConstraintGraph::find_decisions(const model::Model& model) {
  std::vector<char> passed(model.variables.size());
  if (model.objective.terms.size() == 1 && !model.objective.terms[0].atom.is_constant())
    passed[model.objective.terms[0].atom.variable] = 1;
  const auto add = [&](int variable) {
    const model::IntSet& domain = model.domain(variable);
    const bool fixed = model.variables[variable].type != model::Type::set &&
                       (domain.empty() || domain.front().min == domain.back().max);
    if (std::exchange(passed[variable], 1) != 0 || fixed) return;
    decisions.push_back(variable);
    is_decision[variable] = 1;
  };
  std::vector<char> computed(model.variables.size());
  std::ranges::transform(model::find_definitions(model), computed.begin(),
                         [](int definition) { return definition >= 0 ? 1 : 0; });
  for (const model::Constraint& constraint : model.constraints) {
    const model::Atom result = model::result_of(model, constraint);
    if (!result.is_constant()) computed[result.variable] = 1;
  }
  // Later searches often only list what follows from the first.
  for (const model::Search& search : model.searches) {
    const bool is_first = decisions.empty();
    for (const model::Atom atom : model[search.atoms]) {
      if (!atom.is_constant() && (is_first || computed[atom.variable] == 0)) add(atom.variable);
    }
  }
  if (!decisions.empty()) return;
  for (int variable = 0; variable < model.variable_count(); ++variable) {
    if (!model.variables[variable].introduced && computed[variable] == 0) add(variable);
  }
  for (int variable = decisions.empty() ? 0 : model.variable_count(); variable < model.variable_count();
       ++variable)
    add(variable);
}

Neighbourhoods::Shape Neighbourhoods::next_shape(bool can_relax, bool can_order) {
  const auto is_usable = [&](int shape) {
    return (shape != relaxed || can_relax) && (shape != ordered || can_order);
  };
  int next = scattered;
  for (int shape = 0; shape < shape_count; ++shape) {
    if (is_usable(shape) && records_[shape].charged <= records_[next].charged) next = shape;
  }
  for (Record& record : records_) record.charged = std::max(record.charged, records_[next].charged);
  return static_cast<Shape>(next);
}

void Neighbourhoods::record(Shape shape, Ending ending, bool gained, std::uint64_t work) {
  const bool exhausted = ending != Ending::stopped;
  Record& record = records_[shape];
  record.gain_rate += ((gained ? 1 : 0) - record.gain_rate) / 8;
  record.charged += static_cast<double>(work) / (0.05 + record.gain_rate);
  if (gained && !exhausted) return;
  // The odds move in ever smaller steps, so that sizes near 0 and near 1 are both reached soon.
  const double factor = 1.08 + (ending == Ending::trivial ? 1.6 : 0.7) / std::sqrt(++record.tries);
  const double odds = record.freed / (1 - record.freed) * (exhausted ? factor : 1 / factor);
  record.freed = std::clamp(odds / (1 + odds), 0.001, 0.97);
  // A shape that has not been tried starts from what this one has learnt.
  for (Record& other : records_) {
    if (other.tries == 0) other.freed = std::sqrt(other.freed * record.freed);
  }
}

bool Neighbourhoods::reach(int variable) {
  ++work_;
  if (std::exchange(reached_[variable], 1) != 0) return false;
  wanted_ -= graph_.is_decision[variable];
  return true;
}

int Neighbourhoods::pick_start(const model::Assignment& solution) {
  constexpr int most_tries = 30;
  for (int tries = graph_.costs.size() > 1 && random_.below(3) > 0 ? 0 : most_tries; tries < most_tries;
       ++tries) {
    const auto [weight, atom] = random_.pick(graph_.costs);
    const model::IntSet& domain = model_.domain(atom.variable);
    if (solution.value(atom) != (weight > 0 ? domain.front().min : domain.back().max)) return atom.variable;
  }
  return random_.pick(graph_.decisions);
}

// Long constraints tie everything together, so only a sample of their variables is followed.
void Neighbourhoods::spread(const model::Assignment& solution) {
  const std::size_t sample = 3 + random_.below(30);
  std::vector<int> frontier{pick_start(solution)};
  reach(frontier[0]);
  for (std::size_t next = 0; next < frontier.size() && wanted_ > 0; ++next) {
    std::swap(frontier[next],
              frontier[next + random_.below(std::min<std::size_t>(frontier.size() - next, 8))]);
    for (const int constraint : graph_.constraints_on(frontier[next])) {
      if (wanted_ <= 0 || std::exchange(visited_[constraint], 1) != 0) continue;
      const std::span<const int> variables = graph_.variables_in(constraint);
      for (std::size_t i = 0; i < std::min(variables.size(), sample); ++i) {
        const int variable = variables.size() > sample ? random_.pick(variables) : variables[i];
        if (reach(variable)) frontier.push_back(variable);
      }
    }
  }
}

// A variable that is no decision mostly comes from the shortest constraint that it is in.
void Neighbourhoods::free_inputs(int constraint, int depth) {
  visited_[constraint] = 1;
  const std::span<const int> variables = graph_.variables_in(constraint);
  const std::size_t first = random_.below(variables.size());
  for (std::size_t i = 0; i < variables.size() && wanted_ > 0; ++i) {
    const int variable = variables[(first + i) % variables.size()];
    if (!reach(variable) || graph_.is_decision[variable] != 0 || depth == 0) continue;
    int source = -1;
    const auto rank = [&](int other) {
      const bool defines = model::result_of(model_, model_.constraints[other]).variable == variable;
      return defines ? 0 : graph_.variables_in(other).size();
    };
    for (const int other : graph_.constraints_on(variable)) {
      if (visited_[other] == 0 && (source < 0 || rank(other) < rank(source))) source = other;
    }
    work_ += 4 * graph_.constraints_on(variable).size();
    if (source >= 0) free_inputs(source, depth - 1);
  }
}

std::vector<int> Neighbourhoods::kept(Shape shape, double freed, const model::Assignment& solution) {
  std::vector<int> order = graph_.decisions;
  const auto count = std::ssize(order);
  if (count == 0) return order;
  reached_.assign(graph_.is_decision.size(), 0);
  visited_.assign(graph_.constraint_count(), 0);
  wanted_ = std::min(count, 2 + static_cast<std::ptrdiff_t>(freed * static_cast<double>(count)));
  if (shape != adjacent) random_.shuffle(order);
  if (shape == similar)
    std::ranges::stable_sort(order, {}, [&](int variable) { return solution.values[variable]; });
  const std::ptrdiff_t run = wanted_ / random_.between(1, 3) + 1;
  for (std::ptrdiff_t tries = 0; wanted_ > 0 && tries < count; ++tries) {
    if (shape == connected) {
      spread(solution);
    } else if (shape == constrained) {
      // Longer constraints are likelier, but not those that span much of the model.
      const std::span<const int> constraints =
          graph_.constraints_on(static_cast<int>(random_.below(reached_.size())));
      if (constraints.empty()) continue;
      // Drawn apart, as compilers evaluate arguments in different orders.
      const int one = random_.pick(constraints);
      const int other = random_.pick(constraints);
      const int constraint =
          graph_.variables_in(other).size() < graph_.variables_in(one).size() ? one : other;
      if (std::ssize(graph_.variables_in(constraint)) < count / 2 + 3) free_inputs(constraint, 4);
    } else {
      const auto first = random_.between<std::ptrdiff_t>(0, count - 1);
      for (std::ptrdiff_t i = 0; i < run && wanted_ > 0; ++i) reach(order[(first + i) % count]);
    }
  }
  std::erase_if(order, [&](int variable) { return reached_[variable] != 0; });
  random_.shuffle(order);
  work_ += 16 * graph_.decisions.size() + (reached_.size() + visited_.size()) / 32;
  return order;
}

}  // namespace brood::cp
