#include "engine/knapsack/greedy.hpp"

namespace brood::knapsack {
namespace {

class GreedyPacker {
 public:
  explicit GreedyPacker(const Problem& problem)
      : problem_(problem), room_(problem.capacities), served_(problem.group_count) {}

  // False if the forced copies, or the smallest item of each group that must give one, do not fit.
  bool pack() {
    for (std::uint32_t item = 0; item < problem_.minimums.size(); ++item) {
      if (problem_.minimums[item] != 0 && !force(item, problem_.minimums[item])) return false;
    }
    if (problem_.exactly_one && !serve_groups()) return false;
    const std::vector<std::int64_t> free_room = room_;
    const auto offer_of = [&](std::uint32_t item) {
      const auto copies = static_cast<double>(problem_.counts.empty() ? 1 : spare(item, free_room));
      return Offer{copies * static_cast<double>(problem_.values[item]), copies * share(item, free_room)};
    };
    const Taken chosen = take_greedily(problem_.size(), offer_of, [&](std::uint32_t item) {
      return is_served(item) ? 0 : take(item, spare(item, room_));
    });
    std::ranges::sort(taken_);
    const auto forced = std::ssize(taken_);
    taken_.insert(taken_.end(), chosen.begin(), chosen.end());
    std::inplace_merge(taken_.begin(), taken_.begin() + forced, taken_.end());
    return true;
  }

  std::int64_t value() const { return value_; }

  void write(Packing& packing) const {
    packing.found = true;
    packing.value = value_;
    packing.weights = problem_.capacities;
    for (std::size_t dimension = 0; dimension < room_.size(); ++dimension)
      packing.weights[dimension] -= room_[dimension];
    packing.items.clear();
    packing.counts.clear();
    for (const auto& [item, copies] : taken_) {
      if (packing.items.empty() || packing.items.back() != item) {
        packing.items.push_back(item);
        packing.counts.push_back(0);
      }
      packing.counts.back() += copies;
    }
  }

 private:
  bool is_served(std::uint32_t item) const {
    return problem_.group(item) != no_group && served_[problem_.group(item)];
  }

  // The copies that may join the forced ones.
  std::int64_t spare(std::uint32_t item, const std::vector<std::int64_t>& room) const {
    return std::min(problem_.count(item) - problem_.minimum(item), problem_.most_copies(item, room));
  }

  // Of one copy, in the dimension where it takes most. An item that cannot fit takes none.
  double share(std::uint32_t item, const std::vector<std::int64_t>& room) const {
    double most = 0;
    for (std::size_t dimension = 0; dimension < room.size(); ++dimension) {
      if (problem_.weights[dimension][item] > room[dimension]) return 0;
      most = std::max(most, static_cast<double>(problem_.weights[dimension][item]) /
                                std::max(static_cast<double>(room[dimension]), 1.0));
    }
    return most;
  }

  std::int64_t take(std::uint32_t item, std::int64_t copies) {
    if (copies == 0) return 0;
    if (problem_.group(item) != no_group) served_[problem_.group(item)] = true;
    for (std::size_t dimension = 0; dimension < room_.size(); ++dimension)
      room_[dimension] -= copies * problem_.weights[dimension][item];
    value_ += copies * problem_.values[item];
    return copies;
  }

  bool force(std::uint32_t item, std::int64_t copies) {
    if (is_served(item) || copies > problem_.most_copies(item, room_)) return false;
    taken_.emplace_back(item, take(item, copies));
    return true;
  }

  bool serve_groups() {
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::uint32_t> smallest(problem_.group_count, none);
    for (std::uint32_t item = 0; item < problem_.groups.size(); ++item) {
      if (problem_.groups[item] == no_group || problem_.most_copies(item, room_) == 0) continue;
      std::uint32_t& known = smallest[problem_.groups[item]];
      if (known == none || share(item, room_) < share(known, room_)) known = item;
    }
    for (std::uint32_t group = 0; group < smallest.size(); ++group) {
      if (!served_[group] && (smallest[group] == none || !force(smallest[group], 1))) return false;
    }
    return true;
  }

  const Problem& problem_;
  std::vector<std::int64_t> room_;
  std::vector<bool> served_;  // By group.
  Taken taken_;
  std::int64_t value_ = 0;
};

}  // namespace

void improve_greedily(const Problem& problem, Packing& packing) {
  GreedyPacker packer(problem);
  if (packer.pack() && (!packing.found || packer.value() > packing.value)) packer.write(packing);
}

}  // namespace brood::knapsack
