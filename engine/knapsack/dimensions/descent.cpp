#include "engine/knapsack/dimensions/descent.hpp"

#include <cmath>

#include "engine/knapsack/dimensions/tableau.hpp"

namespace brood::knapsack {
namespace {

// Past it, the second child of a node is handed back as a region.
constexpr std::size_t most_stack_bytes = 16 << 20;

class Descent {
 public:
  Descent(const Program& program, Meter& meter, Incumbent& incumbent, std::vector<Region>& rest)
      : shared_(program, meter), incumbent_(incumbent), rest_(rest), reservation_(meter.memory()) {
    shared_.target = program.target_above(incumbent.value);
  }

  void run(const Region& region, std::uint64_t work) {
    const std::uint64_t end = shared_.meter.work() + work;
    stack_.emplace_back(shared_).load(region);
    depth_ = 1;
    // The first node is always split, so that every call makes progress.
    do visit();
    while (depth_ != 0 && shared_.meter.work() < end);
    for (std::size_t level = 0; level < depth_; ++level) rest_.push_back(stack_[level].region());
  }

 private:
  void visit() {
    Tableau& node = stack_[depth_ - 1];
    const bool is_hopeful = node.narrow();
    std::optional<Tableau::Split> split = is_hopeful ? node.choose_split() : std::nullopt;
    if (is_hopeful && !split) {
      if (offer_point(node)) return;
      split = node.any_split();
    }
    if (split) {
      branch(*split);
    } else {
      --depth_;
    }
  }

  bool offer_point(const Tableau& node) {
    std::vector<std::int64_t> copies;
    for (const double level : node.point()) copies.push_back(std::llround(level));
    shared_.meter.count(copies.size() / 4);
    if (!incumbent_.offer(shared_.program.presolved(), std::move(copies))) return false;
    shared_.target = shared_.program.target_above(incumbent_.value);
    return true;
  }

  void branch(const Tableau::Split& split) {
    const bool is_full = depth_ == stack_.size() && reservation_.bytes() > most_stack_bytes;
    if (depth_ == stack_.size() && !is_full) {
      hold(reservation_, reservation_.bytes() + 2 * stack_.back().bytes());
      stack_.emplace_back(shared_);
    }
    Tableau& node = stack_[depth_ - 1];
    if (is_full) {
      Tableau second = node;
      second.restrict_to(split, !split.upper_first);
      rest_.push_back(second.region());
      shared_.meter.count(node.bytes() / 64);
      node.restrict_to(split, split.upper_first);
      return;
    }
    Tableau& first = stack_[depth_++] = node;
    node.restrict_to(split, !split.upper_first);
    first.restrict_to(split, split.upper_first);
  }

  Tableau::Shared shared_;
  Incumbent& incumbent_;
  std::vector<Region>& rest_;
  Reservation reservation_;
  std::vector<Tableau> stack_;  // Those past the depth only keep their storage.
  std::size_t depth_ = 0;
};

}  // namespace

bool Incumbent::offer(const PresolvedProblem& presolved, std::vector<std::int64_t> candidate) {
  std::int64_t worth = 0;
  for (std::size_t kind = 0; kind < presolved.size(); ++kind)
    worth += candidate[kind] * presolved.values[kind];
  if (worth <= value) return false;
  for (std::size_t row = 0; row < presolved.dimensions(); ++row) {
    std::int64_t weight = 0;
    for (std::size_t kind = 0; kind < presolved.size(); ++kind)
      weight += candidate[kind] * presolved.weights_of(kind)[row];
    if (weight > presolved.capacities[row]) return false;
  }
  value = worth;
  copies = std::move(candidate);
  return true;
}

void descend(const Program& program, const Region& region, std::uint64_t work, Meter& meter,
             Incumbent& incumbent, std::vector<Region>& rest) {
  Descent(program, meter, incumbent, rest).run(region, work);
}

}  // namespace brood::knapsack
