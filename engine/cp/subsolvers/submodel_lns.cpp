// Large neighbourhood search on copies of the model. Most decisions are fixed, and what presolve leaves is
// solved by a portfolio of its own, relaxation included. It also moves between equally good solutions.
//
// Nothing that a copy proves is used, and each solution enters the pool through the thread's own solver.
#include <cmath>
#include <vector>

#include "engine/cp/loader/layout.hpp"
#include "engine/cp/solve_model.hpp"
#include "engine/cp/subsolvers/subsolvers.hpp"
#include "engine/model/builder.hpp"

namespace brood::cp {
namespace {

class SubmodelLns final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "submodel_lns"; }
  double share() const override {
    if (!thread_.objective || !thread_.may_read_model() || refused_ || (!thread_.incumbent && !can_relax()))
      return 0;
    const double by_relaxation = thread_.relaxation ? 1 + 3 * thread_.promise() : 1;
    return thread_.share_of(thread_.parameters.submodel_lns_share) * success_.boost() * by_relaxation *
           (thread_.incumbent ? 1 : thread_.promise());
  }

  bool run(std::uint64_t /*work*/) override {
    const std::uint64_t start = solver_.work();
    if (!neighbourhoods_) neighbourhoods_.emplace(model(), thread_.constraint_graph(), worker_.random());
    if (std::exchange(read_, thread_.incumbent) != thread_.incumbent)
      layout().read(read_->solution, current_);
    const bool has_resources = std::ranges::any_of(model().constraints, is_resource);
    const Neighbourhoods::Shape shape =
        read_ ? neighbourhoods_->next_shape(can_relax(), has_resources) : Neighbourhoods::relaxed;
    Model part = model();
    part.hints.clear();
    restrict(part, shape, neighbourhoods_->freed_share(shape));
    if (read_) seek_no_worse(part);

    const auto [ending, found] = solve_part(std::move(part), shape);
    bool gained = false;
    if (found && (!read_ || is_better(*found))) {
      std::vector<Lit> lits;
      for (const int variable : thread_.constraint_graph().decisions) layout().fix(variable, *found, lits);
      for (int variable = 0; variable < model().variable_count(); ++variable)
        layout().fix(variable, *found, lits);
      gained = thread_.complete(lits, thread_.parameters.turn);
    } else if (found) {
      current_ = *found;
    }
    worker_.spend(neighbourhoods_->take_work());
    neighbourhoods_->record(shape, ending, gained, solver_.work() - start);
    success_.record(gained, solver_.work() - start, solver_.work());
    fruitless_ = gained ? fruitless_ / 2 : fruitless_ + 1;
    return gained;
  }

 private:
  const Model& model() const { return *worker_.goal().model; }
  const Layout& layout() const { return *worker_.goal().layout; }
  bool can_relax() const {
    return thread_.relaxation && !thread_.relaxation->root_values().empty() && thread_.promise() > 0.02;
  }
  static bool is_resource(const Constraint& constraint) {
    return constraint.kind == Kind::cumulative || constraint.kind == Kind::disjunctive;
  }
  bool is_better(const Assignment& found) const {
    const Value value = found.value(model().objective);
    return (model().objective.sense == model::Sense::maximize ? -value : value) < read_->objective;
  }

  static void narrow(Model& part, int variable, Range range) {
    IntSet domain = model::intersection(part.domain(variable), {range});
    if (domain == part.domain(variable)) return;
    part.variables[variable].domain = model::Builder(part).add_set(std::move(domain));
  }

  void restrict(Model& part, Neighbourhoods::Shape shape, double freed) {
    if (shape == Neighbourhoods::relaxed) return restrict_by_relaxation(part, freed);
    std::vector<char> is_start(part.variables.size());
    if (shape == Neighbourhoods::ordered) keep_order(part, freed, is_start);
    model::Builder builder(part);
    for (const int variable : neighbourhoods_->kept(shape, freed, current_)) {
      const Value value = current_.values[variable];
      if (part.variables[variable].type == Type::set) {
        const Atom set{builder.add_set(current_.sets[value]), -1, Type::set};
        builder.add(Kind::set_equal, {builder.add_atom(part.atom_of(variable)), builder.add_atom(set)});
      } else if (is_start[variable] == 0) {
        narrow(part, variable, {value, value});
      }
    }
  }

  // Columns keep the value on which the relaxation and the solution agree (Danna, Rothberg and Le Pape,
  // 2005), or without a solution, a whole value (Berthold, 2014). Some are spared, as the size allows.
  void restrict_by_relaxation(Model& part, double freed) {
    const Relaxation& relaxation = *thread_.relaxation;
    std::vector<std::pair<double, Lit>> agreed;
    for (int index = 0; index < relaxation.columns(); ++index) {
      const Column& column = relaxation.linear().columns[index];
      const double value = relaxation.root_values()[index];
      const Value whole = std::llround(value);
      if (column.is_auxiliary() || (read_ ? column.of(read_->solution[Term{column.view}]) != whole
                                          : std::abs(value - static_cast<double>(whole)) > 0.01))
        continue;
      // The lower its reduced cost, the likelier a column is to be spared.
      const double firmness = (relaxation.root_reduced_costs()[index] + 1e-3) *
                              static_cast<double>(1 + worker_.random().below(1000));
      if (whole > 0) agreed.emplace_back(firmness, column.at_least(whole));
      if (whole < column.width) agreed.emplace_back(firmness, column.at_most(whole));
    }
    std::erase_if(agreed, [&](const auto& each) { return !solver_.is_open(each.second); });
    std::ranges::stable_sort(agreed, std::greater(), &std::pair<double, Lit>::first);
    agreed.resize(static_cast<std::size_t>((1 - freed) * static_cast<double>(agreed.size())));
    for (const auto& [firmness, lit] : agreed) worker_.try_assuming(lit);
    for (int variable = 0; variable < part.variable_count(); ++variable) {
      if (part.variables[variable].type != Type::set)
        narrow(part, variable, layout().bounds(solver_, {0, variable}));
    }
    worker_.restart();
  }

  // On each resource, a task that is not freed follows those that ended last before it began.
  void keep_order(Model& part, double freed, std::vector<char>& is_start) {
    std::vector<int> starts;
    for (const Constraint& constraint : model().constraints) {
      for (const Atom start :
           is_resource(constraint) ? model().array(constraint, 0) : std::span<const Atom>()) {
        if (!start.is_constant() && std::exchange(is_start[start.variable], 1) == 0)
          starts.push_back(start.variable);
      }
    }
    Random& random = worker_.random();
    random.shuffle(starts);
    if (random.below(3) > 0)
      std::ranges::stable_sort(starts, {}, [&](int variable) { return current_.values[variable]; });
    const auto count = static_cast<std::size_t>(freed * static_cast<double>(starts.size()));
    std::vector<char> is_free(part.variables.size());
    for (const int variable : std::span(starts).subspan(random.below(starts.size() - count + 1), count))
      is_free[variable] = 1;

    model::Builder builder(part);
    for (const Constraint& constraint : model().constraints) {
      if (!is_resource(constraint)) continue;
      std::vector<std::pair<Atom, Atom>> tasks;
      for (std::size_t i = 0; const Atom start : model().array(constraint, 0)) {
        const Atom duration = model().array(constraint, 1)[i];
        const bool uses =
            constraint.kind == Kind::disjunctive || current_.value(model().array(constraint, 2)[i]) > 0;
        if (uses && current_.value(duration) > 0 && (start.is_constant() || is_free[start.variable] == 0))
          tasks.emplace_back(start, duration);
        ++i;
      }
      const auto end_of = [&](const std::pair<Atom, Atom>& task) {
        return Wide{current_.value(task.first)} + current_.value(task.second);
      };
      std::ranges::stable_sort(tasks, {}, end_of);
      const std::ptrdiff_t most_before = constraint.kind == Kind::disjunctive ? 1 : 3;
      for (const auto& [start, duration] : tasks) {
        const auto after = std::ranges::upper_bound(tasks, Wide{current_.value(start)}, {}, end_of);
        for (auto before = after - std::min(most_before, after - tasks.begin()); before != after; ++before)
          builder.add_linear(
              std::array<model::Addend, 3>{{{1, before->first}, {1, before->second}, {-1, start}}},
              model::Relation::at_most, 0);
      }
    }
  }

  // The hints lead to the current solution, but for one decision that tries another value.
  void seek_no_worse(Model& part) {
    const model::Objective& objective = part.objective;
    const bool least = objective.sense == model::Sense::minimize;
    model::Builder(part).add_linear(objective.terms,
                                    least ? model::Relation::at_most : model::Relation::at_least,
                                    current_.value(objective));
    Random& random = worker_.random();
    for (const int variable : thread_.constraint_graph().decisions) {
      const IntSet& domain = part.domain(variable);
      if (part.variables[variable].type != Type::set && !domain.empty() &&
          domain.front().min < domain.back().max)
        part.hints.push_back({part.atom_of(variable), current_.values[variable]});
    }
    random.shuffle(part.hints);
    if (part.hints.empty() || random.below(2) == 0) return;
    const Range range = random.pick(part.domain(part.hints[0].atom.variable));
    part.hints[0].value = random.between(range.min, range.max);
  }

  // How the search ended, and the best that it found.
  std::pair<Neighbourhoods::Ending, std::optional<Assignment>> solve_part(Model part,
                                                                          Neighbourhoods::Shape shape) {
    const std::uint64_t setup = 60 * thread_.constraint_graph().size();
    Settings settings{.free_search = true,
                      .seed = worker_.random().next(),
                      .limits = thread_.settings.limits,
                      .parameters = thread_.parameters,
                      .kernel = thread_.settings.kernel};
    settings.work_limit = 2 * setup + thread_.parameters.turn * (6 + fruitless_ / 4);
    Parameters& parameters = settings.parameters;
    parameters.turn = parameters.turn / 4 + 1;
    parameters.head_start /= 10;
    parameters.cut_rounds /= 8;
    parameters.submodel_lns_share = parameters.probing_share = parameters.local_search_share = {};
    if (shape != Neighbourhoods::relaxed && (!thread_.relaxation || thread_.promise() < 0.02) &&
        worker_.random().below(4) > 0)
      parameters.lp_terms = 0;
    std::optional<Assignment> best;
    try {
      const Verdict verdict =
          solve_unchecked(std::move(part), settings, [&](const Assignment& found) { best = found; });
      worker_.spend(setup + verdict.statistics.work + 300 * verdict.statistics.variables);
      using enum Neighbourhoods::Ending;
      return {!verdict.complete                 ? stopped
              : verdict.statistics.work < setup ? trivial
                                                : exhausted,
              std::move(best)};
    } catch (const model::Error&) {
      refused_ = true;  // The added rows are past a limit of the solver.
      return {};
    }
  }

  std::optional<Neighbourhoods> neighbourhoods_;
  std::shared_ptr<const Pool::Incumbent> read_;
  Assignment current_;  // As good as that incumbent.
  RecentSuccess success_;
  std::uint64_t fruitless_ = 0;
  bool refused_ = false;
};

}  // namespace

std::unique_ptr<Subsolver> make_submodel_lns(SearchThread& thread) {
  return std::make_unique<SubmodelLns>(thread);
}

}  // namespace brood::cp
