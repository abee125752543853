// No one search is best on every model, so each thread lets several subsolvers take turns. Turns are measured
// in the solver's own work, which keeps one thread deterministic. Every thread is complete by itself, as the
// arena may start the others late or never.
#include <algorithm>
#include <memory>
#include <vector>

#include "engine/cp/strategies.hpp"
#include "engine/cp/subsolvers/subsolvers.hpp"
#include "engine/search/branches.hpp"

namespace brood::cp {
namespace {

// Gives out one thread's turns by stride scheduling (Waldspurger and Weihl, 1995): a subsolver is charged its
// work over its share, and the one charged least runs next.
class Scheduler {
 public:
  Scheduler(const Build& build, const Settings& settings, Pool& pool, int index, int threads)
      : parameters_(settings.parameters),
        worker_(build, settings, pool.finished(), index),
        solver_(worker_.solver()),
        pool_(pool),
        alone_(threads == 1),
        thread_{.worker = worker_,
                .solver = solver_,
                .pool = pool,
                .settings = settings,
                .parameters = parameters_,
                .index = index,
                .in_order = alone_ && !settings.free_search && worker_.has_annotations(),
                .objective = worker_.goal().objective} {
    for (MakeSubsolver* make : all_subsolvers) accounts_.push_back({make(thread_)});
    if (!alone_) worker_.on_learnt = [this](const LearntClause& learnt) { consider_sharing(learnt); };
  }
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() {
    Statistics statistics = worker_.statistics();
    for (const Account& account : accounts_)
      statistics.subsolvers.push_back({account.subsolver->name(), account.work, account.gains});
    pool_.add(statistics);
    if (solver_.overflowed()) pool_.note_overflow();
  }

  void run() {
    pool_.join();
    while (!pool_.finished() && synchronise()) {
      Account& account = next_account();
      const double share = account.subsolver->share();
      const std::uint64_t start = solver_.work();
      // Turns lengthen, so that easy models meet every subsolver soon and hard ones lose little to changing.
      const bool gained = account.subsolver->run(
          std::clamp(start / 32, parameters_.turn, parameters_.longest_turn * parameters_.turn));
      const std::uint64_t work = solver_.work() - start + 1;
      account.work += work;
      account.gains += gained ? 1 : 0;
      if (share > 0)
        account.charged += static_cast<double>(work) / share / (gained ? parameters_.gain_discount : 1);
    }
    pool_.prove();
  }

 private:
  struct Account {
    std::unique_ptr<Subsolver> subsolver;
    double charged = 0;
    bool idle = false;
    std::uint64_t work = 0;
    std::uint64_t gains = 0;
  };

  Account& next_account() {
    Account* next = nullptr;
    for (Account& account : accounts_) {
      account.idle = account.subsolver->share() == 0;
      if (!account.idle && (next == nullptr || account.charged < next->charged ||
                            (account.charged == next->charged && account.subsolver->wins_ties())))
        next = &account;
    }
    // The first is complete, so it runs if the parameters leave no other.
    if (next == nullptr) next = &accounts_.front();
    // One that has no work saves up no credit.
    for (Account& account : accounts_) {
      if (account.idle) account.charged = next->charged;
    }
    return *next;
  }

  void consider_sharing(const LearntClause& learnt) {
    const std::size_t size = learnt.lits.size();
    if (size <= parameters_.shared_size &&
        std::min<std::size_t>(size, learnt.glue) <= parameters_.shared_glue &&
        std::ranges::all_of(learnt.lits, [&](Lit lit) { return worker_.is_shared(lit); }))
      outbox_.push_back(learnt.lits);
  }

  // Goes to the root, and takes in what other threads have found. False if no better solution is left.
  bool synchronise() {
    constexpr int imported_glue = 3;
    const std::optional<Term> objective = thread_.objective;
    worker_.restart();
    if (!alone_) {
      for (const std::vector<Lit>& clause : pool_.trade(thread_.index, outbox_, clauses_read_))
        solver_.add_clause(clause, imported_glue);
    }
    thread_.incumbent = pool_.incumbent();
    std::size_t bytes = thread_.relaxation ? thread_.relaxation->bytes() : 0;
    for (const Account& account : accounts_) bytes += account.subsolver->bytes();
    worker_.set_other_bytes(bytes);
    if (!objective) return worker_.settle();
    return worker_.require(thread_.incumbent ? at_most(*objective, Wide{thread_.incumbent->objective} - 1)
                                             : always) &&
           worker_.require(at_least(*objective, pool_.raise_bound(solver_.min(*objective))));
  }

  const Parameters& parameters_;
  Worker worker_;
  Solver& solver_;
  Pool& pool_;
  bool alone_;
  SearchThread thread_;
  std::vector<Account> accounts_;
  std::vector<std::vector<Lit>> outbox_;
  std::uint64_t clauses_read_ = 0;
};

}  // namespace

Verdict run_portfolio(const Build& build, const Settings& settings, const Report& report) {
  Pool pool(report, settings);
  const int threads = settings.is_nested() ? 1 : search::thread_count();
  const auto run_thread = [&](std::size_t index) {
    if (pool.finished()) return;
    try {
      Scheduler(build, settings, pool, static_cast<int>(index), threads).run();
    } catch (const Stopped&) {
      // A thread that is refused memory leaves the search to the others; time ends for all of them alike.
      return;
    } catch (...) {
      pool.stop();
      throw;
    }
  };
  if (threads == 1) {
    run_thread(0);
  } else {
    search::for_each_index(threads, run_thread);
  }
  return pool.verdict();
}

}  // namespace brood::cp
