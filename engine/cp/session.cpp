#include "engine/cp/session.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "engine/cp/loader/load.hpp"
#include "engine/cp/loader/posting.hpp"
#include "engine/cp/worker.hpp"
#include "engine/model/builder.hpp"
#include "engine/model/checker.hpp"

namespace brood::cp {
namespace {

bool is_same_objective(const model::Objective& a, const model::Objective& b) {
  return a.sense == b.sense && std::ranges::equal(a.terms, b.terms, [](const auto& x, const auto& y) {
           return x.weight == y.weight && x.atom == y.atom;
         });
}

// Turns an objective's value into that of the term that is minimised, and back.
Value minimised(const Model& model, Value value) {
  return model.objective.sense == model::Sense::maximize ? -value : value;
}

// The portfolio gives search a head start, which on a small integer program takes longer than the whole solve
// by its relaxation would. These settings try that for a few turns, on one thread.
Settings relaxation_first(Settings settings) {
  Parameters& p = settings.parameters;
  settings.work_limit = 3 * p.turn;
  p.turn = p.turn / 4 + 1;
  p.head_start = 0;
  p.activity_share = p.annotated_share = p.plain_share = p.contrary_share = p.objective_probing_share = {};
  p.assumption_lns_share = p.submodel_lns_share = p.local_search_share = p.probing_share = p.core_share = {};
  return settings;
}

}  // namespace

// What a model has gained, as a model of its own. It starts with the new variables, and has a copy of each
// older one that a new constraint or the objective mentions.
struct Session::Increment {
  Increment(const Model& whole, int first_variable) : whole_(whole), first_variable_(first_variable) {
    for (int variable = first_variable; variable < whole.variable_count(); ++variable) declare(variable);
  }

  Atom copy(Atom atom) {
    if (atom.is_constant()) {
      if (atom.type == Type::set) atom.value = builder.add_set(whole_.sets[atom.value]);
    } else if (atom.variable >= first_variable_) {
      atom.variable -= first_variable_;
    } else {
      const auto [place, is_new] = older.try_emplace(atom.variable, model.variable_count());
      if (is_new) declare(atom.variable);
      atom.variable = place->second;
    }
    return atom;
  }

  void copy(Constraint constraint) {
    const auto first_argument = static_cast<std::uint32_t>(model.arguments.size());
    for (int position = 0; position < constraint.arity(); ++position) {
      const std::span<const Atom> atoms = whole_.array(constraint, position);
      model.arguments.push_back(
          {static_cast<std::uint32_t>(model.atoms.size()), static_cast<std::uint32_t>(atoms.size())});
      for (const Atom atom : atoms) model.atoms.push_back(copy(atom));
    }
    constraint.first_argument = first_argument;
    constraint.enforcement = copy(constraint.enforcement);
    model.constraints.push_back(constraint);
  }

  Model model;
  model::Builder builder{model};
  std::map<int, int> older;  // From a variable of the whole to its copy.

 private:
  void declare(int variable) {
    builder.add_variable(whole_.variables[variable].type, builder.add_set(whole_.domain(variable)));
  }

  const Model& whole_;
  int first_variable_;
};

// The solver that lives from call to call. Any call may throw Stopped, after which it must be dropped.
class Session::Incremental {
 public:
  Incremental(const Model& model, Settings settings)
      : deadline_(settings.limits.deadline),
        constraints_(model.constraints.size()),
        objective_(model.objective) {
    // A worker keeps the deadline that it is made with, so it gets one that asks the present call's.
    settings.limits.deadline = {clock_, Duration(1), nullptr};
    is_timed_ = true;
    const Build build = [&](Encoder& encoder) {
      Loaded loaded = load(model, encoder);
      layout_ = std::move(loaded.layout);
      objective_term_ = loaded.goal.objective;
      return Goal{.decisions = std::move(loaded.goal.decisions)};
    };
    worker_.emplace(build, settings, never_finished_, 0);
  }

  Worker& worker() { return *worker_; }
  std::optional<Term> objective() const { return objective_term_; }

  // The sums of earlier objectives stay in the solver, and in time slow it more than its clauses help.
  bool is_cluttered(const Model& model) const { return clutter_ > 8 * (model.atoms.size() + 1000); }

  void follow(const Model& model, const Deadline& deadline) {
    deadline_ = deadline;
    const int known = static_cast<int>(layout_.sources.size());
    const bool new_objective = !is_same_objective(objective_, model.objective);
    if (!settle_at_root()) return;
    if (known == model.variable_count() && constraints_ == model.constraints.size() && !new_objective) return;
    Increment increment(model, known);
    for (; constraints_ < model.constraints.size(); ++constraints_)
      increment.copy(model.constraints[constraints_]);
    std::optional<Atom> total;
    if (new_objective) {
      clutter_ += 4 * objective_.terms.size();
      objective_ = model.objective;
      objective_term_.reset();
    }
    if (new_objective && model.optimises()) {
      total = increment.builder.add_integer(-max_value, max_value);
      std::vector<model::Addend> terms{{-1, *total}};
      for (const auto& [weight, atom] : model.objective.terms)
        terms.push_back({minimised(model, weight), increment.copy(atom)});
      increment.builder.add_linear(terms, model::Relation::equal, 0);
    }
    worker_->extend([&](Encoder& encoder) {
      const Layout added = load_increment(increment, encoder);
      layout_.sources.insert(layout_.sources.end(), added.sources.begin(),
                             added.sources.begin() + (model.variable_count() - known));
      if (total) objective_term_ = added.sources[total->variable].term;
    });
  }

  // Two literals for each: the atom is at least its value, and at most.
  std::vector<Lit> lits_of(Assumptions assumptions) const {
    std::vector<Lit> lits;
    lits.reserve(2 * assumptions.size() + 1);
    for (const auto& [atom, value] : assumptions)
      lits.insert(lits.end(), {layout_.at_least(atom, value), layout_.at_most(atom, value)});
    return lits;
  }

  void learn(const Lemma& lemma) {
    if (lemma.bound && !is_same_objective(lemma.objective, objective_)) return;
    std::vector<Lit> clause = lits_of(lemma.assumptions);
    for (Lit& lit : clause) lit = ~lit;
    if (lemma.bound) clause.push_back(at_least(*objective_term_, *lemma.bound));
    worker_->restart();
    worker_->solver().add_clause(clause);
  }

  // Makes the search try these values first, as far as they agree with `assumed` and with each other.
  void prefer(std::vector<Lit> assumed, Assumptions values) {
    if (!settle_at_root()) return;
    std::ranges::copy(lits_of(values), std::back_inserter(assumed));
    worker_->assume_possible(assumed);
    worker_->restart();
  }

  Assignment read(const Model& model) {
    const Solver& solver = worker_->solver();
    Solution solution{std::vector<Value>(solver.variable_count())};
    for (int variable = 0; variable < solver.variable_count(); ++variable)
      solution.values[variable] = solver.min(2 * variable);
    Assignment assignment;
    layout_.read(solution, assignment);
    model::expect_solution(model, assignment);
    return assignment;
  }

 private:
  bool settle_at_root() { return worker_->require(always); }

  Layout load_increment(const Increment& increment, Encoder& encoder) const {
    const Model& model = increment.model;
    int line = 0;
    try {
      Variables variables(model, encoder);
      for (const auto& [original, copy] : increment.older) {
        const Layout::Source& source = layout_.sources[original];
        if (model.variables[copy].type == Type::boolean) {
          variables.define(model.atom_of(copy), layout_.lit({0, original}));
        } else {
          const Sum difference{
              {1, source.term}, {source.step, encoder.as_int(source.lit)}, {-1, variables.term({0, copy})}};
          post_sum_equal(encoder, always, difference, 0);
        }
      }
      for (int variable = 0; variable < model.variable_count(); ++variable) {
        if (model.domain(variable).size() > 1)
          encoder.restrict(variables.term({0, variable}), model.domain(variable));
      }
      for (const Constraint& constraint : model.constraints) {
        if (encoder.solver().refuted()) break;
        line = constraint.line;
        const Posting posting{model, constraint, variables, encoder};
        post(posting);
      }
      return variables.finish();
    } catch (const TooLarge& limit) {
      throw model::Error(line, limit.what());
    }
  }

  Deadline deadline_;
  bool is_timed_ = false;
  Clock clock_ = [this] { return Duration(is_timed_ && deadline_.passed() ? 1 : 0); };
  std::atomic<bool> never_finished_ = false;
  Layout layout_;
  std::size_t constraints_;
  model::Objective objective_;
  std::optional<Term> objective_term_;
  std::size_t clutter_ = 0;
  std::optional<Worker> worker_;
};

Model with_assumptions(const Model& model, Assumptions assumptions) {
  Model copy = model;
  model::Builder builder(copy);
  for (const auto& [atom, value] : assumptions)
    builder.add(Kind::equal, {builder.add_atom(atom), builder.add_atom({value})});
  return copy;
}

Session::Session() = default;
Session::~Session() = default;

// Searches with the incremental solver. Returns false if its budget ran out, and the portfolio must go on.
bool Session::resume(const Model& model, Assumptions assumptions, const Settings& settings,
                     const Listener& listener, Verdict& verdict) {
  if (!incremental_ || incremental_->is_cluttered(model)) {
    incremental_.reset();
    incremental_ = std::make_unique<Incremental>(model, settings);
  }
  incremental_->follow(model, settings.limits.deadline);
  Worker& worker = incremental_->worker();
  Solver& solver = worker.solver();
  std::vector<Lit> assumed, failed;
  if (!solver.refuted()) {
    assumed = incremental_->lits_of(assumptions);
    if (lemma_) incremental_->learn(*lemma_);
    std::vector<model::Hint> preferred = model.hints;
    for (int variable = 0; found_ && variable < std::ssize(found_->values); ++variable)
      preferred.push_back({{0, variable}, found_->values[variable]});
    if (!preferred.empty()) incremental_->prefer(assumed, preferred);
  }
  lemma_.reset();
  found_.reset();

  // Clause learning is the portfolio's main method without an objective, but only one of many with one.
  const std::uint64_t turn = settings.parameters.turn;
  const std::uint64_t end = solver.work() + (model.optimises() ? 10 : 500) * turn + credit_;
  const Statistics before = worker.statistics();
  const std::size_t given = assumed.size();
  std::optional<Value> best;
  bool ended = false;
  worker.restart();
  while (!ended && solver.work() < end && !settings.limits.deadline.passed()) {
    failed.clear();
    const Worker::Outcome outcome =
        solver.refuted() ? Worker::Outcome::exhausted : worker.search_assuming(assumed, {}, turn, failed);
    if (outcome == Worker::Outcome::paused) continue;
    if (outcome == Worker::Outcome::exhausted) {
      verdict.complete = !solver.overflowed();
      ended = verdict.complete;
      break;
    }
    const Assignment assignment = incremental_->read(model);
    ended = !listener.publish(assignment, "") || !model.optimises();
    if (!model.optimises()) break;
    best = assignment.value(model.objective);
    assumed.resize(given);
    assumed.push_back(at_most(*incremental_->objective(), Wide{minimised(model, *best)} - 1));
    worker.restart();
  }

  const Statistics after = worker.statistics();
  verdict.statistics.nodes = after.nodes - before.nodes;
  verdict.statistics.failures = after.failures - before.failures;
  verdict.statistics.propagations = after.propagations - before.propagations;
  if (verdict.complete) verdict.bound = best;
  if (verdict.complete && !best) {
    // A failed literal may be weaker than the assumption that it comes from.
    core_.clear();
    for (const Lit lit : failed) {
      const auto source = std::ranges::find_if(
          assumed, [&](Lit each) { return each.view == lit.view && each.bound >= lit.bound; });
      core_.push_back(static_cast<int>(source - assumed.begin()) / 2);
    }
    std::ranges::sort(core_);
    core_.erase(std::ranges::unique(core_).begin(), core_.end());
  }
  return ended || settings.limits.deadline.passed();
}

Verdict Session::solve(const Model& model, Assumptions assumptions, const Settings& settings,
                       const Listener& listener) {
  // Several searches may run in turn, and each finds solutions afresh. Only better ones are passed on.
  std::optional<Assignment> best;
  bool had_enough = false;
  const Listener recorder{[&](const Assignment& assignment, std::string_view /*text*/) {
    const auto cost = [&](const Assignment& each) { return minimised(model, each.value(model.objective)); };
    if (model.optimises() && best && cost(assignment) >= cost(*best)) return true;
    if (!settings.enumerate) best = assignment;
    had_enough = !listener.publish(assignment, "");
    return !had_enough;
  }};

  Verdict verdict;
  const bool in_order = settings.enumerate || (!settings.free_search && !model.searches.empty());
  if ((resumes_ || !assumptions.empty()) && !in_order) {
    try {
      misses_ = resume(model, assumptions, settings, recorder, verdict) ? 0 : misses_ + 1;
      if (misses_ == 0) return verdict;
    } catch (const Stopped&) {
      incremental_.reset();
      if (settings.limits.deadline.passed()) return verdict;
    }
  }

  std::optional<Model> copy;
  if (!assumptions.empty() || best) copy = with_assumptions(model, assumptions);
  if (best) {
    copy->hints.clear();
    for (int variable = 0; variable < model.variable_count(); ++variable)
      copy->hints.push_back({model.atom_of(variable), best->values[variable]});
  }
  const auto search = [&](const Settings& how) {
    const Verdict before = std::exchange(verdict, cp::solve(copy ? *copy : model, how, recorder));
    verdict.statistics.nodes += before.statistics.nodes;
    verdict.statistics.failures += before.statistics.failures;
    verdict.statistics.propagations += before.statistics.propagations;
  };
  constexpr std::size_t few_atoms = 10'000;
  if (model.optimises() && !in_order && model.hints.empty() && model.atoms.size() < few_atoms)
    search(relaxation_first(settings));
  // What is settled that quickly is best solved in the same way the next time.
  resumes_ = !verdict.complete;
  if (!verdict.complete && !had_enough && !settings.limits.deadline.passed()) search(settings);
  // An incremental solver that keeps failing is given less and less of what the portfolio needed.
  credit_ = verdict.statistics.work >> std::clamp(misses_ - 1, 0, 63);

  core_.resize(assumptions.size());
  std::iota(core_.begin(), core_.end(), 0);
  if (settings.enumerate) return verdict;
  if (best ? model.optimises() && verdict.bound : verdict.complete) {
    lemma_ = {{assumptions.begin(), assumptions.end()}, model.objective, std::nullopt};
    if (best) lemma_->bound = minimised(model, *verdict.bound);
  }
  found_ = std::move(best);
  return verdict;
}

}  // namespace brood::cp
