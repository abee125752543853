// Tries each Boolean both ways at the root (Savelsbergh, 1994). If one way fails, the other holds; and a
// bound that both ways imply holds too. It stops after a pass that finds little.
#include <vector>

#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class Probing final : public Subsolver {
 public:
  explicit Probing(SearchThread& thread) : Subsolver(thread), variables_(solver_.variable_count()) {}

  std::string_view name() const override { return "probing"; }
  double share() const override {
    return done_ || !thread_.may_read_model() ? 0 : thread_.share_of(thread_.parameters.probing_share);
  }

  bool run(std::uint64_t work) override {
    const std::uint64_t end = solver_.work() + work;
    const int before = found_;
    for (; next_ < variables_ && solver_.work() < end && !solver_.refuted(); ++next_) {
      worker_.spend(2);
      if (distance(solver_.min(2 * next_), solver_.max(2 * next_)) == 1)
        probe({2 * next_, solver_.max(2 * next_)});
    }
    const bool gained = found_ > before;
    if (next_ == variables_) {
      done_ = found_ <= variables_ / 100;
      next_ = found_ = 0;
    }
    return gained;
  }

 private:
  void probe(Lit lit) {
    implied_.clear();
    if (worker_.try_assuming(lit)) {
      for (const Event& event : solver_.events()) implied_.push_back({event.view, event.after});
      worker_.restart();
      if (worker_.try_assuming(~lit)) {
        for (Lit& each : implied_) each.bound = std::min(Value{each.bound}, solver_.min(each.view));
      }
      worker_.restart();
    } else {
      implied_.push_back(~lit);
    }
    worker_.spend(2 * implied_.size());
    for (const Lit each : implied_) {
      if (solver_.is_true(each)) continue;
      ++found_;
      solver_.add_clause(std::array{each});
    }
    worker_.settle();
  }

  int variables_;
  int next_ = 0;
  int found_ = 0;  // In this pass.
  bool done_ = false;
  std::vector<Lit> implied_;
};

}  // namespace

std::unique_ptr<Subsolver> make_probing(SearchThread& thread) { return std::make_unique<Probing>(thread); }

}  // namespace brood::cp
