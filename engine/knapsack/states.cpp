#include "engine/knapsack/states.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "engine/search/branches.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t states_in_a_slice = 2048;

// The part of a step that makes the states within some range of weights.
struct Slice {
  const State *kept, *kept_end;        // Those that stay as they are.
  const State *flipped, *flipped_end;  // Those that get the flip.
  std::int64_t to_beat;                // The most value of any lighter state.
  std::size_t offset;                  // The states that the slices before it have read.
};

// Copies the states to `out` with the flip, but for those without slack. It does so without branches.
State* keep_hopeful(const State* from, const State* end, const Flip flip, std::uint32_t bit,
                    const Segment* segment, std::int64_t needed, State* out) {
  while (from != end) {
    while (from->weight + flip.weight > segment->last_weight) ++segment;
    const Segment line = *segment;
    for (; from != end && from->weight + flip.weight <= line.last_weight; ++from) {
      const State state = {from->weight + flip.weight, from->value + flip.value,
                           from->adjusted_value + flip.adjusted_value, from->link, from->flips | bit};
      *out = state;
      out += line.slack(state, needed) >= 0 ? 1 : 0;
    }
  }
  return out;
}

// Most flipped states fail the bound or are dominated, so the merge's branches are mostly predictable.
std::size_t merge_slice(const Slice& slice, const Flip flip, std::uint32_t bit,
                        std::span<const Segment> segments, std::int64_t needed, State* const first) {
  // They wait behind the room of the others, where the output cannot overtake them.
  State* flipped = first + (slice.kept_end - slice.kept);
  const State* const flipped_end =
      keep_hopeful(slice.flipped, slice.flipped_end, flip, bit, segments.data(), needed, flipped);
  State* out = first;
  const State *kept = slice.kept, *const kept_end = slice.kept_end;
  const Segment* segment = segments.data();
  std::int64_t to_beat = slice.to_beat;
  const auto keep = [&](const State& state) {
    while (state.weight > segment->last_weight) ++segment;
    *out = state;
    const bool hopeful = segment->slack(state, needed) >= 0;
    out += hopeful & (state.value > to_beat);
    to_beat = std::max(to_beat, state.value);
  };
  for (; flipped != flipped_end; ++flipped) {
    const std::int64_t weight = flipped->weight, value = flipped->value;
    for (; kept != kept_end && kept->weight - weight < (kept->value >= value ? 1 : 0); ++kept) keep(*kept);
    *out = *flipped;
    out += value > to_beat ? 1 : 0;
    to_beat = std::max(to_beat, value);
  }
  for (; kept != kept_end; ++kept) keep(*kept);
  return out - first;
}

// Reads a list by weight, never across a gap.
class Cursor {
 public:
  Cursor(std::span<const std::span<State>> pieces, const Flip& flip) : later_(pieces), flip_(flip) {
    refill();
  }

  bool at_end() const { return rest_.empty(); }
  // The most weight that `take` may be given.
  std::int64_t reach() const {
    return at_end() ? INT64_MAX : rest_[std::min(rest_.size(), states_in_a_slice) - 1].weight + flip_.weight;
  }
  std::int64_t last_value() const { return last_value_; }

  std::span<const State> take(std::int64_t weight) {
    const auto end = std::ranges::partition_point(
        rest_, [&](const State& state) { return state.weight + flip_.weight <= weight; });
    const std::span<const State> taken(rest_.begin(), end);
    if (!taken.empty()) last_value_ = taken.back().value + flip_.value;
    rest_ = rest_.subspan(taken.size());
    refill();
    return taken;
  }

 private:
  void refill() {
    if (!rest_.empty() || later_.empty()) return;
    rest_ = later_.front();
    later_ = later_.subspan(1);
  }

  std::span<const State> rest_;
  std::span<const std::span<State>> later_;
  Flip flip_;
  std::int64_t last_value_ = -1;
};

std::vector<Slice> cut_slices(std::span<const std::span<State>> pieces, const Flip& flip,
                              std::int64_t last_weight) {
  std::vector<Slice> slices;
  Cursor as_they_are(pieces, {}), with_flip(pieces, flip);
  for (std::size_t offset = 0;;) {
    const std::int64_t top = std::min({last_weight, as_they_are.reach(), with_flip.reach()});
    const std::int64_t to_beat = std::max(as_they_are.last_value(), with_flip.last_value());
    const std::span<const State> kept = as_they_are.take(top), flipped = with_flip.take(top);
    slices.push_back({kept.data(), kept.data() + kept.size(), flipped.data(), flipped.data() + flipped.size(),
                      to_beat, offset});
    if (top == last_weight || (as_they_are.at_end() && with_flip.at_end())) return slices;
    offset += kept.size() + flipped.size();
  }
}

}  // namespace

void States::Buffer::make_room(std::size_t size) {
  if (size <= room) return;
  states.reset();
  room = std::max<std::size_t>(size + size / 4, 256);
  hold(*reservation, room * sizeof(State));
  states = std::make_unique_for_overwrite<State[]>(room);
}

States::States(State first, Meter& meter)
    : meter_(meter),
      list_(meter.memory()),
      spare_(meter.memory()),

      node_bytes_(meter.memory()) {
  list_.make_room(1);
  list_.states[0] = {first.weight, first.value, first.adjusted_value, no_link, 0};
  pieces_ = {{list_.states.get(), 1}};
}

const State* States::best_within(std::int64_t weight) const {
  const auto later =
      std::ranges::upper_bound(pieces_, weight, {}, [](auto piece) { return piece[0].weight; });
  return later == pieces_.begin() ? nullptr
                                  : &std::ranges::upper_bound(later[-1], weight, {}, &State::weight)[-1];
}

void States::branch(const Flip& flip, std::span<const Segment> segments, std::int64_t needed) {
  if (steps_.size() == first_step_ + steps_in_a_word) store_flips();
  const std::uint32_t bit = std::uint32_t{1} << (steps_.size() - first_step_);
  steps_.push_back(flip.place);
  const std::vector<Slice> slices = cut_slices(pieces_, flip, segments.back().last_weight);
  spare_.make_room(2 * size_);

  // One piece for each thread, so that it mostly reads what it wrote in the last step.
  const std::size_t most_pieces = size_ / (2 * states_in_a_slice);
  pieces_.resize(most_pieces > 1 ? std::min<std::size_t>(most_pieces, search::thread_count()) : 1);
  const auto first_slice = [&](std::size_t piece) {
    const std::size_t offset = (slices.back().offset + 1) * piece / pieces_.size();
    return std::ranges::lower_bound(slices, offset, {}, &Slice::offset);
  };
  std::atomic<bool> late = false;
  const auto merge_piece = [&](std::size_t piece) {
    const auto begin = first_slice(piece), end = first_slice(piece + 1);
    State* const out = spare_.states.get() + begin->offset;
    std::size_t size = 0;
    for (auto slice = begin; slice != end && !late; ++slice) {
      size += merge_slice(*slice, flip, bit, segments, needed, out + size);
      if ((slice - begin) % 8 == 7 && meter_.is_late()) late = true;
    }
    pieces_[piece] = {out, size};
  };
  search::for_each_index(pieces_.size(), std::ref(merge_piece));
  if (late) throw Stopped();
  meter_.spend(size_ + 1);
  std::swap(list_, spare_);
  std::erase_if(pieces_, [](std::span<State> piece) { return piece.empty(); });
  size_ = 0;
  for (const std::span<State> piece : pieces_) size_ += piece.size();
}

std::span<State> States::close_gaps() {
  State* end = list_.states.get();
  for (const std::span<State> piece : pieces_) {
    if (piece.data() != end) {
      for (const State& state : meter_.over(piece)) *end++ = state;
    } else {
      end += piece.size();
    }
  }
  return (pieces_ = {{list_.states.get(), size_}})[0];
}

void States::thin(std::size_t width, std::span<const Segment> segments, std::int64_t needed) {
  const std::span<State> states = close_gaps();
  const std::int64_t stretch =
      (states[size_ - 1].weight - states[0].weight) / static_cast<std::int64_t>(width);
  const Segment* segment = segments.data();
  std::size_t kept = 0;
  std::int64_t start = 0;
  double most = 0;
  for (std::size_t place = 0; place < size_; ++place) {
    meter_.spend();
    const State state = states[place];
    while (state.weight > segment->last_weight) ++segment;
    const double slack = static_cast<double>(state.adjusted_value + segment->gain - needed) -
                         static_cast<double>(state.weight - segment->weight) *
                             static_cast<double>(segment->slope.value) /
                             static_cast<double>(segment->slope.weight);
    if (kept == 0 || state.weight - start > stretch) {
      start = state.weight;
      ++kept;
    } else if (slack <= most) {
      continue;
    }
    states[kept - 1] = state;
    most = slack;
  }
  pieces_ = {states.first(size_ = kept)};
}

std::vector<std::uint32_t> States::flips_of(const State& state) const {
  std::vector<std::uint32_t> places;
  for (Node node = {state.link, state.flips, first_step_};; node = nodes_[node.link]) {
    for (; node.flips != 0; node.flips &= node.flips - 1)
      places.push_back(steps_[node.first_step + std::countr_zero(node.flips)]);
    if (node.link == no_link) return places;
  }
}

void States::store_flips() {
  const std::span<State> list = close_gaps();
  if (nodes_.size() + size_ > nodes_.capacity()) {
    collect_nodes(list);
    const std::size_t room = 2 * (nodes_.size() + size_);
    if (room >= no_link) throw Stopped();
    if (room > nodes_.capacity()) {
      // The old nodes while they move, and later the collector's table.
      hold(node_bytes_, (room + nodes_.capacity()) * sizeof(Node) + room * sizeof(std::uint32_t));
      std::vector<Node> roomier;
      roomier.reserve(room);
      meter_.copy(nodes_, roomier);
      nodes_ = std::move(roomier);
      hold(node_bytes_, room * (sizeof(Node) + sizeof(std::uint32_t)));
    }
  }
  for (State& state : list) {
    meter_.spend();
    if (state.flips == 0) continue;
    nodes_.push_back({state.link, state.flips, first_step_});
    state.link = static_cast<std::uint32_t>(nodes_.size() - 1);
    state.flips = 0;
  }
  first_step_ += steps_in_a_word;
}

// A node links only to an earlier one, so one pass moves the live nodes down.
void States::collect_nodes(std::span<State> list) {
  std::vector<std::uint32_t> moved = meter_.filled(nodes_.size(), no_link);
  for (const State& state : list) {
    meter_.spend();
    for (std::uint32_t link = state.link; link != no_link && moved[link] == no_link;
         link = nodes_[link].link) {
      meter_.spend();
      moved[link] = 0;
    }
  }
  const auto follow = [&](std::uint32_t& link) {
    meter_.spend();
    if (link != no_link) link = moved[link];
  };
  std::uint32_t live = 0;
  for (const std::uint32_t node : meter_.up_to(nodes_.size())) {
    if (moved[node] == no_link) continue;
    follow(nodes_[node].link);
    nodes_[live] = nodes_[node];
    moved[node] = live++;
  }
  nodes_.resize(live);
  for (State& state : list) follow(state.link);
}

}  // namespace brood::knapsack
