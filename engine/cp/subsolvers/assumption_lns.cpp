// Large neighbourhood search (Shaw, 1998) on the thread's own solver: it assumes most values of the
// incumbent, and searches the rest. That costs next to nothing to set up, and what it learns holds
// everywhere.
#include <vector>

#include "engine/cp/loader/layout.hpp"
#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class AssumptionLns final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "assumption_lns"; }
  double share() const override {
    if (!thread_.incumbent || worker_.goal().model == nullptr) return 0;
    return thread_.share_of(thread_.parameters.assumption_lns_share) * success_.boost();
  }

  bool run(std::uint64_t work) override {
    const std::uint64_t start = solver_.work();
    const Layout& layout = *worker_.goal().layout;
    if (!neighbourhoods_)
      neighbourhoods_.emplace(*worker_.goal().model, thread_.constraint_graph(), worker_.random());
    if (std::exchange(read_, thread_.incumbent) != thread_.incumbent)
      layout.read(read_->solution, incumbent_);
    const Neighbourhoods::Shape shape = neighbourhoods_->next_shape(false, false);
    std::vector<Lit> lits;
    for (const int variable : neighbourhoods_->kept(shape, neighbourhoods_->freed_share(shape), incumbent_)) {
      lits.clear();
      layout.fix(variable, incumbent_, lits);
      // A value that is no longer possible is passed over.
      if (std::ranges::none_of(lits, [&](Lit lit) { return solver_.is_false(lit); }))
        static_cast<void>(std::ranges::all_of(lits, [&](Lit lit) { return worker_.try_assuming(lit); }));
    }
    worker_.spend(neighbourhoods_->take_work());
    GuidingPath path = worker_.assume_possible({});
    // A large model needs a search that is worth the way there.
    const Worker::Outcome outcome =
        thread_.search(path, thread_.guided(),
                       std::max(std::min(work / 4, 2 * thread_.parameters.turn), solver_.work() - start));
    const bool gained = outcome == Worker::Outcome::solution;
    neighbourhoods_->record(shape,
                            outcome == Worker::Outcome::exhausted ? Neighbourhoods::Ending::exhausted
                                                                  : Neighbourhoods::Ending::stopped,
                            gained, solver_.work() - start);
    success_.record(gained, solver_.work() - start, solver_.work());
    return gained;
  }

 private:
  std::optional<Neighbourhoods> neighbourhoods_;
  std::shared_ptr<const Pool::Incumbent> read_;
  Assignment incumbent_;
  RecentSuccess success_;
};

}  // namespace

std::unique_ptr<Subsolver> make_assumption_lns(SearchThread& thread) {
  return std::make_unique<AssumptionLns>(thread);
}

}  // namespace brood::cp
