#include "engine/families/robots/layered_search.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <vector>

#include "engine/core/allowance.hpp"
#include "engine/families/robots/plan.hpp"
#include "engine/search/branches.hpp"
#include "kernels/robots/bound.hpp"
#include "kernels/robots/greedy.hpp"

namespace brood::robots {
namespace {

using Batch = kernels::RobotBatch<Word>;

// How a state was reached: its parent's place in the trail, times four, plus the robot built.
constexpr std::uint32_t no_link = UINT32_MAX;

static_assert(offsetof(Branch, link) == sizeof(State));

// These copy a state whole. Given its halves in braces, GCC takes it apart and rebuilds it word by word.
void append(std::vector<Branch>& branches, const State& state, std::uint32_t link, Word bound) {
  Branch& branch = branches.emplace_back();
  std::memcpy(&branch, &state, sizeof state);
  branch.link = link;
  branch.bound = bound;
}
void copy_state(const Branch& branch, State& state) { std::memcpy(&state, &branch, sizeof state); }

// States with one fleet meet in one part, unless they differ much in obsidian. One seldom dominates another
// then, and the largest fleets would be too much for one task.
std::size_t part_of(const Branch& branch, std::size_t parts) {
  const std::uint64_t band = branch.stock.obsidian / 16;
  return ((band << 32 | key_of(branch.fleet)) * 0xd6e8feb86659fd93 >> 32) * parts >> 32;
}

// Branches sorted by part.
class Bins {
 public:
  Bins() = default;
  Bins(const std::vector<Branch>& branches, std::size_t bins)
      : branches_(branches.size()), starts_(bins + 2) {
    for (const Branch& branch : branches) ++starts_[part_of(branch, bins) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Branch& branch : branches) branches_[starts_[part_of(branch, bins) + 1]++] = branch;
  }

  std::span<const Branch> operator[](std::size_t bin) const {
    return {branches_.data() + starts_[bin], branches_.data() + starts_[bin + 1]};
  }

 private:
  std::vector<Branch> branches_;
  std::vector<std::uint32_t> starts_;
};

class LayeredSearch {
 public:
  LayeredSearch(const Blueprint& blueprint, const LayeredGoal& goal, const Context& context,
                Pool<LayerScratch>& scratch)
      : prices_(instance_of(blueprint)),
        goal_(goal),
        kernel_(context.kernel),
        allowance_(context),
        scratch_(scratch),
        reservation_(allowance_.limits().memory),
        layers_(goal.minutes + 1),
        best_{goal.known, first_state(), 0, no_link} {}

  std::uint64_t run(Harvest& harvest) {
    constexpr Word a_geode_robot_each_minute = most_minutes * (most_minutes - 1) / 2;
    layers_.back().add({{first_state().stock, first_state().fleet, no_link, a_geode_robot_each_minute}},
                       a_geode_robot_each_minute);
    int minutes = goal_.minutes;
    while (minutes > 0 && settle(layers_[minutes], minutes)) layers_[minutes--] = {};

    harvest.geodes = harvest.bound = best_.geodes;
    for (; minutes > 0; --minutes) harvest.bound = std::max(harvest.bound, layers_[minutes].bound);
    // A plan from a stopped search might not be the one that a whole search gives.
    harvest.status = stopped_ ? Status::limit : Status::optimal;
    if (goal_.plan)
      follow(prices_, goal_.minutes,
             finish_greedily(prices_, best_.state, best_.minutes, path_to(best_.link)), harvest);
    return states_;
  }

 private:
  struct Layer {
    std::vector<std::vector<Branch>> pieces;
    std::vector<std::size_t> ends;  // Of each piece, among all the states.
    std::size_t size = 0;
    int bound = 0;

    void add(std::vector<Branch> piece, int piece_bound) {
      ends.push_back(size += piece.size());
      bound = std::max(bound, piece_bound);
      pieces.push_back(std::move(piece));
    }
  };

  struct Best {
    int geodes;
    State state;  // From which the greedy play opens them.
    int minutes;
    std::uint32_t link;
  };

  // What one task makes of its share of a layer.
  struct Estimated {
    Best best;
    Bins hopeful;  // By part.
  };
  struct Piece {
    int minutes, bound;
    std::vector<Branch> branches;
  };
  struct Expanded {
    std::vector<std::uint32_t> trail;  // The links of the states expanded; their children count from 0.
    std::vector<Piece> later;
  };

  bool late() {
    if (allowance_.limits().deadline.passed()) stopped_ = true;
    return stopped_;
  }

  // False if a limit stopped it. The layer's bound then still holds.
  bool settle(Layer& layer, int minutes) {
    if (layer.size == 0) return true;
    // At its widest a layer is held twice, beside up to four children of each state.
    std::size_t held = 5 * layer.size;
    for (const Layer& other : layers_) held += other.size;
    // A narrow layer gets smaller parts, or threads would wait for its last one.
    const std::size_t usual = layer.size / goal_.part_size, small = 8 * layer.size / goal_.part_size;
    const std::size_t parts =
        std::clamp<std::size_t>(std::max(usual, std::min<std::size_t>(small, 32)), 1, 1024);
    const std::size_t trail_bytes = goal_.plan ? 3 * (trail_.size() + layer.size) * sizeof(trail_[0]) : 0;
    const bool first = states_ == 0;  // It takes a microsecond, and gives a first play and bound.
    if (!first && (late() || trail_.size() + layer.size >= no_link / 4 ||
                   (held > 10'000 && !reservation_.resize(held * sizeof(Branch) + trail_bytes)))) {
      stopped_ = true;
      return false;
    }

    std::vector<Estimated> estimated(parts);
    search::for_each_index(
        parts, [&](std::size_t part) { estimated[part] = estimate(layer, minutes, part, parts); });
    states_ += layer.size;
    for (const Estimated& share : estimated) {
      if (share.best.geodes > best_.geodes) best_ = share.best;
    }

    std::vector<Expanded> expanded(parts);
    const std::vector<std::size_t> order = largest_first(estimated);
    std::atomic<std::size_t> begun = 0;
    search::for_each_index(parts, [&](std::size_t /*task*/) {
      const std::size_t part = order[begun++], pieces = layer.pieces.size();
      // Freeing the layer is shared too.
      for (std::size_t piece = pieces * part / parts; piece < pieces * (part + 1) / parts; ++piece)
        layer.pieces[piece] = std::vector<Branch>();
      expanded[part] = expand(estimated, part, minutes);
    });
    if (stopped_) return false;
    for (Expanded& share : expanded) {
      for (Piece& piece : share.later) {
        if (goal_.plan) {
          for (Branch& child : piece.branches) child.link += 4 * trail_.size();
        }
        layers_[piece.minutes].add(std::move(piece.branches), piece.bound);
      }
      if (goal_.plan) trail_.insert(trail_.end(), share.trail.begin(), share.trail.end());
    }
    return true;
  }

  // One fleet can make a part many times the usual size, and it would hold up the layer if it started last.
  static std::vector<std::size_t> largest_first(const std::vector<Estimated>& estimated) {
    std::vector<std::size_t> order(estimated.size());
    std::iota(order.begin(), order.end(), 0);
    if (order.size() < 3 || search::thread_count() == 1) return order;
    constexpr std::size_t most_sampled = 32;
    std::vector<std::size_t> sizes(order.size());
    for (std::size_t share = 0; share < order.size(); share += order.size() / most_sampled + 1) {
      for (const std::size_t part : order) sizes[part] += estimated[share].hopeful[part].size();
    }
    std::ranges::sort(order, std::greater(), [&](std::size_t part) { return sizes[part]; });
    return order;
  }

  // Estimates one of `parts` equal shares of the layer, and sorts the hopeful so that equal fleets meet.
  Estimated estimate(const Layer& layer, int minutes, std::size_t part, std::size_t parts) {
    const auto scratch = scratch_.lease();
    Best best = best_;
    Instance instance = prices_;
    Batch batch = {scratch->lanes.data(), scratch->bounds.data(), 0, &instance, minutes};
    kernels::RobotColumn<std::uint32_t> links;
    std::vector<Branch>& hopeful = scratch->hopeful;
    hopeful.clear();
    const auto flush = [&] {
      instance.best = static_cast<Word>(best.geodes);
      const kernels::LaneSet lanes = kernels::bound_geodes(kernel_, batch);
      batch.count = 0;
      lanes.for_each([&](std::size_t lane) {
        append(hopeful, batch.states[lane], links[lane], batch.bounds[lane]);
        links[batch.count] = links[lane];
        batch.bounds[batch.count] = batch.bounds[lane];
        batch.states[batch.count++] = batch.states[lane];
      });
      kernels::RobotColumn<Word> geodes;
      kernels::play_greedily(kernel_, batch, geodes).for_each([&](std::size_t lane) {
        assert(geodes[lane] <= batch.bounds[lane]);
        if (geodes[lane] > best.geodes) best = {geodes[lane], batch.states[lane], minutes, links[lane]};
      });
      batch.count = 0;
    };

    std::size_t next = layer.size * part / parts;
    const std::size_t end = parts > 1 && late() ? next : layer.size * (part + 1) / parts;
    for (std::size_t piece = std::ranges::upper_bound(layer.ends, next) - layer.ends.begin(); next < end;
         ++piece) {
      const auto rest = std::span(layer.pieces[piece]).last(layer.ends[piece] - next);
      const auto mine = rest.first(std::min(rest.size(), end - next));
      next += mine.size();
      for (const Branch& branch : mine) {
        if (branch.bound <= best.geodes) continue;
        links[batch.count] = branch.link;
        copy_state(branch, batch.states[batch.count++]);
        if (batch.count == Batch::capacity) flush();
      }
    }
    flush();
    return {best, Bins(hopeful, parts)};
  }

  // Expands the undominated states of one part.
  Expanded expand(const std::vector<Estimated>& estimated, std::size_t part, int minutes) {
    Expanded result;
    if (estimated.size() > 1 && late()) return result;
    const auto scratch = scratch_.lease();
    std::vector<const Branch*>& branches = scratch->parents;
    branches.clear();
    scratch->states.clear();
    for (const Estimated& share : estimated) {
      for (const Branch& branch : share.hopeful[part]) {
        if (branch.bound <= best_.geodes) continue;
        branches.push_back(&branch);
        copy_state(branch, scratch->states.emplace_back());
      }
    }
    const auto kept = scratch->groups.undominated(scratch->states, kernel_);

    for (std::vector<Branch>& children : scratch->children) children.clear();
    Batch batch = {scratch->lanes.data(), scratch->bounds.data(), 0, &prices_, minutes};
    for (std::size_t first = 0; first < kept.size(); first += batch.count) {
      batch.count = std::min(Batch::capacity, kept.size() - first);
      for (std::size_t lane = 0; lane < batch.count; ++lane) {
        const Branch& parent = *branches[kept[first + lane]];
        copy_state(parent, batch.states[lane]);
        batch.bounds[lane] = parent.bound;
        if (goal_.plan) result.trail.push_back(parent.link);
      }
      kernels::find_robot_moves(kernel_, batch, scratch->moves);
      for (std::size_t robot = 0; robot < scratch->moves.size(); ++robot) {
        const kernels::RobotMove<Word>& move = scratch->moves[robot];
        for (const kernels::LaneSet& lanes : move.worthwhile)
          lanes.for_each([&](std::size_t lane) {
            assert(lane < batch.count && move.minutes[lane] < minutes);
            const auto link = static_cast<std::uint32_t>(4 * (first + lane) + robot);
            append(scratch->children[move.minutes[lane]], move.states[lane], link, batch.bounds[lane]);
          });
      }
    }
    // Here the states are still in this thread's cache, and the serial step need not read them.
    for (int left = 0; left < minutes; ++left) {
      const std::vector<Branch>& children = scratch->children[left];
      if (children.empty()) continue;
      result.later.push_back({left, std::ranges::max(children, {}, &Branch::bound).bound, children});
    }
    return result;
  }

  std::vector<Robot> path_to(std::uint32_t link) const {
    std::vector<Robot> order;
    for (; link != no_link; link = trail_[link / 4]) order.push_back(static_cast<Robot>(link % 4));
    std::ranges::reverse(order);
    return order;
  }

  Instance prices_;
  const LayeredGoal& goal_;
  Kernel kernel_;
  Allowance allowance_;
  Pool<LayerScratch>& scratch_;
  Reservation reservation_;
  std::vector<Layer> layers_;  // By minutes left.
  std::vector<std::uint32_t> trail_;
  Best best_;
  std::uint64_t states_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace

std::uint64_t search_in_layers(const Blueprint& blueprint, const LayeredGoal& goal, const Context& context,
                               Pool<LayerScratch>& scratch, Harvest& harvest) {
  return LayeredSearch(blueprint, goal, context, scratch).run(harvest);
}

}  // namespace brood::robots
