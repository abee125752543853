#include "engine/knapsack/dimensions/tabu.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "kernels/knapsack/swaps.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t visited_bits = 1 << 20;
constexpr double heaviest_rating = 2047;

class Tabu {
 public:
  Tabu(const PresolvedProblem& presolved, const Advice& advice, Random& random, Meter& meter)
      : presolved_(presolved), meter_(meter), rows_(presolved.dimensions()), room_(presolved.capacities) {
    start_from(advice, random);
    choose_core(advice, random);
  }

  void run(std::uint64_t work, Incumbent& incumbent) {
    for (const std::uint64_t end = meter_.work() + work; meter_.work() < end;) {
      if (value_ > incumbent.value && std::ranges::min(room_) >= 0) incumbent.offer(presolved_, copies_);
      visited_[hash_ % visited_bits] = true;
      const auto [out, in] = best_swap(incumbent.value);
      if (out == in) return;
      change(out, -1);
      change(in, 1);
    }
  }

 private:
  // Rounds the point down, and rounds up as many kinds as its fractions add up to.
  void start_from(const Advice& advice, Random& random) {
    std::vector<std::pair<double, std::uint32_t>> fractions;
    double missing = 0;
    for (const std::uint32_t kind : meter_.up_to(presolved_.size())) {
      const double fraction = advice.point[kind] - std::floor(advice.point[kind]);
      copies_.push_back(0);
      add(kind, static_cast<std::int64_t>(advice.point[kind]));
      missing += fraction;
      if (fraction > 0) fractions.emplace_back(-fraction * static_cast<double>(1 + random.below(1024)), kind);
    }
    std::ranges::sort(fractions);
    for (std::int64_t place = 0; place < std::llround(missing); ++place) add(fractions[place].second, 1);
  }

  // The kinds of the smallest reduced costs, by descending value.
  void choose_core(const Advice& advice, Random& random) {
    core_.resize(presolved_.size());
    std::iota(core_.begin(), core_.end(), 0);
    meter_.sort(core_, [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(std::abs(advice.reduced_costs[a]), a) <
             std::pair(std::abs(advice.reduced_costs[b]), b);
    });
    core_.resize(std::min(core_.size(), random.between<std::size_t>(3, 5) * kernels::swap_block));
    std::ranges::sort(core_, [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(presolved_.values[b], a) < std::tie(presolved_.values[a], b);
    });
    const std::size_t padded = (core_.size() / kernels::swap_block + 1) * kernels::swap_block;
    weights_.resize(padded * rows_);
    floors_.assign(padded, INT16_MAX);
    sums_.resize(padded);
    excess_.resize(rows_);
    choose_scales(advice);
    for (std::size_t place = 0; place < core_.size(); ++place) {
      for (std::size_t row = 0; row < rows_; ++row)
        weights_[index(place, row)] = static_cast<std::int16_t>(
            static_cast<double>(presolved_.weights_of(core_[place])[row]) * scales_[row]);
      values_.push_back(presolved_.values[core_[place]]);
      keys_.push_back(random.next());
      change(place, 0);
    }
  }

  // A dimension counts for more the dearer the program finds it.
  void choose_scales(const Advice& advice) {
    std::vector<double> worths;
    for (std::size_t row = 0; row < rows_; ++row) {
      double heaviest = 1;
      for (const std::uint32_t kind : core_)
        heaviest = std::max(heaviest, static_cast<double>(presolved_.weights_of(kind)[row]));
      scales_.push_back(heaviest_rating / heaviest);
      worths.push_back(std::max(advice.prices[row], 0.0));
    }
    const double dearest = std::ranges::max(worths) + 1;
    for (std::size_t row = 0; row < rows_; ++row) scales_[row] *= 0.4 + 0.6 * worths[row] / dearest;
  }

  std::size_t index(std::size_t place, std::size_t row) const {
    return (place - place % kernels::swap_block) * rows_ + row * kernels::swap_block +
           place % kernels::swap_block;
  }

  void add(std::uint32_t kind, std::int64_t more) {
    copies_[kind] += more;
    value_ += more * presolved_.values[kind];
    for (std::size_t row = 0; row < rows_; ++row) room_[row] -= more * presolved_.weights_of(kind)[row];
  }

  void change(std::size_t place, int more) {
    add(core_[place], more);
    hash_ += more * keys_[place];
    floors_[place] = copies_[core_[place]] < presolved_.counts[core_[place]] ? 0 : INT16_MAX;
  }

  // The places of the kinds that lose and gain a copy; equal if there is no swap. Far below the value to
  // beat, any swap that gains will do.
  std::pair<std::size_t, std::size_t> best_swap(std::int64_t to_beat) {
    std::array<std::int16_t, Program::most_rows> excess;
    for (std::size_t row = 0; row < rows_; ++row)
      excess[row] = static_cast<std::int16_t>(
          std::clamp(static_cast<double>(-room_[row]) * scales_[row], -30000.0, 30000.0));
    const bool is_far_below = to_beat - value_ > (values_.front() - values_.back()) / 4;
    const std::int64_t may_lose = is_far_below ? -1 : value_ - to_beat - 1;
    std::pair<std::size_t, std::size_t> best = {0, 0};
    std::int16_t least = INT16_MAX;
    std::size_t end = 0, rated = 0;
    for (std::size_t out = 0; out < core_.size(); ++out) {
      if (copies_[core_[out]] == 0) continue;
      while (end < core_.size() && values_[out] - values_[end] <= may_lose) ++end;
      if (end == 0) continue;
      const std::int16_t* const weights = &weights_[index(out, 0)];
      for (std::size_t row = 0; row < rows_; ++row)
        excess_[row] = excess[row] - weights[row * kernels::swap_block];
      const std::size_t blocks = (end - 1) / kernels::swap_block + 1;
      rated += (blocks + 1) * (rows_ + 4);
      if (kernels::rate_swaps(meter_.context().kernel,
                              {weights_.data(), excess_.data(), rows_, floors_.data()}, blocks,
                              sums_.data()) >= least)
        continue;
      rated += 2 * end;
      for (std::size_t in = 0; in < end; ++in) {
        if (sums_[in] >= least || in == out || visited_[(hash_ - keys_[out] + keys_[in]) % visited_bits])
          continue;
        least = sums_[in];
        best = {out, in};
      }
    }
    meter_.spend(1 + rated / 256);
    return best;
  }

  const PresolvedProblem& presolved_;
  Meter& meter_;
  std::size_t rows_;
  std::vector<std::int64_t> copies_, room_;
  std::int64_t value_ = 0;
  std::uint64_t hash_ = 0;
  std::vector<bool> visited_ = std::vector<bool>(visited_bits);

  std::vector<std::uint32_t> core_;
  std::vector<std::int64_t> values_;
  std::vector<std::uint64_t> keys_;
  // Swaps are rated by weights that are scaled to a few bits. That only steers: `room_` says what fits.
  std::vector<double> scales_;
  std::vector<std::int16_t> weights_, floors_, excess_, sums_;
};

}  // namespace

void search_by_tabu(const PresolvedProblem& presolved, const Advice& advice, std::uint64_t work,
                    Random& random, Meter& meter, Incumbent& incumbent) {
  Tabu(presolved, advice, random, meter).run(work, incumbent);
}

}  // namespace brood::knapsack
