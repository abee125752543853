#include "engine/families/flow/solve.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "engine/core/allowance.hpp"
#include "engine/families/common/puzzles.hpp"
#include "engine/families/flow/edge_walk.hpp"
#include "engine/families/flow/encoding.hpp"
#include "engine/families/flow/router.hpp"
#include "engine/families/flow/sweep.hpp"
#include "engine/search/branches.hpp"

namespace brood::flow {
namespace {

constexpr std::uint64_t first_budget = 4096;
constexpr std::uint64_t last_budget = 1 << 22;  // All rounds together take about 15 s.
constexpr std::uint64_t first_shared_budget = 1 << 14;
constexpr std::uint64_t budget_growth = 4;
constexpr std::uint64_t first_learning_budget = 1 << 16;
constexpr std::uint64_t learning_share = 16;   // Four times what the corners get together.
constexpr std::uint64_t steps_to_encode = 16;  // As many of the sweep's, for each cell and pipe.
constexpr std::uint64_t leader_share = 3;      // Of the sweep that has come farthest, against each other.
constexpr std::uint64_t many_solutions = 1024;

bool is_swept(const Board& board, Demands demands) {
  return demands.fill && demands.apart && can_sweep(board);
}

// Null if time or memory ran out.
std::unique_ptr<search::Walk> make_walk(const Board& board, Demands demands, int corner,
                                        const SearchLimits& limits) {
  if (is_swept(board, demands) && !is_large(board)) return make_sweep(board, corner, limits.memory);
  return make_edge_walk(Graph::build(board, corner, limits), demands, limits.memory);
}

// Each `try_` returns whether the record is done: decided, or stopped by a limit.
class Portfolio {
 public:
  Portfolio(const Board& board, Rule rule, std::uint64_t limit, const SearchLimits& limits,
            search::Tally& tally)
      : board_(board), limit_(limit), limits_(limits), tally_(tally), demands_(Demands::of(rule)) {
    if (limit > 1 || rule == Rule::strict) return;
    // A strict solution is one under every rule, and far quicker to find.
    strict_first_ = true;
    // Where cells may stay empty, a pipe that runs beside itself can take the short cut. So if there is any
    // solution, there is one with no such pipe.
    demands_.apart = rule == Rule::sparse;
  }

  std::uint64_t run() {
    tally_.reset();
    Reservation reservation(limits_.memory);
    if (!reservation.resize(board_.bytes())) return 0;
    for (std::uint64_t budget = first_budget; budget <= last_budget && !has_many(); budget *= budget_growth) {
      if (try_corners(budget) || (is_time_to_learn(budget) && try_learning(learning_share * budget))) {
        return work_;
      }
    }
    sweeps_ = {};
    if (const auto walk = make_walk(board_, demands_, 0, limits_)) {
      search::Tally tally;
      work_ += search::count_solutions(*walk, limit_, limits_.deadline, tally);
      keep(tally);
    }
    return work_;
  }

 private:
  struct Attempt {
    std::unique_ptr<search::Walk> walk;
    search::Tally tally;
    std::uint64_t work = 0;  // In its last turn.
    bool made = false;
    std::uint64_t goal = 0;  // The work at which its turn ends, but for one descent.
  };
  using Attempts = std::array<Attempt, 4>;

  // The sweep is often done in the time that it takes to encode a large board.
  bool is_time_to_learn(std::uint64_t budget) const {
    return budget >= first_learning_budget &&
           (!is_swept(board_, demands_) || is_large(board_) || budget == last_budget ||
            budget >= steps_to_encode * board_.size() * board_.pipes.size());
  }

  // Then it is their number that holds the search up, which no other method changes.
  bool has_many() const { return tally_.count >= many_solutions; }

  // Even a search that never turns back takes a few steps for each cell.
  std::uint64_t one_descent() const { return std::uint64_t{8} * board_.size(); }

  bool try_corners(std::uint64_t budget) {
    if (strict_first_ && try_walks(Demands::of(Rule::strict), budget)) {
      if (tally_.status != Status::infeasible) return true;
      strict_first_ = false;
      sweeps_ = {};
      tally_.reset();
    }
    // Only a search for one sparse solution has these demands.
    if (!demands_.fill && demands_.apart && try_router(budget)) return true;
    return try_walks(demands_, budget);
  }

  // Sweeps are small, and go on from where they stopped, so they can take many short turns. Other walks start
  // afresh.
  bool try_walks(Demands demands, std::uint64_t budget) {
    if (is_swept(board_, demands)) {
      if (try_sweeps(demands, budget)) return true;
      if (!is_large(board_)) return false;
      // Where a diagonal has hundreds of ends, deduction does better. It may need the sweeps' memory.
      sweeps_ = {};
    }
    Attempts attempts;
    return take_turns(attempts, demands, budget);
  }

  // In each turn the leader does as much as the others together, so two threads end it at the same time.
  bool try_sweeps(Demands demands, std::uint64_t budget) {
    const auto reach = [](const Attempt& one) {
      return one.walk ? static_cast<const SweepWalk&>(*one.walk).reach() : 0;
    };
    while (swept_ < budget && !has_many()) {
      const std::uint64_t turn = std::clamp(swept_ + swept_ / 4, first_budget, budget) - swept_;
      const auto leader = std::ranges::max_element(sweeps_, {}, reach);
      for (Attempt& one : sweeps_) one.goal = std::max(one.goal, swept_) + turn;
      if (leader->walk) leader->goal += (leader_share - 1) * turn;
      swept_ += turn;
      if (take_turns(sweeps_, demands, swept_, leader - sweeps_.begin())) return true;
    }
    return false;
  }

  // A walk from each corner, from `first` on, until it has done `budget` work or reached its own goal. Long
  // ones run side by side, but are judged in order, so threads change no result.
  bool take_turns(Attempts& attempts, Demands demands, std::uint64_t budget, std::size_t first = 0) {
    const bool sweeps = &attempts == &sweeps_;
    // A large sweep takes a step for every 64 cells, and checks a solution in one for every 8.
    const std::uint64_t descent = sweeps && is_large(board_) ? board_.size() / 4 : one_descent();
    const auto corner_at = [&](std::size_t place) { return (first + place) % attempts.size(); };
    const auto attempt = [&](std::size_t corner) {
      auto& [walk, tally, work, made, own_goal] = attempts[corner];
      const std::uint64_t goal = std::max(own_goal, budget) + descent;
      if (!walk) {
        walk = sweeps ? make_sweep(board_, static_cast<int>(corner), limits_.memory)
                      : make_walk(board_, demands, static_cast<int>(corner), limits_);
        tally.reset();
      }
      made = walk != nullptr;
      work = made && walk->work() < goal
                 ? search::count_within(*walk, limit_, goal - walk->work(), limits_.deadline, tally)
                 : 0;
      if (!sweeps) walk.reset();
    };
    for (Attempt& one : attempts) one.made = false;
    if (budget >= first_shared_budget && search::thread_count() > 1) {
      std::atomic<std::size_t> begun = 0;
      std::atomic<bool> decided = false;
      search::for_each_index(attempts.size(), [&](std::size_t /*task*/) {
        if (decided) return;
        const std::size_t corner = corner_at(begun++);
        attempt(corner);
        if (attempts[corner].tally.status != Status::limit) decided = true;
      });
    }
    for (std::size_t place = 0; place < attempts.size() && !has_many(); ++place) {
      const std::size_t corner = corner_at(place);
      if (!attempts[corner].made) attempt(corner);
      if (!attempts[corner].made) {
        // It found no memory beside the others, and gets another chance alone.
        for (Attempt& other : attempts) other.walk.reset();
        attempt(corner);
      }
      work_ += attempts[corner].work;
      if (!attempts[corner].made || keep(attempts[corner].tally) || limits_.deadline.passed()) return true;
    }
    return false;
  }

  bool try_router(std::uint64_t budget) {
    const auto graph = Graph::build(board_, 0, limits_);
    Reservation reservation(limits_.memory);
    if (!graph || !reservation.resize(router_bytes(*graph))) return true;
    work_ += negotiate_routes(*graph, 4 * (budget + one_descent()), limits_.deadline, tally_);
    return tally_.status != Status::limit || limits_.deadline.passed();
  }

  bool try_learning(std::uint64_t budget) {
    if (tally_.count >= most_solutions_by_learning) return false;
    const auto graph = Graph::build(board_, 0, limits_);
    if (!graph) return true;
    if (!GraphEncoding::is_small_enough(*graph)) return false;
    Learnt learnt = count_by_learning(GraphEncoding(*graph, demands_), limit_, budget, limits_);
    work_ += learnt.work;
    return keep(learnt.tally) || learnt.stopped;
  }

  // Keeps a tally that is decided, and then returns true, or else the one with more solutions.
  bool keep(search::Tally& tally) {
    if (tally.status != Status::limit) {
      tally_ = std::move(tally);
    } else if (tally.count > tally_.count) {
      tally_ = tally;  // Its walk may go on.
    }
    return tally_.status != Status::limit;
  }

  const Board& board_;
  std::uint64_t limit_;
  const SearchLimits& limits_;
  search::Tally& tally_;
  Demands demands_;
  bool strict_first_ = false;
  Attempts sweeps_;
  std::uint64_t swept_ = 0;  // The budget of their last turn.
  std::uint64_t work_ = 0;
};

}  // namespace

std::uint64_t count(const Board& board, Rule rule, std::uint64_t limit, const Context& context,
                    search::Tally& tally) {
  return Portfolio(board, rule, limit, Allowance(context).limits(), tally).run();
}

std::uint64_t list(const Board& board, Rule rule, std::uint64_t limit, const Context& context,
                   search::Tally& tally, const search::Emit& emit) {
  const Allowance allowance(context);
  const SearchLimits& limits = allowance.limits();
  const std::uint64_t work = Portfolio(board, rule, std::min<std::uint64_t>(limit, 2), limits, tally).run();
  if (list_if_lone(tally, emit)) return work;
  tally.reset();
  Reservation reservation(limits.memory);
  if (!reservation.resize(board.bytes())) return work;
  const auto walk = make_walk(board, Demands::of(rule), 0, limits);
  return work + (walk ? search::list_solutions(*walk, limit, limits.deadline, tally, emit) : 0);
}

}  // namespace brood::flow
