#include "engine/knapsack/states.hpp"

#include <algorithm>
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
  std::size_t size = 0;                // Of its output.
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

std::vector<Slice> cut_slices(std::span<const State> list, const Flip& flip, std::int64_t last_weight) {
  const State *const begin = list.data(), *const end = begin + list.size();
  std::vector<Slice> slices;
  for (const State *kept = begin, *flipped = begin;;) {
    std::int64_t top = last_weight;
    if (end - kept > std::ptrdiff_t{states_in_a_slice}) top = std::min(top, kept[states_in_a_slice].weight);
    if (end - flipped > std::ptrdiff_t{states_in_a_slice})
      top = std::min(top, flipped[states_in_a_slice].weight + flip.weight);
    const Slice slice = {
        kept, std::partition_point(kept, end, [&](const State& state) { return state.weight <= top; }),
        flipped,
        std::partition_point(flipped, end,
                             [&](const State& state) { return state.weight + flip.weight <= top; }),
        std::max(kept == begin ? -1 : kept[-1].value,
                 flipped == begin ? -1 : flipped[-1].value + flip.value)};
    slices.push_back(slice);
    if (top == last_weight) return slices;
    kept = slice.kept_end;
    flipped = slice.flipped_end;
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
      merged_(meter.memory()),
      node_bytes_(meter.memory()) {
  list_.make_room(1);
  list_.states[0] = {first.weight, first.value, first.adjusted_value, no_link, 0};
}

const State* States::best_within(std::int64_t weight) const {
  const auto past = std::ranges::upper_bound(list(), weight, {}, &State::weight);
  return past == list().begin() ? nullptr : &past[-1];
}

void States::branch(const Flip& flip, std::span<const Segment> segments, std::int64_t needed) {
  if (steps_.size() == first_step_ + steps_in_a_word) store_flips();
  const std::uint32_t bit = std::uint32_t{1} << (steps_.size() - first_step_);
  steps_.push_back(flip.place);
  std::vector<Slice> slices = cut_slices(list(), flip, segments.back().last_weight);
  spare_.make_room(2 * size_);
  State* const out = spare_.states.get();

  const auto advance = [&](const Slice& slice) {
    size_ += slice.size;
    meter_.spend(slice.kept_end - slice.kept + 1);
  };
  size_ = 0;
  if (slices.size() < 6 || search::thread_count() == 1) {
    for (Slice& slice : slices) {
      slice.size = merge_slice(slice, flip, bit, segments, needed, out + size_);
      advance(slice);
    }
  } else {
    // A slice's place is known only when those before it are merged.
    constexpr std::size_t room = 2 * (states_in_a_slice + 1);
    const std::size_t window = std::min<std::size_t>(slices.size(), 3 * search::thread_count());
    merged_.make_room(window * room);
    const auto buffer = [&](std::size_t index) { return merged_.states.get() + index % window * room; };
    search::for_each_in_order(
        slices.size(), window,
        [&](std::size_t index) {
          slices[index].size = merge_slice(slices[index], flip, bit, segments, needed, buffer(index));
        },
        [&](std::size_t index) {
          std::copy_n(buffer(index), slices[index].size, out + size_);
          advance(slices[index]);
        });
  }
  std::swap(list_, spare_);
}

void States::thin(std::size_t width, std::span<const Segment> segments, std::int64_t needed) {
  State* const states = list_.states.get();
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
  size_ = kept;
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
  if (nodes_.size() + size_ > nodes_.capacity()) {
    collect_nodes();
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
  for (State& state : std::span(list_.states.get(), size_)) {
    meter_.spend();
    if (state.flips == 0) continue;
    nodes_.push_back({state.link, state.flips, first_step_});
    state.link = static_cast<std::uint32_t>(nodes_.size() - 1);
    state.flips = 0;
  }
  first_step_ += steps_in_a_word;
}

// A node links only to an earlier one, so one pass moves the live nodes down.
void States::collect_nodes() {
  std::vector<std::uint32_t> moved = meter_.filled(nodes_.size(), no_link);
  for (const State& state : list()) {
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
  for (State& state : std::span(list_.states.get(), size_)) follow(state.link);
}

}  // namespace brood::knapsack
