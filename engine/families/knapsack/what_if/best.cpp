#include "engine/families/knapsack/what_if/best.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "engine/families/knapsack/what_if/prices.hpp"
#include "engine/knapsack/meter.hpp"

namespace brood::knapsack {
namespace {

class Ranking {
 public:
  Ranking(const Problem& problem, const Rules& rules, const Ranges& ranges, RuledSolver& solver)
      : part_(problem),
        rules_(rules),
        solver_(solver),
        reservation_(solver.limits().memory),
        prices_(price_rules(problem, rules, ranges, solver.context().kernel, solver.limits())) {
    for (std::uint32_t item = 0; item < problem.size(); ++item) {
      if (ranges.low[item] != ranges.high[item]) order_.push_back(item);
    }
    // The boxes of the highest bounds then have the most items fixed.
    const auto size = [&](std::uint32_t item) {
      return std::max(prices_.reduced_gains[item], -prices_.reduced_gains[item]);
    };
    std::ranges::stable_sort(order_, std::greater(), size);
  }

  // Queues the boxes that hold all of this one but the packing.
  void divide(Ranges box, const Packing& packing) {
    reserve(part_.size() * (3 * sizeof(std::int64_t) + 4 * sizeof(Part)));
    const Listed& listed = listed_.emplace_back(Listed{std::move(box), copies_in(part_, packing)});
    const auto most = [&](std::uint32_t item, std::int64_t low, std::int64_t high) {
      return std::max(prices_.reduced_gains[item] * low, prices_.reduced_gains[item] * high);
    };
    Int128 bound = prices_.base;
    for (std::uint32_t item = 0; item < part_.size(); ++item)
      bound += most(item, listed.box.low[item], listed.box.high[item]);
    for (std::uint32_t place = 0; place < order_.size(); ++place) {
      const std::uint32_t item = order_[place];
      const std::int64_t low = listed.box.low[item], high = listed.box.high[item],
                         copies = listed.copies[item];
      bound -= most(item, low, high);
      const auto queue = [&](bool above, Int128 scaled) {
        const auto gain =
            std::clamp<Int128>(scaled >> prices_.shift, -INT64_MAX, rules_.direction() * packing.value);
        parts_.push(
            {static_cast<std::int64_t>(gain), static_cast<std::uint32_t>(listed_.size() - 1), place, above});
      };
      if (copies > low) queue(false, bound + most(item, low, copies - 1));
      if (copies < high) queue(true, bound + most(item, copies + 1, high));
      bound += most(item, copies, copies);
    }
  }

  // Nothing if all have been listed.
  std::optional<Packing> next() {
    while (!parts_.empty()) {
      Part part = parts_.top();
      parts_.pop();
      Ranges box = box_of(part);
      if (part.solution != unsolved) {
        divide(std::move(box), solutions_[part.solution]);
        return std::move(solutions_[part.solution]);
      }
      if (solver_.is_late()) throw Stopped();
      part_.minimums = std::move(box.low);
      part_.counts = std::move(box.high);
      Packing packing = solver_.solve(part_, rules_);
      if (packing.status == Status::limit) throw Stopped();
      if (!packing.found) continue;
      reserve(2 * sizeof(Packing) + 24 * packing.items.size());
      part.gain = rules_.direction() * packing.value;
      part.solution = static_cast<std::int32_t>(solutions_.size());
      solutions_.push_back(std::move(packing));
      parts_.push(part);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::int32_t unsolved = -1;

  struct Listed {
    Ranges box;
    std::vector<std::int64_t> copies;
  };
  // The packings of a listed one's box that agree with it before a place, and have more or fewer copies
  // there.
  struct Part {
    std::int64_t gain;  // A bound, until it is solved.
    std::uint32_t listed, place;
    bool above;
    std::int32_t solution = unsolved;

    bool operator<(const Part& other) const { return rank() < other.rank(); }
    std::tuple<std::int64_t, bool, std::uint32_t, std::uint32_t, bool> rank() const {
      return {gain, solution != unsolved, ~listed, place, above};
    }
  };

  void reserve(std::size_t bytes) { hold(reservation_, reservation_.bytes() + bytes); }

  Ranges box_of(const Part& part) const {
    const Listed& listed = listed_[part.listed];
    Ranges box = listed.box;
    for (const std::uint32_t item : std::span(order_).first(part.place))
      box.low[item] = box.high[item] = listed.copies[item];
    const std::uint32_t item = order_[part.place];
    (part.above ? box.low : box.high)[item] = listed.copies[item] + (part.above ? 1 : -1);
    return box;
  }

  Problem part_;
  const Rules& rules_;
  RuledSolver& solver_;
  Reservation reservation_;
  RulePrices prices_;
  std::vector<std::uint32_t> order_;
  std::vector<Listed> listed_;
  std::vector<Packing> solutions_;
  std::priority_queue<Part> parts_;
};

}  // namespace

void list_best(const Problem& problem, const Rules& rules, std::size_t wanted, RuledSolver& solver,
               std::vector<Packing>& list) {
  if (wanted <= 1) return;
  Ranges ranges = find_ranges(problem, rules, static_cast<std::int64_t>(wanted) - 1).value();
  // The first packing may have copies that the ranges leave out as needless.
  const std::vector<std::int64_t> first = copies_in(problem, list[0]);
  for (std::size_t item = 0; item < first.size(); ++item)
    ranges.high[item] = std::max(ranges.high[item], first[item]);
  Ranking ranking(problem, rules, ranges, solver);
  ranking.divide(std::move(ranges), list[0]);
  for (std::optional<Packing> packing; list.size() < wanted && (packing = ranking.next());)
    list.push_back(std::move(*packing));
}

}  // namespace brood::knapsack
