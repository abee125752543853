// The first turn of a model with hints: it assumes those that it can, in their order, and searches the rest.
#include <vector>

#include "engine/cp/loader/layout.hpp"
#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class HintedSearch final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "hinted"; }
  double share() const override {
    const Model* model = worker_.goal().model;
    return model == nullptr || model->hints.empty() || tried_ || thread_.index > 0 ? 0 : 1;
  }
  bool wins_ties() const override { return true; }

  bool run(std::uint64_t work) override {
    tried_ = true;
    const Layout& layout = *worker_.goal().layout;
    std::vector<Lit> lits;
    for (const auto& [atom, value] : worker_.goal().model->hints)
      lits.insert(lits.end(), {layout.at_least(atom, value), layout.at_most(atom, value)});
    return thread_.complete(lits, 2 * work);
  }

 private:
  bool tried_ = false;
};

}  // namespace

std::unique_ptr<Subsolver> make_hinted_search(SearchThread& thread) {
  return std::make_unique<HintedSearch>(thread);
}

}  // namespace brood::cp
