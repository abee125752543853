// Tasks that run one at a time. Each pair has a Boolean for its order, which is what a search should decide
// and learn about. Edge finding (Carlier and Pinson, 1989; in the quadratic form of Nuijten, 1994) adds what
// pairs cannot see: a task that does not fit into a window along with the tasks confined to it ends last.
#include <algorithm>
#include <memory>
#include <utility>

#include "engine/cp/constraints/backoff.hpp"
#include "engine/cp/constraints/linear.hpp"

namespace brood::cp {
namespace {

// A task, cut down to its least duration.
struct Job {
  Term start;
  Value length;
  Value earliest = 0;
  Value deadline = 0;
  Value load = 0;  // The length of the confined jobs from this one on.
};

class EdgeFinder final : public Propagator {
 public:
  explicit EdgeFinder(std::vector<Job> jobs) : forward_(std::move(jobs)) {
    for (const Job& job : forward_)
      backward_.push_back({-Term{job.start.view, job.start.offset + job.length}, job.length});
  }

  bool propagate(Solver& solver) override {
    return backoff_.run(solver, [&] { return delay(solver, forward_) && delay(solver, backward_); });
  }

 private:
  bool delay(Solver& solver, std::vector<Job>& jobs) {
    solver.spend(2 * jobs.size() * jobs.size());
    for (Job& job : jobs) {
      job.earliest = solver.min(job.start);
      job.deadline = solver.max(job.start) + job.length;
    }
    std::ranges::sort(jobs, {}, &Job::earliest);
    return std::ranges::all_of(jobs, [&](const Job& job) { return fill_window(solver, jobs, job.deadline); });
  }

  // The confined jobs are those that must end by `deadline`.
  bool fill_window(Solver& solver, std::vector<Job>& jobs, Value deadline) {
    const int size = static_cast<int>(jobs.size());
    const auto end_from = [&](int index) { return jobs[index].earliest + jobs[index].load; };
    Value load = 0;
    int last = -1;  // The confined jobs from this one on end latest.
    for (int index = size - 1; index >= 0; --index) {
      Job& job = jobs[index];
      if (job.deadline <= deadline) load += job.length;
      job.load = load;
      if (job.deadline > deadline) continue;
      if (last < 0 || end_from(index) > end_from(last)) last = index;
      if (end_from(index) <= deadline) continue;
      causes_.clear();
      confine(jobs, index, deadline, job.earliest, end_from(index) - 1);
      return solver.fail(causes_);
    }

    int fullest = -1;  // As `last`, among the confined jobs before the current one.
    for (int index = 0; index < size; ++index) {
      const Job& job = jobs[index];
      if (job.deadline <= deadline) {
        if (fullest < 0 || end_from(index) > end_from(fullest)) fullest = index;
        continue;
      }
      if (end_from(last) <= solver.min(job.start)) continue;
      const int first = fullest >= 0 && end_from(fullest) > end_from(index) ? fullest : index;
      if (end_from(first) + job.length <= deadline || last < first) continue;
      // The job ends after all that are confined from `first` on, and so starts after those from `last` on.
      causes_.assign(1, at_least(job.start, jobs[first].earliest));
      confine(jobs, first, deadline, jobs[first].earliest, end_from(first) + job.length - 1);
      if (last != first) confine(jobs, last, deadline, jobs[last].earliest, end_from(first) + job.length - 1);
      if (!solver.imply(at_least(job.start, end_from(last)), causes_)) return false;
    }
    return true;
  }

  // Adds that the confined jobs from `first` on lie between `begin` and `end`.
  void confine(const std::vector<Job>& jobs, int first, Value deadline, Value begin, Value end) {
    for (const Job& job : std::span(jobs).subspan(first)) {
      if (job.deadline <= deadline)
        causes_.insert(causes_.end(), {at_least(job.start, begin), at_most(job.start, end - job.length)});
    }
  }

  std::vector<Job> forward_;
  std::vector<Job> backward_;  // In mirrored time.
  Backoff backoff_;
  std::vector<Lit> causes_;
};

void post_pair_orders(Encoder& encoder, Terms starts, Terms durations, bool strict) {
  const auto precede = [&](Lit condition, std::size_t a, std::size_t b) {
    post_sum_at_most(encoder, condition, {{1, starts[a]}, {1, durations[a]}, {-1, starts[b]}}, 0);
  };
  for (std::size_t i = 0; i < starts.size(); ++i) {
    for (std::size_t j = i + 1; j < starts.size(); ++j) {
      const Lit before = encoder.new_bool();
      const Lit apart =
          strict ? always : all_of(encoder, {at_least(durations[i], 1), at_least(durations[j], 1)});
      encoder.clause({~before, apart});
      precede(before, i, j);
      precede(all_of(encoder, {apart, ~before}), j, i);
    }
  }
}

}  // namespace

void post_disjunctive(Encoder& encoder, Terms starts, Terms durations, bool strict) {
  constexpr std::size_t most_paired = 200;
  std::vector<Job> jobs;
  std::vector<Term> job_starts;
  Wide total = 0;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    encoder.clause({at_least(durations[i], 0)});
    if (encoder.min(durations[i]) <= 0 || !is_narrow(encoder, starts[i])) continue;
    jobs.push_back({starts[i], encoder.min(durations[i])});
    job_starts.push_back(starts[i]);
    total += encoder.min(durations[i]);
  }
  if (starts.size() > most_paired && (!strict || jobs.size() == starts.size()))
    return post_cumulative(encoder, starts, durations, std::vector(starts.size(), constant(1)), constant(1));
  post_pair_orders(encoder, starts, durations, strict);
  if (jobs.size() > 2 && total < Value{1} << 56)
    encoder.add(std::make_unique<EdgeFinder>(std::move(jobs)), Cost::costly, both_bounds(job_starts));
}

}  // namespace brood::cp
