#include "engine/knapsack/core/runs.hpp"

#include <array>

namespace brood::knapsack {
namespace {

using Run = Runs::Run;

constexpr std::ptrdiff_t short_run = 10;

// The better buys, the equal ones and the worse, with the weights of the first two.
struct Thirds {
  Entry *equal, *worse;
  std::int64_t better_weight, equal_weight;
};

// Of seven entries at even distances, the one at this rank from the best.
Entry pivot_of(Run run, int rank) {
  if (run.size() < 48) return run.first[run.size() / 2];
  std::array<Entry, 7> sample;
  for (std::ptrdiff_t place = 0; place < 7; ++place)
    sample[place] = run.first[run.size() * (2 * place + 1) / 14];
  for (const Entry entry : sample) {
    int better = 0, no_worse = 0;
    for (const Entry other : sample) {
      better += other.lead_over(entry) > 0 ? 1 : 0;
      no_worse += other.lead_over(entry) >= 0 ? 1 : 0;
    }
    if (better <= rank && rank < no_worse) return entry;
  }
  return sample[0];
}

// Moves the entries whose lead over the pivot is above `least` to the front, without a branch.
Entry* move_to_front(Entry* first, Entry* end, Entry pivot, std::int64_t least, std::int64_t& weight,
                     std::int64_t& ties) {
  Entry* front = first;
  std::int64_t moved = 0, equal = 0;
  for (; first != end; ++first) {
    const Entry entry = *first;
    const std::int64_t lead = entry.lead_over(pivot), moves = (least - lead) >> 63;
    *first = *front;
    *front = entry;
    front -= moves;
    moved += entry.weight & moves;
    equal += lead == 0 ? 1 : 0;
  }
  weight = moved;
  ties = equal;
  return front;
}

// A pivot with few equals stays among the worse, which saves a pass, unless nothing would then have moved.
Thirds partition(Run run, Entry pivot) {
  Thirds thirds = {};
  std::int64_t ties = 0;
  thirds.worse = thirds.equal = move_to_front(run.first, run.end, pivot, 0, thirds.better_weight, ties);
  if (8 * ties > run.size() || thirds.equal == run.first)
    thirds.worse = move_to_front(thirds.equal, run.end, pivot, -1, thirds.equal_weight, ties);
  return thirds;
}

void sort_short(Run run) {
  for (Entry* next = run.first; next != run.end; ++next) {
    const Entry entry = *next;
    Entry* place = next;
    for (; place != run.first && entry.lead_over(place[-1]) > 0; --place) *place = place[-1];
    *place = entry;
  }
}

}  // namespace

Runs::Runs(std::span<Entry> entries, std::int64_t weight, std::int64_t capacity, Meter& meter)
    : meter_(meter) {
  drops_.reserve(32);
  adds_.reserve(32);
  Run run = {entries.data(), entries.data() + entries.size(), false};
  while (!run.is_sorted && run.size() > short_run) {
    meter_.spend(run.size() / 4);
    const auto rank = static_cast<int>(7 * (capacity + 1) / (weight + 1));
    const Thirds thirds = partition(run, pivot_of(run, rank < 3 ? rank + 1 : rank > 3 ? rank - 1 : rank));
    if (thirds.better_weight > capacity) {
      adds_.push_back({thirds.worse, run.end, false});
      adds_.push_back({thirds.equal, thirds.worse, true});
      run.end = thirds.equal;
      weight = thirds.better_weight;
      continue;
    }
    drops_.push_back({run.first, thirds.equal, false});
    capacity -= thirds.better_weight;
    if (thirds.equal_weight > capacity) {
      adds_.push_back({thirds.worse, run.end, false});
      run = {thirds.equal, thirds.worse, true};
    } else {
      drops_.push_back({thirds.equal, thirds.worse, true});
      run.first = thirds.worse;
      capacity -= thirds.equal_weight;
      weight -= thirds.better_weight + thirds.equal_weight;
    }
  }
  if (!run.is_sorted) sort_short(run);
  Entry* next = run.first;
  for (room_ = capacity; next->weight <= room_; ++next) room_ -= next->weight;
  drops_.push_back({run.first, next, true});
  adds_.push_back({next, run.end, true});
  greedy_ = {entries.data(), next};
  break_ = *next;
  want(1);
}

// A run is sorted only as far as it takes, and only its entries that are not fixed.
const Entry* Runs::nearest(bool adds) {
  std::vector<Run>& runs = adds ? adds_ : drops_;
  while (!runs.empty() && (runs.back().size() == 0 || !runs.back().is_sorted)) {
    Run run = runs.back();
    runs.pop_back();
    meter_.spend(run.size() / 4);
    run.end = std::partition(run.first, run.end, [&](Entry entry) { return !is_fixed(entry); });
    if (run.size() <= short_run) {
      sort_short(run);
      if (run.size() != 0) runs.push_back({run.first, run.end, true});
      continue;
    }
    const Thirds thirds = partition(run, pivot_of(run, adds ? 2 : 4));
    const Run better = {run.first, thirds.equal, false}, worse = {thirds.worse, run.end, false};
    runs.insert(runs.end(),
                {adds ? worse : better, {thirds.equal, thirds.worse, true}, adds ? better : worse});
  }
  return runs.empty() ? nullptr : adds ? runs.back().first : runs.back().end - 1;
}

}  // namespace brood::knapsack
