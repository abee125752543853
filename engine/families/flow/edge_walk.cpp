#include "engine/families/flow/edge_walk.hpp"

#include <deque>

namespace brood::flow {
namespace {

class EdgeWalk final : public search::Walk {
 public:
  // Takes a share of the budget for one more walk; null if there is none to spare.
  static std::shared_ptr<Reservation> reserve(const Graph& graph, MemoryBudget* memory) {
    auto reservation = std::make_shared<Reservation>(memory);
    return reservation->resize(Network::bytes(graph) + graph.edge_count() * sizeof(Guess)) ? reservation
                                                                                           : nullptr;
  }

  EdgeWalk(const std::shared_ptr<const Graph>& graph, Demands demands, MemoryBudget* memory,
           std::shared_ptr<Reservation> reservation)
      : memory_(memory),
        reservation_(std::move(reservation)),
        network_(graph, demands),
        first_try_(demands.fill ? Network::used : Network::unused) {}

  Step advance() override {
    const std::uint64_t pause = work_ + 2048;
    while (true) {
      if (dead_end_) {
        if (guesses_.empty()) return Step::finished;
        const Guess guess = guesses_.back();
        if (!network_.undo(guess.decided)) return Step::paused;
        guesses_.pop_back();
        dead_end_ = false;
        cursor_ = guess.edge;
        network_.decide(cursor_, first_try_ == Network::used ? Network::unused : Network::used);
      }
      ++work_;
      const Network::Outcome outcome = network_.settle(work_, pause);
      if (outcome == Network::Outcome::busy) return Step::paused;
      dead_end_ = outcome == Network::Outcome::contradiction;
      if (dead_end_) continue;

      const int edges = network_.graph().edge_count();
      while (cursor_ < edges && network_.state(cursor_) != Network::open) ++cursor_;
      dead_end_ = cursor_ == edges;
      if (dead_end_) return Step::solution;
      guesses_.push_back({cursor_, static_cast<int>(network_.decided())});
      network_.decide(cursor_, first_try_);
    }
  }

  void save(search::Solution& solution) const override {
    network_.graph().write_solution([&](int edge) { return network_.state(edge) == Network::used; },
                                    solution);
  }

  std::unique_ptr<Walk> split() override {
    // Copying a larger network takes longer than a time limit may be late.
    constexpr int most_nodes = 1 << 18;
    if (guesses_.size() < 2 || network_.graph().node_count() > most_nodes) return nullptr;
    auto reservation = reserve(network_.graph(), memory_);
    if (!reservation) return nullptr;
    auto branch = std::make_unique<EdgeWalk>(*this);
    branch->reservation_ = std::move(reservation);
    branch->guesses_.resize(1);
    branch->dead_end_ = true;
    guesses_.pop_front();
    return branch;
  }

 private:
  // An edge whose other state is yet to be tried, and how many were decided before it.
  struct Guess {
    int edge;
    int decided;
  };

  MemoryBudget* memory_;
  std::shared_ptr<Reservation> reservation_;
  Network network_;
  Network::State first_try_;
  std::deque<Guess> guesses_;
  int cursor_ = 0;  // No edge before it is open.
  bool dead_end_ = false;
};

}  // namespace

std::unique_ptr<search::Walk> make_edge_walk(const std::shared_ptr<const Graph>& graph, Demands demands,
                                             MemoryBudget* memory) {
  auto reservation = graph ? EdgeWalk::reserve(*graph, memory) : nullptr;
  return reservation ? std::make_unique<EdgeWalk>(graph, demands, memory, std::move(reservation)) : nullptr;
}

}  // namespace brood::flow
