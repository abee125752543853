#include "engine/families/binpack/solve.hpp"

#include <numeric>

#include "engine/core/allowance.hpp"
#include "engine/families/binpack/bounds.hpp"
#include "engine/families/binpack/greedy.hpp"

namespace brood::binpack {
namespace {

// Turns a problem into an order, and the order's bins back into bins of items.
class Grouping {
 public:
  // Each item takes a kerf with it, and the bin gets one more, as its last item needs none.
  Grouping(const Problem& problem, Meter& meter) : problem_(problem) {
    for (const std::uint32_t item : meter.up_to(problem.weights.size())) {
      if (problem.counts[item] != 0)
        (problem.weights[item] + problem.kerf == 0 ? weightless_ : items_).push_back(item);
    }
    meter.sort(items_, [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(problem.weights[b], a) < std::pair(problem.weights[a], b);
    });
    std::int64_t divisor = 0;
    for (const std::uint32_t place : meter.up_to(items_.size())) {
      const std::int64_t size = problem.weights[items_[place]] + problem.kerf;
      if (order.sizes.empty() || size != order.sizes.back()) {
        order.sizes.push_back(size);
        order.demands.push_back(0);
        starts_.push_back(place);
        if (divisor != 1) divisor = std::gcd(divisor, size);
      }
      order.demands.back() += problem.counts[items_[place]];
    }
    for (std::int64_t& size : order.sizes) size /= divisor;
    order.capacity = (problem.capacity + problem.kerf) / std::max<std::int64_t>(divisor, 1);
  }

  // Items of one size are used up in their order.
  void unpack(const Cutting& cutting, Plan& plan) const {
    std::vector<std::uint32_t> next = starts_;
    Demands left = problem_.counts;
    for (const auto& [sizes, all_times] : cutting.patterns) {
      for (std::int64_t times_left = all_times; times_left > 0;) {
        Pattern pattern;
        for (const Part& part : sizes) {
          while (left[items_[next[part.item]]] == 0) ++next[part.item];
          for (std::int64_t wanted = part.copies, place = next[part.item]; wanted > 0; ++place) {
            pattern.push_back({items_[place], std::min(wanted, left[items_[place]])});
            wanted -= pattern.back().copies;
          }
        }
        const std::int64_t times = std::min(times_left, most_times(pattern, left));
        subtract(pattern, times, left);
        times_left -= times;
        plan.patterns.push_back({std::move(pattern), times});
      }
    }
    add_weightless(plan.patterns);
    tidy(plan.patterns);
    for (const RepeatedPattern& repeated : plan.patterns) plan.bins += repeated.times;
    plan.found = true;
  }

  Order order;

 private:
  void add_weightless(std::vector<RepeatedPattern>& patterns) const {
    if (weightless_.empty()) return;
    Pattern pattern;
    if (!patterns.empty()) {
      pattern = patterns.back().pattern;
      if (--patterns.back().times == 0) patterns.pop_back();
    }
    for (const std::uint32_t item : weightless_) pattern.push_back({item, problem_.counts[item]});
    patterns.push_back({std::move(pattern), 1});
  }

  // Sorts the patterns, and joins equal ones.
  static void tidy(std::vector<RepeatedPattern>& patterns) {
    for (RepeatedPattern& repeated : patterns) std::ranges::sort(repeated.pattern, {}, &Part::item);
    std::ranges::sort(patterns, [](const RepeatedPattern& a, const RepeatedPattern& b) {
      return std::ranges::lexicographical_compare(a.pattern, b.pattern, [](Part x, Part y) {
        return std::pair(x.item, y.copies) < std::pair(y.item, x.copies);
      });
    });
    for (std::size_t place = 1; place < patterns.size(); ++place) {
      if (patterns[place].pattern == patterns[place - 1].pattern)
        patterns[place].times += std::exchange(patterns[place - 1].times, 0);
    }
    std::erase_if(patterns, [](const RepeatedPattern& repeated) { return repeated.times == 0; });
  }

  const Problem& problem_;
  std::vector<std::uint32_t> items_, weightless_;  // The first by descending size.
  std::vector<std::uint32_t> starts_;              // Of each size, among the items.
};

// The sizes that are still in demand, and the place that each had.
Order without_gaps(const Order& order, std::vector<std::uint32_t>& places) {
  Order rest = {order.capacity, {}, {}};
  for (std::uint32_t place = 0; place < order.size(); ++place) {
    if (order.demands[place] == 0) continue;
    places.push_back(place);
    rest.sizes.push_back(order.sizes[place]);
    rest.demands.push_back(order.demands[place]);
  }
  return rest;
}

void close_gap(const Order& order, const Tuning& tuning, Meter& meter, Progress& progress) {
  if (tuning.shortcuts) {
    progress.bound = lower_bound(order, progress.best.bins, meter);
    for (const int tries : {30, 300}) {
      if (!progress.is_closed())
        progress.offer(pack_greedily(order, order.demands, meter, tries, progress.bound));
    }
  }
  if (!progress.is_closed()) branch_and_price(order, tuning, meter, progress);
}

}  // namespace

std::uint64_t solve(const Problem& problem, const Context& context, Plan& plan, const Tuning& tuning,
                    std::int64_t stride) {
  constexpr std::size_t bytes_for_each_item = 400, few_items = 2000;
  plan = {};
  const std::size_t items = problem.weights.size();
  Int128 total = 0;
  for (std::size_t item = 0; item < items; ++item) {
    if (problem.counts[item] == 0) continue;
    total += problem.counts[item] * (problem.weights[item] + problem.kerf);
    if (problem.weights[item] <= problem.capacity) continue;
    plan.status = Status::infeasible;
    plan.oversize = item;
    return 0;
  }
  if (total > 0) plan.bound = static_cast<std::int64_t>((total - 1) / (problem.capacity + problem.kerf) + 1);

  // Naming the items of the plan cannot be stopped.
  const Allowance allowance(context, Duration(items > 100'000 ? 300 * items : 0));
  Meter meter(context, allowance.limits(), stride);
  Reservation arrays(meter.memory());
  std::optional<Grouping> grouping;
  Cutting sure;
  std::vector<std::uint32_t> places;
  std::optional<Progress> progress;
  try {
    if (items > few_items) knapsack::hold(arrays, items * bytes_for_each_item);
    Order& whole = grouping.emplace(problem, meter).order;
    if (tuning.shortcuts) sure = take_dominant_bins(whole, meter);
    const Order rest = without_gaps(whole, places);
    progress = {pack_greedily(rest, rest.demands, meter)};
    close_gap(rest, tuning, meter, *progress);
  } catch (const Stopped&) {
    plan.status = Status::limit;
  }
  if (!progress) return meter.work();
  plan.bound = std::max(plan.bound, sure.bins + progress->bound);
  for (auto& [pattern, times] : progress->best.patterns) {
    for (Part& part : pattern) part.item = places[part.item];
    sure.add(std::move(pattern), times);
  }
  grouping->unpack(sure, plan);
  if (plan.status == Status::optimal) plan.bound = plan.bins;
  return meter.work();
}

}  // namespace brood::binpack
