#include "engine/cp/worker.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace brood::cp {

Worker::Worker(const Build& build, const Settings& settings, const std::atomic<bool>& finished, int index)
    : parameters_(settings.parameters),
      limits_(settings.limits, &finished),
      encoder_(solver_, limits_),
      goal_(build(encoder_)),
      annotated_(encoder_, goal_.branchings),
      activity_(solver_, parameters_.activity_decay),
      analysis_(solver_, settings.limits.deadline),
      random_(settings.seed + index),
      enumerating_(settings.enumerate),
      shared_variables_(solver_.variable_count()),
      work_limit_(settings.work_limit),
      clause_limit_(parameters_.learnt_clauses) {
  order_variables();
  // Further workers would otherwise repeat the first two.
  if (index > 1) random_.shuffle(order_);
}

void Worker::order_variables() {
  essential_.assign(solver_.variable_count(), false);
  const auto add = [&](View view) {
    if (essential_[variable_of(view)]) return;
    essential_[variable_of(view)] = true;
    order_.push_back(view & ~1);
  };
  const auto add_all = [&](const std::vector<Term>& terms) {
    for (const Term term : terms) {
      if (!goal_.objective || variable_of(term.view) != variable_of(goal_.objective->view)) add(term.view);
    }
  };
  for (const Branching& branching : goal_.branchings) add_all(branching.terms);
  add_all(enumerating_ ? goal_.shown : goal_.decisions);
  // A value's literal is settled by its variable, so deciding it cannot repeat a solution.
  for (const View view : std::vector(order_)) {
    for (const ValueLiteral& choice : encoder_.known_value_literals({view})) add(choice.lit.view);
  }
  for (int variable = 0; variable < solver_.variable_count(); ++variable) {
    if (!essential_[variable]) order_.push_back(2 * variable);
  }
  if (!enumerating_) essential_.assign(essential_.size(), true);
}

void Worker::extend(const std::function<void(Encoder&)>& add) {
  restart();
  const int first = solver_.variable_count();
  add(encoder_);
  for (int variable = first; variable < solver_.variable_count(); ++variable) order_.push_back(2 * variable);
  essential_.resize(solver_.variable_count(), !enumerating_);
  activity_.grow();
}

void Worker::check_limits() {
  constexpr std::uint64_t work_between_checks = 50'000;
  if (solver_.work() < next_check_) return;
  next_check_ = solver_.work() + work_between_checks;
  if (solver_.work() > work_limit_) throw Stopped();
  limits_.check(encoder_.bytes() + activity_.bytes() + other_bytes_);
}

bool Worker::settle() {
  while (true) {
    const Solver::State state = solver_.propagate();
    check_limits();
    if (state != Solver::State::busy) return state == Solver::State::stable;
  }
}

bool Worker::require(Lit lit) {
  restart();
  solver_.add_clause(std::array{lit});
  return settle();
}

bool Worker::try_assuming(Lit lit) {
  if (!solver_.is_open(lit)) return solver_.is_true(lit);
  solver_.decide(lit);
  if (settle()) return true;
  backtrack(solver_.level() - 1);
  return false;
}

GuidingPath Worker::assume_possible(std::span<const Lit> lits) {
  std::uint64_t wasted = 0;
  for (auto lit = lits.begin(); lit != lits.end() && wasted < 20 * parameters_.turn; ++lit) {
    const std::uint64_t before = solver_.work();
    if (!try_assuming(*lit)) wasted += solver_.work() - before;
  }
  solver_.spend(4 * lits.size());
  GuidingPath path;
  for (int level = 1; level <= solver_.level(); ++level) path.steps.push_back({solver_.decision(level)});
  return path;
}

bool Worker::recover() {
  do {
    ++statistics_.failures;
    if (solver_.level() == 0) {
      solver_.add_clause({});
      return false;
    }
    learn();
  } while (!settle());
  if (solver_.clauses().learnt_count() < clause_limit_) return true;
  restart();
  reduce_clauses();
  return true;
}

void Worker::reduce_clauses() {
  solver_.clauses().reduce(solver_);
  assert(solver_.invariants_hold());
  clause_limit_ =
      std::max(clause_limit_, solver_.clauses().learnt_count()) + parameters_.learnt_clauses / 10 + 1;
}

void Worker::backtrack(int level) {
  solver_.backtrack(level);
  activity_.backtrack(level);
  annotated_.backtrack(level);
  cursor_.backtrack(level);
}

void Worker::commit(GuidingPath& path) const {
  for (int level = path.depth() + 1; level <= solver_.level(); ++level) {
    const Lit lit = solver_.decision(level);
    path.steps.push_back({lit, true, !essential_[variable_of(lit.view)]});
  }
}

bool Worker::leave(GuidingPath& path, int depth) {
  const bool more = path.leave(depth);
  backtrack(more ? path.depth() - 1 : 0);
  return more;
}

void Worker::learn() {
  const LearntClause& learnt = analysis_.analyse();
  for (const Lit lit : learnt.involved) {
    if (essential_[variable_of(lit.view)]) activity_.bump(lit);
  }
  activity_.decay();
  solver_.spend(50 + 6 * learnt.involved.size());
  backtrack(learnt.level);
  if (learnt.lits.size() < 2) {
    solver_.add_clause(learnt.lits);
  } else {
    // The literal was false only above this level, so it cannot be refused.
    static_cast<void>(solver_.set(learnt.lits[0], solver_.clauses().add(solver_, learnt.lits, learnt.glue)));
  }
  if (on_learnt) on_learnt(learnt);
  ++statistics_.nogoods;
  ++since_restart_;
  total_glue_ += learnt.glue;
  recent_glue_ += (learnt.glue - recent_glue_) / 32;
  usual_glue_ +=
      (learnt.glue - usual_glue_) / static_cast<double>(std::min<std::uint64_t>(statistics_.nogoods, 4096));
}

// The search is restarted when its clauses have lately been worse than usual (Audemard and Simon, 2012).
bool Worker::restart_due() {
  if (since_restart_ < parameters_.restart_conflicts ||
      recent_glue_ < parameters_.restart_margin * usual_glue_)
    return false;
  since_restart_ = 0;
  ++statistics_.restarts;
  return true;
}

Value Worker::preferred(View view, const Style& style) const {
  return style.guide != nullptr && is_shared({view, 0}) ? (*style.guide)[Term{view}] : solver_.phase(view);
}

std::optional<Lit> Worker::choose_in_order(const Style& style) {
  const auto fixed = [&](std::size_t index) { return solver_.is_fixed(order_[index]); };
  const std::size_t first = cursor_.advance(solver_.level(), order_.size(), fixed);
  if (first == order_.size()) return std::nullopt;
  const View view = order_[first];
  if (goal_.objective && variable_of(view) == variable_of(goal_.objective->view)) {
    // Halving reaches the best value that the other variables allow in few steps, however far off it is.
    const Term objective = *goal_.objective;
    const Value min = solver_.min(objective);
    return at_most(objective, min + static_cast<Value>(distance(min, solver_.max(objective)) / 2));
  }
  // Without activity, a plain order keeps the solutions in sequence.
  Value value = preferred(view, style);
  if (!style.by_activity) {
    value = style.contrary ? solver_.max(view) : solver_.min(view);
    if (magnitude(value) == max_value) value = 0;
  }
  if (value <= solver_.min(view)) return at_most({view}, solver_.min(view));
  return Lit{view, std::min(value, solver_.max(view))};
}

std::optional<Lit> Worker::choose(const Style& style) {
  if (style.by_activity) {
    if (const std::optional<Lit> lit = activity_.best())
      return preferred(lit->view, style) >= lit->bound ? *lit : ~*lit;
  }
  if (style.guide == nullptr) {
    if (const std::optional<Lit> lit = annotated_.next(random_, style.contrary)) return lit;
  }
  return choose_in_order(style);
}

Worker::Outcome Worker::search(GuidingPath& path, const Style& style, std::uint64_t work) {
  const std::uint64_t pause = solver_.work() + work;
  // Only a conflict ends a turn, so that a descent longer than any turn still reaches its end.
  bool pause_due = false;
  while (true) {
    if (!settle()) {
      ++statistics_.failures;
      pause_due = solver_.work() >= pause || statistics_.failures >= style.conflict_limit;
      if (solver_.refuted()) return Outcome::exhausted;
      if (!style.by_activity) annotated_.blame_last();
      if (style.learn) {
        learn();
      } else {
        commit(path);
        if (!leave(path, solver_.level())) return Outcome::exhausted;
      }
    } else if (solver_.clauses().learnt_count() >= clause_limit_) {
      if (solver_.level() == 0) reduce_clauses();
      restart();
    } else if (solver_.level() < path.depth()) {
      const Lit lit = path.steps[solver_.level()].lit;
      if (!solver_.is_false(lit)) {
        solver_.decide(lit);
        ++statistics_.nodes;
        continue;
      }
      if (core_ != nullptr) {
        *core_ = analysis_.decisions_behind(~lit);
        core_->push_back(lit);
      }
      if (!leave(path, solver_.level() + 1)) return Outcome::exhausted;
    } else if (pause_due) {
      assert(solver_.invariants_hold());
      return Outcome::paused;
    } else if (style.by_activity && restart_due()) {
      backtrack(path.depth());
    } else if (const std::optional<Lit> lit = choose(style)) {
      solver_.decide(*lit);
      solver_.spend(16);
      ++statistics_.nodes;
    } else {
      return Outcome::solution;
    }
  }
}

Worker::Outcome Worker::search_assuming(std::span<const Lit> assumptions, const Style& style,
                                        std::uint64_t work, std::vector<Lit>& core) {
  assert(style.learn);
  GuidingPath path;
  for (const Lit lit : assumptions) path.steps.push_back({lit});
  core.clear();
  core_ = &core;
  const Outcome outcome = search(path, style, work);
  core_ = nullptr;
  return outcome;
}

Solution Worker::solution() const {
  Solution found{std::vector<Value>(shared_variables_)};
  for (int variable = 0; variable < shared_variables_; ++variable)
    found.values[variable] = solver_.min(2 * variable);
  return found;
}

Statistics Worker::statistics() const {
  Statistics all = statistics_;
  all.propagations = solver_.propagations();
  all.work = solver_.work();
  all.variables = solver_.variable_count();
  all.propagators = solver_.propagator_count();
  return all;
}

}  // namespace brood::cp
