#include "engine/knapsack/dimensions/halves.hpp"

#include <atomic>
#include <bit>
#include <numeric>

#include "engine/search/branches.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t most_half_bytes = 96 << 20, most_bundles = 52, states_in_a_leaf = 8;
constexpr std::size_t most_split_bits = 4;  // The other half is searched in up to 16 parts.

// Some copies of a kind. A state is a set of these, as bits.
struct Piece {
  std::uint32_t kind;
  std::int64_t copies;
};

std::vector<Piece> pieces_of(const PresolvedProblem& presolved, const Region& region) {
  std::vector<Piece> pieces;
  for (const Region::Range& range : region.ranges) {
    if (range.variable >= presolved.size() || pieces.size() > most_bundles) continue;
    split_in_powers(range.high - range.low,
                    [&](std::int64_t copies) { pieces.push_back({range.variable, copies}); });
  }
  return pieces;
}

// Of a state: its numbers twice, while they are put in order, and its share of the tree.
std::size_t state_bytes(const PresolvedProblem& presolved) {
  return 8 * (presolved.dimensions() + 2) * 5 / 2 + 16;
}

std::size_t listed_pieces(const PresolvedProblem& presolved, std::size_t pieces) {
  return std::min<std::size_t>(pieces / 2, std::bit_width(most_half_bytes / state_bytes(presolved)) - 1);
}

// The packings of some pieces, in a k-d tree whose nodes know their least weights and their most value.
class StateTree {
 public:
  StateTree(const PresolvedProblem& presolved, std::span<const Piece> pieces,
            std::span<const std::int64_t> room, Meter& meter)
      : rows_(room.size()), width_(rows_ + 2), states_(width_) {
    states_.reserve(width_ << pieces.size());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      const auto [kind, copies] = pieces[piece];
      for (const std::uint32_t state : meter.up_to(size())) {
        bool fits = true;
        for (std::size_t row = 0; row < rows_; ++row) {
          states_.push_back(at(state)[row] + copies * presolved.weights_of(kind)[row]);
          fits &= states_.back() <= room[row];
        }
        states_.push_back(at(state)[rows_] + copies * presolved.values[kind]);
        states_.push_back(at(state)[rows_ + 1] | std::int64_t{1} << piece);
        if (!fits) states_.resize(states_.size() - width_);
      }
    }
    order_.resize(size());
    for (std::uint32_t state = 0; state < order_.size(); ++state) order_[state].second = state;
    meter.resize(nodes_, 2 * std::bit_ceil(size() / states_in_a_leaf + 1) * width_);
    build(1, 0, size(), room, meter);
    std::vector<std::int64_t> ordered;
    ordered.reserve(states_.size());
    for (const auto& [key, state] : meter.over(order_))
      ordered.insert(ordered.end(), at(state), at(state) + width_);
    states_ = std::move(ordered);
  }

  // Of the states that fit the room and are worth more than `value`, sets that and `bits` to the best.
  void find(const std::int64_t* room, std::int64_t& value, std::int64_t& bits, Meter& meter) const {
    std::uint64_t visits = 0;
    const auto beats = [&](const std::int64_t* numbers) {
      bool holds = numbers[rows_] > value;
      for (std::size_t row = 0; row < rows_; ++row) holds &= numbers[row] <= room[row];
      return holds;
    };
    const auto visit = [&](const auto& self, std::size_t node, std::size_t first, std::size_t end) -> void {
      ++visits;
      if (!beats(&nodes_[node * width_])) return;
      if (end - first > states_in_a_leaf) {
        self(self, 2 * node + 1, (first + end) / 2, end);
        self(self, 2 * node, first, (first + end) / 2);
        return;
      }
      for (std::size_t state = first; state < end; ++state) {
        if (!beats(at(state))) continue;
        value = at(state)[rows_];
        bits = at(state)[rows_ + 1];
      }
    };
    visit(visit, 1, 0, size());
    meter.spend(1 + visits / 32);
  }

 private:
  std::size_t size() const { return states_.size() / width_; }
  // A state's weights, its value and its bits.
  const std::int64_t* at(std::size_t state) const { return &states_[state * width_]; }

  // Splits at the median of the dimension in which the states spread over most of the room.
  void build(std::size_t node, std::size_t first, std::size_t end, std::span<const std::int64_t> room,
             Meter& meter) {
    meter.spend((end - first) / 8);
    std::int64_t* const least = &nodes_[node * width_];
    std::fill_n(least, rows_, INT64_MAX);
    most_.assign(rows_, 0);
    for (std::size_t place = first; place < end; ++place) {
      const std::int64_t* const state = at(order_[place].second);
      for (std::size_t row = 0; row < rows_; ++row) {
        least[row] = std::min(least[row], state[row]);
        most_[row] = std::max(most_[row], state[row]);
      }
      least[rows_] = std::max(least[rows_], state[rows_]);
    }
    if (end - first <= states_in_a_leaf) return;
    std::size_t widest = 0;
    for (std::size_t row = 1; row < rows_; ++row) {
      if (Int128{most_[row] - least[row]} * (room[widest] + 1) >
          Int128{most_[widest] - least[widest]} * (room[row] + 1))
        widest = row;
    }
    for (std::size_t place = first; place < end; ++place)
      order_[place].first = at(order_[place].second)[widest];
    std::nth_element(order_.begin() + first, order_.begin() + (first + end) / 2, order_.begin() + end);
    build(2 * node, first, (first + end) / 2, room, meter);
    build(2 * node + 1, (first + end) / 2, end, room, meter);
  }

  std::size_t rows_, width_;
  std::vector<std::int64_t> states_, nodes_, most_;
  std::vector<std::pair<std::int64_t, std::uint32_t>> order_;
};

// Goes through the packings of the pieces that are not listed.
struct PartnerSearch {
  const PresolvedProblem& presolved;
  const std::vector<Piece>& pieces;
  const StateTree& tree;
  Meter meter;
  std::vector<std::int64_t> room;
  std::int64_t best, enough;
  std::optional<std::int64_t> best_bits = {};

  // Returns the value that it adds. A negative number of times undoes it.
  std::int64_t take(std::size_t piece, int times) {
    const auto [kind, copies] = pieces[piece];
    for (std::size_t row = 0; row < room.size(); ++row)
      room[row] -= times * copies * presolved.weights_of(kind)[row];
    return times * copies * presolved.values[kind];
  }

  void search(std::size_t first, std::size_t end, std::int64_t value, std::int64_t bits) {
    if (std::ranges::min(room) < 0 || best >= enough) return;
    std::int64_t rest = best - value, partner = 0;
    tree.find(room.data(), rest, partner, meter);
    if (value + rest > best) {
      best = value + rest;
      best_bits = bits | partner;
    }
    for (std::size_t piece = first; piece < end; ++piece) {
      search(piece + 1, end, value + take(piece, 1), bits | std::int64_t{1} << piece);
      take(piece, -1);
    }
  }
};

}  // namespace

std::optional<std::uint64_t> halves_work(const PresolvedProblem& presolved, const Region& region) {
  const std::size_t pieces = pieces_of(presolved, region).size(), listed = listed_pieces(presolved, pieces);
  if (pieces > most_bundles) return std::nullopt;
  return (std::uint64_t{2} << listed) + (std::uint64_t{presolved.dimensions()} << (pieces - listed));
}

void meet_in_the_middle(const PresolvedProblem& presolved, const Region& region, Meter& meter,
                        Incumbent& incumbent) {
  std::vector<std::int64_t> least(presolved.size()), room = presolved.capacities;
  std::int64_t base = 0;
  for (const auto& [kind, low, high] : region.ranges) {
    if (kind >= presolved.size()) continue;
    base += (least[kind] = low) * presolved.values[kind];
    for (std::size_t row = 0; row < room.size(); ++row) room[row] -= low * presolved.weights_of(kind)[row];
  }
  if (std::ranges::min(room) < 0) return;
  const std::vector<Piece> pieces = pieces_of(presolved, region);
  const std::size_t listed = listed_pieces(presolved, pieces.size());
  const std::size_t split = pieces.size() - std::min(most_split_bits, pieces.size() - listed);
  Reservation lists(meter.memory());
  hold(lists, state_bytes(presolved) << listed);
  const StateTree tree(presolved, std::span(pieces).first(listed), room, meter);

  const PartnerSearch start = {presolved, pieces, tree, meter.fork(), room, incumbent.value, region.bound};
  std::vector<PartnerSearch> parts(std::size_t{1} << (pieces.size() - split), start);
  std::atomic<bool> stopped = false;
  std::atomic<std::size_t> first_enough = SIZE_MAX;  // No part after it can be the first of the best.
  search::for_each_index(parts.size(), [&](std::size_t index) {
    if (index > first_enough) return;
    PartnerSearch part = start;
    std::int64_t value = base;
    for (std::size_t piece = split; piece < pieces.size(); ++piece)
      value += part.take(piece, index >> (piece - split) & 1);
    try {
      part.search(listed, split, value, static_cast<std::int64_t>(index << split));
    } catch (const Stopped&) {
      stopped = true;
    }
    if (part.best >= region.bound) first_enough = std::min(first_enough.load(), index);
    parts[index].best_bits = part.best_bits;
    parts[index].meter.count(part.meter.work());
  });
  for (const PartnerSearch& part : parts) {
    meter.count(part.meter.work());
    if (!part.best_bits) continue;
    std::vector<std::int64_t> copies = least;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
      copies[pieces[piece].kind] += (*part.best_bits >> piece & 1) * pieces[piece].copies;
    incumbent.offer(presolved, std::move(copies));
  }
  if (stopped) throw Stopped();
}

}  // namespace brood::knapsack
