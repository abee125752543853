// Successors that form one cycle, through every node that is not its own successor. Beside all_different:
// a chain may not close while a node outside it must be visited, and a node that cannot be reached from one
// that must be visited, or cannot reach it, is left out (Francis and Stuckey, 2014).
#include <algorithm>
#include <memory>
#include <utility>

#include "engine/cp/constraints.hpp"
#include "engine/cp/constraints/backoff.hpp"

namespace brood::cp {
namespace {

struct Link {
  int node;
  Lit used;
};
using Links = std::vector<std::vector<Link>>;  // By node, ascending, and without loops.

class Circuit final : public Propagator {
 public:
  Circuit(Links out, std::vector<Lit> skipped)
      : size_(static_cast<int>(out.size())), out_(std::move(out)), in_(size_), skipped_(std::move(skipped)) {
    for (int node = 0; node < size_; ++node) {
      for (const Link& link : out_[node]) in_[link.node].push_back({node, link.used});
      links_ += out_[node].size();
    }
  }

  bool propagate(Solver& solver) override {
    return forbid_subtours(solver) &&
           backoff_.run(solver, [&] { return connect(solver, out_) && connect(solver, in_); });
  }

 private:
  bool forbid_subtours(Solver& solver) {
    solver.spend(links_ / 2 + 8 * out_.size());
    next_.assign(size_, nullptr);
    entered_.assign(size_, false);
    for (int node = 0; node < size_; ++node) {
      const auto link =
          std::ranges::find_if(out_[node], [&](const Link& each) { return solver.is_true(each.used); });
      if (link == out_[node].end()) continue;
      next_[node] = &*link;
      entered_[link->node] = true;
    }
    // Chains first; whatever they leave lies on a cycle.
    chain_of_.assign(size_, -1);
    for (const bool cycles : {false, true}) {
      for (int start = 0; start < size_; ++start) {
        if (next_[start] != nullptr && chain_of_[start] < 0 && entered_[start] == cycles &&
            !follow(solver, start))
          return false;
      }
    }
    return true;
  }

  bool follow(Solver& solver, int start) {
    causes_.clear();
    int end = start;
    for (; chain_of_[end] < 0 && next_[end] != nullptr; end = next_[end]->node) {
      chain_of_[end] = start;
      causes_.push_back(next_[end]->used);
    }
    if (end == start) {
      for (int node = 0; node < size_; ++node) {
        if (chain_of_[node] != start && !solver.imply(skipped_[node], causes_)) return false;
      }
      return true;
    }
    // Two ways into one node are for all_different to refute.
    if (chain_of_[end] >= 0) return true;
    chain_of_[end] = start;
    const auto closing = std::ranges::lower_bound(out_[end], start, {}, &Link::node);
    if (closing == out_[end].end() || closing->node != start || solver.is_false(closing->used)) return true;
    for (int node = 0; node < size_; ++node) {
      if (chain_of_[node] == start || !solver.is_false(skipped_[node])) continue;
      causes_.push_back(~skipped_[node]);
      return solver.imply(~closing->used, causes_);
    }
    return true;
  }

  bool connect(Solver& solver, const Links& links) {
    const auto required = std::ranges::find_if(skipped_, [&](Lit lit) { return solver.is_false(lit); });
    if (required == skipped_.end()) return true;
    solver.spend(links_);
    entered_.assign(size_, false);
    reached_.assign(1, static_cast<int>(required - skipped_.begin()));
    entered_[reached_.front()] = true;
    for (std::size_t i = 0; i < reached_.size() && reached_.size() < out_.size(); ++i) {
      for (const Link& link : links[reached_[i]]) {
        if (entered_[link.node] || solver.is_false(link.used)) continue;
        entered_[link.node] = true;
        reached_.push_back(link.node);
      }
    }
    const auto is_cut_off = [&](int node) { return !entered_[node] && !solver.is_true(skipped_[node]); };
    causes_.clear();
    for (int node = 0; node < size_; ++node) {
      if (!is_cut_off(node)) continue;
      if (causes_.empty()) explain_cut(links, ~*required);
      if (!solver.imply(skipped_[node], causes_)) return false;
    }
    return true;
  }

  void explain_cut(const Links& links, Lit required) {
    causes_.push_back(required);
    for (const int node : reached_) {
      for (const Link& link : links[node]) {
        if (!entered_[link.node]) causes_.push_back(~link.used);
      }
    }
  }

  int size_;
  Links out_;
  Links in_;
  std::vector<Lit> skipped_;
  std::size_t links_ = 0;
  Backoff backoff_;
  std::vector<const Link*> next_;
  std::vector<bool> entered_;
  std::vector<int> chain_of_;  // The node that its chain starts from.
  std::vector<int> reached_;
  std::vector<Lit> causes_;
};

}  // namespace

void post_circuit(Encoder& encoder, Terms successors, Value first, bool optional) {
  const int size = static_cast<int>(successors.size());
  for (int node = 0; node < size; ++node) {
    encoder.restrict(successors[node], first, Wide{first} + size - 1);
    if (!optional) encoder.clause({~encoder.equals(successors[node], Wide{first} + node)});
  }
  if (encoder.solver().refuted()) return;
  post_all_different(encoder, successors);
  Links out(size);
  std::vector<Lit> skipped(size, never);
  std::vector<View> watched;
  for (int node = 0; node < size; ++node) {
    for (const auto& [value, lit] : encoder.value_literals(successors[node])) {
      if (value - first == node) {
        skipped[node] = lit;
      } else {
        out[node].push_back({static_cast<int>(value - first), lit});
      }
      watched.insert(watched.end(), {lit.view, opposite(lit.view)});
    }
  }
  encoder.add(std::make_unique<Circuit>(std::move(out), std::move(skipped)), Cost::costly, watched);
}

}  // namespace brood::cp
