// Search in the model's order of variables but with the opposite values, until there is a solution. An
// annotation that aims at good solutions often makes any solution hard to find.
#include "engine/cp/subsolvers/subsolvers.hpp"

namespace brood::cp {
namespace {

class ContrarySearch final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::string_view name() const override { return "contrary"; }
  double share() const override {
    return thread_.incumbent ? 0 : thread_.share_of(thread_.parameters.contrary_share);
  }

  bool run(std::uint64_t work) override {
    GuidingPath everything;
    return thread_.search(everything, {.by_activity = false, .contrary = true}, work) ==
           Worker::Outcome::solution;
  }
};

}  // namespace

std::unique_ptr<Subsolver> make_contrary_search(SearchThread& thread) {
  return std::make_unique<ContrarySearch>(thread);
}

}  // namespace brood::cp
