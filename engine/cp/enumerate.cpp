// Every solution, once: threads search disjoint paths of one tree.
//
// Where solutions are plentiful, learning only slows the search, and where they are rare it is what finds
// them. So a worker searches plainly, and learns only once it has failed far more often than a solution
// usually costs it.
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/cp/strategies.hpp"
#include "engine/cp/worker.hpp"
#include "engine/search/branches.hpp"

namespace brood::cp {
namespace {

class Enumeration {
 public:
  Enumeration(const Build& build, const Settings& settings, const Report& report)
      : build_(build), settings_(settings), report_(report) {}

  Verdict run() {
    search::Branches::run([&](search::Branches& branches) { explore({}, branches); });
    Verdict verdict;
    verdict.complete = !stopped_;
    for (const std::unique_ptr<Walker>& walker : idle_) {
      verdict.statistics.add(walker->worker.statistics());
      verdict.overflowed |= walker->worker.solver().overflowed();
    }
    return verdict;
  }

 private:
  struct Walker {
    Walker(const Build& build, const Settings& settings, const std::atomic<bool>& stopped)
        : worker(build, settings, stopped, 0) {}

    bool is_failing(std::uint64_t patience) const {
      return worker.conflicts() - conflicts_at_solution >=
             patience * std::min<std::uint64_t>(1 + solutions / 10, 20);
    }

    Worker worker;
    std::uint64_t solutions = 0;
    std::uint64_t conflicts_at_solution = 0;
  };

  void explore(GuidingPath path, search::Branches& branches) {
    if (stopped_) return;
    std::unique_ptr<Walker> walker;
    try {
      walker = lease();
      walk(*walker, path, branches);
    } catch (const Stopped&) {
      stopped_ = true;
    } catch (...) {
      stopped_ = true;
      throw;
    }
    const std::lock_guard lock(mutex_);
    if (walker) idle_.push_back(std::move(walker));
  }

  std::unique_ptr<Walker> lease() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return std::make_unique<Walker>(build_, settings_, stopped_);
    }
    std::unique_ptr<Walker> walker = std::move(idle_.back());
    idle_.pop_back();
    return walker;
  }

  void walk(Walker& walker, GuidingPath& path, search::Branches& branches) {
    const std::uint64_t work_between_offers = settings_.parameters.turn / 10 + 1;
    Worker& worker = walker.worker;
    const bool free = settings_.free_search || !worker.has_annotations();
    worker.restart();
    while (true) {
      const bool learn = walker.is_failing(settings_.parameters.enumeration_patience);
      const Worker::Outcome outcome = worker.search(path, {learn, learn && free}, work_between_offers);
      if (outcome == Worker::Outcome::exhausted) return;
      if (outcome == Worker::Outcome::solution) {
        publish(worker.solution());
        ++walker.solutions;
        walker.conflicts_at_solution = worker.conflicts();
        if (!worker.skip_solution(path)) return;
      }
      if (branches.wanted()) offer(worker, path, branches);
    }
  }

  void offer(const Worker& worker, GuidingPath& path, search::Branches& branches) {
    std::optional<GuidingPath> other = path.split();
    if (!other) {
      // Only the first free decision joins the path: the rest must stay free for restarts to undo.
      const int depth = path.depth();
      worker.commit(path);
      other = path.split();
      path.steps.resize(other ? depth + 1 : depth);
    }
    if (other) branches.offer([this, branch = std::move(*other), &branches] { explore(branch, branches); });
  }

  void publish(const Solution& solution) {
    const Publish announce = report_(solution);
    const std::lock_guard lock(publishing_);
    if (stopped_ || !announce()) {
      stopped_ = true;
      throw Stopped();
    }
  }

  const Build& build_;
  const Settings& settings_;
  const Report& report_;
  std::atomic<bool> stopped_ = false;
  std::mutex publishing_;
  std::mutex mutex_;  // For `idle_`.
  std::vector<std::unique_ptr<Walker>> idle_;
};

}  // namespace

Verdict enumerate(const Build& build, const Settings& settings, const Report& report) {
  return Enumeration(build, settings, report).run();
}

}  // namespace brood::cp
